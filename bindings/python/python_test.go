// Package python runs the Python binding's tests.
package python

import (
	"path/filepath"
	"testing"

	"niso/internal/testkit"
)

func pytest(t *testing.T, arguments ...string) {
	t.Helper()
	testkit.Need(t, "python3")
	testkit.Library(t)
	testkit.Watch(t, "bindings/python", "bindings/js", "examples/python", "examples/pool", "docs")
	root := testkit.Root()
	testkit.Make(t, "python", "build/tools/python/installed")
	command := []string{"PYTHONPATH=" + filepath.Join(root, "build/python/site"), filepath.Join(root, "build/tools/python/bin/pytest"), "-q"}
	t.Log(testkit.Run(t, ".", "env", append(command, arguments...)...))
}

func TestBinding(t *testing.T) {
	pytest(t, "--ignore=tests/test_js.py", "--ignore=tests/test_comlink.py", "--ignore=tests/test_install.py")
}

func TestExchangeWithJS(t *testing.T) {
	testkit.Need(t, "node")
	testkit.Addon(t)
	testkit.Make(t, "node_modules/.tools")
	testkit.Watch(t, "testdata/calls")
	pytest(t, "tests/test_js.py", "tests/test_comlink.py")
}

func TestInstalling_Matrix(t *testing.T) {
	testkit.Need(t, "git")
	pytest(t, "tests/test_install.py")
}
