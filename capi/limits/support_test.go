package limits

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

const mib = 1 << 20

func soakOnly(t *testing.T) {
	if os.Getenv("NISO_SOAK") == "" {
		t.Skip("`make soak` runs this")
	}
}

// compile builds testdata/NAME.c, and returns the program's path.
func compile(t *testing.T, name string) string {
	library, program := testkit.Library(t), filepath.Join(t.TempDir(), name)
	testkit.Run(t, "testdata", testkit.Need(t, "gcc"), "-O2", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
		"-I"+filepath.Join(testkit.Root(), "include"), name+".c", "-o", program, "-pthread", "-L"+library, "-lniso", "-Wl,-rpath,"+library)
	return program
}

// runCapped runs a program that may have so much writable memory. Its cap on processor time is a watchdog.
func runCapped(t *testing.T, memory int, command ...string) string {
	t.Helper()
	caps := []string{"--data=" + strconv.Itoa(memory), "--stack=" + strconv.Itoa(2*mib), "--cpu=240", "--core=0"}
	stdout, stderr := testkit.Output(t, "testdata", testkit.Need(t, "prlimit"), append(caps, command...)...)
	if stderr != "" {
		t.Log(strings.TrimSpace(stderr))
	}
	return stdout
}

func numbersIn(t *testing.T, text string) (numbers []float64) {
	for word := range strings.FieldsSeq(text) {
		number, err := strconv.ParseFloat(word, 64)
		require.NoError(t, err)
		numbers = append(numbers, number)
	}
	return numbers
}
