//go:build linux

package processtest

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"syscall"
	"testing"
	"time"

	"niso/core"
	"niso/core/internal/link"
	"niso/core/internal/sys"
)

const (
	puppetVariable    = "NISO_TEST_PUPPET"
	transportVariable = "NISO_TEST_TRANSPORT"
	// watchdog only ends a test that hangs.
	watchdog = 60 * time.Second
)

// transports has the rules under which every test runs. With the last, a ring ends whenever its channel is quiet for a moment.
var transports = map[string]link.RingRules{
	"sockets":   {Busy: 1 << 40, Period: time.Hour},
	"rings":     {Busy: 0, Period: time.Hour},
	"switching": {Busy: 0, Period: 200 * time.Microsecond},
}

func TestMain(m *testing.M) {
	if timeout, isPuppet := os.LookupEnv(puppetVariable); isPuppet {
		link.Rules = transports[os.Getenv(transportVariable)]
		newPuppet(must(time.ParseDuration(timeout))).obey()
		return
	}
	os.Exit(runOnEachTransport(m))
}

func runOnEachTransport(m *testing.M) int {
	socketFolder = must(os.MkdirTemp("", "niso"))
	defer func() { check(os.RemoveAll(socketFolder)) }()
	check(os.Chmod(socketFolder, 0o777))
	for _, name := range slices.Sorted(maps.Keys(transports)) {
		if name != "sockets" && !sys.HasSeals {
			continue
		}
		check(os.Setenv(transportVariable, name))
		status := m.Run()
		if status != 0 {
			fmt.Println("the transport was", name)
			return status
		}
	}
	return 0
}

// A command calls one of the puppet's exported methods.
type command struct {
	Method    string
	Arguments []any
	Answer    bool
}

// A puppet is the child's side. It panics when something is wrong, which fails the test.
type puppet struct {
	dom    *core.Dom
	server *core.PortServer
	ports  map[int]*core.MessagePort
	closes map[int]int
	buffer *core.SharedBuffer
	resources
}

func newPuppet(flushTimeout time.Duration) *puppet {
	p := &puppet{ports: map[int]*core.MessagePort{}, closes: map[int]int{}, resources: measureResources()}
	p.dom = core.NewDom(core.Options{FlushTimeout: flushTimeout})
	return p
}

func (p *puppet) obey() {
	commands, answers := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		var c command
		check(commands.Decode(&c))
		var arguments []reflect.Value
		for _, argument := range c.Arguments {
			arguments = append(arguments, reflect.ValueOf(argument))
		}
		var answer any = true
		if results := reflect.ValueOf(p).MethodByName(c.Method).Call(arguments); len(results) > 0 {
			answer = results[0].Interface()
		}
		if c.Answer {
			check(answers.Encode(&answer))
		}
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func insist(holds bool, format string, arguments ...any) {
	if !holds {
		panic(fmt.Sprintf(format, arguments...))
	}
}

func describe(err error) string {
	if err == nil {
		return ""
	}
	status, sentence := core.Explain(err)
	return status.Error() + ": " + sentence
}

var filler = func() []byte {
	random := make([]byte, 1<<12+3)
	_, _ = rand.NewChaCha8([32]byte{}).Read(random)
	return random
}()

// compose returns the one right message for a number, a size and the IDs of the ports that go with it.
func compose(number, size int, carried []int) []byte {
	message := make([]byte, 0, 8+4*len(carried)+size)
	for _, word := range append([]int{number, size}, carried...) {
		message = binary.LittleEndian.AppendUint32(message, uint32(word))
	}
	for rest := filler[number%len(filler):]; len(message) < cap(message); rest = filler {
		message = append(message, rest[:min(len(rest), cap(message)-len(message))]...)
	}
	return message
}

// open checks a message, keeps its ports, and returns their IDs.
func (p *puppet) open(id, number int, event *core.MessageEvent) (carried []int) {
	word := func(i int) int { return int(int32(binary.LittleEndian.Uint32(event.Data()[4*i:]))) }
	insist(word(0) == number, "port %d got message %d instead of %d", id, word(0), number)
	for i, port := range event.Ports() {
		carried = append(carried, word(2+i))
		p.keep(word(2+i), port)
	}
	insist(bytes.Equal(event.Data(), compose(number, word(1), carried)), "message %d of port %d is damaged", number, id)
	return carried
}

func (p *puppet) keep(id int, port *core.MessagePort) {
	p.ports[id] = port
	port.SetOnClose(core.Listen(func(*core.Event) { p.closes[id]++ }))
}

func (p *puppet) runUntil(what string, done func() bool) {
	for start := time.Now(); !done(); must(p.dom.Run(watchdog)) {
		insist(time.Since(start) < watchdog, "waited in vain for %s", what)
	}
}

func (p *puppet) Nothing() {}

func (p *puppet) NewChannel(id1, id2 int) {
	channel := p.dom.NewMessageChannel()
	p.keep(id1, channel.Port1())
	p.keep(id2, channel.Port2())
}

func (p *puppet) FromFD(id, fd int) { p.keep(id, must(p.dom.FromFD(int32(fd)))) }

// PassFD sends a port's descriptor over a socket that is not niso's.
func (p *puppet) PassFD(id, socket int) {
	fd := int(must(p.ports[id].ToFD()))
	check(syscall.Sendmsg(socket, []byte{0}, syscall.UnixRights(fd), nil, 0))
	p.hoard = append(p.hoard, fd)
}

func (p *puppet) FromPassedFD(id, socket int) {
	control := make([]byte, syscall.CmsgSpace(4))
	_, _, _, _, err := syscall.Recvmsg(socket, []byte{0}, control, 0)
	check(err)
	p.FromFD(id, must(syscall.ParseUnixRights(&must(syscall.ParseSocketControlMessage(control))[0]))[0])
}

func (p *puppet) Listen(path string, anyUser bool) {
	p.server = must(p.dom.Listen(path, core.ListenOptions{AnyUser: anyUser}))
}

func (p *puppet) TryConnect(id int, path string) string {
	port, err := p.dom.Connect(path)
	if err == nil {
		p.keep(id, port)
	}
	return describe(err)
}

func (p *puppet) Accept(id int) {
	eventually("a connection", func() bool { return p.TryAccept(id) })
}

func (p *puppet) TryAccept(id int) bool {
	port := p.server.Accept()
	if port != nil {
		p.keep(id, port)
	}
	return port != nil
}

func (p *puppet) StopListening() { p.server.Close() }

func (p *puppet) Send(id, first, count, size int) {
	for number := first; number < first+count; number++ {
		check(p.ports[id].Send(compose(number, size, nil)))
	}
}

func (p *puppet) TryCarry(id, number int, carried []int) string {
	var ports []*core.MessagePort
	for _, other := range carried {
		ports = append(ports, p.ports[other])
	}
	return describe(p.ports[id].Send(compose(number, 0, carried), ports...))
}

func (p *puppet) Carry(id, number int, carried []int) {
	failure := p.TryCarry(id, number, carried)
	insist(failure == "", "port %d cannot send %v: %s", id, carried, failure)
}

// Flood sends for ever. Some messages carry a port that has one message waiting, and whose ID is negative.
func (p *puppet) Flood(id, seed int) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for number := 0; ; number++ {
		if random.IntN(8) > 0 {
			p.Send(id, number, 1, random.IntN(1<<random.IntN(20)))
			continue
		}
		p.NewChannel(0, -1-number)
		p.Send(0, 0, 1, random.IntN(1<<random.IntN(20)))
		p.Carry(id, number, []int{-1 - number})
		_ = p.dom.Flush(1000) // only so that the backlog stays small
	}
}

// Take waits for so many messages, leaves the others queued, and returns the IDs of the ports that came.
func (p *puppet) Take(id, first, count int) (carried []int) {
	port, next := p.ports[id], first
	port.SetOnMessage(core.Listen(func(event *core.MessageEvent) {
		carried = append(carried, p.open(id, next, event)...)
		next++
		if next == first+count {
			port.Pause()
		}
	}))
	p.runUntil(fmt.Sprint("messages at port ", id), func() bool { return next == first+count || p.closes[id] > 0 })
	insist(next == first+count, "port %d closed before message %d: %q", id, next, port.Failure())
	return carried
}

// Receive takes one message out of turn, so that no later one is read for a listener's sake.
func (p *puppet) Receive(id, number int) {
	must(p.ports[id].Wait(int32(watchdog.Milliseconds())))
	p.open(id, number, p.ports[id].Receive())
}

func (p *puppet) Expect(id, first, count int, want []int) {
	got := p.Take(id, first, count)
	insist(slices.Equal(got, want), "port %d got the ports %v instead of %v", id, got, want)
}

// Drain takes messages up to the close, which has to be the last event, and returns their count.
func (p *puppet) Drain(id, first int) (count int) {
	p.ports[id].SetOnMessage(core.Listen(func(event *core.MessageEvent) {
		insist(p.closes[id] == 0, "port %d got a message after its close", id)
		p.open(id, first+count, event)
		count++
	}))
	p.runUntil(fmt.Sprint("the close of port ", id), func() bool { return p.closes[id] > 0 })
	must(p.dom.Run(0))
	insist(p.closes[id] == 1, "port %d fired close %d times", id, p.closes[id])
	return count
}

func (p *puppet) ExpectClose(id, first int) {
	count := p.Drain(id, first)
	insist(count == 0, "port %d got %d messages too many", id, count)
	insist(p.Failure(id) == "", "port %d failed: %s", id, p.Failure(id))
}

// DrainFlooded checks and forgets each port that came in a flood.
func (p *puppet) DrainFlooded() {
	for id := range p.ports {
		if id < 0 {
			insist(p.Drain(id, 0) == 1, "port %d came without its backlog", id)
			delete(p.ports, id)
			delete(p.closes, id)
		}
	}
}

// IsQuiet reports whether the port has neither a message nor a close.
func (p *puppet) IsQuiet(id int) bool {
	p.ports[id].Pause()
	must(p.dom.Run(0))
	return p.ports[id].Receive() == nil && p.closes[id] == 0
}

func (p *puppet) Close(id int)          { p.ports[id].Close() }
func (p *puppet) Failure(id int) string { return p.ports[id].Failure() }

func (p *puppet) Flush(timeoutMs int) string { return describe(p.dom.Flush(int32(timeoutMs))) }

// Exit ends the process as a program would, the moment that its dom is freed.
func (p *puppet) Exit() {
	check(p.dom.Free())
	os.Exit(0)
}

// Audit is Exit with a check that nothing is left.
func (p *puppet) Audit() {
	must(p.dom.Run(0))
	for id, closes := range p.closes {
		insist(closes == 1, "port %d fired close %d times", id, closes)
	}
	check(p.dom.Free())
	p.awaitRelease()
	os.Exit(0)
}
