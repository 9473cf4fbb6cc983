// Package testkit helps the tests that drive other toolchains against the built library.
package testkit

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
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

// Need returns the path of a program. If it is missing, the test is skipped, or fails when the
// environment variable CI is set.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err == nil {
		return path
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed, and CI must run every test", program)
	}
	t.Skipf("%s is not installed", program)
	return ""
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

// Library builds the libraries, once per test binary, and returns the directory that holds them.
func Library(t testing.TB) string {
	t.Helper()
	Need(t, "make")
	Watch(t, "Makefile", "go.mod", "capi", "core", "include")
	if err := build(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(Root(), "build", "lib")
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

// build holds a file lock, since `go test` runs the binaries of several packages at once.
var build = sync.OnceValue(func() error {
	dir := filepath.Join(Root(), "build")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	lock, err := os.OpenFile(filepath.Join(dir, ".lock"), os.O_CREATE|os.O_RDWR, 0o644)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return fmt.Errorf("locking %s: %w", lock.Name(), err)
	}
	_, _, err = execute(Root(), "make", "all")
	return err
})

func execute(dir, name string, args ...string) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), watchdog)
	defer cancel()
	var out, errOut bytes.Buffer
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errOut
	cmd.WaitDelay = 10 * time.Second // a child of the program may keep the pipes open
	if err = cmd.Run(); err != nil {
		if ctx.Err() != nil {
			err = fmt.Errorf("still running after %v: %w", watchdog, err)
		}
		err = fmt.Errorf("%s: %w\n%s%s", strings.Join(cmd.Args, " "), err, &out, &errOut)
	}
	return out.String(), errOut.String(), err
}
