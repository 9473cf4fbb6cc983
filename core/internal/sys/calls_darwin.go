package sys

// Where the functions of calls_by_name.s are.

//go:cgo_import_dynamic niso_libc_poll poll "/usr/lib/libSystem.B.dylib"
//go:cgo_import_dynamic niso_libc_sched_yield sched_yield "/usr/lib/libSystem.B.dylib"
//go:cgo_import_dynamic niso_libc_getsockopt getsockopt "/usr/lib/libSystem.B.dylib"
