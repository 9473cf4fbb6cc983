// Package processes runs the example in which a port goes from Python through Node to Rust.
package processes

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"niso/internal/testkit"
)

func TestPythonAndRustTalkAfterNodeHasExited(t *testing.T) {
	python, cargo := testkit.Need(t, "python3"), testkit.Need(t, "cargo")
	testkit.Need(t, "node")
	testkit.Watch(t, "examples/processes", "bindings/python", "bindings/rust")
	root, library := testkit.Root(), testkit.Library(t)
	target := filepath.Join(root, "build/rust")
	testkit.Addon(t)
	testkit.Make(t, "python")
	testkit.Run(t, filepath.Join(root, "bindings/rust"), "env", "NISO_LIB_DIR="+library, "CARGO_TARGET_DIR="+target,
		cargo, "build", "--locked", "--example", "count")

	// The Rust program shares the output, so this also waits for it to end.
	stdout, stderr := testkit.Output(t, root, "env", "PYTHONPATH=build/python/site",
		python, "examples/processes/ask.py", filepath.Join(target, "debug/examples/count"))
	assert.Equal(t, "Node exited with status 0\n"+
		"Rust counted 6 words in 'sent before the port had left'\n"+
		"Rust counted 3 words in 'nobody in between'\n", stdout)
	assert.Empty(t, stderr)
}
