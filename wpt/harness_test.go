package main

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/capi/testkit"
	"niso/wpt/runner"
)

var buildBinding sync.Once

// newTree makes a WPT tree of the project's own tests, with testharness.js and upstream IDL from npm.
func newTree(t *testing.T) string {
	t.Helper()
	testkit.Need(t, cmp.Or(os.Getenv("NODE"), "node"))
	testkit.Need(t, "npm")
	testkit.Library(t)
	testkit.Watch(t, "bindings/js", "wpt/host")
	project, root := testkit.Root(), t.TempDir()
	buildBinding.Do(func() { testkit.Run(t, project, "make", "js", "node_modules/.package-lock.json") })

	require.NoError(t, os.CopyFS(root, os.DirFS("testdata")))
	require.NoError(t, os.Symlink(filepath.Join(project, "node_modules/wpt-runner/testharness"), filepath.Join(root, "resources")))
	require.NoError(t, os.Mkdir(filepath.Join(root, "interfaces"), 0o755))
	for name, pattern := range map[string]string{
		"niso":   "idl/*.webidl",
		"dom":    "node_modules/@webref/idl/dom.idl",
		"html":   "node_modules/@webref/idl/html.idl",
		"webidl": "node_modules/@webref/idl/webidl.idl",
	} {
		concatenate(t, filepath.Join(root, "interfaces", name+".idl"), filepath.Join(project, pattern))
	}
	return root
}

func concatenate(t *testing.T, target, pattern string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths, pattern)
	var all []byte
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		all = append(all, text...)
	}
	require.NoError(t, os.WriteFile(target, all, 0o644))
}

type outcome struct {
	err    error
	output string
	report runner.Report
}

// runWith runs the command with these variables alone.
func runWith(t *testing.T, variables map[string]string) outcome {
	t.Helper()
	variables["WPT_REPORT"] = filepath.Join(t.TempDir(), "report.json")
	var output strings.Builder
	var o outcome
	o.err = execute(t.Context(), testkit.Root(), []string{"run"}, func(name string) string { return variables[name] }, &output)
	o.output = output.String()
	if text, err := os.ReadFile(variables["WPT_REPORT"]); err == nil {
		require.NoError(t, json.Unmarshal(text, &o.report))
	}
	return o
}

// statuses returns, by test, the page's status followed by those of its subtests.
func (o outcome) statuses() map[string]string {
	statuses := map[string]string{}
	for _, result := range o.report.Results {
		statuses[result.Test] = result.Status
		for _, subtest := range result.Subtests {
			statuses[result.Test] += " " + subtest.Status
		}
	}
	return statuses
}

// onEachEngine runs a folder of the project's own tests on each engine, and has the outcome checked.
func onEachEngine(t *testing.T, folder string, check func(*testing.T, outcome)) {
	t.Helper()
	root := newTree(t)
	for _, engine := range []string{"node", "quickjs"} {
		t.Run(engine, func(t *testing.T) {
			if engine == "quickjs" {
				testkit.QuickJS(t)
				testkit.Run(t, testkit.Root(), "make", "wpt-host-quickjs")
			}
			o := runWith(t, map[string]string{"WPT_ROOT": root, "WPT_ENGINE": engine, "WPT_TESTS": folder, "WPT_TIMEOUT_MULTIPLIER": "6"})
			require.Equal(t, engine, o.report.RunInfo["engine"], o.err)
			assert.NotEmpty(t, o.report.RunInfo["engine_version"])
			check(t, o)
		})
	}
}

func TestOwnTestsPass(t *testing.T) {
	onEachEngine(t, "niso", func(t *testing.T, o outcome) { require.NoError(t, o.err, o.output) })
}

// beyondJS matches what idlharness.js asks of a global that only the engine could provide: a prototype
// that cannot be changed, and Window's object of named properties.
var beyondJS = regexp.MustCompile(`internal \[\[SetPrototypeOf]] method of .* setting to a new value|` +
	`^Window interface: existence and properties of interface prototype object$`)

func TestInterfacesMatchTheirIDL(t *testing.T) {
	onEachEngine(t, "idl", func(t *testing.T, o outcome) {
		require.Len(t, o.report.Results, 4, o.err)
		for _, result := range o.report.Results {
			assert.Equal(t, runner.OK, result.Status, result.Test)
			assert.Greater(t, len(result.Subtests), 250, result.Test)
			for _, subtest := range result.Subtests {
				if subtest.Status != runner.Pass && !beyondJS.MatchString(subtest.Name) {
					t.Errorf("%s: %s: %s", result.Test, subtest.Name, *cmp.Or(subtest.Message, &subtest.Status))
				}
			}
		}
	})
}

func TestFailuresAreReported(t *testing.T) {
	o := runWith(t, map[string]string{
		"WPT_ROOT":  newTree(t),
		"WPT_TESTS": "broken/fails.window.js /broken/throws.window.html broken/no-harness.html",
	})
	require.ErrorContains(t, o.err, "3 of 3 pages")
	assert.Equal(t, map[string]string{
		"/broken/fails.window.html":  "OK PASS FAIL",
		"/broken/throws.window.html": "ERROR PASS",
		"/broken/no-harness.html":    "ERROR",
	}, o.statuses())
	assert.Contains(t, o.output, "unexpected FAIL: fails (assert_equals: expected 2 but got 1)")
}

func TestHangsAreReportedWithTheResultsSoFar(t *testing.T) {
	o := runWith(t, map[string]string{
		"WPT_ROOT":               newTree(t),
		"WPT_TESTS":              "broken/spins.window.js broken/waits.window.js",
		"WPT_TIMEOUT_MULTIPLIER": "0.01",
	})
	require.Error(t, o.err)
	assert.Equal(t, map[string]string{
		"/broken/spins.window.html": "TIMEOUT PASS TIMEOUT",
		"/broken/waits.window.html": "TIMEOUT PASS TIMEOUT",
	}, o.statuses())
}

func TestCrashIsReportedAndTheRunGoesOn(t *testing.T) {
	root := newTree(t)
	t.Setenv("NODE_OPTIONS", "--max-old-space-size=64")
	o := runWith(t, map[string]string{"WPT_ROOT": root, "WPT_TESTS": "broken/crashes.window.js broken/fails.window.js", "WPT_JOBS": "1"})
	require.Error(t, o.err)
	assert.Equal(t, map[string]string{
		"/broken/crashes.window.html": "CRASH PASS TIMEOUT",
		"/broken/fails.window.html":   "OK PASS FAIL",
	}, o.statuses())
	assert.Contains(t, o.output, "out of memory")
}

func TestListedPageThatLosesSubtestsFailsTheRun(t *testing.T) {
	root := newTree(t)
	require.NoError(t, os.Mkdir(filepath.Join(root, "webmessaging"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(root, "webmessaging/MessageEvent.any.js"), []byte(`test(() => {}, "one");`), 0o644))
	o := runWith(t, map[string]string{"WPT_ROOT": root, "WPT_TESTS": "webmessaging/MessageEvent.any.html"})
	require.Error(t, o.err)
	assert.Contains(t, o.output, "missing subtests: 1 in scope were reported, not 9")
	assert.Regexp(t, `channel +1/9`, o.output)
}

func TestSaysWhatIsWrongWithTheSettings(t *testing.T) {
	empty, bare := t.TempDir(), t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(bare, "resources"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(bare, "resources/testharness.js"), nil, 0o644))
	for want, variables := range map[string]map[string]string{
		"Set WPT_REPO":                      {"WPT_REPO": filepath.Join(empty, "missing"), "WPT_CACHE": t.TempDir()},
		"has no resources/testharness.js":   {"WPT_ROOT": empty},
		"WPT_TESTS: typo.html is not":       {"WPT_ROOT": bare, "WPT_TESTS": "typo.html"},
		`no page host for the engine "jsc"`: {"WPT_ROOT": bare, "WPT_ENGINE": "jsc"},
		"WPT_JOBS":                          {"WPT_ROOT": bare, "WPT_JOBS": "0"},
		"WPT_TIMEOUT_MULTIPLIER":            {"WPT_ROOT": bare, "WPT_TIMEOUT_MULTIPLIER": "NaN"},
	} {
		assert.ErrorContains(t, runWith(t, variables).err, want)
	}
}

func TestCheckoutGrowsByTheFoldersOfUnlistedTests(t *testing.T) {
	assert.Equal(t, []string{"dom/events", "dom/events-2", "url"},
		withFoldersOf([]string{"dom/events/deep/a.html", "/dom/events-2/b.any.html?x", "url", "url/c.any.js"}, []string{"dom/events"}))
}
