package model

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"niso/capi/testkit"
)

var library = flag.String("library", "", "the `directory` of a libniso to test in place of the tree's")

// TestMain makes a plain run repeatable. With -rapid.seed=0, each run has new programs.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func compile(t *testing.T, name string) string {
	dir := *library
	if dir == "" {
		dir = testkit.Library(t)
	}
	program := filepath.Join(t.TempDir(), name)
	testkit.Run(t, "testdata", testkit.Need(t, "gcc"), "-std=c11", "-D_DEFAULT_SOURCE", "-O1", "-g", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
		"-I"+filepath.Join(testkit.Root(), "include"), name+".c", "-o", program, "-L"+dir, "-lniso", "-pthread", "-Wl,-rpath,"+dir)
	return program
}

func TestLibraryAgreesWithModel(t *testing.T) {
	const steps = 250
	interpreter := compile(t, "interpreter")
	rapid.Check(t, func(t *rapid.T) {
		want := play(rapid.SliceOfN(rapid.Uint64(), steps, steps).Draw(t, "program"))
		cmd := exec.Command(interpreter)
		var complaint strings.Builder
		cmd.Stdin, cmd.Stderr = strings.NewReader(commandsOf(want)), &complaint
		got, err := cmd.Output()
		if err != nil || string(got) != want {
			t.Fatalf("%s\nexit: %v %s", firstDifference(want, string(got)), err, &complaint)
		}
	})
}

func commandsOf(transcript string) string {
	var commands strings.Builder
	for line := range strings.Lines(transcript) {
		if command, ok := strings.CutPrefix(line, "> "); ok {
			commands.WriteString(command)
		}
	}
	return commands.String()
}

func firstDifference(want, got string) string {
	const context = 100
	wanted, seen := strings.Split(want, "\n"), strings.Split(got, "\n")
	same := 0
	for same < min(len(wanted), len(seen))-1 && wanted[same] == seen[same] {
		same++
	}
	return strings.Join(wanted[max(same-context, 0):same], "\n") + "\nthe model:   " + wanted[same] + "\nthe library: " + seen[same]
}
