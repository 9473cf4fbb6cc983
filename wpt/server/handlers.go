package server

import (
	"fmt"
	"net/http"
	"net/url"
)

// The two Python handlers that tests in scope depend on.
const (
	dispatcherPath = "/common/dispatcher/dispatcher.py"
	executorPath   = "/html/browsers/browsing-the-web/remote-context-helper/resources/executor-window.py"
)

// dispatch keeps a queue per recipient: POST appends, GET takes the oldest.
func (s *Server) dispatch(request Request, recipient string) Response {
	s.mu.Lock()
	defer s.mu.Unlock()
	queue, answer := s.queues[recipient], "not ready"
	if request.Method == http.MethodPost {
		s.queues[recipient], answer = append(queue, request.Body), "done"
	} else if len(queue) > 0 {
		s.queues[recipient], answer = queue[1:], queue[0]
	}
	return reply(http.StatusOK, "text/plain", answer)
}

// executorPage is a page that runs the scripts which the dispatcher has for it.
func executorPage(query url.Values) Response {
	body := "<!doctype html>\n" +
		scriptTags("/common/dispatcher/dispatcher.js", "executor-common.js", "executor-window.js") +
		scriptTags(query["script"]...) +
		fmt.Sprintf("<body><script>requestExecutor(%q, %q);</script>\n", query.Get("uuid"), query.Get("startOn"))
	return reply(http.StatusOK, "text/html", body)
}
