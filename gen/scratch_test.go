package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

// The scratch interface uses every construct that the generator maps.
func TestNewInterfaceIsCallableFromC(t *testing.T) {
	cc, root := testkit.Need(t, "cc"), t.TempDir()
	for _, directory := range []string{"idl", "core", "capi", "include", "bindings/js"} {
		require.NoError(t, os.CopyFS(filepath.Join(root, directory), os.DirFS(filepath.Join("..", directory))))
	}
	testkit.Run(t, "..", "cp", "go.mod", "go.sum", "package.json", "Makefile", root)
	unpack(t, root, readArchive(t, "testdata/scratch.txtar"))

	require.NoError(t, run(root, false))
	testkit.Run(t, root, "make", "build/lib/libniso.so")
	strict := []string{"-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Iinclude"}
	testkit.Run(t, root, cc, append(strict, "main.c", "-Lbuild/lib", "-lniso", "-Wl,-rpath,"+root+"/build/lib", "-o", "main")...)
	assert.Equal(t, "all calls behaved\n", testkit.Run(t, root, "./main"))
	testkit.Run(t, root, testkit.Need(t, "c++"), append(strict, "-fsyntax-only", "-std=c++17", "-x", "c++", "-include", "niso.hpp", os.DevNull)...)

	t.Run("and from JS", func(t *testing.T) {
		node := testkit.Need(t, "node")
		require.NoError(t, os.Symlink(testkit.Root()+"/node_modules", root+"/node_modules"))
		testkit.Run(t, root, "make", "build/js/niso.node")
		assert.Equal(t, "all calls behaved\n", testkit.Run(t, root, node, "main.js"))
	})
}
