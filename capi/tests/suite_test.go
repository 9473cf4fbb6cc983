package tests

import (
	"debug/buildinfo"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"niso/capi/testkit"
)

func TestSuite(t *testing.T) {
	t.Parallel()
	objects := compileSuite(t)
	variants := maps.Clone(libraries)
	variants["cgocheck2"] = buildWithCgocheck2
	for name, library := range variants {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runCases(t, link(t, "gcc", objects, library(t)))
		})
	}
}

func compileSuite(t *testing.T) (objects []string) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "functions.inc"), []byte(listFunctions(t)), 0o644))
	sources, err := filepath.Glob(testdata("suite/*.c"))
	require.NoError(t, err)
	compile(t, dir, "gcc", append([]string{"-std=c11", "-D_DEFAULT_SOURCE", "-g", "-I.", "-c"}, sources...)...)
	objects, err = filepath.Glob(filepath.Join(dir, "*.o"))
	require.NoError(t, err)
	return objects
}

// listFunctions returns the list that every_function.c describes.
func listFunctions(t *testing.T) string {
	var list strings.Builder
	for _, function := range prototypes(t) {
		if function.parameters[0] != "niso_dom* dom" {
			continue
		}
		arguments := make([]string, len(function.parameters))
		for i, parameter := range function.parameters {
			switch name := parameter[strings.LastIndex(parameter, " ")+1:]; name {
			case "dom", "self", "event", "out":
				arguments[i] = name
			case "target":
				arguments[i] = "self"
			case "ran", "ready":
				arguments[i] = "out"
			default:
				arguments[i] = "0"
			}
		}
		fmt.Fprintf(&list, "FUNCTION(%s, (%s))\n", function.name, strings.Join(arguments, ", "))
	}
	return list.String()
}

// buildWithCgocheck2 builds a library that checks each pointer that Go stores in C's memory.
func buildWithCgocheck2(t *testing.T) []string {
	library := filepath.Join(t.TempDir(), "libniso.so")
	testkit.Run(t, testkit.Root(), "env", "CGO_ENABLED=1", "GOEXPERIMENT=cgocheck2",
		testkit.Need(t, "go"), "build", "-trimpath", "-buildmode=c-shared", "-o", library, "./capi")
	info, err := buildinfo.ReadFile(library)
	require.NoError(t, err)
	require.Contains(t, info.Settings, debug.BuildSetting{Key: "GOEXPERIMENT", Value: "cgocheck2"})
	return sharedIn(filepath.Dir(library))
}

func runCases(t *testing.T, suite string) {
	seen := map[string]bool{}
	for line := range strings.Lines(testkit.Run(t, "", suite)) {
		file, name, _ := strings.Cut(filepath.Base(strings.TrimSpace(line)), ".c ")
		require.False(t, seen[name], "two cases are called %s", name)
		seen[name] = true
		t.Run(file+"/"+name, func(t *testing.T) {
			t.Parallel()
			// With clobberfree the collector overwrites what it frees, so a dangling loan shows. A case
			// that passes prints nothing, so any output is the library's.
			assertPrints(t, "", "env", "GODEBUG=clobberfree=1", "GOGC=100", suite, name)
		})
	}
	require.NotEmpty(t, seen)
}
