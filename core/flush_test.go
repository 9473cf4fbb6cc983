package core

import (
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// moreThanASocketTakes stays unsent while nobody reads.
var moreThanASocketTakes = make([]byte, 4<<20)

func TestAFlushCoversItsDomsBytesWhoeverHasTheChannelNow(t *testing.T) {
	// In each, the first dom sends more than can be written while nobody reads the stalled port's socket.
	for name, pass := range map[string]func(first, second *scope, stalled *MessagePort){
		"the next owner sends": func(first, second *scope, stalled *MessagePort) {
			require.NoError(t, stalled.Send(moreThanASocketTakes))
			second.send(second.redeem(first.export(stalled)), "more")
		},
		"the next owner closes": func(first, second *scope, stalled *MessagePort) {
			require.NoError(t, stalled.Send(moreThanASocketTakes))
			second.redeem(first.export(stalled)).Close()
		},
		"another dom sends the peer away with its backlog": func(first, second *scope, stalled *MessagePort) {
			near, far := first.channelTo(second)
			require.NoError(t, near.Send(moreThanASocketTakes))
			require.NoError(t, second.redeem(first.export(stalled)).Send(nil, far))
		},
		"another dom sends the port away with what it has not written": func(first, second *scope, stalled *MessagePort) {
			port, _ := first.withRawPeer()
			require.NoError(t, port.Send(moreThanASocketTakes))
			require.NoError(t, second.redeem(first.export(stalled)).Send(nil, second.redeem(first.export(port))))
		},
	} {
		t.Run(name, func(t *testing.T) {
			first := socketScope(t)
			second, bystander := first.another(), first.another()
			pair := socketPair(t)
			pass(first, second, first.fromFD(pair[0]))
			assert.ErrorIs(t, first.Flush(0), TimeoutError)
			assert.NoError(t, bystander.Flush(0))

			first.fromFDApart(pair[1])
			assert.NoError(t, first.Flush(60_000))
			assert.NoError(t, second.Flush(60_000))
			first.Close()
			second.Close()
		})
	}
}

func TestAFlushDoesNotWaitForALaterOwnersBytes(t *testing.T) {
	first := socketScope(t)
	second, pair := first.another(), socketPair(t)
	port := first.fromFD(pair[0])
	first.send(port, "small")
	require.NoError(t, second.redeem(first.export(port)).Send(moreThanASocketTakes))
	assert.NoError(t, first.Flush(60_000))
	assert.ErrorIs(t, second.Flush(0), TimeoutError)
	first.fromFDApart(pair[1])
}

func TestPollFlushWakesADomThatHasBeenWokenAlready(t *testing.T) {
	s, pair, woken := socketScope(t), socketPair(t), make(chan struct{}, 8)
	dom := NewDom(Options{Counted: true, Wake: func() { woken <- struct{}{} }})
	port, err := dom.FromFD(int32(pair[0]))
	require.NoError(t, err)
	require.NoError(t, port.Send(moreThanASocketTakes))
	dom.inbox.PostCleanup().Ring() // a task that nobody runs, so no later one wakes the dom
	<-woken

	assert.False(t, dom.PollFlush())
	assert.False(t, dom.PollFlush())
	s.fromFDApart(pair[1])
	<-woken
	assert.True(t, dom.PollFlush())
	require.NoError(t, dom.Free())
	assert.Empty(t, woken, "two polls share one wake")
}

func TestFreeWithoutFlushLeavesTheWritingToGoOn(t *testing.T) {
	s, pair := socketScope(t), socketPair(t)
	dom := NewDom(Options{Counted: true, FlushTimeout: math.MaxInt64})
	port, err := dom.FromFD(int32(pair[0]))
	require.NoError(t, err)
	require.NoError(t, port.Send(moreThanASocketTakes))
	assert.False(t, dom.PollFlush())

	require.NoError(t, dom.FreeWithoutFlush())
	for dom.flushWatch.IsRunning() { // the watch ends with its dom, although nothing has been read
		runtime.Gosched()
	}
	assert.ErrorIs(t, FlushAll(0), TimeoutError)
	s.fromFDApart(pair[1])
	assert.NoError(t, FlushAll(time.Minute))
}
