package tests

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

const (
	arm64 = "aarch64-linux-gnu"
	musl  = "x86_64-linux-musl"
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

func TestATargetsArchiveHasItsLibrary_Matrix(t *testing.T) {
	buildFor(t, arm64)
	testkit.Make(t, "dist", "TARGET="+arm64)
	archives, err := filepath.Glob(inRoot("build/dist/niso-*-" + arm64 + ".tar.gz"))
	require.NoError(t, err)
	require.Len(t, archives, 1)
	dir := t.TempDir()
	testkit.Run(t, dir, "tar", "--strip-components=1", "-xf", archives[0])
	program := link(t, arm64+"-gcc", []string{inRoot("examples/c/worker.c"), dir + "/lib/libniso.a"})
	assert.NotEmpty(t, testkit.Run(t, "", "env", append(underQEMU(t), program)...))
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
