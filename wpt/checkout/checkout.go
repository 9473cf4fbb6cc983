// Package checkout provides the WPT files, which the repository does not hold.
package checkout

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cockroachdb/errors"
)

// Upstream is where the files come from by default.
const Upstream = "https://github.com/web-platform-tests/wpt"

// A Source is one commit of a WPT repository.
type Source struct {
	Repo   string // a URL, or the path of a local repository
	Commit string
	Cache  string    // the directory that holds the checkouts
	Log    io.Writer // told when a checkout has to be made
}

// Verify checks that root is a WPT tree.
func Verify(root string) error {
	if _, err := os.Stat(filepath.Join(root, "resources", "testharness.js")); err != nil {
		return errors.Newf("%s is not a WPT checkout: it has no resources/testharness.js", root)
	}
	return nil
}

// Cached returns the cache's directory for these files and folders of the commit, and whether it is there yet.
func (s Source) Cached(paths []string) (root string, found bool) {
	digest := sha256.Sum256([]byte(strings.Join(distinct(paths), "\n")))
	root = filepath.Join(s.Cache, fmt.Sprintf("%.12s-%x", s.Commit, digest[:4]))
	return root, Verify(root) == nil
}

func distinct(paths []string) []string { return slices.Compact(slices.Sorted(slices.Values(paths))) }

// Get returns a directory that holds these files and folders of the commit, from the cache if it can.
func (s Source) Get(ctx context.Context, paths []string) (string, error) {
	root, found := s.Cached(paths)
	if found {
		return root, nil
	}
	_, _ = fmt.Fprintf(s.Log, "Checking out WPT %.12s from %s into %s\n", s.Commit, s.Repo, root)
	if err := s.create(ctx, root, distinct(paths)); err != nil {
		return "", errors.Newf("the WPT files are missing: commit %s could not be taken from %s.\n"+
			"Set WPT_REPO to the URL or path of a git repository that has this commit, or WPT_ROOT to a WPT checkout.\n%v",
			s.Commit, s.Repo, err)
	}
	return root, nil
}

// create renames a finished tree into place, so that an interrupted checkout is never used.
func (s Source) create(ctx context.Context, root string, paths []string) error {
	if err := os.MkdirAll(s.Cache, 0o755); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(s.Cache, "draft-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(draft) }()

	fill := s.fetch
	if info, err := os.Stat(s.Repo); err == nil && info.IsDir() {
		fill = s.extract
	}
	if err := fill(ctx, draft, paths); err != nil {
		return err
	}
	if err := Verify(draft); err != nil {
		return err
	}
	if Verify(root) == nil {
		return nil // another run was faster
	}
	if err := os.RemoveAll(root); err != nil {
		return err
	}
	return os.Rename(draft, root)
}

// extract reads only the objects under paths, so it also works on a mirror that lacks others.
func (s Source) extract(ctx context.Context, dir string, paths []string) error {
	archive, err := run(ctx, s.Repo, nil, "git", append([]string{"archive", s.Commit, "--"}, paths...)...)
	if err != nil {
		return err
	}
	_, err = run(ctx, dir, archive, "tar", "-x", "--no-same-owner", "-f", "-")
	return err
}

// fetch downloads the commit without its history, and the contents of paths alone.
func (s Source) fetch(ctx context.Context, dir string, paths []string) error {
	sparse := []string{"sparse-checkout", "set", "--no-cone"}
	for _, path := range paths {
		sparse = append(sparse, "/"+path)
	}
	for _, args := range [][]string{
		{"init", "--quiet"},
		{"remote", "add", "--", "origin", s.Repo},
		sparse,
		{"fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", s.Commit},
		{"checkout", "--quiet", "--detach", s.Commit},
	} {
		if _, err := run(ctx, dir, nil, "git", args...); err != nil {
			return err
		}
	}
	return os.RemoveAll(filepath.Join(dir, ".git"))
}

func run(ctx context.Context, dir string, input []byte, program string, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, bytes.NewReader(input), &complaint
	cmd.Env = append(cmd.Environ(), "GIT_TERMINAL_PROMPT=0")
	output, err := cmd.Output()
	if err != nil {
		return nil, errors.Newf("%s %s: %v\n%s", program, args[0], err, bytes.TrimSpace(complaint.Bytes()))
	}
	return output, nil
}
