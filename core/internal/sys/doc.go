// Package sys holds everything in the core that is specific to the operating system.
package sys
