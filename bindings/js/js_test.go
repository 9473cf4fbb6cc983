// Package js runs the binding's tests on each runtime that it supports.
package js

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"niso/capi/testkit"
)

func build(t *testing.T) {
	t.Helper()
	testkit.Library(t)
	testkit.Need(t, "npm")
	testkit.Watch(t, "bindings/js")
	testkit.Run(t, testkit.Root(), "make", "js")
}

func TestRuntimes(t *testing.T) {
	build(t)
	files, err := filepath.Glob("test/*.test.js")
	require.NoError(t, err)
	cloneFiles, err := filepath.Glob("test/clone/*.test.js")
	require.NoError(t, err)
	files = append(files, cloneFiles...)
	require.NotEmpty(t, files)
	for i := range files {
		files[i] = "./" + files[i]
	}

	tools := filepath.Join(testkit.Root(), "build", "tools")
	for name, command := range map[string][]string{
		"node":    {"node", "--test"},
		"node 26": {tools + "/node26/bin/node", "--test"},
		"bun":     {tools + "/runtimes/node_modules/.bin/bun", "test", "--timeout", "120000"},
		"deno":    {tools + "/runtimes/node_modules/.bin/deno", "test", "-A", "--no-check", "--no-lock", "--v8-flags=--expose-gc"},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Run(t, ".", testkit.Need(t, command[0]), append(command[1:], files...)...)
		})
	}
}

// The file has right uses, and wrong ones that must be refused.
func TestDeclarationsTypeAProgram(t *testing.T) {
	build(t)
	testkit.Run(t, "test/fixtures", testkit.Root()+"/node_modules/.bin/tsc", "--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--types", "node", "typed.ts")
}
