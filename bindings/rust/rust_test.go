// Package rust runs the crate's tests, and installs it as a user would.
package rust

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

const channelOutput = "the primes add up to 17\n"

const countsThreads = `fn main() {
    let threads = || std::fs::read_dir("/proc/self/task").unwrap().count();
    let (before, _dom) = (threads(), niso::Dom::new().unwrap());
    println!("{before} thread, and more once used: {}", threads() > before);
}`

// Every build shares it, so that the dependencies compile once.
var target = filepath.Join(testkit.Root(), "build", "rust")

func needCargo(t *testing.T) string {
	t.Helper()
	testkit.Watch(t, "bindings/rust", "docs/rust.md", "docs/calls.md", "capi", "core", "include")
	return testkit.Need(t, "cargo")
}

// cargoHere runs cargo on the crate, with the library that make has built.
func cargoHere(t *testing.T, args ...string) string {
	t.Helper()
	cargo := needCargo(t)
	return testkit.Run(t, ".", "env", append([]string{"NISO_LIB_DIR=" + testkit.Library(t), "CARGO_TARGET_DIR=" + target, cargo}, args...)...)
}

// cargoThere runs cargo in a user's project, where the crate builds the library.
func cargoThere(t *testing.T, project string, args ...string) string {
	t.Helper()
	return testkit.Run(t, project, "env", append([]string{"-u", "NISO_LIB_DIR", "CARGO_TARGET_DIR=" + target, "cargo"}, args...)...)
}

// newProject makes a project whose main is channel.rs, with niso added by these arguments.
func newProject(t *testing.T, name string, source ...string) string {
	t.Helper()
	project := t.TempDir()
	cargoThere(t, project, "init", "--vcs", "none", "--name", name)
	cargoThere(t, project, append([]string{"add", "niso"}, source...)...)
	cargoThere(t, project, "add", "serde", "--features", "derive")
	testkit.Run(t, ".", "cp", "examples/channel.rs", project+"/src/main.rs")
	// Each run has a new source for niso, whose output would otherwise pile up.
	t.Cleanup(func() { cargoThere(t, project, "clean", "--package", "niso", "--package", name) })
	return project
}

// commitCopy makes a repository of the working tree, so that edits are tested before they are committed.
func commitCopy(t *testing.T) string {
	t.Helper()
	repository := t.TempDir()
	testkit.Run(t, testkit.Root(), "cp", "-R", "--parents", "go.mod", "go.sum", "capi", "core", "include", "bindings/rust", repository)
	testkit.Run(t, repository, testkit.Need(t, "git"), "init", "--quiet")
	testkit.Run(t, repository, "git", "add", ".")
	testkit.Run(t, repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false",
		"commit", "--quiet", "--message", "Copy the working tree")
	return repository
}

func TestCrate(t *testing.T) {
	testkit.Watch(t, "testdata/clone-vectors.json")
	assert.Regexp(t, `ok\. [1-9]\d+ passed`, cargoHere(t, "test", "--locked", "--test", "suite"))
}

func TestPortsAcrossProcesses(t *testing.T) {
	assert.Regexp(t, `ok\. [1-9]\d+ passed`, cargoHere(t, "test", "--locked", "--test", "processes"))
}

func TestLargeDataAcrossProcesses(t *testing.T) {
	assert.Regexp(t, `ok\. [1-9]\d* passed`, cargoHere(t, "test", "--locked", "--test", "sharing"))
}

func TestCallsWithComlink(t *testing.T) {
	testkit.Need(t, "node")
	testkit.Addon(t)
	testkit.Make(t, "node_modules/.tools")
	testkit.Watch(t, "testdata/calls")
	t.Setenv("NISO_COMLINK", filepath.Join(testkit.Root(), "testdata/calls"))
	assert.Contains(t, cargoHere(t, "test", "--locked", "--test", "comlink"), "Comlink has called and been called")
}

func TestCrateIsAGuest(t *testing.T) {
	assert.Regexp(t, `ok\. [1-9]\d* passed`, cargoHere(t, "test", "--locked", "--features", "shared", "--test", "guest"))
}

func TestDocumentation(t *testing.T) {
	output := cargoHere(t, "test", "--locked", "--doc")
	assert.Contains(t, output, "Guide")
	assert.Contains(t, output, "compile fail ... ok")
}

func TestUnderRquickjs_Matrix(t *testing.T) {
	testkit.Watch(t, "bindings/js", "docs/rquickjs.md")
	assert.Regexp(t, `ok\. [1-9]\d* passed`, cargoHere(t, "test", "--locked", "--features", "rquickjs", "--test", "quickjs"))
	assert.Contains(t, cargoHere(t, "test", "--locked", "--features", "rquickjs", "--doc", "Rquickjs"), "GuideToRquickjs")
	assert.Equal(t, "25 primes below 100\n1229 primes below 10000\n", cargoHere(t, "run", "--quiet", "--locked", "--features", "rquickjs", "--example", "workers"))
}

func TestAddonExchangesStructsAndPortsWithJS(t *testing.T) {
	node := testkit.Need(t, "node")
	testkit.Addon(t)
	cargoHere(t, "build", "--locked", "--features", "shared", "--example", "addon")
	assert.Equal(t, "JS got 2 tea, bigint 18446744073709551615, 1970-01-01T00:00:00.000Z\n"+
		`Rust got 3 tea ["green", "hot"], number 18446744073709551615, at Date(5.0)`+"\n",
		testkit.Run(t, ".", node, "examples/addon.mjs", target+"/debug/examples/libaddon.so"))
}

func TestInstallFromGit_Matrix(t *testing.T) {
	cargo := needCargo(t)
	project := newProject(t, "from-git", "--git", "file://"+commitCopy(t))

	t.Run("says that Go is missing", func(t *testing.T) {
		build := exec.CommandContext(t.Context(), cargo, "build")
		build.Dir, build.Env = project, append(os.Environ(), "NISO_LIB_DIR=", "GO=no-such-go", "CARGO_TARGET_DIR="+target)
		output, err := build.CombinedOutput()
		require.Error(t, err)
		assert.Contains(t, string(output), "Go 1.26 or 1.27 to build: https://go.dev/dl")
	})

	assert.Equal(t, channelOutput, cargoThere(t, project, "run"))
	assert.Equal(t, channelOutput, testkit.Run(t, project, "env", "-i", target+"/debug/from-git"))
}

func TestInstallFromCrateFile_Matrix(t *testing.T) {
	needCargo(t)
	testkit.Make(t, "dist-rust")
	version := strings.TrimSpace(testkit.Run(t, ".", "sed", "-n", `s/^version = "\(.*\)"/\1/p`, "Cargo.toml"))
	unpacked := t.TempDir()
	testkit.Run(t, unpacked, "tar", "xf", testkit.Root()+"/build/dist/niso-"+version+".crate")
	before := testkit.Run(t, unpacked, "find", ".")

	project := newProject(t, "from-crate", "--path", unpacked+"/niso-"+version)
	assert.Equal(t, channelOutput, cargoThere(t, project, "run"))
	assert.Equal(t, channelOutput, cargoThere(t, project, "run", "--features", "niso/shared"))
	assert.Contains(t, testkit.Run(t, project, "ldd", target+"/debug/from-crate"), "libniso.so.0")
	cargoThere(t, project, "add", "rquickjs@0.15")
	testkit.Run(t, ".", "cp", "examples/workers.rs", project+"/src/main.rs")
	assert.Contains(t, cargoThere(t, project, "run", "--features", "niso/rquickjs"), "25 primes")
	assert.Equal(t, before, testkit.Run(t, unpacked, "find", "."), "the build wrote among its sources")

	require.NoError(t, os.WriteFile(project+"/src/main.rs", []byte(countsThreads), 0o666))
	assert.Equal(t, "1 thread, and more once used: true\n", cargoThere(t, project, "run", "--features", "niso/shared"))
	assert.Equal(t, "1 thread, and more once used: true\n", cargoThere(t, project, "run"))
}
