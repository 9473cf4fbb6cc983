package python

import (
	"path/filepath"
	"testing"

	"niso/internal/testkit"
)

const oldest, newest = "3.10", "3.14"

func interpreter(t *testing.T, version string) string {
	t.Helper()
	prefix := "build/tools/python-" + version
	testkit.Make(t, prefix+"/installed")
	return filepath.Join(testkit.Root(), prefix, "bin/python")
}

// One wheel serves every version, so the headers that it was built with must leave no trace in it.
func TestWheelOfOneVersionOnAnother_Matrix(t *testing.T) {
	testkit.Need(t, "micromamba")
	testkit.Library(t)
	testkit.Watch(t, "bindings/python", "examples/python", "docs/python.md")
	for builder, runner := range map[string]string{newest: oldest, oldest: newest} {
		t.Run("built on "+builder+" and run on "+runner, func(t *testing.T) {
			build, run, folder := interpreter(t, builder), interpreter(t, runner), t.TempDir()
			testkit.Run(t, ".", "env", "CFLAGS=-Werror", build, "packaging/backend.py", folder)
			wheels, err := filepath.Glob(filepath.Join(folder, "niso-*.whl"))
			if err != nil || len(wheels) != 1 {
				t.Fatalf("the build left the wheels %q: %v", wheels, err)
			}
			site := filepath.Join(folder, "site")
			testkit.Run(t, ".", run, "-m", "pip", "install", "--no-index", "--target", site, wheels[0])
			t.Log(testkit.Run(t, ".", "env", "PYTHONPATH="+site, run, "-m", "pytest", "-q", "--ignore=tests/test_js.py", "--ignore=tests/test_install.py"))
		})
	}
}
