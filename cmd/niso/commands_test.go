//go:build linux

package main

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	niso "niso/bindings/go"
	"niso/core/clone"
)

func TestHelpIsASuccessAndWrongArgumentsAreNamed(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for _, name := range []string{"bridge", "listen", "connect", "broadcast", "call", "decode"} {
		assert.Contains(t, s.run("", "--help").output, name)
		help := s.run("", name, "--help")
		assert.Contains(t, help.output, "Usage:\n  niso "+name)
		assert.Zero(t, help.code)
	}
	for arguments, complaint := range map[string]string{
		"":                                 "Usage:",
		"lisen":                            `unknown command "lisen"`,
		"listen":                           "give the path to listen at",
		"connect a --loud":                 "unknown flag: --loud",
		"broadcast news":                   "give --group NAME, or set NISO_GROUP",
		"broadcast --group g news 1 hello": `cannot read "hello" as a value`,
		"broadcast --group g news 1 -n 1":  "--count is for printing",
		"call a f --timeout -1s":           "--timeout cannot be negative",
		"call a":                           "requires at least 2 arg(s)",
		"bridge --group g":                 "give either --nats URL or --serve ADDRESS",
		"bridge --nats u":                  "there is nothing to bridge",
		"bridge --nats u --export s":       `--export takes SERVICE=PATH, not "s"`,
		"bridge --nats u --export s=h:80":  `niso bridge: "h:80" is a network address`,
		"bridge --nats u --export s=a --export s=b": "is exported twice",
		"bridge --nats u --export s=a --import s=a": "would lead in a circle",
		"bridge --nats u --group g --prefix a.*":    "the prefix",
		"bridge --nats u --group g --max-memory x":  "--max-memory takes a size",
		"bridge --serve 0.0.0.0:0":                  "needs credentials",
		"bridge --serve a:b:c":                      "--serve takes PORT or HOST:PORT",
	} {
		got := s.run("", strings.Fields(arguments)...)
		assert.Equal(t, exitUsage, got.code, arguments)
		assert.Contains(t, got.log, complaint)
		assert.Empty(t, got.output)
	}
}

func TestListenAndConnectExchangeLines(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path := s.path()
	client := s.start("connect", path, "--wait", "1h", "--count", "1")
	server := s.start("listen", path)
	client.say(`{"b": [1, 2], "a": "é"}`, "", "null")
	assert.Equal(t, []string{`{"b":[1,2],"a":"é"}`, "null"}, []string{<-server.output, <-server.output})
	server.say("42")
	assert.Equal(t, result{output: "42\n"}, client.wait())

	assert.Equal(t, result{}, s.run("plain text\n", "connect", path, "--raw", "--linger", "0"))
	assert.Equal(t, `{"$text":"plain text"}`, <-server.output)

	bad := s.run("1\n{oops\n2\n", "connect", path)
	assert.Equal(t, exitFailure, bad.code)
	assert.Contains(t, bad.log, "niso connect: line 2 of the input: ")
	assert.Equal(t, "1", <-server.output)

	assert.Equal(t, result{log: "niso listen: listening at " + path + "\n"}, server.signal(syscall.SIGTERM))
	assert.NoFileExists(t, path)
	absent := s.run("", "connect", path)
	assert.Equal(t, result{log: `niso connect: cannot connect to "` + path + "\": no such file or directory\n", code: exitFailure}, absent)
}

func TestListenOnceEndsWithItsClientAndLosesNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, input := s.path(), strings.Repeat(`"`+strings.Repeat("x", 1000)+"\"\n", 3000)
	server := s.start("listen", "--once", path)
	server.await("listening")
	assert.Equal(t, result{}, s.run(input, "connect", path, "--linger", "0"))
	assert.Equal(t, result{output: input}, server.wait())
}

func TestConnectEndsWithItsServerOrASignal(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	listener, path := s.listen()
	client := s.start("connect", path)
	server := s.own(listener.Accept(s.ctx))
	require.NoError(t, server.Send(s.ctx, map[string]any{"when": time.Unix(0, 0), "title": "\x1b]0;owned\a\u009b"}))
	require.NoError(t, server.Close())
	assert.Equal(t, result{output: `{"title":"\u001b]0;owned\u0007\u009b","when":{"$js":"Date(1970-01-01T00:00:00.000Z)"}}` + "\n"}, client.wait())

	client = s.start("connect", path)
	server = s.own(listener.Accept(s.ctx))
	assert.Equal(t, result{}, client.signal(syscall.SIGINT))
	assert.Empty(t, s.ending(server))
}

func TestBroadcastPrintsAndPosts(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	group := s.path()
	printer := s.launch("env", "NISO_GROUP="+group, command(), "broadcast", "news")
	printer.await("listening")
	assert.Equal(t, result{}, s.run("", "broadcast", "--group", group, "--origin", "https://example.com", "news", "0"))
	assert.Equal(t, result{}, s.run("", "broadcast", "--group", group, "news", `{"a":1}`, `"two"`))
	assert.Equal(t, []string{`{"a":1}`, `"two"`}, []string{<-printer.output, <-printer.output})
	assert.Equal(t, result{}, s.run("3\n4\n", "broadcast", "--group", group, "news", "-"))
	assert.Equal(t, []string{"3", "4"}, []string{<-printer.output, <-printer.output})
	assert.Equal(t, result{}, printer.signal(syscall.SIGINT))
}

func TestCallPrintsResultsStreamsAndErrors(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	listener, path := s.listen()
	begun := make(chan struct{})
	go func() {
		for port, err := listener.Accept(s.ctx); err == nil; port, err = listener.Accept(s.ctx) {
			go niso.Expose(s.ctx, map[string]any{ //nolint:errcheck // it ends with its port
				"add":     func(a, b float64) float64 { return a + b },
				"count":   func() any { return slices.Values([]int{1, 2}) },
				"fail":    func() error { return errors.New("no \x1b[31mgood") },
				"hang":    func() { <-s.ctx.Done() },
				"begin":   func() { close(begun); <-s.ctx.Done() },
				"version": clone.Set{1},
			}, port)
		}
	}()
	assert.Equal(t, result{output: "-1\n"}, s.run("", "call", path, "add", "--", "2", "-3"))
	assert.Equal(t, result{output: "1\n2\n"}, s.run("", "call", path, "count"))
	assert.Equal(t, result{output: `{"$js":"Set(1) {1}"}` + "\n"}, s.run("", "call", "--get", path, "version"))
	assert.Equal(t, result{log: `niso call: Error: no \u001b[31mgood` + "\n", code: exitFailure}, s.run("", "call", path, "fail"))
	assert.Equal(t, result{log: "niso call: there was no answer within 1ms\n", code: exitFailure}, s.run("", "call", "--timeout", "1ms", path, "hang"))
	caller := s.start("call", path, "begin")
	<-begun
	assert.Equal(t, result{log: "niso call: a signal came before the whole answer\n", code: exitFailure}, caller.signal(syscall.SIGTERM))
}

func TestDecodeReadsAFileOrItsInput(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	data, err := clone.Marshal(clone.Map{{Key: "a", Value: []byte{1}}})
	file := s.path()
	require.NoError(t, errors.Join(err, os.WriteFile(file, data, 0o600)))
	assert.Equal(t, result{output: "Map(1) {\"a\" => Uint8Array(1) [1]}\n"}, s.run("", "decode", file))
	assert.Equal(t, result{output: `{"$js":"Map(1) {\"a\" => Uint8Array(1) [1]}"}` + "\n"}, s.run(string(data), "decode", "--json"))
	for input, arguments := range map[string][]string{"": {"decode", s.path()}, string(data[:5]): {"decode"}, "{}": {"decode", "-"}} {
		got := s.run(input, arguments...)
		assert.Equal(t, exitFailure, got.code)
		assert.Regexp(t, "^niso decode: .*(no such file|is not a serialized value: .)", got.log)
	}
}

func TestAReaderThatLeavesEndsACommandCleanlyAndNohupIsHonoured(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path := s.path()
	server := s.launch("bash", "-o", "pipefail", "-c", `trap "" HUP; ("$0" listen "$1" & echo "process $!" >&2; wait $!) | head -1`, command(), path)
	pid := must(strconv.Atoi(server.await(`process (\d+)`)))
	client := s.own(niso.DialWait(s.ctx, path))
	require.NoError(t, syscall.Kill(pid, syscall.SIGHUP))
	for client.Send(s.ctx, 1) == nil {
		_ = client.Drain(s.ctx) // the next send fails too
	}
	got := server.wait()
	assert.Equal(t, []any{"1\n", 0}, []any{got.output, got.code})
	assert.NoFileExists(t, path)
}

func TestABroadcastThatCannotLeaveIsAFailure(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	group := s.path()
	printer := s.start("broadcast", "--group", group, "news")
	printer.await("listening")
	require.NoError(t, printer.command.Process.Signal(syscall.SIGSTOP))
	must(syscall.Wait4(printer.command.Process.Pid, new(syscall.WaitStatus), syscall.WUNTRACED, nil))
	got := s.run(strings.Repeat("x", 8<<20), "broadcast", "--group", group, "--raw", "news", "-")
	assert.Equal(t, exitFailure, got.code)
	assert.Contains(t, got.log, "some of what was sent has not left the process")
	require.NoError(t, printer.command.Process.Signal(syscall.SIGCONT))
	printer.await("messageerror: broadcasts may be missing")
}
