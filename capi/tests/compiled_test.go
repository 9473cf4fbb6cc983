package tests

import (
	"debug/elf"
	"debug/macho"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

// Nothing here can run a program for these systems, so the tests go as far as linking one.

const (
	macOS   = "aarch64-apple-darwin"
	freeBSD = "x86_64-unknown-freebsd"
)

// zigFor builds the target's libraries, and returns a function that runs its compiler.
func zigFor(t *testing.T, target string) func(t *testing.T, args ...string) {
	testkit.Need(t, "python3")
	testkit.Watch(t, "Makefile", "go.mod", "capi", "core", "include")
	testkit.Make(t, "TARGET="+target)
	_, rest, _ := strings.Cut(testkit.Make(t, "-s", "describe-target", "TARGET="+target), "compiler=")
	line, _, _ := strings.Cut(rest, "\n")
	zig, flags, _ := strings.Cut(line, " cc ")
	return func(t *testing.T, args ...string) {
		language := "cc"
		if strings.HasSuffix(args[0], ".cpp") {
			language = "c++"
		}
		strict := strings.Fields(language + " " + flags + " -Wall -Wextra -Werror -o program -I" + inRoot("include"))
		testkit.Run(t, t.TempDir(), zig, append(strict, args...)...)
	}
}

func openMachO(t *testing.T, path string) *macho.File {
	file, err := macho.Open(path)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, file.Close()) })
	require.Equal(t, macho.CpuArm64, file.Cpu)
	return file
}

func assertLoadsNiso(t *testing.T, path string) {
	needed, err := openMachO(t, path).ImportedLibraries()
	require.NoError(t, err)
	assert.Contains(t, needed, "@rpath/libniso.0.dylib")
}

func TestMacOSCompiles_Matrix(t *testing.T) {
	compile, out := zigFor(t, macOS), inRoot("build/"+macOS)
	t.Run("C and C++", func(t *testing.T) {
		prefix := unpackArchive(t, macOS)
		compile(t, inRoot("examples/c/worker.c"), "-L"+prefix+"/lib", "-lniso")
		compile(t, inRoot("examples/c/worker.c"), prefix+"/lib/libniso.a")
		compile(t, testdata("includes_all.cpp"), "-std=c++17", "-c")
	})
	t.Run("exports", func(t *testing.T) {
		const external, private = 0x01, 0x10 // N_EXT and N_PEXT
		var exported []string
		for _, symbol := range openMachO(t, out+"/lib/libniso.0.dylib").Symtab.Syms {
			if symbol.Sect != 0 && symbol.Type&(external|private) == external {
				exported = append(exported, strings.TrimPrefix(symbol.Name, "_"))
			}
		}
		assert.Subset(t, exported, functionNames(t)) // Zig's linker ignores the list that hides the others
	})
	t.Run("the QuickJS host", func(t *testing.T) {
		testkit.Need(t, "cargo")
		testkit.Make(t, "quickjs", "QUICKJS=ng", "TARGET="+macOS)
		engine := inRoot("build/tools/quickjs-ng/vendor/rquickjs-sys/quickjs") + "/"
		compile(t, inRoot("examples/quickjs/runtime.c"), "-w", "-O0", "-fno-sanitize=all", "-isystem", engine, out+"/lib/libniso-quickjs.a", "-L"+out+"/lib", "-lniso",
			engine+"quickjs.c", engine+"dtoa.c", engine+"libregexp.c", engine+"libunicode.c")
	})
	t.Run("Node's addon", func(t *testing.T) {
		testkit.Need(t, "npm")
		testkit.Make(t, "js", "TARGET="+macOS)
		assertLoadsNiso(t, out+"/js/niso.node")
	})
	t.Run("Python", func(t *testing.T) {
		name, site := buildWheel(t, macOS)
		assert.Contains(t, name, "-macosx_12_0_arm64.whl")
		assertLoadsNiso(t, site+"/niso/_native.abi3.so")
	})
	t.Run("Rust", func(t *testing.T) {
		cargoFor(t, macOS, []string{"NISO_LIB_DIR=" + out + "/lib"}, "check")
	})
}

func TestFreeBSDCompiles_Matrix(t *testing.T) {
	compile, prefix := zigFor(t, freeBSD), unpackArchive(t, freeBSD)
	compile(t, inRoot("examples/c/worker.c"), "-pthread", "-L"+prefix+"/lib", "-lniso")
	compile(t, inRoot("examples/c/worker.c"), "-pthread", prefix+"/lib/libniso.a")
	file, err := elf.Open(prefix + "/lib/libniso.so")
	require.NoError(t, err)
	defer func() { assert.NoError(t, file.Close()) }()
	needed, err := file.ImportedLibraries()
	require.NoError(t, err)
	assert.Contains(t, needed, "libc.so.7")
}
