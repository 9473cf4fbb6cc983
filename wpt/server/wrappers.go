package server

import (
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// A wrapper is a generated page or worker script that runs a test written as a bare script.
type wrapper struct {
	suffix       string
	sourceSuffix string
	globals      []string // the META global names that ask for it; nil if it needs no asking
	render       func(m meta, source, query string) string
}

var workerGlobals = []string{"worker", "dedicatedworker"}

// The first match wins, so .any.worker.html comes before .worker.html.
var wrappers = []wrapper{
	{".any.html", ".any.js", []string{"window"}, func(m meta, source, _ string) string {
		return page(m, "<script>"+describeGlobal(true)+"</script>\n", windowScripts(m, source))
	}},
	{".any.worker.html", ".any.js", workerGlobals, func(m meta, source, query string) string {
		return page(m, "", workerStarter(strings.TrimSuffix(source, ".js")+".worker.js"+query))
	}},
	{".any.worker.js", ".any.js", workerGlobals, func(m meta, source, _ string) string {
		return workerScript(m, source)
	}},
	{".window.html", ".window.js", nil, func(m meta, source, _ string) string {
		return page(m, "", windowScripts(m, source))
	}},
	{".worker.html", ".worker.js", nil, func(m meta, source, query string) string {
		return page(m, "", workerStarter(source+query))
	}},
}

func wrapperFor(name string) (found wrapper, source string, ok bool) {
	for _, w := range wrappers {
		if stem, ok := strings.CutSuffix(name, w.suffix); ok {
			return w, stem + w.sourceSuffix, true
		}
	}
	return wrapper{}, "", false
}

func (w wrapper) wantedBy(m meta) bool { return w.globals == nil || m.runsIn(w.globals) }

func (s *Server) wrap(w wrapper, source string, location *url.URL) (Response, error) {
	script, err := s.read(source)
	if err != nil {
		return Response{}, err
	}
	m := parseMeta(script)
	if !w.wantedBy(m) {
		return Response{}, fs.ErrNotExist
	}
	query := ""
	if location.RawQuery != "" {
		query = "?" + location.RawQuery
	}
	response := reply(http.StatusOK, contentTypes[path.Ext(w.suffix)], w.render(m, source, query))
	return s.withHeadersOf(source, response), nil
}

func page(m meta, beforeHarness, afterHarness string) string {
	head := "<!doctype html>\n<meta charset=utf-8>\n"
	if slices.Contains(m["timeout"], "long") {
		head += "<meta name=timeout content=long>\n"
	}
	for _, title := range m["title"] {
		head += "<title>" + html.EscapeString(title) + "</title>\n"
	}
	return head + beforeHarness + scriptTags("/resources/testharness.js", "/resources/testharnessreport.js") + afterHarness
}

func scriptTags(sources ...string) string {
	var tags strings.Builder
	for _, source := range sources {
		tags.WriteString(`<script src="` + html.EscapeString(source) + "\"></script>\n")
	}
	return tags.String()
}

// logElement also opens the body, which tests expect to exist.
const logElement = "<div id=log></div>\n"

func windowScripts(m meta, source string) string {
	return scriptTags(m["script"]...) + logElement + scriptTags(source)
}

func workerStarter(script string) string {
	return logElement + fmt.Sprintf("<script>fetch_tests_from_worker(new Worker(%q));</script>\n", script)
}

func workerScript(m meta, source string) string {
	lines := []string{describeGlobal(false)}
	for _, title := range m["title"] {
		lines = append(lines, fmt.Sprintf("self.META_TITLE = %q;", title))
	}
	for _, script := range slices.Concat([]string{"/resources/testharness.js"}, m["script"], []string{source}) {
		lines = append(lines, fmt.Sprintf("importScripts(%q);", script))
	}
	return strings.Join(lines, "\n") + "\ndone();\n"
}

func describeGlobal(isWindow bool) string {
	return fmt.Sprintf("self.GLOBAL = { isWindow: () => %t, isWorker: () => %t, isShadowRealm: () => false };", isWindow, !isWindow)
}
