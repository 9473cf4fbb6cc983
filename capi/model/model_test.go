package model

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"niso/internal/testkit"
)

var (
	library   = flag.String("library", "", "the `directory` of a libniso to test in place of the tree's")
	showTally = flag.Bool("tally", false, "log how often each command and each outcome occurred")
	history   = flag.Int("history", 100, "how many `lines` of the transcript to show ahead of a difference")
)

const defaultPrograms = 400

// TestMain makes a plain run repeatable. With -rapid.seed=0, each run has new programs.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(defaultPrograms), "rapid.nofailfile": "true"} {
		err := flag.Set(name, value)
		if err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// sourcesOf returns the C files of a program, as paths within testdata.
func sourcesOf(t *testing.T, name string) []string {
	files, err := fs.Glob(os.DirFS("testdata"), name+"/*.c")
	if err != nil || len(files) == 0 {
		t.Fatalf("testdata/%s has no C files: %v", name, err)
	}
	return files
}

// compile links a program with the library in a directory, or with the tree's if that is empty.
func compile(t *testing.T, name, dir string) string {
	if dir == "" {
		dir = testkit.Library(t)
	}
	program := filepath.Join(t.TempDir(), name)
	arguments := []string{"-std=c11", "-D_DEFAULT_SOURCE", "-O1", "-g", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I" + filepath.Join(testkit.Root(), "include")}
	arguments = append(arguments, sourcesOf(t, name)...)
	arguments = append(arguments, "-o", program, "-L"+dir, "-lniso", "-pthread", "-Wl,-rpath,"+dir)
	testkit.Run(t, "testdata", testkit.Need(t, "gcc"), arguments...)
	return program
}

func TestLibraryAgreesWithModel(t *testing.T) {
	const steps = 250
	interpreter := compile(t, "interpreter", *library)
	outcomes, played := tally{}, 0
	rapid.Check(t, func(t *rapid.T) {
		want := play(rapid.SliceOfN(rapid.Uint64(), steps, steps).Draw(t, "program"), outcomes)
		played++
		cmd := exec.Command(interpreter)
		var complaint strings.Builder
		cmd.Stdin, cmd.Stderr = strings.NewReader(commandsOf(want)), &complaint
		got, err := cmd.Output()
		if err != nil || string(got) != want {
			t.Fatalf("%s\nexit: %v %s", firstDifference(want, string(got)), err, &complaint)
		}
	})
	if played >= defaultPrograms { // a shorter run may miss something by chance
		checkCoverage(t, outcomes)
	}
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
	wanted, seen := strings.Split(want, "\n"), strings.Split(got, "\n")
	same := 0
	for same < min(len(wanted), len(seen))-1 && wanted[same] == seen[same] {
		same++
	}
	return strings.Join(wanted[max(same-*history, 0):same], "\n") + "\nthe model:   " + wanted[same] + "\nthe library: " + seen[same]
}
