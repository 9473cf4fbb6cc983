package tests

import (
	"debug/pe"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

// underWine returns the command that runs a program for Windows, which finds its DLLs in that folder. Wine's server stays for
// the whole test, since starting it for each program would take seconds, and its helpers would keep the program's pipes open.
func underWine(t *testing.T, dlls string) []string {
	wine := testkit.Need(t, "wine")
	testkit.Make(t, "build/tools/wine/ready")
	variables := []string{"WINEPREFIX=" + inRoot("build/tools/wine"), "WINEDEBUG=-all", "WINEPATH=" + dlls}
	testkit.Run(t, "", "env", append(variables, "sh", "-c", "exec >/dev/null 2>&1; wineserver --persistent; wine wineboot")...)
	t.Cleanup(func() { testkit.Run(t, "", "env", append(variables, "wineserver", "--kill")...) })
	return append(slices.Clip(variables), wine)
}

func TestWindows_Matrix(t *testing.T) {
	dir, compiler := buildFor(t, mingw)
	wine := underWine(t, dir)
	run := func(t *testing.T, command ...string) string {
		return strings.ReplaceAll(testkit.Run(t, "", "env", slices.Concat(wine, command)...), "\r\n", "\n")
	}

	t.Run("suite", func(t *testing.T) {
		runCases(t, link(t, compiler, compileSuite(t, compiler), []string{"-static", dir + "/libniso.dll.a"}), wine...)
	})
	t.Run("exports and imports", func(t *testing.T) {
		listing := testkit.Run(t, "", mingw+"-objdump", "-p", dir+"/niso.dll")
		var exported []string
		for _, match := range regexp.MustCompile(`(?m)^\t\[ *\d+\] (\w+)$`).FindAllStringSubmatch(listing, -1) {
			exported = append(exported, match[1])
		}
		assert.ElementsMatch(t, functionNames(t), exported)

		file, err := pe.Open(dir + "/niso.dll")
		require.NoError(t, err)
		defer func() { assert.NoError(t, file.Close()) }()
		imported, err := file.ImportedSymbols()
		require.NoError(t, err)
		for _, symbol := range imported {
			assert.Regexp(t, `(?i):(kernel32|msvcrt|api-ms-win-.*)\.dll$`, symbol)
		}
	})
	t.Run("CMake, with C and C++", func(t *testing.T) {
		build, example := t.TempDir(), link(t, "gcc", []string{inRoot("examples/c/worker.c")}, libraries["shared"](t))
		testkit.Run(t, build, testkit.Need(t, "cmake"), testdata("windows"), "-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_C_COMPILER="+compiler,
			"-DCMAKE_CXX_COMPILER="+testkit.Need(t, mingw+"-g++"), "-DCMAKE_PREFIX_PATH="+unpackArchive(t, mingw), "-DEXAMPLE="+inRoot("examples/c/worker.c"))
		testkit.Run(t, build, "cmake", "--build", ".")
		want := testkit.Run(t, "", example)
		assert.Equal(t, want, run(t, build+"/with_dll.exe"))
		assert.Equal(t, want, run(t, build+"/with_archive.exe"))
		assert.Equal(t, "hello\nNotSupportedError\n", run(t, build+"/in_cpp.exe"))
	})
	t.Run("a first call in DllMain is refused", func(t *testing.T) {
		source := []string{testdata("windows/plugin.c"), "-static", dir + "/libniso.dll.a"}
		plugin := link(t, compiler, source, []string{"-DPLUGIN", "-shared"})
		assert.Equal(t, "InvalidStateError\nOK\n", run(t, link(t, compiler, source), "Z:"+plugin))
	})
	t.Run("Python", func(t *testing.T) {
		name, site := buildWheel(t, mingw)
		assert.Contains(t, name, "-win_amd64.whl")
		testkit.Make(t, "build/tools/python-windows/python.exe")
		assert.Equal(t, "b'hello'\nNotSupportedError\n", run(t, inRoot("build/tools/python-windows/python.exe"), testdata("windows/raw.py"), site))
	})
	t.Run("Rust compiles", func(t *testing.T) {
		cargoFor(t, "x86_64-pc-windows-msvc", []string{"NISO_LIB_DIR=" + dir}, "check")
	})
}
