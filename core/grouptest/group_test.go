//go:build linux

package grouptest

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core"
	"niso/core/internal/group"
)

func post(t *testing.T, words string, variables ...string) {
	prepare(t, "post "+words, variables...).start().awaitExit()
}

func TestAChannelHearsAllThatIsSentOnceItIsOpen(t *testing.T) {
	dom := join(t, core.Options{})
	for round := range 20 {
		name := "news" + strconv.Itoa(round%2)
		sender := listen(dom, name)
		require.NoError(t, sender.Send([]byte("too early")))
		other := start(t, "print "+name)
		require.NoError(t, sender.Send([]byte("end")))
		assert.Equal(t, "end", other.line())
		post(t, name+" one two three") // whose sender has ended before anybody has answered it
		assert.Equal(t, []string{"one", "two", "three"}, []string{sender.next(), sender.next(), sender.next()})
		sender.Close()
	}
}

func TestOnlyTheSameGroupNameAndOriginIsHeard(t *testing.T) {
	dom := join(t, core.Options{})
	plain, scoped := listen(dom, "news"), listen(dom.NewFrame(core.Options{Origin: "https://example.com"}), "news")
	post(t, "news stray", "NISO_GROUP=other")
	post(t, "news stray", "NISO_GROUP=")
	post(t, "sports stray")
	post(t, "news wanted", "TMPDIR=/nonexistent")
	assert.Equal(t, "wanted", plain.next())
	assert.Empty(t, scoped.events)
}

func TestAnyTextNamesAGroupOrAChannel(t *testing.T) {
	dom := join(t, core.Options{})
	groupName, name := "../../a b/"+strings.Repeat("é", 500), "../*>"+strings.Repeat("x", 50_000)
	channel := listen(dom, name)
	require.NoError(t, core.JoinGroup(groupName))
	post(t, name+" heard", "NISO_GROUP="+groupName)
	assert.Equal(t, "heard", channel.next())
}

func TestOpenChannelsFollowTheProcessFromGroupToGroup(t *testing.T) {
	channel := listen(join(t, core.Options{}), "news")
	require.NoError(t, core.JoinGroup("second"))
	post(t, "news stray")
	post(t, "news moved", "NISO_GROUP=second")
	assert.Equal(t, "moved", channel.next())
	require.NoError(t, core.JoinGroup(""))
	post(t, "news stray", "NISO_GROUP=second")
	require.NoError(t, core.JoinGroup("test"))
	post(t, "news back")
	assert.Equal(t, "back", channel.next())
}

func TestAnOpaqueOriginStaysInItsProcess(t *testing.T) {
	listen(join(t, core.Options{Origin: "null"}), "news")
	assert.Empty(t, must(filepath.Glob(group.Root+"/*/*.d/*")))
}

func TestOneSendersOrderHoldsAmongItsChannelsAndSizes(t *testing.T) {
	const count = 3000
	dom := join(t, core.Options{})
	next := 0
	for _, name := range []string{"even", "odd"} {
		dom.NewBroadcastChannel(name).SetOnMessage(core.Listen(func(event *core.MessageEvent) {
			require.Equal(t, next, numberOf(event.Data()))
			require.Len(t, event.Data(), sizes[next/7%len(sizes)])
			next++
		}))
	}
	dom.NewBroadcastChannel("odd") // with two channels of a name, a message takes another path
	start(t, "stream "+strconv.Itoa(count)).proceed()
	for next < count {
		require.NotZero(t, must(dom.Run(watchdog)))
	}
}

func TestASlowChannelSlowsItsSenderAndMissesNothing(t *testing.T) {
	const count = 1200
	setPatience(t, time.Hour)
	dom := join(t, core.Options{QueueLimit: 4096})
	channel := listen(dom, "even")
	start(t, "stream "+strconv.Itoa(count)).proceed()
	for number := range count {
		if number/100%2 == 0 {
			require.Equal(t, number, numberOf(channel.nextEvent().Data()))
		}
	}
}

func TestAChannelThatTakesNothingIsToldOnceAndHoldsUpNoOther(t *testing.T) {
	setPatience(t, 0)
	dom := join(t, core.Options{})
	idle := core.NewDom(core.Options{QueueLimit: 4096})
	defer func() { check(idle.Free()) }()
	stalled, healthy := listen(idle, "numbers"), listen(dom, "numbers")
	start(t, "flood").proceed()
	for number := range 2000 {
		require.Equal(t, number, numberOf(healthy.nextEvent().Data()))
	}
	assert.Equal(t, 0, numberOf(stalled.nextEvent().Data()))
	text := stalled.next()
	for number := 1; number < 16 && text[0] != '!'; number++ { // the rest of the first batch
		text = stalled.next()
	}
	assert.Equal(t, "!broadcasts are missing, since this channel's queue was full and nothing was taken from it", text)
	post(t, "numbers again")
	assert.Equal(t, "again", stalled.next())
}

func TestAStoppedMemberCostsBoundedMemoryAndIsTold(t *testing.T) {
	const count, size, limit = 1000, 1 << 16, 1 << 20
	dom := join(t, core.Options{QueueLimit: limit})
	channel := dom.NewBroadcastChannel("numbers")
	stopped := start(t, "count")
	stopped.stop()

	setPatience(t, time.Hour)
	sent := 0
	for ; channel.Send(numbered(sent, size)) == nil; sent++ {
		require.Less(t, sent, count)
	}
	assert.ErrorIs(t, channel.Send(numbered(sent, size)), core.ErrQueueFull, "a member that may only be slow is waited for")
	assert.LessOrEqual(t, sent*size, limit)

	setPatience(t, 0)
	for number := sent; number < count; number++ {
		require.NoError(t, channel.Send(numbered(number, size)))
	}
	stopped.resume()
	assert.Equal(t, fmt.Sprint(sent, " !broadcasts are missing, since this process fell too far behind their sender"), stopped.line())
	setPatience(t, time.Hour)
	send(channel, []byte("again"))
	assert.Equal(t, "again", stopped.line())
}

func TestAMemberIsToldOfWhatItsSenderTookToTheGrave(t *testing.T) {
	join(t, core.Options{})
	stopped := start(t, "count")
	stopped.stop()
	start(t, "flood").kill()
	stopped.resume()
	assert.Regexp(t, `^\d+ !broadcasts may be missing, since their sender ended before they had left it$`, stopped.line())
}

func TestOnlyMembersThatHaveTheNameOpenAreSentAnything(t *testing.T) {
	dom := join(t, core.Options{QueueLimit: 1 << 20})
	setPatience(t, time.Hour)
	start(t, "print sports").stop()
	channel := dom.NewBroadcastChannel("numbers")
	for number := range 1000 {
		require.NoError(t, channel.Send(numbered(number, 1<<16)))
	}
	assert.NoError(t, dom.Flush(0))
}

func TestSharedMemoryTravelsAndOtherAttachmentsAreAnError(t *testing.T) {
	dom := join(t, core.Options{})
	buffer := must(core.NewSharedBuffer(8))
	defer buffer.Release()
	toucher, printer := start(t, "touch"), start(t, "print things")
	require.NoError(t, dom.NewBroadcastChannel("memory").SendWithAttachments(nil, []core.Attachment{{Value: buffer}}))
	require.NoError(t, dom.Flush(int32(watchdog.Milliseconds())))
	toucher.awaitExit()
	assert.Equal(t, byte(1), buffer.Bytes()[0])

	drops, channel := 0, dom.NewBroadcastChannel("things")
	require.NoError(t, channel.SendWithAttachments([]byte("x"), []core.Attachment{{Value: t, Drop: func() { drops++ }}}))
	require.NoError(t, channel.Send([]byte("end")))
	assert.Equal(t, []string{"!the message held an object that cannot leave its process", "end"}, []string{printer.line(), printer.line()})
	assert.Equal(t, 1, drops)
}

func TestSixtyFourMembersComeAndGo(t *testing.T) {
	const size, rounds, turnover = 64, 6, 8
	channel := listen(join(t, core.Options{}), "chat")
	members, hired := map[string]*member{}, 0
	for round := range rounds {
		var fresh []*member
		for ; len(members) < size; hired++ {
			name := fmt.Sprintf("m%03d", hired)
			members[name] = prepare(t, "chatter "+name).start()
			fresh = append(fresh, members[name])
		}
		for _, m := range fresh {
			require.Equal(t, "open", m.line())
		}
		send(channel.BroadcastChannel, fmt.Appendf(nil, "round %d", round))
		var want, got []string
		for name := range members {
			want, got = append(want, fmt.Sprint(name, " ", round)), append(got, channel.next())
		}
		require.ElementsMatch(t, want, got)
		// The oldest go. Every other one is killed, once all that it has sent has left it.
		for i, name := range slices.Sorted(maps.Keys(members))[:turnover] {
			send(channel.BroadcastChannel, []byte("leave "+name))
			require.Equal(t, "flushed", members[name].line())
			if i%2 == 0 {
				members[name].proceed()
				members[name].awaitExit()
			} else {
				members[name].kill()
			}
			delete(members, name)
		}
	}
	for name, m := range members {
		send(channel.BroadcastChannel, []byte("leave "+name))
		require.Equal(t, "flushed", m.line())
		m.kill()
	}
	require.NoError(t, core.JoinGroup("later"))
	assert.Len(t, must(filepath.Glob(group.Root+"/*/*")), 3, "the news, and the socket and folder of the one member")
}

func TestAnotherUserCanNeitherListenNorTakeTheName(t *testing.T) {
	const nobody = 65534
	if os.Geteuid() != 0 {
		t.Skip("only root can be two users")
	}
	dom := join(t, core.Options{})
	asNobody := func(role string) *member {
		m := prepare(t, role)
		m.command.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		m.command.Args[len(m.command.Args)-1] = group.Root + "/program" // the test's own may be out of that user's reach
		if len(m.command.Args) == 1 {
			m.command.Path = m.command.Args[0]
		}
		return m.start()
	}
	check(os.WriteFile(group.Root+"/program", must(os.ReadFile(must(os.Executable()))), 0o755))
	squatted := fmt.Sprint(group.Root, "/niso-groups-", nobody)
	check(os.Mkdir(squatted, 0o777))
	check(os.Chmod(squatted, 0o777))
	check(os.WriteFile(squatted+"/news", nil, 0o666))

	own, stranger := listen(dom, "news"), asNobody("print news")
	require.Equal(t, "open", stranger.line())
	require.NoError(t, own.Send([]byte("secret")))
	asNobody("post news end").awaitExit()
	assert.Equal(t, "end", stranger.line(), "the other user's own group works")
	post(t, "news mine")
	assert.Equal(t, "mine", own.next())
	assert.Len(t, must(os.ReadDir(squatted)), 1)
}

func TestAGroupThatIsOutOfReachIsAnErrorAndNotASilence(t *testing.T) {
	join(t, core.Options{})
	lost := start(t, "print news", "ROOT=/nonexistent")
	assert.Equal(t, "!cannot reach the broadcast group, whose files are in /nonexistent: no such file or directory", lost.line())
	assert.Contains(t, prepare(t, "try news", "ROOT=/nonexistent").start().line(), "InvalidStateError: cannot reach the broadcast group")

	root := group.Root
	group.Root = "/nonexistent"
	err := core.JoinGroup("other")
	group.Root = root
	assert.ErrorIs(t, err, core.InvalidStateError)
	channel := listen(core.NewDom(core.Options{}), "news")
	defer func() { check(channel.dom.Free()) }()
	post(t, "news stayed")
	assert.Equal(t, "stayed", channel.next())
}
