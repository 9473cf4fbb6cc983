package status

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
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

func TestTablesTellTheEnginesApart(t *testing.T) {
	failing := func(names ...string) scope.Expectations {
		subtests := map[string]scope.Failure{}
		for _, name := range names {
			subtests[name] = scope.Failure{Status: "FAIL", Cause: "why"}
		}
		return scope.Expectations{"/t.html": {Subtests: subtests}}
	}
	engines := []published{{"A", failing("both")}, {"B", failing("both", "one")}}
	s := scope.Scope{Files: []scope.File{{Test: "/t.html", Group: "g", Total: 6, InScope: 5, Chromium: 1, ChromiumOfAll: 2}}}
	assert.Contains(t, totalsTable(s, engines), "| Group | Passes on A | Passes on B | In scope |")
	assert.Contains(t, totalsTable(s, engines), "| g | 4 | 3 | 5 | 1 | 1 | 6 | 2 |\n")
	assert.Contains(t, failuresTable(engines), "| `/t.html` | both | A, B |\n| `/t.html` | one | B |\n")
}

func TestFailuresAreGroupedByCause(t *testing.T) {
	subtests := map[string]scope.Failure{"a": {Cause: "X."}, "b": {Cause: "Y."}, "c": {Cause: "X."}}
	const head = "\n\n| Test | Subtest | On |\n| --- | --- | --- |\n"
	assert.Equal(t, "X."+head+"| `/t` | a | A |\n| `/t` | c | A |\n\nY."+head+"| `/t` | b | A |\n",
		failuresTable([]published{{"A", scope.Expectations{"/t": {Subtests: subtests}}}}))
}
