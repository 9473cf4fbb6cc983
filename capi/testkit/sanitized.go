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
	Run(t, Root(), "make", target)
	return filepath.Join(Root(), "build", "sanitized")
}

// SanitizerEnv returns the arguments of "env" under which an ordinary program, such as an interpreter,
// can load sanitized code.
func SanitizerEnv(t testing.TB) []string {
	t.Helper()
	runtime := strings.TrimSpace(Run(t, "", Need(t, "cc"), "-print-file-name=libasan.so"))
	return []string{
		"LD_PRELOAD=" + runtime,
		// With two frames to a stack, a suppression names who allocated, and not whoever called niso.
		"ASAN_OPTIONS=malloc_context_size=2:allocator_may_return_null=1",
		"LSAN_OPTIONS=print_suppressions=0:suppressions=" + filepath.Join(Root(), "capi/testkit/host_leaks.txt"),
	}
}
