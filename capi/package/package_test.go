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

	"niso/internal/testkit"
)

const (
	lastLineOfHandoff = "worker saw the line close\n"
	outputOfGuest     = "linked: 1 thread; used: more threads, 0 handlers\n"
)

func testdata(name string) string {
	return filepath.Join(testkit.Root(), "capi/package/testdata", name)
}

func example(path string) string { return filepath.Join(testkit.Root(), "examples", path) }

func only(t *testing.T, pattern string) string {
	t.Helper()
	matches, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.Len(t, matches, 1, pattern)
	return matches[0]
}

func TestInstalledLibraryIsFoundByPkgConfig_Matrix(t *testing.T) {
	testkit.Library(t)
	dir := t.TempDir()
	testkit.Make(t, "install", "DESTDIR="+dir, "PREFIX=/opt/niso")
	assert.Regexp(t, `^niso version \d+\.\d+\.\d+\n$`, testkit.Run(t, dir, dir+"/opt/niso/bin/niso", "--version"))
	lib := dir + "/opt/niso/lib"
	flags := testkit.Run(t, dir, "env", "PKG_CONFIG_PATH="+lib+"/pkgconfig", testkit.Need(t, "pkg-config"), "--cflags", "--libs", "niso >= 0.1")
	testkit.Run(t, dir, testkit.Need(t, "cc"), append([]string{example("c/handoff.c"), "-pthread"}, strings.Fields(flags)...)...)
	assert.Contains(t, testkit.Run(t, dir, "env", "LD_LIBRARY_PATH="+lib, "./a.out"), lastLineOfHandoff)

	testkit.Run(t, dir, "cc", append([]string{testdata("guest.c")}, strings.Fields(flags)...)...)
	assert.Equal(t, outputOfGuest, testkit.Run(t, dir, "env", "LD_LIBRARY_PATH="+lib, "./a.out"))

	flags = testkit.Run(t, dir, "env", "PKG_CONFIG_PATH="+lib+"/pkgconfig", "pkg-config", "--static", "--cflags", "--libs", "niso")
	testkit.Run(t, dir, "cc", slices.Concat([]string{testdata("guest.c"), "-Wl,-Bstatic"}, strings.Fields(flags), []string{"-Wl,-Bdynamic"})...)
	assert.Equal(t, outputOfGuest, testkit.Run(t, dir, "./a.out"))
}

func TestArchiveIsFoundByCMake_Matrix(t *testing.T) {
	testkit.Library(t)
	cmake, dir := testkit.Need(t, "cmake"), t.TempDir()
	testkit.Make(t, "dist-c")
	machine := strings.TrimSpace(testkit.Run(t, dir, "uname", "-m")) // the folder may have other targets' archives too
	testkit.Run(t, dir, "tar", "xf", only(t, testkit.Root()+"/build/dist/niso-*-linux-"+machine+".tar.gz"))
	prefix := only(t, dir+"/niso-*")
	assert.Contains(t, testkit.Run(t, dir, prefix+"/bin/niso", "--help"), "bridge")
	require.NoError(t, os.WriteFile(dir+"/CMakeLists.txt", []byte(`
cmake_minimum_required(VERSION 3.16)
project(user C CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(niso 0.1 REQUIRED)
add_executable(shared `+example("cpp/channel.cpp")+`)
target_link_libraries(shared niso::niso)
add_executable(static `+example("c/handoff.c")+`)
target_link_libraries(static niso::static)
set_source_files_properties(`+testdata("guest.c")+` PROPERTIES LANGUAGE CXX)
add_executable(shared_guest `+testdata("guest.c")+`)
target_link_libraries(shared_guest niso::niso)
add_executable(static_guest `+testdata("guest.c")+`)
target_link_libraries(static_guest niso::static)
`), 0o666))
	testkit.Run(t, dir, cmake, "-B", "out", "-DCMAKE_PREFIX_PATH="+prefix)
	testkit.Run(t, dir, cmake, "--build", "out")
	assert.Equal(t, "{\"sum\":42}\n", testkit.Run(t, dir, "out/shared"))
	assert.Equal(t, outputOfGuest, testkit.Run(t, dir, "out/shared_guest"))
	require.NoError(t, os.RemoveAll(prefix))
	assert.Equal(t, outputOfGuest, testkit.Run(t, dir, "out/static_guest"))
	assert.Contains(t, testkit.Run(t, dir, "out/static"), lastLineOfHandoff)
}

func TestQuickJSHostIsInstalledOnlyOnRequest_Matrix(t *testing.T) {
	testkit.Library(t)
	dir := t.TempDir()
	testkit.Make(t, "install", "PREFIX="+dir, "QUICKJS="+dir+"/absent")
	assert.NoFileExists(t, dir+"/include/niso_quickjs.h")

	engine := testkit.QuickJS(t)
	testkit.Make(t, "install-quickjs", "PREFIX="+dir)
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
	testkit.Run(t, dir, "cp", example("js/channel.js"), testdata("guest.js"), ".")
	testkit.Run(t, dir, testkit.Need(t, "npm"), "install", "--no-audit", "--no-fund", "--prefer-offline", spec)
	assert.Equal(t, "{ sum: 42 }\n", testkit.Run(t, dir, "node", "channel.js"))
	assert.Equal(t, "imported: false; used: true\n", testkit.Run(t, dir, "node", "guest.js"))
}

func TestTarballCarriesTheLibrary_Matrix(t *testing.T) {
	testkit.Addon(t)
	testkit.Make(t, "dist-js")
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

func TestNPMBuildsFromAGitURL_Matrix(t *testing.T) {
	useFromNPM(t, "git+file://"+snapshot(t))
}

func TestBuildSaysThatGoIsMissing(t *testing.T) {
	command := exec.Command(testkit.Need(t, "make"), "--always-make", "all", "GO=no-such-go")
	command.Dir = testkit.Root()
	output, err := command.CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(output), "niso needs Go")
}
