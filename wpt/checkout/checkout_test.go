package checkout

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

// newSource makes a repository whose pinned commit is not its newest.
func newSource(t *testing.T) Source {
	t.Helper()
	testkit.Need(t, "git")
	repo := t.TempDir()
	require.NoError(t, os.CopyFS(repo, fstest.MapFS{
		"resources/testharness.js": {},
		"wanted/a.html":            {Data: []byte("pinned")},
		"other/wanted/b.html":      {},
	}))
	git := func(args ...string) string {
		identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"}
		return strings.TrimSpace(testkit.Run(t, repo, "git", append(identity, args...)...))
	}
	git("init")
	git("config", "uploadpack.allowFilter", "true")
	git("add", ".")
	git("commit", "-m", "pinned")
	commit := git("rev-parse", "HEAD")
	require.NoError(t, os.WriteFile(filepath.Join(repo, "wanted/a.html"), []byte("later"), 0o644))
	git("commit", "-am", "later")
	return Source{Repo: repo, Commit: commit, Cache: t.TempDir(), Log: io.Discard}
}

func TestTakesOnlyTheNamedPathsOfThePinnedCommit(t *testing.T) {
	for name, scheme := range map[string]string{"path": "", "URL": "file://"} {
		t.Run(name, func(t *testing.T) {
			source := newSource(t)
			source.Repo = scheme + source.Repo
			root, err := source.Get(t.Context(), []string{"wanted", "resources"})
			require.NoError(t, err)
			text, err := os.ReadFile(filepath.Join(root, "wanted/a.html"))
			require.NoError(t, err)
			assert.Equal(t, "pinned", string(text))
			assert.NoDirExists(t, filepath.Join(root, "other"))
		})
	}
}

func TestCachedCheckoutNeedsNoRepository(t *testing.T) {
	source := newSource(t)
	first, err := source.Get(t.Context(), []string{"wanted", "resources"})
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll(source.Repo))
	second, err := source.Get(t.Context(), []string{"resources", "wanted", "resources"})
	require.NoError(t, err)
	assert.Equal(t, first, second)
}

func TestFailureNamesTheRemediesAndCachesNothing(t *testing.T) {
	noCommit, noRepo := newSource(t), newSource(t)
	noCommit.Commit = strings.Repeat("1", 40)
	noRepo.Repo = filepath.Join(noRepo.Repo, "missing")
	for _, source := range []Source{noCommit, noRepo} {
		_, err := source.Get(t.Context(), []string{"resources"})
		for _, part := range []string{"WPT_REPO", "WPT_ROOT", source.Repo, source.Commit} {
			require.ErrorContains(t, err, part)
		}
		left, err := os.ReadDir(source.Cache)
		require.NoError(t, err)
		assert.Empty(t, left)
	}
}
