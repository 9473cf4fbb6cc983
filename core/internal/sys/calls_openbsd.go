package sys

// Where the functions of calls_by_name.s are.

//go:cgo_import_dynamic niso_libc_poll poll "libc.so"
//go:cgo_import_dynamic niso_libc_sched_yield sched_yield "libc.so"
//go:cgo_import_dynamic niso_libc_getsockopt getsockopt "libc.so"
