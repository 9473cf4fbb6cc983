package python

import (
	"path/filepath"
	"testing"

	"niso/internal/testkit"
)

// The files that work the extension hardest, with ASan, UBSan and LeakSanitizer on it and on the library.
func TestExtensionUnderSanitizers_Matrix(t *testing.T) {
	testkit.Need(t, "python3")
	testkit.Watch(t, "bindings/python")
	site := filepath.Join(testkit.Sanitized(t, "sanitized-python"), "site")
	testkit.Make(t, "build/tools/python/installed")
	// Python's own allocator would hide its objects from ASan.
	command := append(testkit.SanitizerEnv(t), "PYTHONMALLOC=malloc", "PYTHONPATH="+site,
		filepath.Join(testkit.Root(), "build/tools/python/bin/pytest"), "-q", "--capture=sys")
	for _, topic := range []string{"arrays", "asyncio", "attachments", "backpressure", "batches", "closing", "interrupts", "listeners", "ports", "segments", "values"} {
		command = append(command, "tests/test_"+topic+".py")
	}
	t.Log(testkit.Run(t, ".", "env", command...))
}
