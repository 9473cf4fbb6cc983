// Package sys holds everything in the core that is specific to the operating system: sleeping, polling,
// descriptors and Unix sockets. Packages queue and link stand on it. It has no locks.
package sys
