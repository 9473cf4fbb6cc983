package contract

import (
	"encoding/hex"
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core"
)

// A stream is one vector of testdata/frames.txt, which explains the notation.
type stream struct {
	name, want string
	steps      []string
}

func streams(t *testing.T) (all []stream) {
	for _, paragraph := range strings.Split(read(t, "capi/contract/testdata/frames.txt"), "\n\n")[1:] {
		steps := lines(paragraph)
		all = append(all, stream{steps[0], strings.TrimPrefix(steps[len(steps)-1], "= "), steps[1 : len(steps)-1]})
	}
	require.NotEmpty(t, all)
	return all
}

func TestReadsEveryRecordedStream(t *testing.T) {
	for _, s := range streams(t) {
		t.Run(s.name, func(t *testing.T) {
			dom := core.NewDom(core.Options{})
			defer func() { assert.NoError(t, dom.Free()) }()
			sockets := peers{t: t}
			port, err := dom.FromFD(int32(sockets.open()))
			require.NoError(t, err)
			for _, step := range s.steps {
				sockets.perform(port, step)
			}
			for _, fd := range sockets.near {
				require.NoError(t, syscall.Shutdown(fd, syscall.SHUT_WR))
			}
			assert.Equal(t, s.want, transcript(t, dom, port))
		})
	}
}

// peers plays the other process, on the near side of each socket.
type peers struct {
	t    *testing.T
	near []int
}

func (p *peers) open() (far int) {
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	require.NoError(p.t, err)
	p.near = append(p.near, pair[0])
	p.t.Cleanup(func() { assert.NoError(p.t, syscall.Close(pair[0])) })
	return pair[1]
}

func (p *peers) perform(port *core.MessagePort, step string) {
	if text, ok := strings.CutPrefix(step, "send "); ok {
		require.NoError(p.t, port.Send([]byte(text)))
		return
	}
	fd := p.near[step[0]-'0']
	bytes, err := hex.DecodeString(strings.NewReplacer(" ", "", "+", "").Replace(step[2:]))
	require.NoError(p.t, err)
	if step[1] == '<' {
		got := make([]byte, len(bytes))
		for filled := 0; filled < len(got); {
			if n, err := syscall.Read(fd, got[filled:]); err != syscall.EINTR { //nolint:errorlint // never wrapped
				require.Positive(p.t, n, err)
				filled += n
			}
		}
		if len(got) >= 32 && got[7] == 1 {
			clear(got[16:32]) // a greeting's token is random
		}
		require.Equal(p.t, bytes, got)
		return
	}
	var descriptors []int
	var control []byte
	for range strings.Count(step, "+") {
		descriptors = append(descriptors, p.open())
		control = syscall.UnixRights(descriptors...)
	}
	require.NoError(p.t, syscall.Sendmsg(fd, bytes, control, nil, syscall.MSG_NOSIGNAL))
	for _, sent := range descriptors {
		require.NoError(p.t, syscall.Close(sent))
	}
}

// transcript lists a port's events up to close, with those of each port that it receives in brackets.
func transcript(t *testing.T, dom *core.Dom, port *core.MessagePort) string {
	var words []string
	var carried [][]*core.MessagePort
	closed := false
	note := core.Listen(func(e *core.MessageEvent) {
		words, carried = append(words, fmt.Sprintf("%s:%s", e.Type(), e.Data())), append(carried, e.Ports())
	})
	port.SetOnMessage(note)
	port.SetOnMessageError(note)
	port.SetOnClose(core.Listen(func(core.AnyEvent) { closed = true }))
	for !closed {
		ran, err := dom.Run(time.Minute)
		require.NoError(t, err)
		require.NotZero(t, ran, "the port never closed")
	}
	for i, ports := range carried {
		for _, received := range ports {
			words[i] += " [" + transcript(t, dom, received) + "]"
		}
	}
	return strings.TrimSpace(strings.Join(append(words, "close", port.Failure()), " "))
}
