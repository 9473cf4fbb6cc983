//go:build linux

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	niso "niso/bindings/go"
	"niso/internal/testkit"
)

// watchdog only ends a test that hangs.
const watchdog = 3 * time.Minute

var built sync.Once

// A site is one test's processes, and a folder for their sockets.
type site struct {
	*testing.T
	ctx    context.Context
	folder string
	count  int
}

func newSite(t *testing.T) *site {
	built.Do(func() { testkit.Make(t, "command") })
	ctx, cancel := context.WithTimeout(context.Background(), watchdog)
	folder, err := os.MkdirTemp("/tmp", "niso") // the path of a socket has to be short
	require.NoError(t, err)
	t.Cleanup(func() {
		cancel()
		require.NoError(t, os.RemoveAll(folder))
	})
	return &site{T: t, ctx: ctx, folder: folder}
}

// path returns a new name in the folder. It also serves as the name of a group.
func (s *site) path() string {
	s.count++
	return fmt.Sprint(s.folder, "/", s.count)
}

func command() string { return testkit.Root() + "/build/bin/niso" }

// A process has its lines of output in channels, which close when it ends.
type process struct {
	*site
	command     *exec.Cmd
	input       io.WriteCloser
	output, log chan string
}

func (s *site) launch(words ...string) *process {
	p := &process{site: s, command: exec.CommandContext(s.ctx, words[0], words[1:]...)}
	p.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	p.command.Env = []string{"PATH=" + os.Getenv("PATH")}
	var err error
	p.input, err = p.command.StdinPipe()
	require.NoError(s, err)
	p.output, p.log = s.linesOf(p.command.StdoutPipe), s.linesOf(p.command.StderrPipe)
	require.NoError(s, p.command.Start())
	s.Cleanup(p.kill)
	return p
}

func (s *site) linesOf(open func() (io.ReadCloser, error)) chan string {
	pipe, err := open()
	require.NoError(s, err)
	lines := make(chan string, 1<<16)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(pipe)
		scanner.Buffer(nil, 1<<26)
		for scanner.Scan() {
			lines <- scanner.Text()
		}
	}()
	return lines
}

// start runs the command.
func (s *site) start(arguments ...string) *process {
	return s.launch(append([]string{command()}, arguments...)...)
}

// await returns the part in parentheses of the next line of the log that matches.
func (p *process) await(pattern string) string {
	var skipped []string
	for line := range p.log {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(line); match != nil {
			return match[len(match)-1]
		}
		skipped = append(skipped, line)
	}
	require.FailNow(p, "the process has ended", "without %q, after %q", pattern, skipped)
	return ""
}

func (p *process) say(lines ...string) {
	_, err := io.WriteString(p.input, strings.Join(lines, "\n")+"\n")
	require.NoError(p, err)
}

// A result is what is left of a process's output when it has ended.
type result struct {
	output, log string
	code        int
}

func (p *process) wait() (r result) {
	for line := range p.output {
		r.output += line + "\n"
	}
	for line := range p.log {
		r.log += line + "\n"
	}
	_ = p.command.Wait() // the code says it
	r.code = p.command.ProcessState.ExitCode()
	return r
}

func (p *process) signal(signal os.Signal) result {
	require.NoError(p, p.command.Process.Signal(signal))
	return p.wait()
}

func (p *process) kill() {
	_ = p.command.Process.Kill() // it may have ended already
	p.wait()
}

// run runs the command to its end, on that input.
func (s *site) run(input string, arguments ...string) result {
	p := s.start(arguments...)
	go func() {
		_, _ = io.WriteString(p.input, input) // it need not read all
		_ = p.input.Close()
	}()
	return p.wait()
}

// A natsServer is Debian's.
type natsServer struct {
	*process
	address string
}

func natsProgram(t *testing.T) string {
	if _, err := os.Stat("/usr/sbin/nats-server"); err == nil { // which is not on an ordinary user's path
		return "/usr/sbin/nats-server"
	}
	return testkit.Need(t, "nats-server")
}

// ownLoopback returns an address on which nobody else takes a port.
func ownLoopback() string {
	return fmt.Sprintf("127.%d.%d.%d", 1+rand.IntN(250), rand.IntN(250), 2+rand.IntN(250))
}

func (s *site) startNATS(flags ...string) *natsServer {
	return s.startNATSAt(ownLoopback()+":-1", flags...)
}

func (s *site) startNATSAt(address string, flags ...string) *natsServer {
	host, port, _ := strings.Cut(address, ":")
	p := s.launch(append([]string{natsProgram(s.T), "-a", host, "-p", port}, flags...)...)
	return &natsServer{p, p.await(`client connections on (\S+)`)}
}

func (s *site) startBridge(address string, flags ...string) *process {
	p := s.start(append([]string{"bridge", "--nats", address}, flags...)...)
	p.await("ready")
	return p
}

func (s *site) listen() (*niso.Listener, string) {
	path := s.path()
	listener, err := niso.Listen(path)
	require.NoError(s, err)
	s.Cleanup(func() { require.NoError(s, listener.Close()) })
	return listener, path
}

func (s *site) own(port *niso.Port, err error) *niso.Port {
	require.NoError(s, err)
	s.Cleanup(func() { _ = port.Close() })
	return port
}

// connect returns once a message has gone each way.
func (s *site) connect(path string, listener *niso.Listener) (client, server *niso.Port) {
	client = s.own(niso.Dial(path))
	server = s.own(listener.Accept(s.ctx))
	s.exchange(client, server, 0, 1)
	return client, server
}

// send sends the numbers from the first on, up to the end.
func (s *site) send(port *niso.Port, first, end int) {
	for number := first; number < end; number++ {
		require.NoError(s, port.Send(s.ctx, []any{number, make([]byte, number%5*1000)}))
	}
}

func (s *site) expect(port *niso.Port, first, end int) {
	for number := first; number < end; number++ {
		var got []any
		require.NoError(s, port.Receive(s.ctx, &got))
		require.Equal(s, float64(number), got[0])
	}
}

func (s *site) exchange(a, b *niso.Port, first, end int) {
	s.send(a, first, end)
	s.send(b, first, end)
	s.expect(a, first, end)
	s.expect(b, first, end)
}

// ending returns why the port has closed, or "" if all is well. No message may come first.
func (s *site) ending(port *niso.Port) string {
	_, err := port.ReceiveBytes(s.ctx)
	if errors.Is(err, io.EOF) {
		return ""
	}
	require.ErrorIs(s, err, niso.ErrClosed)
	return err.Error()
}

// A talker posts on a channel of a group, and another process prints what others post there.
type talker struct{ poster, printer *process }

func (s *site) talk(group, channel string) talker {
	t := talker{s.start("broadcast", "--group", group, "--", channel, "-"), s.start("broadcast", "--group", group, "--", channel)}
	t.printer.await("listening")
	return t
}

// reach posts until the other side has heard one, which shows that its bridge has subscribed.
func (t talker) reach(other talker) {
	for isHeard := false; !isHeard; {
		t.poster.say(`"ping"`)
		select {
		case line := <-other.printer.output:
			require.Equal(t.poster, `"ping"`, line)
			isHeard = true
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// heard returns the next line that is no ping.
func (t talker) heard() string {
	line := <-t.printer.output
	for line == `"ping"` {
		line = <-t.printer.output
	}
	return line
}
