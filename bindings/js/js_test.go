// Package js runs the binding's tests on each runtime that it supports.
package js

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

// A runtime has a program, and the arguments with which that runs test files and runs a script.
type runtime struct {
	program      string
	test, script []string
}

var (
	tools = filepath.Join(testkit.Root(), "build", "tools")

	node = runtime{program: "node", test: []string{"--test"}}

	// `make runtimes` installs these.
	otherRuntimes = map[string]runtime{
		"node 22": {program: tools + "/node22/bin/node", test: []string{"--test"}},
		"node 24": {program: tools + "/node24/bin/node", test: []string{"--test"}},
		"node 26": {program: tools + "/node26/bin/node", test: []string{"--test"}},
		"bun":     {program: tools + "/runtimes/node_modules/.bin/bun", test: []string{"test", "--timeout", "120000"}},
		"deno": {
			program: tools + "/runtimes/node_modules/.bin/deno",
			test:    []string{"test", "-A", "--no-check", "--no-lock", "--v8-flags=--expose-gc"},
			script:  []string{"run", "-A", "--no-lock"},
		},
	}
)

func onOtherRuntimes(t *testing.T, check func(*testing.T, runtime)) {
	for name, r := range otherRuntimes {
		t.Run(name, func(t *testing.T) { check(t, r) })
	}
}

func TestBinding(t *testing.T) { runTestFiles(t, node) }

func TestBindingOnOtherRuntimes_Matrix(t *testing.T) { onOtherRuntimes(t, runTestFiles) }

func runTestFiles(t *testing.T, r runtime) {
	testkit.Addon(t)
	arguments := slices.Clone(r.test)
	for _, pattern := range []string{"test/*.test.js", "test/clone/*.test.js"} {
		files, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, files)
		for _, file := range files {
			arguments = append(arguments, "./"+file)
		}
	}
	testkit.Run(t, ".", testkit.Need(t, r.program), arguments...)
}

func TestLibrariesAndTools_Matrix(t *testing.T) {
	testkit.Addon(t)
	testkit.Make(t, "bindings/js/test/libraries/node_modules/.installed")
	for name, r := range map[string]runtime{"node": node, "node 26": otherRuntimes["node 26"]} {
		t.Run(name, func(t *testing.T) {
			testkit.Run(t, "test/libraries", testkit.Need(t, r.program), "--test", "libraries.test.js")
		})
	}
}

func TestBunProfilesAProgramWithWebAssemblyTraps_Matrix(t *testing.T) {
	testkit.Addon(t)
	profiles := t.TempDir()
	output := testkit.Run(t, ".", testkit.Need(t, otherRuntimes["bun"].program),
		"--cpu-prof", "--cpu-prof-dir", profiles, "--cpu-prof-name", "main.cpuprofile", "test/fixtures/profiled.js")
	require.Equal(t, "40000,40000\n", output)
	require.FileExists(t, profiles+"/main.cpuprofile")
}

// The file has right uses, and wrong ones that must be refused.
func TestDeclarationsTypeAProgram(t *testing.T) {
	testkit.Addon(t)
	testkit.Run(t, "test/fixtures", testkit.Root()+"/node_modules/.bin/tsc", "--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--types", "node", "typed.ts")
}
