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

// hostileToGo would each make an ordinary Go library print, or abort at its start.
var hostileToGo = []string{"GOMEMLIMIT=a typo", "GODEBUG=gctrace=1,inittrace=1,cgocheck=2", "GOMAXPROCS=100", "GOTRACEBACK=crash"}

func compileGuestCases(t *testing.T) []string {
	sources, err := filepath.Glob(testdata("guest/*.c"))
	require.NoError(t, err)
	return slices.Concat([]string{"-std=c11", "-D_DEFAULT_SOURCE", testdata("suite/main.c"), testdata("suite/fixture.c"), testdata("suite/fixture_unix.c")}, sources)
}

func testGuest(t *testing.T, library []string) {
	program := link(t, "gcc", compileGuestCases(t), library)
	runCases(t, program, hostileToGo...)
	t.Run("the docs list what it takes", func(t *testing.T) {
		page, err := os.ReadFile(inRoot("docs/host.md"))
		require.NoError(t, err)
		table := string(page)
		if isPortable { // as docs/platforms.md says
			table = strings.NewReplacer("asked for | 0 | 1 |", "asked for | 0 | 2 |", "any server | 0 | 3 |", "any server | 0 | 2 |").Replace(table)
		}
		assert.Contains(t, table, "| --- | ---: | ---: | ---: |\n"+testkit.Run(t, "", program, "print_the_ledger")+"\n")
	})
}

func TestGuest(t *testing.T) {
	t.Parallel()
	testGuest(t, libraries["shared"](t))
}

func TestStaticGuest_Matrix(t *testing.T) {
	t.Parallel()
	testGuest(t, libraries["static"](t))
}

func TestBoehmsCollectorCanStopThreadsInsideNiso(t *testing.T) {
	t.Parallel()
	if exec.Command(testkit.Need(t, "gcc"), "-E", testdata("boehm.c"), "-I"+inRoot("include")).Run() != nil {
		testkit.Missing(t, "Boehm's collector (Debian: libgc-dev)")
	}
	for _, library := range libraries {
		assertPrints(t, "collected\n", link(t, "gcc", []string{testdata("boehm.c")}, library(t), []string{"-lgc"}))
	}
}

func TestAnotherGoLibraryKeepsWorking_Matrix(t *testing.T) {
	t.Parallel()
	for mode, name := range map[string]string{"c-shared": "libother.so", "c-archive": "libother.a"} {
		other := []string{filepath.Join(t.TempDir(), name)}
		testkit.Run(t, testdata("other_go"), "go", "build", "-buildmode="+mode, "-o", other[0], ".")
		for _, library := range libraries {
			for _, order := range [][]string{slices.Concat(other, library(t)), slices.Concat(library(t), other)} {
				program := link(t, "gcc", []string{testdata("two_runtimes.c")}, order)
				assertPrints(t, "both work\n", program, "niso")
				assertPrints(t, "both work\n", program, "other")
			}
		}
	}
}
