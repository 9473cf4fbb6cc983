package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/cockroachdb/errors"

	"niso/wpt/server"
)

// startupLimit is for the engine to start, which a test's own time does not include.
const startupLimit = time.Minute

// A page is the harness's side of one running test.
type page struct {
	server   *server.Server
	lines    *lines
	limit    time.Duration
	watchdog *time.Timer
	kill     func()

	mu       sync.Mutex
	progress []Subtest
	outcome  *Result
}

func (r Runner) runPage(ctx context.Context, test string) (Result, error) {
	dir, err := os.MkdirTemp("", "niso-wpt-")
	if err != nil {
		return Result{}, err
	}
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	p := &page{server: r.Server, limit: r.timeLimit(test), kill: kill}
	p.lines = &lines{dir: dir, answer: p.answer}
	defer p.lines.close()
	p.watchdog = time.AfterFunc(startupLimit, func() {
		p.finish(Result{Status: Timeout, Message: new("the page stopped responding and was killed")})
	})
	defer p.watchdog.Stop()

	line, err := p.lines.open()
	if err != nil {
		return Result{}, err
	}
	job, err := json.Marshal(map[string]any{"url": server.URL(test), "line": line, "timeoutMultiplier": r.TimeoutMultiplier})
	if err != nil {
		return Result{}, err
	}
	var output tail
	cmd := r.Engine.start(ctx, string(job))
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} // a spinning page must not outlive the harness
	if err := cmd.Start(); err != nil {
		return Result{}, err
	}
	_ = cmd.Wait() // a page never exits by itself unless it has crashed
	crash := fmt.Sprintf("the page's process ended (%v)\n%s", cmd.ProcessState, &output)
	result := p.finish(Result{Status: Crash, Message: new(strings.TrimSpace(crash))})
	result.Output = output.String()
	return result, nil
}

func (p *page) answer(c call) (any, error) {
	switch {
	case c.Fetch != nil:
		return p.server.Serve(*c.Fetch), nil
	case c.OpenLine:
		return p.lines.open()
	case c.Started:
		p.watchdog.Reset(p.limit)
	case c.Progress != nil:
		p.record(*c.Progress)
	case c.Finish != nil:
		p.finish(*c.Finish)
	default:
		return nil, errors.New("the harness does not know this call")
	}
	return nil, nil
}

func (p *page) record(subtest Subtest) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.progress, func(s Subtest) bool { return s.Name == subtest.Name }); i >= 0 {
		p.progress[i] = subtest
	} else {
		p.progress = append(p.progress, subtest)
	}
}

// finish ends the page and returns its result. The first caller decides it; one that has no list of
// subtests gets what the page has reported so far.
func (p *page) finish(result Result) Result {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.outcome == nil {
		if result.Subtests == nil {
			result.Subtests = slices.Clone(p.progress)
		}
		p.outcome = &result
		p.kill()
	}
	return *p.outcome
}
