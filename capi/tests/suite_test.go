package tests

import (
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

func TestSuite(t *testing.T) {
	t.Parallel()
	runCases(t, link(t, "gcc", compileSuite(t, "gcc"), libraries["shared"](t)))
}

func TestSuiteOnOtherBuilds_Matrix(t *testing.T) {
	t.Parallel()
	objects := compileSuite(t, "gcc")
	t.Run("static", func(t *testing.T) {
		t.Parallel()
		runCases(t, link(t, "gcc", objects, libraries["static"](t)))
	})
	t.Run("sanitized", func(t *testing.T) {
		t.Parallel()
		suite := link(t, "gcc", objects, sanitizedLibrary(t))
		runCases(t, suite)
		runFaults(t, suite)
	})
}

// compileSuite returns the linker's arguments for the cases, without the library.
func compileSuite(t *testing.T, compiler string) []string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "functions.inc"), []byte(listFunctions(t)), 0o644))
	sources, err := filepath.Glob(testdata("suite/*.c"))
	require.NoError(t, err)
	foreign := []string{"fixture_win32.c", "win32.c"}
	if strings.Contains(compiler, mingw) {
		foreign = []string{"fixture_unix.c", "processes.c"}
	}
	sources = slices.DeleteFunc(sources, func(path string) bool { return slices.Contains(foreign, filepath.Base(path)) })
	compile(t, dir, compiler, append([]string{"-std=c11", "-D_DEFAULT_SOURCE", "-D__USE_MINGW_ANSI_STDIO", "-g", "-I.", "-c"}, sources...)...)
	objects, err := filepath.Glob(filepath.Join(dir, "*.o"))
	require.NoError(t, err)
	return append(objects, "-Wl,--wrap=niso_dom_new,--wrap=niso_message_port_export") // see leaks.c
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

// sanitizedLibrary has ASan, UBSan, LeakSanitizer and cgocheck2, which checks each pointer that Go stores in C's memory.
func sanitizedLibrary(t *testing.T) []string {
	dir := filepath.Join(testkit.Sanitized(t, "build/sanitized/lib/libniso.so"), "lib")
	info, err := buildinfo.ReadFile(filepath.Join(dir, "libniso.so"))
	require.NoError(t, err)
	require.Contains(t, info.Settings, debug.BuildSetting{Key: "GOEXPERIMENT", Value: "cgocheck2"})
	return append(sharedIn(dir), "-fsanitize=address,undefined")
}

// runFaults shows that each checker can fail. The faults are in leaks.c.
func runFaults(t *testing.T, suite string) {
	for fault, complaint := range map[string]string{
		"leak_a_dom":                            `"doms":2`,
		"leak_an_end":                           `"ends":1`,
		"leak_a_descriptor":                     "leaks: a dom's descriptor",
		"leak_a_shared_buffer":                  "leaks: a shared buffer",
		"leak_strings":                          "LeakSanitizer: detected memory leaks",
		"let_the_c_half_write_to_freed_memory":  "AddressSanitizer: heap-use-after-free",
		"let_the_go_half_write_to_freed_memory": "AddressSanitizer: heap-use-after-free",
		"misalign_a_string":                     "runtime error: member access within misaligned address",
	} {
		t.Run("faults/"+fault, func(t *testing.T) {
			output, err := exec.CommandContext(t.Context(), "env", "SUITE_EXPECTS_LEAK=1", suite, fault).CombinedOutput()
			require.Error(t, err)
			require.Contains(t, string(output), complaint)
		})
	}
}

// runCases puts a prefix before each command. It has variables, and may end in an emulator.
func runCases(t *testing.T, suite string, prefix ...string) {
	seen := map[string]bool{}
	for line := range strings.Lines(testkit.Run(t, "", "env", slices.Concat(prefix, []string{suite})...)) {
		file, name, _ := strings.Cut(filepath.Base(strings.TrimSpace(line)), ".c ")
		require.False(t, seen[name], "two cases are called %s", name)
		seen[name] = true
		t.Run(file+"/"+name, func(t *testing.T) {
			t.Parallel()
			// A case that passes prints nothing, so any output is the library's.
			assertPrints(t, "", "env", slices.Concat(prefix, []string{suite, name})...)
		})
	}
	require.NotEmpty(t, seen)
}
