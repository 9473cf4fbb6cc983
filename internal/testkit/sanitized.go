package testkit

import (
	"path/filepath"
	"strings"
	"testing"
)

// Sanitized makes a target of capi/tests/sanitized.mk, and returns the directory that it builds in.
func Sanitized(t testing.TB, target string) string {
	t.Helper()
	Library(t)
	Make(t, target)
	return filepath.Join(Root(), "build", "sanitized")
}

// SanitizerEnv returns the arguments of "env" under which an ordinary program, such as an interpreter,
// can load sanitized code.
func SanitizerEnv(t testing.TB) []string {
	t.Helper()
	runtime := strings.TrimSpace(Run(t, "", Need(t, "cc"), "-print-file-name=libasan.so"))
	options := []string{
		// With two frames to a stack, a suppression names who allocated, and not whoever called niso.
		"malloc_context_size=2",
		"allocator_may_return_null=1",
		// glibc takes a loaded module's thread-local storage from malloc. If that block happens to start 16 bytes into
		// a page, GCC 12's sanitizer expects a header of glibc 2.19 before it, reads its own allocator's header as an
		// address and a size, and crashes when it scans that range for pointers. Without this tracking the block is
		// still scanned, as is everything that the loader allocates.
		"intercept_tls_get_addr=0",
	}
	return []string{
		"LD_PRELOAD=" + runtime,
		"ASAN_OPTIONS=" + strings.Join(options, ":"),
		"LSAN_OPTIONS=print_suppressions=0:suppressions=" + filepath.Join(Root(), "internal/testkit/host_leaks.txt"),
	}
}
