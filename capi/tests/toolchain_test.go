package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

// isPortable says that the library has the back end of macOS and the BSDs.
var isPortable = os.Getenv("NISO_PORTABLE") != ""

func inRoot(path string) string { return filepath.Join(testkit.Root(), path) }

func testdata(name string) string { return filepath.Join(inRoot("capi/tests/testdata"), name) }

// compile runs a C or C++ compiler in dir, with the header in reach and warnings as errors.
func compile(t *testing.T, dir, compiler string, args ...string) {
	t.Helper()
	strict := []string{"-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I" + inRoot("include")}
	testkit.Run(t, dir, testkit.Need(t, compiler), slices.Concat(strict, args)...)
}

// link builds a program from the arguments, and returns its path.
func link(t *testing.T, compiler string, args ...[]string) string {
	t.Helper()
	dir, name := t.TempDir(), "program"
	if strings.Contains(compiler, mingw) {
		name += ".exe"
	}
	compile(t, dir, compiler, append(slices.Concat(args...), "-pthread", "-o", name)...)
	return filepath.Join(dir, name)
}

func sharedIn(dir string) []string { return []string{"-L" + dir, "-lniso", "-Wl,-rpath," + dir} }

// libraries gives the linker's arguments for each library that `make` builds.
var libraries = map[string]func(*testing.T) []string{
	"shared": func(t *testing.T) []string { return sharedIn(testkit.Library(t)) },
	"static": func(t *testing.T) []string { return []string{filepath.Join(testkit.Library(t), "libniso.a")} },
}

func sharedObject(t *testing.T) string { return filepath.Join(testkit.Library(t), "libniso.so") }

// assertPrints runs a program, which must print exactly want, and nothing to its standard error.
func assertPrints(t *testing.T, want, program string, args ...string) {
	t.Helper()
	stdout, stderr := testkit.Output(t, "", program, args...)
	assert.Equal(t, want, stdout)
	assert.Empty(t, wineComplaint.ReplaceAllString(stderr, ""))
}

// Wine itself may complain of a thread that is in a system call while its process ends.
var wineComplaint = regexp.MustCompile(`(?m)^wine client error:.*\n?`)

// A prototype is a function of niso.h.
type prototype struct {
	name       string
	parameters []string
}

func prototypes(t *testing.T) (found []prototype) {
	header, err := os.ReadFile(inRoot("include/niso.h"))
	require.NoError(t, err)
	for _, match := range regexp.MustCompile(`(?m)^\w[\w *]* (niso_\w+)\((.*)\);$`).FindAllStringSubmatch(string(header), -1) {
		found = append(found, prototype{match[1], strings.Split(match[2], ", ")})
	}
	require.NotEmpty(t, found)
	return found
}

func functionNames(t *testing.T) (names []string) {
	for _, function := range prototypes(t) {
		names = append(names, function.name)
	}
	return names
}
