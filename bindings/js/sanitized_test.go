package js

import (
	"path/filepath"
	"testing"

	"niso/internal/testkit"
)

// The files that work the addon hardest, with ASan, UBSan and LeakSanitizer on it and on the library.
func TestAddonUnderSanitizers_Matrix(t *testing.T) {
	testkit.Addon(t)
	dir := filepath.Join(testkit.Sanitized(t, "sanitized-js"), "bindings/js/test")
	command := append(testkit.SanitizerEnv(t), testkit.Need(t, "node"), "--test")
	for _, topic := range []string{
		"by-reference", "descriptors", "events", "fast-paths", "glue", "hazards", "lifetime", "ports", "segments", "shared-buffers",
		"worker-threads-ports",
	} {
		command = append(command, topic+".test.js")
	}
	testkit.Run(t, dir, "env", command...)
}
