//go:build linux

package grouptest

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"niso/core"
	"niso/core/internal/group"
	"niso/core/internal/sys"
)

// watchdog only ends a test that hangs.
const watchdog = 2 * time.Minute

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func TestMain(m *testing.M) {
	if role := os.Getenv("ROLE"); role != "" {
		group.Root = os.Getenv("ROOT")
		words := strings.Fields(role)
		dom := core.NewDom(core.Options{FlushTimeout: watchdog, NoSpin: true})
		roles[words[0]](dom, words[1:])
		check(dom.Free())
		return
	}
	os.Exit(m.Run())
}

// join gives the test a root and a group of its own, and returns a dom in that.
func join(t *testing.T, options core.Options) *core.Dom {
	group.Root = must(os.MkdirTemp("/tmp", "niso")) // the path of a socket has to be short
	check(os.Chmod(group.Root, 0o777|os.ModeSticky))
	options.FlushTimeout = time.Nanosecond
	dom := core.NewDom(options)
	t.Cleanup(func() {
		check(errors.Join(dom.Free(), core.JoinGroup(""), os.RemoveAll(group.Root)))
	})
	require.NoError(t, core.JoinGroup("test"))
	return dom
}

// A member is another process.
type member struct {
	t       *testing.T
	command *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
}

func prepare(t *testing.T, role string, variables ...string) *member {
	words := []string{must(os.Executable())}
	if emulator := os.Getenv("NISO_TEST_EMULATOR"); emulator != "" {
		words = append([]string{emulator}, words...)
	}
	m := &member{t: t, command: exec.Command(words[0], words[1:]...)}
	m.command.Env = append(os.Environ(), "ROLE="+role, "ROOT="+group.Root, "NISO_GROUP=test", "GORACE=atexit_sleep_ms=0 halt_on_error=1")
	m.command.Env = append(m.command.Env, variables...)
	m.command.SysProcAttr, m.command.Stderr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}, os.Stderr
	m.input, m.output = must(m.command.StdinPipe()), bufio.NewReader(must(m.command.StdoutPipe()))
	return m
}

func (m *member) start() *member {
	require.NoError(m.t, m.command.Start())
	m.t.Cleanup(m.kill)
	return m
}

// start returns once the member has its channel open.
func start(t *testing.T, role string, variables ...string) *member {
	m := prepare(t, role, variables...).start()
	require.Equal(t, "open", m.line())
	return m
}

func (m *member) line() string {
	defer time.AfterFunc(watchdog, func() { _ = m.command.Process.Kill() }).Stop()
	line, err := m.output.ReadString('\n')
	require.NoError(m.t, err)
	return strings.TrimSuffix(line, "\n")
}

func (m *member) proceed() { must(fmt.Fprintln(m.input)) }

func (m *member) awaitExit() { require.NoError(m.t, m.command.Wait()) }

func (m *member) kill() {
	_ = m.command.Process.Kill() // it may have ended already
	_ = m.command.Wait()
}

// stop returns once every thread has stopped.
func (m *member) stop() {
	check(m.command.Process.Signal(syscall.SIGSTOP))
	must(syscall.Wait4(m.command.Process.Pid, new(syscall.WaitStatus), syscall.WUNTRACED, nil))
}

func (m *member) resume() { check(m.command.Process.Signal(syscall.SIGCONT)) }

// An ear has the events of a channel.
type ear struct {
	*core.BroadcastChannel
	dom    *core.Dom
	events []*core.MessageEvent
}

func listen(dom *core.Dom, name string) *ear {
	e := &ear{BroadcastChannel: dom.NewBroadcastChannel(name), dom: dom}
	keep := core.Listen(func(event *core.MessageEvent) { e.events = append(e.events, event) })
	e.SetOnMessage(keep)
	e.SetOnMessageError(keep)
	return e
}

func (e *ear) nextEvent() (event *core.MessageEvent) {
	for len(e.events) == 0 {
		if must(e.dom.Run(watchdog)) == 0 {
			panic("no message came")
		}
	}
	event, e.events = e.events[0], e.events[1:]
	return event
}

// next returns a message's text, or "!" and the reason of a messageerror.
func (e *ear) next() string {
	event := e.nextEvent()
	if event.Type() == "messageerror" {
		return "!" + string(event.Data())
	}
	return string(event.Data())
}

// send waits for room.
func send(channel *core.BroadcastChannel, message []byte) {
	err := channel.Send(message)
	for ; errors.Is(err, core.ErrQueueFull); err = channel.Send(message) {
		sys.Yield()
	}
	check(err)
}

// numbered returns a message of that size, or of 16 bytes, with its number at both ends.
func numbered(number, size int) []byte {
	message := make([]byte, max(size, 16))
	binary.LittleEndian.PutUint64(message, uint64(number))
	binary.LittleEndian.PutUint64(message[len(message)-8:], uint64(number))
	return message
}

func numberOf(message []byte) int {
	first, last := binary.LittleEndian.Uint64(message), binary.LittleEndian.Uint64(message[len(message)-8:])
	if first != last {
		panic("a message is damaged")
	}
	return int(first)
}

func setPatience(t *testing.T, patience time.Duration) {
	before := group.Patience.Swap(int64(patience))
	t.Cleanup(func() { group.Patience.Store(before) })
}
