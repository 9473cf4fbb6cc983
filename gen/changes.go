package main

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cockroachdb/errors"

	"niso/gen/emit"
)

// changes are what it takes to bring the repository up to date.
type changes struct {
	root    string
	write   emit.Files
	orphans []string // generated once, from IDL that is gone
}

func compare(root string, files emit.Files) (*changes, error) {
	c := &changes{root: root, write: emit.Files{}}
	directories := map[string]bool{}
	for path, wanted := range files {
		directories[filepath.Dir(path)] = true
		if found, err := os.ReadFile(filepath.Join(root, path)); err != nil || !bytes.Equal(found, wanted) {
			c.write[path] = wanted
		}
	}
	for directory := range directories {
		entries, err := os.ReadDir(filepath.Join(root, directory))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, errors.Wrap(err, "looking for stale files")
		}
		for _, entry := range entries {
			if path := filepath.Join(directory, entry.Name()); files[path] == nil && isGenerated(filepath.Join(root, path)) {
				c.orphans = append(c.orphans, path)
			}
		}
	}
	return c, nil
}

func isGenerated(path string) bool {
	content, _ := os.ReadFile(path) // what cannot be read is not ours to remove
	firstLine, _, _ := bytes.Cut(content, []byte("\n"))
	return bytes.Contains(firstLine, []byte(emit.Notice))
}

func (c *changes) asError() error {
	stale := append(slices.Collect(maps.Keys(c.write)), c.orphans...)
	if len(stale) == 0 {
		return nil
	}
	slices.Sort(stale)
	return errors.Newf("run `make generate`; these files are stale:\n  %s", strings.Join(stale, "\n  "))
}

// apply writes every file beside its target before it renames any, so that a full disk changes nothing.
func (c *changes) apply() error {
	const suffix = ".new"
	defer func() {
		for path := range c.write {
			_ = os.Remove(filepath.Join(c.root, path+suffix))
		}
	}()
	for path, content := range c.write {
		target := filepath.Join(c.root, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.WriteFile(target+suffix, content, 0o666)); err != nil {
			return err
		}
	}
	var failures []error
	for path := range c.write {
		failures = append(failures, os.Rename(filepath.Join(c.root, path+suffix), filepath.Join(c.root, path)))
	}
	for _, path := range c.orphans {
		failures = append(failures, os.Remove(filepath.Join(c.root, path)))
	}
	return errors.Join(failures...)
}
