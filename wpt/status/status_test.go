package status

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/capi/testkit"
	"niso/wpt/scope"
)

func TestPublishedStatusIsCurrent(t *testing.T) {
	s, err := scope.Load()
	require.NoError(t, err)
	files, err := Files(testkit.Root(), s)
	require.NoError(t, err)
	for path, want := range files {
		have, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, want, string(have), "%s is stale: run make wpt-status", path)
	}
}

func TestEveryExpectedFailureIsInScopeAndHasACause(t *testing.T) {
	s, err := scope.Load()
	require.NoError(t, err)
	paths, err := filepath.Glob(ExpectationsPath(testkit.Root(), "*"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		expectations, err := scope.ReadExpectations(path)
		require.NoError(t, err)
		for test, expected := range expectations {
			assert.Positive(t, s.File(test).InScope, test)
			assert.Equal(t, expected.Status != "" || expected.Missing != 0, expected.Cause != "", "the cause of %s", test)
			for name, failure := range expected.Subtests {
				assert.NotContains(t, s.File(test).Excluded, name)
				assert.NotEmpty(t, failure.Cause, "%s: %s", test, name)
			}
		}
	}
}

func TestFillReplacesOnlyBetweenItsMarkers(t *testing.T) {
	assert.Equal(t, "a<!-- m -->\nnew\n<!-- /m -->b", fill("a<!-- m -->old<!-- /m -->b", "m", "new\n"))
	assert.Equal(t, "a<!-- m -->b", fill("a<!-- m -->b", "m", "new\n"))
}
