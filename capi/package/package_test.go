// Package packaging tests the C and JS packages from outside the checkout, each with a real exchange.
package packaging

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/capi/testkit"
)

const lastLineOfHandoff = "worker saw the line close\n"

func example(path string) string { return filepath.Join(testkit.Root(), "examples", path) }

func only(t *testing.T, pattern string) string {
	t.Helper()
	matches, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.Len(t, matches, 1, pattern)
	return matches[0]
}

func TestInstalledLibraryIsFoundByPkgConfig(t *testing.T) {
	testkit.Library(t)
	dir := t.TempDir()
	testkit.Run(t, testkit.Root(), "make", "install", "DESTDIR="+dir, "PREFIX=/opt/niso")
	lib := dir + "/opt/niso/lib"
	flags := testkit.Run(t, dir, "env", "PKG_CONFIG_PATH="+lib+"/pkgconfig", testkit.Need(t, "pkg-config"), "--cflags", "--libs", "niso >= 0.1")
	testkit.Run(t, dir, testkit.Need(t, "cc"), append([]string{example("c/handoff.c"), "-pthread"}, strings.Fields(flags)...)...)
	assert.Contains(t, testkit.Run(t, dir, "env", "LD_LIBRARY_PATH="+lib, "./a.out"), lastLineOfHandoff)
}

func TestArchiveIsFoundByCMake(t *testing.T) {
	testkit.Library(t)
	cmake, dir := testkit.Need(t, "cmake"), t.TempDir()
	testkit.Run(t, testkit.Root(), "make", "dist-c")
	testkit.Run(t, dir, "tar", "xf", only(t, testkit.Root()+"/build/dist/niso-*.tar.gz"))
	prefix := only(t, dir+"/niso-*")
	require.NoError(t, os.WriteFile(dir+"/CMakeLists.txt", []byte(`
cmake_minimum_required(VERSION 3.16)
project(user C CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(niso 0.1 REQUIRED)
add_executable(shared `+example("cpp/channel.cpp")+`)
target_link_libraries(shared niso::niso)
add_executable(static `+example("c/handoff.c")+`)
target_link_libraries(static niso::static)
`), 0o666))
	testkit.Run(t, dir, cmake, "-B", "out", "-DCMAKE_PREFIX_PATH="+prefix)
	testkit.Run(t, dir, cmake, "--build", "out")
	assert.Equal(t, "{\"sum\":42}\n", testkit.Run(t, dir, "out/shared"))
	require.NoError(t, os.RemoveAll(prefix))
	assert.Contains(t, testkit.Run(t, dir, "out/static"), lastLineOfHandoff)
}

func TestQuickJSHostIsInstalledOnlyOnRequest(t *testing.T) {
	testkit.Library(t)
	dir := t.TempDir()
	testkit.Run(t, testkit.Root(), "make", "install", "PREFIX="+dir, "QUICKJS="+dir+"/absent")
	assert.NoFileExists(t, dir+"/include/niso_quickjs.h")

	engine := testkit.QuickJS(t)
	testkit.Run(t, testkit.Root(), "make", "install-quickjs", "PREFIX="+dir)
	flags := testkit.Run(t, dir, "env", "PKG_CONFIG_PATH="+dir+"/lib/pkgconfig", testkit.Need(t, "pkg-config"), "--cflags", "--libs", "niso-quickjs")
	testkit.Run(t, dir, testkit.Need(t, "cc"), slices.Concat([]string{example("quickjs/runtime.c")}, strings.Fields(flags), engine)...)
	require.NoError(t, os.WriteFile(dir+"/main.js", []byte("console.log(structuredClone({ sum: 42 }))"), 0o666))
	assert.Equal(t, "{\"sum\":42}\n", testkit.Run(t, dir, "env", "LD_LIBRARY_PATH="+dir+"/lib", "./a.out", "main.js"))
}

// useFromNPM installs a package into a new project, and exchanges messages with a thread through it.
func useFromNPM(t *testing.T, spec string) {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(dir+"/package.json", []byte(`{"type": "module"}`), 0o666))
	testkit.Run(t, dir, "cp", example("js/channel.js"), ".")
	testkit.Run(t, dir, testkit.Need(t, "npm"), "install", "--no-audit", "--no-fund", "--prefer-offline", spec)
	assert.Equal(t, "{ sum: 42 }\n", testkit.Run(t, dir, "node", "channel.js"))
}

func TestTarballCarriesTheLibrary(t *testing.T) {
	testkit.Library(t)
	testkit.Need(t, "npm")
	testkit.Run(t, testkit.Root(), "make", "dist-js")
	useFromNPM(t, only(t, testkit.Root()+"/build/dist/niso-*.tgz"))
}

// snapshot commits the files of the work tree to a new repository.
func snapshot(t *testing.T) string {
	t.Helper()
	git, dir := testkit.Need(t, "git"), t.TempDir()
	testkit.Run(t, dir, git, "init", "--quiet")
	testkit.Run(t, dir, git, "--work-tree", testkit.Root(), "add", "--all")
	testkit.Run(t, dir, git, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "Snapshot")
	return dir
}

func TestNPMBuildsFromAGitURL(t *testing.T) {
	useFromNPM(t, "git+file://"+snapshot(t))
}

func TestBuildSaysThatGoIsMissing(t *testing.T) {
	command := exec.Command(testkit.Need(t, "make"), "--always-make", "all", "GO=no-such-go")
	command.Dir = testkit.Root()
	output, err := command.CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(output), "niso needs Go")
}
