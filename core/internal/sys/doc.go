// Package sys holds everything in the core that is specific to the operating system: sleeping, polling,
// descriptors, shared memory and Unix sockets. Packages queue and link stand on it. It calls nothing outside while it holds a lock.
//
// It has three back ends, and the end of a file's name says which the file is for:
//
//	_linux     futexes, epoll, eventfd and memfd
//	_posix     macOS and the BSDs: poll, pipes and files. The build tag niso_portable selects it on Linux too
//	_windows   one process only
//
// A file that ends in _unix is for the first two, and one that ends in _other for the last two. Those that start with
// "calls" have the few calls for which package syscall has no common form. Those that start with "runtime" have what differs between
// a Go program, whose runtime is its own, and libniso, whose runtime is a guest.
package sys
