package js

import (
	"path/filepath"
	"testing"

	"niso/capi/testkit"
)

// The files that work the addon hardest, with ASan, UBSan and LeakSanitizer on it and on the library.
func TestAddonUnderSanitizers(t *testing.T) {
	build(t)
	dir := filepath.Join(testkit.Sanitized(t, "sanitized-js"), "bindings/js/test")
	command := append(testkit.SanitizerEnv(t), testkit.Need(t, "node"), "--test")
	for _, topic := range []string{"events", "fast-paths", "glue", "hazards", "lifetime", "ports", "worker-threads-ports"} {
		command = append(command, topic+".test.js")
	}
	testkit.Run(t, dir, "env", command...)
}
