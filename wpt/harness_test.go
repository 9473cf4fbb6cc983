package main

import (
	"cmp"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
	"niso/wpt/checkout"
	"niso/wpt/runner"
	"niso/wpt/scope"
)

// newTree makes a WPT tree of the project's own tests, with testharness.js and upstream IDL from npm.
func newTree(t *testing.T) string {
	t.Helper()
	testkit.Need(t, cmp.Or(os.Getenv("NODE"), "node"))
	testkit.Addon(t)
	testkit.Watch(t, "wpt/host")
	project, root := testkit.Root(), t.TempDir()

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

// runFolder runs a folder of the project's own tests on an engine.
func runFolder(t *testing.T, engine, folder string) outcome {
	t.Helper()
	root := newTree(t)
	switch engine {
	case "quickjs":
		testkit.QuickJS(t)
	case "quickjs-ng":
		testkit.QuickJSNG(t)
	}
	if engine != "node" {
		testkit.Make(t, "wpt-host-"+engine)
	}
	o := runWith(t, map[string]string{"WPT_ROOT": root, "WPT_ENGINE": engine, "WPT_TESTS": folder, "WPT_TIMEOUT_MULTIPLIER": "6"})
	require.Equal(t, engine, o.report.RunInfo["engine"], o.err)
	assert.NotEmpty(t, o.report.RunInfo["engine_version"])
	return o
}

func TestOwnTestsPass(t *testing.T) { checkOwnTests(t, "node") }

func TestOwnTestsPassOnQuickJS_Matrix(t *testing.T) { checkOwnTests(t, "quickjs") }

func TestOwnTestsPassOnQuickJSNG_Matrix(t *testing.T) { checkOwnTests(t, "quickjs-ng") }

func checkOwnTests(t *testing.T, engine string) {
	o := runFolder(t, engine, "niso")
	require.NoError(t, o.err, o.output)
}

// beyondJS matches what idlharness.js asks of a global that only the engine could provide: a prototype
// that cannot be changed, and Window's object of named properties.
var beyondJS = regexp.MustCompile(`internal \[\[SetPrototypeOf]] method of .* setting to a new value|` +
	`^Window interface: existence and properties of interface prototype object$`)

// beyondSobek matches the handlers that a worker's global has as its own there, since strict code cannot assign to inherited ones.
var beyondSobek = regexp.MustCompile(`^WorkerGlobalScope interface: self must inherit property "on`)

func TestInterfacesMatchTheirIDL(t *testing.T) { checkInterfaces(t, "node") }

func TestInterfacesMatchTheirIDLOnQuickJS_Matrix(t *testing.T) { checkInterfaces(t, "quickjs") }

func TestInterfacesMatchTheirIDLOnQuickJSNG_Matrix(t *testing.T) { checkInterfaces(t, "quickjs-ng") }

func TestInterfacesMatchTheirIDLOnSobek_Matrix(t *testing.T) { checkInterfaces(t, "sobek") }

func checkInterfaces(t *testing.T, engine string) {
	o := runFolder(t, engine, "idl")
	require.Len(t, o.report.Results, 4, o.err)
	for _, result := range o.report.Results {
		assert.Equal(t, runner.OK, result.Status, result.Test)
		assert.Greater(t, len(result.Subtests), 250, result.Test)
		for _, subtest := range result.Subtests {
			isExcused := beyondJS.MatchString(subtest.Name) || engine == "sobek" && beyondSobek.MatchString(subtest.Name)
			if subtest.Status != runner.Pass && !isExcused {
				t.Errorf("%s: %s: %s", result.Test, subtest.Name, *cmp.Or(subtest.Message, &subtest.Status))
			}
		}
	}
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

func TestCachedNamesTheCheckoutOnlyOnceItIsThere(t *testing.T) {
	variables := map[string]string{"WPT_CACHE": t.TempDir(), "WPT_REPO": filepath.Join(t.TempDir(), "missing")}
	cached := func() string {
		var output strings.Builder
		require.NoError(t, execute(t.Context(), testkit.Root(), []string{"cached"}, func(name string) string { return variables[name] }, &output))
		return output.String()
	}
	assert.Empty(t, cached())

	list, err := scope.Load()
	require.NoError(t, err)
	root, _ := checkout.Source{Commit: scope.Commit, Cache: variables["WPT_CACHE"]}.Cached(list.Paths())
	require.NoError(t, os.CopyFS(root, fstest.MapFS{"resources/testharness.js": {}}))
	assert.Equal(t, root+"\n", cached())

	used, _, err := findTree(t.Context(), settings{cache: variables["WPT_CACHE"], repo: variables["WPT_REPO"]}, list, io.Discard)
	require.NoError(t, err)
	assert.Equal(t, root, used)
}

func TestCheckoutGrowsByTheFoldersOfUnlistedTests(t *testing.T) {
	assert.Equal(t, []string{"dom/events", "dom/events-2", "url"},
		withFoldersOf([]string{"dom/events/deep/a.html", "/dom/events-2/b.any.html?x", "url", "url/c.any.js"}, []string{"dom/events"}))
}
