// Package quickjs tests the QuickJS host under the sanitizers, and with QuickJS's own check for leaks.
package quickjs

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/capi/testkit"
)

func build(t *testing.T, program string) string {
	t.Helper()
	testkit.QuickJS(t)
	name := "quickjs-" + program
	return filepath.Join(testkit.Sanitized(t, "build/sanitized/"+name), name)
}

func TestEmbedding(t *testing.T) {
	program := build(t, "embedding")
	names := strings.Fields(testkit.Run(t, "testdata", program))
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			stdout, stderr := testkit.Output(t, "testdata", program, name)
			assert.Empty(t, stdout+stderr)
		})
	}
}

func TestScripts(t *testing.T) {
	program := build(t, "scripts")
	for _, file := range []string{"globals.js", "ports.js", "workers.js", "vectors.js"} {
		t.Run(file, func(t *testing.T) {
			stdout, stderr := testkit.Output(t, "testdata", program, "harness.js", file)
			assert.Empty(t, stderr)
			require.NotEmpty(t, stdout)
			for line := range strings.Lines(stdout) {
				var result struct{ Name, Outcome string }
				require.NoError(t, json.Unmarshal([]byte(line), &result), line)
				t.Run(result.Name, func(t *testing.T) { assert.Equal(t, "ok", result.Outcome) })
			}
		})
	}
}

func TestHeaderWorksFromCPlusPlus(t *testing.T) {
	engine, library, dir := testkit.QuickJS(t), testkit.Library(t), t.TempDir()
	require.NoError(t, os.WriteFile(dir+"/main.cpp", []byte(`#include <niso_quickjs.h>
int main() {
  niso_quickjs_options options = NISO_QUICKJS_OPTIONS_DEFAULTS;
  return niso_quickjs_install(JS_NewContext(JS_NewRuntime()), &options);
}`), 0o666))
	testkit.Run(t, dir, testkit.Need(t, "c++"), slices.Concat(
		[]string{"-Wall", "-Wextra", "-Wpedantic", "-Werror", "main.cpp", "-I" + testkit.Root() + "/include", "-L" + library, "-lniso-quickjs"},
		engine, []string{"-lniso", "-Wl,-rpath," + library})...)
	testkit.Run(t, dir, "./a.out")
}

func TestArchiveExportsOnlyItsOwnNames(t *testing.T) {
	testkit.QuickJS(t)
	symbols := testkit.Run(t, testkit.Library(t), testkit.Need(t, "nm"), "--defined-only", "--extern-only", "--format=just-symbols", "libniso-quickjs.a")
	require.Contains(t, symbols, "niso_quickjs_install")
	for _, symbol := range strings.Fields(symbols) {
		assert.Regexp(t, "^niso_quickjs_", symbol)
	}
}
