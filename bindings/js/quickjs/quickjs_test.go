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

	"niso/internal/testkit"
)

// onBothEngines gives the test a function that builds one of the sanitized programs for its engine.
func onBothEngines(t *testing.T, test func(t *testing.T, build func(program string) string)) {
	for engine, prepare := range map[string]func(testing.TB) string{
		"quickjs":    func(t testing.TB) string { testkit.QuickJS(t); return "build" },
		"quickjs-ng": testkit.QuickJSNG,
	} {
		t.Run(engine, func(t *testing.T) {
			folder := prepare(t)
			test(t, func(program string) string {
				testkit.Sanitized(t, folder+"/sanitized/"+program)
				return filepath.Join(testkit.Root(), folder, "sanitized", program)
			})
		})
	}
}

func TestEmbedding_Matrix(t *testing.T) {
	onBothEngines(t, func(t *testing.T, build func(string) string) {
		for _, program := range []string{build("quickjs-embedding"), build("quickjs-own_runtime")} {
			names := strings.Fields(testkit.Run(t, "testdata", program))
			require.NotEmpty(t, names)
			for _, name := range names {
				t.Run(name, func(t *testing.T) {
					stdout, stderr := testkit.Output(t, "testdata", program, name)
					assert.Empty(t, stdout+stderr)
				})
			}
		}
	})
}

func TestScripts_Matrix(t *testing.T) {
	onBothEngines(t, func(t *testing.T, build func(string) string) {
		program := build("quickjs-scripts")
		for _, file := range []string{"globals.js", "ports.js", "plain.js", "workers.js", "vectors.js", "large.js"} {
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
	})
}

// The last engine is only a folder of headers, so its archive has the binding as source.
func TestArchiveFollowsAChangeOfEngine_Matrix(t *testing.T) {
	bellards, dir := testkit.QuickJS(t), t.TempDir()
	testkit.QuickJSNG(t)
	archive := dir + "/lib/libniso-quickjs.a"
	usesNG := func(engine ...string) bool {
		testkit.Make(t, append(engine, "QUICKJS_BUILD="+dir, archive)...)
		return strings.Contains(testkit.Run(t, dir, testkit.Need(t, "nm"), "--undefined-only", archive), "JS_AddRuntimeFinalizer")
	}
	assert.True(t, usesNG("QUICKJS=ng"))
	assert.False(t, usesNG("QUICKJS="+dir, "QUICKJS_INCLUDE="+bellards[1]))

	library := testkit.Library(t)
	testkit.Run(t, dir, testkit.Need(t, "cc"), slices.Concat(
		[]string{testkit.Root() + "/examples/quickjs/runtime.c", "-I" + testkit.Root() + "/include", archive}, bellards,
		[]string{"-L" + library, "-lniso", "-Wl,-rpath," + library})...)
	require.NoError(t, os.WriteFile(dir+"/main.js", []byte(`new Worker("worker.js").onmessage = ({ data }) => console.log(data.get(1))`), 0o666))
	require.NoError(t, os.WriteFile(dir+"/worker.js", []byte(`postMessage(new Map([[1, "parsed"]])); close()`), 0o666))
	assert.Equal(t, "parsed\n", testkit.Run(t, dir, "./a.out", "main.js"))
}

func TestHeaderWorksFromCPlusPlus_Matrix(t *testing.T) {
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

func TestArchiveExportsOnlyItsOwnNames_Matrix(t *testing.T) {
	testkit.QuickJS(t)
	symbols := testkit.Run(t, testkit.Library(t), testkit.Need(t, "nm"), "--defined-only", "--extern-only", "--format=just-symbols", "libniso-quickjs.a")
	require.Contains(t, symbols, "niso_quickjs_install")
	for _, symbol := range strings.Fields(symbols) {
		assert.Regexp(t, "^niso_quickjs_", symbol)
	}
}
