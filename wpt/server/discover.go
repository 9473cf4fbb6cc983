package server

import (
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cockroachdb/errors"
)

var (
	helperFolders = []string{"resources", "support", "tools"}
	metaTag       = regexp.MustCompile(`(?i)<meta\s[^>]*>`)
	tagAttribute  = regexp.MustCompile(`(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))`)
)

// Path turns a test's URL, with or without its origin, or a file name into a path from the tree's
// root, and the query or fragment that selects a variant.
func Path(name string) (file, variant string) {
	if location, err := url.Parse(name); err == nil && location.Host != "" {
		location.Scheme, location.Host = "", ""
		name = location.String()
	}
	if cut := strings.IndexAny(name, "?#"); cut >= 0 {
		name, variant = name[:cut], name[cut:]
	}
	return path.Clean("/" + name), variant
}

// Tests returns the tests that a name stands for. It is a test's URL, a source file or a folder.
func (s *Server) Tests(name string) ([]string, error) {
	file, variant := Path(name)
	var tests []string
	for _, page := range s.pages(file) {
		tests = append(tests, s.variants(page, variant)...)
	}
	if len(tests) == 0 {
		return nil, errors.Newf("%s is not a window or dedicated-worker test in %s", name, s.root)
	}
	return tests, nil
}

// IsLong reports whether a test asks for the long timeout.
func (s *Server) IsLong(test string) bool {
	return slices.Contains(metaContents(s.Serve(Request{URL: URL(test)}).Body, "timeout"), "long")
}

func (s *Server) pages(file string) []string {
	if isPage(file) {
		if s.Serve(Request{URL: URL(file)}).Status == http.StatusNotFound {
			return nil
		}
		return []string{file}
	}
	var pages []string
	start := path.Clean("." + file)
	_ = fs.WalkDir(os.DirFS(s.root), start, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			pages = append(pages, s.pagesOfSource("/"+name)...)
		case name != start && slices.Contains(helperFolders, entry.Name()):
			return fs.SkipDir
		}
		return nil
	})
	return pages
}

func (s *Server) pagesOfSource(source string) []string {
	text, err := s.read(source)
	if err != nil {
		return nil
	}
	if isPage(source) && strings.Contains(text, "/resources/testharness.js") {
		return []string{source}
	}
	var pages []string
	for _, w := range wrappers {
		if stem, ok := strings.CutSuffix(source, w.sourceSuffix); ok && isPage(w.suffix) && w.wantedBy(parseMeta(text)) {
			pages = append(pages, stem+w.suffix)
		}
	}
	return pages
}

// variants returns the chosen variant of a page or, without a choice, all that it declares.
func (s *Server) variants(page, chosen string) []string {
	if chosen != "" {
		return []string{page + chosen}
	}
	text, _ := s.read(page)
	declared := metaContents(text, "variant")
	if _, source, wrapped := wrapperFor(page); wrapped && s.exists(source) {
		text, _ = s.read(source)
		declared = parseMeta(text)["variant"]
	}
	if len(declared) == 0 {
		return []string{page}
	}
	for i, variant := range declared {
		declared[i] = page + variant
	}
	return declared
}

func isPage(name string) bool { return contentTypes[path.Ext(name)] == "text/html" }

// metaContents returns the content of each <meta> element with this name.
func metaContents(page, name string) []string {
	var contents []string
	for _, tag := range metaTag.FindAllString(page, -1) {
		attributes := map[string]string{}
		for _, match := range tagAttribute.FindAllStringSubmatch(tag, -1) {
			attributes[strings.ToLower(match[1])] = match[2] + match[3] + match[4]
		}
		if attributes["name"] == name {
			contents = append(contents, attributes["content"])
		}
	}
	return contents
}
