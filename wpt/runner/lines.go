package runner

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"

	"niso/wpt/server"
)

// A call is one JSON line from the page host. One of its fields is set.
type call struct {
	Fetch    *server.Request `json:"fetch"`
	OpenLine bool            `json:"openLine"`
	Started  bool            `json:"started"`
	Progress *Subtest        `json:"progress"`
	Finish   *Result         `json:"finish"`
}

// lines connects a page's threads to the harness. A line is a pair of named pipes, which any engine
// can use with blocking reads, as importScripts needs. Each thread has its own, so one that is
// terminated in mid-call disturbs no other.
type lines struct {
	dir    string
	answer func(call) (any, error)

	mu      sync.Mutex
	pipes   []*os.File
	closed  bool
	serving sync.WaitGroup
}

// open makes a line and returns the path that its pipes share, before ".calls" and ".answers".
func (l *lines) open() (string, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return "", os.ErrClosed
	}
	path := filepath.Join(l.dir, strconv.Itoa(len(l.pipes)))
	calls, err := l.pipe(path + ".calls")
	if err != nil {
		return "", err
	}
	answers, err := l.pipe(path + ".answers")
	if err != nil {
		return "", err
	}
	l.serving.Go(func() { l.serve(json.NewDecoder(calls), json.NewEncoder(answers)) })
	return path, nil
}

func (l *lines) pipe(path string) (*os.File, error) {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, err
	}
	// Holding both ends lets either side open the pipe without waiting for the other.
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	if err == nil {
		l.pipes = append(l.pipes, pipe)
	}
	return pipe, err
}

func (l *lines) serve(calls *json.Decoder, answers *json.Encoder) {
	for {
		var next call
		if calls.Decode(&next) != nil {
			return
		}
		value, err := l.answer(next)
		answer := map[string]any{"value": value}
		if err != nil {
			answer["error"] = err.Error()
		}
		if answers.Encode(answer) != nil {
			return
		}
	}
}

// close returns once no call is being answered.
func (l *lines) close() {
	l.mu.Lock()
	l.closed = true
	for _, pipe := range l.pipes {
		_ = pipe.Close()
	}
	l.mu.Unlock()
	l.serving.Wait()
	_ = os.RemoveAll(l.dir)
}
