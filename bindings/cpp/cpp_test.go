// Package cpp tests the C++ binding, whose headers are in include.
package cpp

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"niso/capi/testkit"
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
	if exec.Command(testkit.Need(t, "c++"), "-E", "-x", "c++", "-include", header, os.DevNull).Run() == nil {
		return
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed, and CI must run every test", debianPackage)
	}
	t.Skipf("%s is not installed", debianPackage)
}

func TestBindingUnderSanitizers(t *testing.T) {
	needHeader(t, "gtest/gtest.h", "libgtest-dev")
	program := compile(t, "bindings/cpp/testdata/binding_test.cpp", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-lgtest", "-lgtest_main")
	assert.Contains(t, testkit.Run(t, ".", program), "[  PASSED  ] 18 tests.")
}

func TestPortsAcrossProcesses(t *testing.T) {
	needHeader(t, "gtest/gtest.h", "libgtest-dev")
	program := compile(t, "bindings/cpp/testdata/process_test.cpp", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-lgtest")
	assert.Contains(t, testkit.Run(t, ".", program), "[  PASSED  ] 8 tests.")
}

func TestHeaderCompilesWithClangAndAsCpp20(t *testing.T) {
	testkit.Run(t, testkit.Root(), testkit.Need(t, "clang++"), "-std=c++20", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
		"-fsyntax-only", "-Iinclude", "examples/cpp/channel.cpp")
}

func TestChannelExample(t *testing.T) {
	assert.Equal(t, "{\"sum\":42}\n", testkit.Run(t, ".", compile(t, "examples/cpp/channel.cpp")))
}

func TestLibuvExample(t *testing.T) {
	needHeader(t, "uv.h", "libuv1-dev")
	assert.Equal(t, "1\n4\n9\nclosed\n", testkit.Run(t, ".", compile(t, "examples/cpp/libuv_host.cpp", "-luv")))
}

func TestAddonSharesTheLibraryWithTheJSBinding(t *testing.T) {
	node := testkit.Need(t, "node")
	testkit.Run(t, testkit.Root(), "make", "js")
	addon := compile(t, "bindings/cpp/testdata/addon.cpp", "-shared", "-fPIC", "-isystem", "node_modules/node-api-headers/include")
	assert.Equal(t, "1 library\n", testkit.Run(t, ".", node, "testdata/addon.mjs", addon))
}
