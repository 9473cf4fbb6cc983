// Package cpp tests the C++ binding, whose headers are in include.
package cpp

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"niso/internal/testkit"
)

// compile builds one source, given from the repository's root, against the shared library.
func compile(t *testing.T, source string, flags ...string) string {
	t.Helper()
	testkit.Watch(t, "examples/cpp", "bindings/cpp")
	library, output := testkit.Library(t), filepath.Join(t.TempDir(), "program.node")
	arguments := []string{"-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Iinclude", source, "-o", output,
		"-L" + library, "-lniso", "-Wl,-rpath," + library, "-pthread"}
	testkit.Run(t, testkit.Root(), testkit.Need(t, "c++"), append(arguments, flags...)...)
	return output
}

func needHeader(t *testing.T, header, debianPackage string) {
	t.Helper()
	err := exec.Command(testkit.Need(t, "c++"), "-E", "-x", "c++", "-include", header, os.DevNull).Run()
	if err != nil {
		testkit.Missing(t, debianPackage)
	}
}

func TestBindingUnderSanitizers(t *testing.T) {
	needHeader(t, "gtest/gtest.h", "libgtest-dev")
	program := compile(t, "bindings/cpp/testdata/binding_test.cpp", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-lgtest", "-lgtest_main")
	assert.Contains(t, testkit.Run(t, ".", program), "[  PASSED  ] 22 tests.")
}

func TestPortsAcrossProcesses(t *testing.T) {
	needHeader(t, "gtest/gtest.h", "libgtest-dev")
	program := compile(t, "bindings/cpp/testdata/process_test.cpp", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-lgtest")
	assert.Contains(t, testkit.Run(t, ".", program), "[  PASSED  ] 9 tests.")
}

func TestLargeData(t *testing.T) {
	needHeader(t, "gtest/gtest.h", "libgtest-dev")
	program := compile(t, "bindings/cpp/testdata/large_test.cpp", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-lgtest")
	assert.Contains(t, testkit.Run(t, ".", program), "[  PASSED  ] 14 tests.")
}

func TestBindingIsAGuest(t *testing.T) {
	needHeader(t, "gtest/gtest.h", "libgtest-dev")
	program := compile(t, "bindings/cpp/testdata/guest_test.cpp", "-lgtest", "-lgtest_main")
	assert.Contains(t, testkit.Run(t, ".", program), "[  PASSED  ] 4 tests.")
}

func TestHeaderCompilesWithClangAndAsCpp20_Matrix(t *testing.T) {
	testkit.Run(t, testkit.Root(), testkit.Need(t, "clang++"), "-std=c++20", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
		"-fsyntax-only", "-Iinclude", "examples/cpp/channel.cpp")
}

func TestChannelExample_Matrix(t *testing.T) {
	assert.Equal(t, "{\"sum\":42}\n", testkit.Run(t, ".", compile(t, "examples/cpp/channel.cpp")))
}

func TestLibuvExample_Matrix(t *testing.T) {
	needHeader(t, "uv.h", "libuv1-dev")
	assert.Equal(t, "1\n4\n9\nclosed\n", testkit.Run(t, ".", compile(t, "examples/cpp/libuv_host.cpp", "-luv")))
}

func TestAddonSharesTheLibraryWithTheJSBinding_Matrix(t *testing.T) {
	node := testkit.Need(t, "node")
	testkit.Addon(t)
	addon := compile(t, "bindings/cpp/testdata/addon.cpp", "-shared", "-fPIC", "-isystem", "node_modules/node-api-headers/include")
	assert.Equal(t, "1 library\n", testkit.Run(t, ".", node, "testdata/addon.mjs", addon))
}

func TestConversions(t *testing.T) {
	needHeader(t, "gtest/gtest.h", "libgtest-dev")
	program := compile(t, "bindings/cpp/testdata/conversions_test.cpp", "-lgtest", "-lgtest_main")
	assert.Regexp(t, `PASSED  \] [1-9]\d* tests`, testkit.Run(t, ".", program))
}
