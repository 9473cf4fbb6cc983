// Package server answers a page's requests from a WPT tree the way wptserve does, without a network.
package server

import (
	_ "embed"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/cockroachdb/errors"
)

// A Request is what a page asks for.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Body   string `json:"body"`
}

// A Response has header names in lower case. Status 0 is a network error, which Body explains.
type Response struct {
	Status  int               `json:"status"`
	Headers map[string]string `json:"headers"`
	Body    string            `json:"body"`
}

// A Server serves one tree. It is safe for concurrent use.
type Server struct {
	root string

	mu     sync.Mutex
	queues map[string][]string // common/dispatcher's messages, by recipient
}

// New returns a server for the WPT tree at root.
func New(root string) *Server {
	return &Server{root: root, queues: map[string][]string{}}
}

// WPT leaves this file to each test runner.
//
//go:embed testharnessreport.js
var reportScript string

var contentTypes = map[string]string{
	".htm": "text/html", ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript",
	".json": "application/json",
}

// Serve answers one request.
func (s *Server) Serve(request Request) Response {
	location, err := url.Parse(request.URL)
	if err != nil || !isServed(location) {
		return Response{Headers: map[string]string{}, Body: request.URL + " is not on a test origin"}
	}
	location.Path = path.Clean("/" + location.Path)
	response, err := s.route(request, location)
	switch {
	case errors.IsAny(err, fs.ErrNotExist, syscall.EISDIR, syscall.ENOTDIR):
		return reply(http.StatusNotFound, "text/plain", location.Path+" was not found")
	case err != nil:
		return reply(http.StatusInternalServerError, "text/plain", fmt.Sprintf("%s: %v", location.Path, err))
	}
	return response
}

func (s *Server) route(request Request, location *url.URL) (Response, error) {
	switch location.Path {
	case "/resources/testharnessreport.js":
		return reply(http.StatusOK, "text/javascript", reportScript), nil
	case "/resources/WebIDLParser.js":
		return s.file("/resources/webidl2/lib/webidl2.js", location)
	case dispatcherPath:
		return s.dispatch(request, location.Query().Get("uuid")), nil
	case executorPath:
		return executorPage(location.Query()), nil
	}
	if path.Ext(location.Path) == ".py" {
		return Response{}, errors.New("the harness does not run Python handlers")
	}
	if wrapper, source, ok := wrapperFor(location.Path); ok && s.exists(source) {
		return s.wrap(wrapper, source, location)
	}
	return s.file(location.Path, location)
}

func (s *Server) file(name string, location *url.URL) (Response, error) {
	body, err := s.read(name)
	if err != nil {
		return Response{}, err
	}
	if strings.Contains(path.Base(name), ".sub.") || location.Query().Get("pipe") == "sub" {
		body, err = substitute(body, location)
		if err != nil {
			return Response{}, err
		}
	}
	contentType, known := contentTypes[path.Ext(name)]
	if !known {
		contentType = "text/plain"
	}
	return s.withHeadersOf(name, reply(http.StatusOK, contentType, body)), nil
}

// withHeadersOf adds what the .headers files of name and of its folder say.
func (s *Server) withHeadersOf(name string, response Response) Response {
	for _, file := range []string{path.Join(path.Dir(name), "__dir__.headers"), name + ".headers"} {
		text, _ := s.read(file) // most files have none
		for line := range strings.Lines(text) {
			if key, value, ok := strings.Cut(line, ":"); ok {
				response.Headers[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(value)
			}
		}
	}
	return response
}

func (s *Server) read(name string) (string, error) {
	text, err := os.ReadFile(filepath.Join(s.root, name))
	return strings.TrimPrefix(string(text), "\ufeff"), err
}

func (s *Server) exists(name string) bool {
	_, err := os.Stat(filepath.Join(s.root, name))
	return err == nil
}

func reply(status int, contentType, body string) Response {
	return Response{Status: status, Headers: map[string]string{"content-type": contentType}, Body: body}
}
