package testkit

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
)

// Make runs make in the repository's root, and returns its standard output.
func Make(t testing.TB, args ...string) string {
	t.Helper()
	Need(t, "make")
	stdout, err := makeAlone(args...)
	if err != nil {
		t.Fatal(err)
	}
	return stdout
}

// Library builds the libraries, once per test binary, and returns the directory that holds them.
func Library(t testing.TB) string {
	t.Helper()
	Need(t, "make")
	Watch(t, "Makefile", "go.mod", "capi", "core", "include")
	_, err := makeLibraries()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(Root(), "build", "lib")
}

var makeLibraries = sync.OnceValues(func() (string, error) { return makeAlone("all") })

// Addon builds the JS binding's addon, and installs the npm packages that tests use.
func Addon(t testing.TB) {
	t.Helper()
	Library(t)
	Need(t, "npm")
	Watch(t, "bindings/js")
	Make(t, "node_modules/.tools", "js")
}

// makeAlone runs make under a file lock. `go test` runs several packages at once, and two makes
// that both found a target out of date would overwrite each other's work.
func makeAlone(args ...string) (stdout string, err error) {
	dir := filepath.Join(Root(), "build")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	lock, err := os.OpenFile(filepath.Join(dir, ".lock"), os.O_CREATE|os.O_RDWR, 0o644)
	if err != nil {
		return "", err
	}
	defer func() { _ = lock.Close() }()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", fmt.Errorf("locking %s: %w", lock.Name(), err)
	}
	stdout, _, err = execute(Root(), "make", args...)
	return stdout, err
}
