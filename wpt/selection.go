package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cockroachdb/errors"

	"niso/wpt/checkout"
	"niso/wpt/runner"
	"niso/wpt/scope"
	"niso/wpt/server"
)

// findTree returns WPT_ROOT, or a checkout of the pinned commit that has the tests to run.
func findTree(ctx context.Context, s settings, list scope.Scope, out io.Writer) (root, revision string, err error) {
	if s.root != "" {
		return s.root, "", errors.Wrap(checkout.Verify(s.root), "WPT_ROOT")
	}
	source, err := sourceOf(s, out)
	if err != nil {
		return "", "", err
	}
	root, err = source.Get(ctx, withFoldersOf(s.tests, list.Paths()))
	return root, scope.Commit, err
}

// printCached prints where the cache holds the checkout that a run would use, or nothing if it does not hold it.
func printCached(s settings, list scope.Scope, out io.Writer) error {
	source, err := sourceOf(s, out)
	if err != nil {
		return err
	}
	root, found := source.Cached(withFoldersOf(s.tests, list.Paths()))
	if found {
		_, err = fmt.Fprintln(out, root)
	}
	return err
}

// sourceOf says where checkouts come from, and where they are kept.
func sourceOf(s settings, log io.Writer) (checkout.Source, error) {
	source := checkout.Source{Repo: s.repo, Commit: scope.Commit, Cache: s.cache, Log: log}
	if source.Cache == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return source, errors.Wrap(err, "there is no place for a checkout; set WPT_CACHE or WPT_ROOT")
		}
		source.Cache = filepath.Join(userCache, "niso", "wpt")
	}
	return source, nil
}

// withFoldersOf adds the folder of each named test that is not under one of paths already.
func withFoldersOf(names, paths []string) []string {
	for _, name := range names {
		folder, _ := server.Path(name)
		if path.Ext(folder) != "" {
			folder = path.Dir(folder)
		}
		covers := func(have string) bool { return strings.HasPrefix(folder+"/", "/"+have+"/") }
		if folder != "/" && !slices.ContainsFunc(paths, covers) {
			paths = append(paths, folder[1:])
		}
	}
	return paths
}

// selectTests returns the tests to run. By default that is the list, less the pages of which every
// subtest is excluded; those come back as skipped.
func selectTests(s settings, list scope.Scope, tree *server.Server) (tests []string, skipped []runner.Result, err error) {
	for _, name := range s.tests {
		if inTree, ok := strings.CutPrefix(name, filepath.Clean(s.root)+"/"); ok && filepath.IsAbs(name) {
			name = inTree
		}
		found, err := tree.Tests(name)
		if err != nil {
			return nil, nil, errors.Wrap(err, "WPT_TESTS")
		}
		for _, test := range found {
			if !slices.Contains(tests, test) {
				tests = append(tests, test)
			}
		}
	}
	if len(s.tests) > 0 {
		return tests, nil, nil
	}
	for _, file := range list.Files {
		if file.Counts() {
			tests = append(tests, file.Test)
			continue
		}
		skipped = append(skipped, runner.Result{
			Test: file.Test, Status: runner.Skip, Message: new("every subtest is out of scope"), Subtests: []runner.Subtest{},
		})
	}
	return tests, skipped, nil
}
