// Command plant shows that the tests of capi/model notice faults. Run it from the repository's root.
//
// It builds one library from an overlay, so the tree stays as it is. That library has all the faults, each behind a switch.
// The tests have to pass with none switched on, and to fail with each one alone.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cockroachdb/errors"
)

const switchSource = `package core

import "syscall"

var plantedFault, _ = syscall.Getenv("NISO_PLANTED_FAULT")
`

// Each test has a mark that only its own check prints, so that a failure to compile or to start is no catch.
var tests = []struct{ name, mark string }{
	{"TestLibraryAgreesWithModel", "the library:"},
	{"TestCrowdLosesNothing", "--- FAIL: TestCrowdLosesNothing/"},
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "plant:", err)
		os.Exit(1)
	}
}

func run() error {
	dir, err := os.MkdirTemp("", "niso-plant-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := build(dir); err != nil {
		return err
	}
	if output, err := runTest(dir, "Test", "none"); err != nil {
		return errors.Newf("the tests fail with no fault switched on:\n%s", output)
	}
	missed := 0
	for i, f := range faults {
		verdict := "NOT CAUGHT"
		if test := catcher(dir, i); test != "" {
			verdict = "caught by " + test
		} else {
			missed++
		}
		fmt.Printf("%-56s %s\n", f.name, verdict)
	}
	if missed > 0 {
		return errors.Newf("%d of %d faults were not caught", missed, len(faults))
	}
	return nil
}

// build puts the faulty library and the tests into dir.
func build(dir string) error {
	overlay, err := writeOverlay(dir)
	if err != nil {
		return err
	}
	for _, arguments := range [][]string{
		{"build", "-overlay", overlay, "-trimpath", "-tags", "libniso", "-buildmode=c-shared", "-o", filepath.Join(dir, "libniso.so"), "./capi"},
		{"test", "-c", "-o", filepath.Join(dir, "tests"), "./capi/model"},
	} {
		if output, err := exec.Command("go", arguments...).CombinedOutput(); err != nil {
			return errors.Wrapf(err, "go %s:\n%s", arguments[0], output)
		}
	}
	return nil
}

func writeOverlay(dir string) (path string, err error) {
	sources, err := plant()
	if err != nil {
		return "", err
	}
	replacements := map[string]string{}
	for file, source := range sources {
		copied := filepath.Join(dir, file)
		replacements[filepath.Join("core", file)] = copied
		if err := os.WriteFile(copied, []byte(source), 0o644); err != nil {
			return "", err
		}
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replacements})
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, overlay, 0o644)
}

// plant returns the changed files of the core, by name.
func plant() (map[string]string, error) {
	sources := map[string]string{"planted.go": switchSource}
	for i, f := range faults {
		if sources[f.file] == "" {
			source, err := os.ReadFile(filepath.Join("core", f.file))
			if err != nil {
				return nil, err
			}
			sources[f.file] = string(source)
		}
		if count := strings.Count(sources[f.file], f.before); count != 1 {
			return nil, errors.Newf("%q no longer applies: core/%s has %q %d times", f.name, f.file, f.before, count)
		}
		after := strings.ReplaceAll(f.after, "PLANTED", fmt.Sprintf(`(plantedFault == "%d")`, i))
		sources[f.file] = strings.Replace(sources[f.file], f.before, after, 1)
	}
	return sources, nil
}

// catcher returns the first test that fails with the fault, or "".
func catcher(dir string, index int) string {
	for _, test := range tests {
		if output, err := runTest(dir, test.name, strconv.Itoa(index)); err != nil && bytes.Contains(output, []byte(test.mark)) {
			return test.name
		}
	}
	return ""
}

func runTest(dir, pattern, switchedOn string) ([]byte, error) {
	cmd := exec.Command(filepath.Join(dir, "tests"), "-test.run", pattern, "-test.failfast", "-rapid.shrinktime=1ns", "-library", dir)
	cmd.Dir, cmd.Env = filepath.Join("capi", "model"), append(os.Environ(), "NISO_PLANTED_FAULT="+switchedOn)
	return cmd.CombinedOutput()
}
