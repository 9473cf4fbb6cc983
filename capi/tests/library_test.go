package tests

import (
	"debug/elf"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

func openSharedObject(t *testing.T) *elf.File {
	file, err := elf.Open(sharedObject(t))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, file.Close()) })
	return file
}

func TestLibraryExportsTheHeadersFunctionsAndNothingElse(t *testing.T) {
	symbols, err := openSharedObject(t).DynamicSymbols()
	require.NoError(t, err)
	var exported []string
	for _, symbol := range symbols {
		if symbol.Section != elf.SHN_UNDEF && elf.ST_BIND(symbol.Info) != elf.STB_LOCAL {
			exported = append(exported, symbol.Name)
		}
	}
	assert.ElementsMatch(t, functionNames(t), exported)
}

func TestLibraryHasASoname(t *testing.T) {
	soname, err := openSharedObject(t).DynString(elf.DT_SONAME)
	require.NoError(t, err)
	assert.Equal(t, []string{"libniso.so.0"}, soname)
}

func TestLibraryIsMarkedNodelete(t *testing.T) {
	flags, err := openSharedObject(t).DynValue(elf.DT_FLAGS_1)
	require.NoError(t, err)
	require.Len(t, flags, 1)
	assert.NotZero(t, elf.DynFlag1(flags[0])&elf.DF_1_NODELETE)
}

func TestLibraryIsUnderThreeMegabytesStripped(t *testing.T) {
	if isPortable {
		t.Skip("the limit is for the library that Linux gets")
	}
	stripped := filepath.Join(t.TempDir(), "libniso.so")
	testkit.Run(t, "", testkit.Need(t, "strip"), "-o", stripped, sharedObject(t))
	info, err := os.Stat(stripped)
	require.NoError(t, err)
	assert.Less(t, info.Size(), int64(3_000_000))
}

func TestLibrarySurvivesDlclose(t *testing.T) {
	const want = `new: 0
dlclose: 0
still loaded: yes
free: 0
`
	plugin := link(t, "gcc", []string{"-shared", "-fPIC", "-Wl,-z,nodelete,--exclude-libs,ALL", testdata("plugin.c")}, libraries["static"](t))
	for prefix, library := range map[string]string{"niso_": sharedObject(t), "plugin_": plugin} {
		host := link(t, "gcc", []string{"-std=c11", "-D_GNU_SOURCE", `-DPREFIX="` + prefix + `"`, testdata("unload.c"), "-ldl"})
		assertPrints(t, want, host, library)
	}
}
