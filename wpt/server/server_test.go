package server

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func serverOf(t *testing.T, files map[string]string) *Server {
	t.Helper()
	tree := fstest.MapFS{"outside.txt": {}}
	for name, text := range files {
		tree["root/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, tree))
	return New(filepath.Join(dir, "root"))
}

func get(s *Server, test string) Response { return s.Serve(Request{Method: "GET", URL: URL(test)}) }

func TestSubstitutions(t *testing.T) {
	const text = "{{host}} {{domains[天気の良い日]}} {{hosts[alt][www]}} {{ports[https][0]}} {{location[scheme]}} {{GET[q]}}"
	s := serverOf(t, map[string]string{"a.https.sub.html": text, "plain.html": text, "bad.sub.html": "{{nothing}}"})
	assert.Equal(t, "web-platform.test xn--n8j6ds53lwwkrqhv28a.web-platform.test www.not-web-platform.test 8443 https 7",
		get(s, "/a.https.sub.html?q=7").Body)
	assert.Equal(t, text, get(s, "/plain.html").Body)
	assert.NotContains(t, get(s, "/plain.html?pipe=sub").Body, "{{")
	assert.Equal(t, http.StatusInternalServerError, get(s, "/bad.sub.html").Status)
}

func TestServesOnlyTheTreeOnTheTestOrigins(t *testing.T) {
	s := serverOf(t, map[string]string{"dir/a.html": "", "handler.py": ""})
	for url, status := range map[string]int{
		"https://www1.not-web-platform.test:8443/dir/a.html": http.StatusOK,
		"http://web-platform.test:8443/dir/a.html":           0,
		"http://unlisted.test:8000/dir/a.html":               0,
		URL("/dir"):                                          http.StatusNotFound,
		URL("/%2e%2e/outside.txt"):                           http.StatusNotFound,
		URL("/handler.py"):                                   http.StatusInternalServerError,
	} {
		assert.Equal(t, status, s.Serve(Request{URL: url}).Status, url)
	}
}

func TestWrappersFollowMetaAndHeaders(t *testing.T) {
	s := serverOf(t, map[string]string{
		"a.any.js":         "// META: title=A & B\n// META: script=one.js\n// META: timeout=long\n\n// META: script=late.js\n",
		"a.any.js.headers": "Cross-Origin-Opener-Policy: same-origin\n",
		"b.any.js":         "// META: global=worker\n",
	})
	page := get(s, "/a.any.html")
	assert.Regexp(t, `(?s)<title>A &amp; B</title>.*testharness\.js.*one\.js.*/a\.any\.js`, page.Body)
	assert.NotContains(t, page.Body, "late.js")
	assert.Equal(t, "same-origin", page.Headers["cross-origin-opener-policy"])
	assert.Contains(t, get(s, "/a.any.worker.html?x").Body, `new Worker("/a.any.worker.js?x")`)
	assert.Regexp(t, `(?s)META_TITLE.*testharness\.js.*one\.js.*/a\.any\.js.*done\(\)`, get(s, "/a.any.worker.js").Body)
	assert.Equal(t, http.StatusNotFound, get(s, "/b.any.html").Status)
	assert.True(t, s.IsLong("/a.any.worker.html"))
	assert.False(t, s.IsLong("/b.any.worker.html"))
}

func TestNamesOfTests(t *testing.T) {
	const harness = `<script src="/resources/testharness.js"></script>`
	s := serverOf(t, map[string]string{
		"d/a.any.js":       "",
		"d/b.window.js":    "// META: variant=?1\n// META: variant=?2\n",
		"d/c.worker.js":    "",
		"d/d.htm":          harness + `<meta content="?x" name=variant>`,
		"d/helper.html":    "",
		"d/helper.js":      "",
		"d/support/e.html": harness,
	})
	for name, want := range map[string][]string{
		"d/a.any.js":            {"/d/a.any.html", "/d/a.any.worker.html"},
		"/d/a.any.worker.html":  {"/d/a.any.worker.html"},
		URL("/d/c.worker.html"): {"/d/c.worker.html"},
		"./d/b.window.js?2":     {"/d/b.window.html?2"},
		"d/": {
			"/d/a.any.html", "/d/a.any.worker.html", "/d/b.window.html?1", "/d/b.window.html?2", "/d/c.worker.html", "/d/d.htm?x",
		},
	} {
		tests, err := s.Tests(name)
		require.NoError(t, err)
		assert.Equal(t, want, tests, name)
	}
	for _, name := range []string{"d/missing.html", "d/missing.any.js", "d/helper.js", "missing"} {
		_, err := s.Tests(name)
		assert.ErrorContains(t, err, name)
	}
}

func TestDispatcherQueuesByRecipient(t *testing.T) {
	s := serverOf(t, nil)
	for _, body := range []string{"first", "second"} {
		assert.Equal(t, "done", s.Serve(Request{Method: "POST", URL: URL(dispatcherPath + "?uuid=a"), Body: body}).Body)
	}
	assert.Equal(t, "not ready", get(s, dispatcherPath+"?uuid=b").Body)
	for _, want := range []string{"first", "second", "not ready"} {
		assert.Equal(t, want, get(s, dispatcherPath+"?uuid=a").Body)
	}
}
