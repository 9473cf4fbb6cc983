// Command plant shows that the tests of capi/model notice faults. Run it from the repository's root.
//
// It builds one library from an overlay, so the tree stays as it is. That library has all the faults, each behind a switch.
// The tests have to pass with none switched on, and to fail with each one alone.
package main

import (
	"bytes"
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cockroachdb/errors"
)

// switchSource is added to each package that has a fault, with the package's name filled in.
const switchSource = `package %s

import "niso/core/internal/sys"

var plantedFault = sys.PlantedFault
`

// settingSource finds the switch in the process's environment, of which the library's runtime is told nothing.
const settingSource = `package sys

import (
	"strings"
	"syscall"
)

var PlantedFault = func() string {
	fd, _ := syscall.Open("/proc/self/environ", syscall.O_RDONLY, 0)
	defer syscall.Close(fd)
	environment := make([]byte, 1<<17)
	size, _ := syscall.Read(fd, environment)
	_, value, _ := strings.Cut(string(environment[:max(size, 0)]), "NISO_PLANTED_FAULT=")
	value, _, _ = strings.Cut(value, "\x00")
	return value
}()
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
	output, err := runTest(dir, "Test", "none")
	if err != nil {
		return errors.Newf("the tests fail with no fault switched on:\n%s", output)
	}
	missed := 0
	for i, f := range faults {
		verdict := "NOT CAUGHT"
		test := catcher(dir, i)
		if test != "" {
			verdict = "caught by " + test
		} else {
			missed++
		}
		fmt.Printf("%-60s %s\n", f.name, verdict)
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
	for _, command := range []*exec.Cmd{
		exec.Command("env", "NISO_OVERLAY="+overlay, "sh", "capi/build.sh", "shared", filepath.Join(dir, "libniso.so.0")),
		exec.Command(cmp.Or(os.Getenv("GO"), "go"), "test", "-c", "-o", filepath.Join(dir, "tests"), "./capi/model"),
	} {
		output, err := command.CombinedOutput()
		if err != nil {
			return errors.Wrapf(err, "%s:\n%s", command, output)
		}
	}
	return os.Symlink("libniso.so.0", filepath.Join(dir, "libniso.so"))
}

// writeOverlay returns the value that NISO_OVERLAY should have.
func writeOverlay(dir string) (members string, err error) {
	sources, err := plant()
	if err != nil {
		return "", err
	}
	sources["internal/sys/planted_setting.go"] = settingSource
	for file, source := range sources {
		copied := filepath.Join(dir, "core", file)
		members += fmt.Sprintf("%q: %q,", filepath.Join("core", file), copied)
		if err := os.MkdirAll(filepath.Dir(copied), 0o755); err != nil {
			return "", err
		}
		if err := os.WriteFile(copied, []byte(source), 0o644); err != nil {
			return "", err
		}
	}
	return members, nil
}

// plant returns the changed and added files of the core, by their paths from core/.
func plant() (map[string]string, error) {
	sources := map[string]string{}
	for i, f := range faults {
		if sources[f.file] == "" {
			source, err := os.ReadFile(filepath.Join("core", f.file))
			if err != nil {
				return nil, err
			}
			parsed, err := parser.ParseFile(token.NewFileSet(), f.file, source, parser.PackageClauseOnly)
			if err != nil {
				return nil, err
			}
			sources[f.file] = string(source)
			sources[filepath.Join(filepath.Dir(f.file), "planted.go")] = fmt.Sprintf(switchSource, parsed.Name.Name)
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
		output, err := runTest(dir, test.name, strconv.Itoa(index))
		if err != nil && bytes.Contains(output, []byte(test.mark)) {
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
