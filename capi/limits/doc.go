// Package limits tests docs/limits.md through the C ABI and the JS binding, each case in a process of its own.
// The long tests run when NISO_SOAK is set, as `make soak` does.
package limits
