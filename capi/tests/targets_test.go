package tests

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
	arm64 = "aarch64-linux-gnu"
	musl  = "x86_64-linux-musl"
	mingw = "x86_64-w64-mingw32"
)

// buildFor returns the folder of a target's libraries, and its compiler.
func buildFor(t *testing.T, target string) (dir, compiler string) {
	compiler = testkit.Need(t, target+"-gcc")
	testkit.Watch(t, "Makefile", "go.mod", "capi", "core", "include")
	testkit.Make(t, "TARGET="+target)
	return inRoot("build/" + target + "/lib"), compiler
}

// underQEMU returns the command that runs a program for arm64, and lets that start itself again.
func underQEMU(t *testing.T) []string {
	qemu := testkit.Need(t, "qemu-aarch64")
	return []string{"QEMU_LD_PREFIX=/usr/" + arm64, "NISO_TEST_EMULATOR=" + qemu, qemu}
}

func TestSuiteOnMusl_Matrix(t *testing.T) {
	dir, compiler := buildFor(t, musl)
	objects := compileSuite(t, compiler)
	t.Run("shared", func(t *testing.T) { runCases(t, link(t, compiler, objects, sharedIn(dir))) })
	t.Run("static", func(t *testing.T) { runCases(t, link(t, compiler, objects, []string{"-static", dir + "/libniso.a"})) })
}

func TestSuiteOnArm64_Matrix(t *testing.T) {
	dir, compiler := buildFor(t, arm64)
	runCases(t, link(t, compiler, compileSuite(t, compiler), sharedIn(dir)), underQEMU(t)...)
}

// unpackArchive returns the prefix of a target's C archive.
func unpackArchive(t *testing.T, target string) string {
	testkit.Make(t, "dist", "TARGET="+target)
	archives, err := filepath.Glob(inRoot("build/dist/niso-*-" + target + ".tar.gz"))
	require.NoError(t, err)
	require.Len(t, archives, 1)
	dir := t.TempDir()
	testkit.Run(t, dir, "tar", "--strip-components=1", "-xf", archives[0])
	return dir
}

// buildWheel returns the name of a target's wheel, and the folder that it is unpacked in.
func buildWheel(t *testing.T, target string) (name, dir string) {
	// Debian's own headers of Python are for Linux alone.
	testkit.Need(t, "micromamba")
	testkit.Make(t, "build/tools/python-3.10/installed")
	python, dir := inRoot("build/tools/python-3.10/bin/python"), t.TempDir()
	wheel := strings.TrimSpace(testkit.Run(t, "", "env", "CFLAGS=-Werror", python, inRoot("bindings/python/packaging/backend.py"), dir, target))
	testkit.Run(t, "", python, "-m", "zipfile", "--extract", wheel, dir)
	return filepath.Base(wheel), dir
}

// cargoFor runs a cargo that has the target's standard library on the crate.
func cargoFor(t *testing.T, target string, variables []string, args ...string) string {
	testkit.Need(t, "micromamba")
	testkit.Make(t, "build/tools/rust-cross/bin/cargo")
	tools := inRoot("build/tools/rust-cross/bin")
	command := []string{"RUSTC=" + tools + "/rustc", "RUSTFLAGS=-Dwarnings", "CARGO_TARGET_DIR=" + inRoot("build/rust-cross"), tools + "/cargo"}
	return testkit.Run(t, inRoot("bindings/rust"), "env", slices.Concat(variables, command, args, []string{"--quiet", "--locked", "--target", target})...)
}

func TestPackagesForArm64_Matrix(t *testing.T) {
	buildFor(t, arm64)
	t.Run("C", func(t *testing.T) {
		program := link(t, arm64+"-gcc", []string{inRoot("examples/c/worker.c"), unpackArchive(t, arm64) + "/lib/libniso.a"})
		assert.NotEmpty(t, testkit.Run(t, "", "env", append(underQEMU(t), program)...))
	})
	t.Run("Rust", func(t *testing.T) {
		const setting = "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_"
		variables := []string{setting + "LINKER=" + arm64 + "-gcc", setting + "RUNNER=env " + strings.Join(underQEMU(t), " ")}
		assert.NotEmpty(t, cargoFor(t, "aarch64-unknown-linux-gnu", variables, "run", "--example", "channel"))
	})
}

func TestTheWheelSaysWhyMuslCannotHaveIt(t *testing.T) {
	command := exec.CommandContext(t.Context(), testkit.Need(t, "python3"), inRoot("bindings/python/packaging/backend.py"), t.TempDir(), musl)
	output, err := command.CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(output), "musl cannot load Go's runtime")
}

func TestABuildFor32BitsIsRefused(t *testing.T) {
	for name, c := range map[string]struct{ command, refusal string }{
		"the library": {"sh capi/build.sh static " + t.TempDir() + "/libniso.a", "niso needs a 64-bit target"},
		"the core":    {"go build ./core", "niso_needs_a_64_bit_target"},
	} {
		words := strings.Fields(c.command)
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Dir, command.Env = testkit.Root(), append(os.Environ(), "GOARCH=386", "CC=cc -U__SIZEOF_POINTER__ -D__SIZEOF_POINTER__=4")
		output, err := command.CombinedOutput()
		require.Error(t, err, name)
		assert.Contains(t, string(output), c.refusal, name)
	}
}
