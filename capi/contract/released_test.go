package contract

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"niso/internal/testkit"
)

const release = "312570f"

func TestAReleasedProcessIsAPeerAndTakesBusyEnds_Matrix(t *testing.T) {
	root, old := testkit.Root(), t.TempDir()
	err := exec.Command(testkit.Need(t, "git"), "-C", root, "cat-file", "-e", release).Run()
	if err != nil {
		t.Skip("this copy of the repository lacks the history of release " + release)
	}
	testkit.Run(t, root, "git", "archive", "--output", filepath.Join(old, "sources.tar"), release)
	testkit.Run(t, old, "tar", "xf", "sources.tar")
	testkit.Run(t, old, "make", "build/lib/libniso.so")

	programs := map[rune]string{}
	for letter, library := range map[rune]string{'o': filepath.Join(old, "build/lib"), 'n': testkit.Library(t)} {
		programs[letter] = filepath.Join(t.TempDir(), "relay")
		testkit.Run(t, "", testkit.Need(t, "gcc"), "-std=c11", "-D_DEFAULT_SOURCE", "-Wall", "-Wextra", "-Werror", "-I"+filepath.Join(old, "include"),
			"testdata/relay.c", "-o", programs[letter], "-L"+library, "-lniso", "-Wl,-rpath,"+library)
	}
	// The letters say which of the sender, the first holder and the second holder are old, and which are new.
	for _, mix := range []string{"nno", "non", "onn", "noo", "nnn"} {
		t.Run(mix, func(t *testing.T) {
			sender, first, second := programs[rune(mix[0])], programs[rune(mix[1])], programs[rune(mix[2])]
			want := "in order, on sockets\n"
			if mix[0] == 'n' && mix != "noo" {
				want = "in order, on rings too\n"
			}
			assert.Equal(t, want, testkit.Run(t, "", sender, first, second))
		})
	}
}
