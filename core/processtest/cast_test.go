//go:build linux

package processtest

import (
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A cast is the processes of one test.
type cast struct {
	t         *testing.T
	processes []*process
	lastID    int
	// racing lets each process work through its commands at its own pace. Otherwise each command is awaited.
	racing       bool
	flushTimeout time.Duration

	alive context.Context // ends when a process fails
	abort context.CancelCauseFunc
}

func newCast(t *testing.T) *cast {
	c := &cast{t: t, flushTimeout: watchdog}
	c.alive, c.abort = context.WithCancelCause(context.Background())
	t.Cleanup(c.dismiss)
	return c
}

func (c *cast) dismiss() {
	defer func() {
		for _, p := range c.processes {
			p.kill()
		}
	}()
	if c.t.Failed() {
		return
	}
	c.resumeAll()
	for _, p := range c.processes {
		if !p.dismissed.Load() {
			p.leave("Audit")
		}
	}
}

func (c *cast) resumeAll() {
	for _, p := range c.processes {
		p.resume()
	}
}

// catchUp returns once every process has obeyed all its commands.
func (c *cast) catchUp() {
	c.resumeAll()
	for _, p := range c.processes {
		p.ask("Nothing")
	}
}

// scene is a subtest that uses the same processes, which is faster than starting new ones.
func (c *cast) scene(name string, play func()) {
	outer := c.t
	passed := outer.Run(name, func(t *testing.T) {
		c.t = t
		defer func() { c.t = outer }()
		play()
	})
	if !passed {
		outer.FailNow()
	}
}

// A process is the test's side of a puppet.
type process struct {
	*cast
	command   *exec.Cmd
	commands  *gob.Encoder
	answers   chan any
	ended     chan struct{}
	dismissed atomic.Bool // its end is no failure
	stopped   bool
}

// start gives the process the files as descriptors 3 and up.
func (c *cast) start(files ...*os.File) *process {
	p := &process{cast: c, command: commandForSelf(), answers: make(chan any, 1), ended: make(chan struct{})}
	var stderr strings.Builder
	p.command.Env = append(os.Environ(), puppetVariable+"="+c.flushTimeout.String(), "GORACE=atexit_sleep_ms=0 halt_on_error=1")
	p.command.ExtraFiles, p.command.Stderr = files, &stderr
	p.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	p.commands = gob.NewEncoder(must(p.command.StdinPipe()))
	answers := gob.NewDecoder(must(p.command.StdoutPipe()))
	require.NoError(c.t, p.command.Start())
	name := 'A' + len(c.processes)
	c.processes = append(c.processes, p)
	go func() {
		defer close(p.ended)
		for answer := any(nil); answers.Decode(&answer) == nil; answer = nil {
			p.answers <- answer
		}
		if err := p.command.Wait(); stderr.Len() > 0 || err != nil && !p.dismissed.Load() {
			c.abort(fmt.Errorf("process %c ended with %q:\n%s", name, p.command.ProcessState, &stderr))
		}
	}()
	return p
}

func await[T any](c *cast, what string, from <-chan T) (value T) {
	select {
	case value = <-from:
	case <-c.alive.Done():
	case <-time.After(watchdog + 5*time.Second): // a puppet's own complaint says more
		require.FailNow(c.t, "no end to "+what)
	}
	require.NoError(c.t, context.Cause(c.alive))
	return value
}

// begin does not wait. A failure to write shows as the end of the process.
func (p *process) begin(method string, arguments ...any) {
	_ = p.commands.Encode(command{method, arguments, false})
}

func (p *process) ask(method string, arguments ...any) any {
	require.False(p.t, p.stopped, "%s needs a process that is running", method)
	_ = p.commands.Encode(command{method, arguments, true})
	return await(p.cast, method, p.answers)
}

func (p *process) do(method string, arguments ...any) {
	if p.racing {
		p.begin(method, arguments...)
	} else {
		p.ask(method, arguments...)
	}
}

func (p *process) flush() { require.Empty(p.t, p.ask("Flush", -1)) }

// requireStuck shows that the process has more to write than the system will take.
func (p *process) requireStuck() { require.Contains(p.t, p.ask("Flush", 1), "TimeoutError") }

// stop returns once every thread has stopped.
func (p *process) stop() {
	require.NoError(p.t, p.command.Process.Signal(syscall.SIGSTOP))
	var status syscall.WaitStatus
	_, err := syscall.Wait4(p.command.Process.Pid, &status, syscall.WUNTRACED, nil)
	require.NoError(p.t, err)
	require.True(p.t, status.Stopped())
	p.stopped = true
}

func (p *process) resume() {
	if p.stopped {
		p.stopped = false
		require.NoError(p.t, p.command.Process.Signal(syscall.SIGCONT))
	}
}

func (p *process) kill() {
	p.dismissed.Store(true)
	_ = p.command.Process.Kill() // it may have ended already
	<-p.ended
	p.stopped = false
}

func (p *process) exit() { p.leave("Exit") }

func (p *process) leave(method string) {
	p.begin(method)
	p.awaitExit()
}

func (p *process) awaitExit() {
	await(p.cast, "the process", p.ended)
	p.dismissed.Store(true)
}

func commandForSelf() *exec.Cmd {
	if emulator := os.Getenv("NISO_TEST_EMULATOR"); emulator != "" {
		return exec.Command(emulator, must(os.Executable()))
	}
	return exec.Command(must(os.Executable()))
}
