// Package testkit helps the tests that drive other toolchains against the built library.
//
// A test whose name ends in _Matrix is run by `make test-matrix`, and every other by `make test`.
// Give that ending to a test that repeats another on a second runtime, compiler or build of the
// library, that installs a package, or that is slow.
package testkit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// watchdog only ends a program that hangs. It leaves room for a cold build on a busy machine.
const watchdog = 5 * time.Minute

// Root returns the repository's root: the nearest directory above the test that holds go.mod.
func Root() string { return root() }

var root = sync.OnceValue(func() string {
	start, err := os.Getwd()
	if err != nil {
		panic(err)
	}
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	panic("testkit: no go.mod in or above " + start)
})

// Need returns the path of a program. If there is none, it ends the test as Missing does.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(t, program)
	}
	return path
}

// Missing ends a test that needs something which is not installed. The test is skipped, or fails
// when the environment variable CI is set.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed, and CI must run every test", what)
	}
	err := noteSkip(fmt.Sprintf("skipped %s: %s is not installed\n", t.Name(), what))
	if err != nil {
		t.Fatal(err)
	}
	t.Skipf("%s is not installed", what)
}

// noteSkip adds a line to the file that the Makefile prints after the tests, if there is one.
func noteSkip(line string) error {
	path := os.Getenv("NISO_SKIPS")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(line)
	return errors.Join(err, file.Close())
}

// Run runs a program in dir and returns its standard output. It fails the test, with all the
// output, if the program fails or hangs. To set variables, run "env".
func Run(t testing.TB, dir string, name string, args ...string) string {
	t.Helper()
	stdout, _ := Output(t, dir, name, args...)
	return stdout
}

// Output is like Run, and also returns the standard error.
func Output(t testing.TB, dir string, name string, args ...string) (stdout, stderr string) {
	t.Helper()
	stdout, stderr, err := execute(dir, name, args...)
	if err != nil {
		t.Fatal(err)
	}
	return stdout, stderr
}

// Watch makes `go test` run the test again when something under these paths of the repository has
// changed. Its cache knows only the files that the test looks at, not those that a compiler reads.
func Watch(t testing.TB, paths ...string) {
	t.Helper()
	for _, path := range paths {
		err := filepath.WalkDir(filepath.Join(Root(), path), func(_ string, _ fs.DirEntry, err error) error { return err })
		if err != nil {
			t.Fatal(err)
		}
	}
}

func execute(dir, name string, args ...string) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), watchdog)
	defer cancel()
	var out, errOut bytes.Buffer
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errOut
	cmd.WaitDelay = 10 * time.Second // a child of the program may keep the pipes open
	err = cmd.Run()
	if err != nil {
		if ctx.Err() != nil {
			err = fmt.Errorf("still running after %v: %w", watchdog, err)
		}
		err = fmt.Errorf("%s: %w\n%s%s", strings.Join(cmd.Args, " "), err, &out, &errOut)
	}
	return out.String(), errOut.String(), err
}
