//go:build linux

package processtest

import (
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core"
	"niso/core/internal/sys"
)

// MakeBuffer returns why it has failed.
func (p *puppet) MakeBuffer(size int) (failure string) {
	var err error
	p.buffer, err = core.NewSharedBuffer(size)
	return describe(err)
}

func (p *puppet) SendBuffer(id int) {
	check(p.ports[id].SendWithAttachments(nil, nil, []core.Attachment{{Value: p.buffer}}))
}

func (p *puppet) TakeBuffer(id int) {
	a := p.takeAttachment(id)
	p.buffer = a.Value.(*core.SharedBuffer)
	p.buffer.Retain()
	a.Drop()
}

func (p *puppet) takeAttachment(id int) core.Attachment {
	must(p.ports[id].Wait(int32(watchdog.Milliseconds())))
	return p.ports[id].Receive().Attachments()[0]
}

// Increment adds one to the buffer's last byte, and returns that.
func (p *puppet) Increment() int {
	last := &p.buffer.Bytes()[p.buffer.Size()-1]
	*last++
	return int(*last)
}

func (p *puppet) ReleaseBuffer() { p.buffer.Release() }

func (p *puppet) AwaitNoBuffer() {
	eventually("the buffer to be unmapped", func() bool { return p.CountMappings("niso-buffer") == 0 })
}

// SendDescriptors sends its standard error so many times.
func (p *puppet) SendDescriptors(id, count int) {
	descriptor := must(core.NewDescriptor(2))
	defer descriptor.Release()
	for range count {
		check(p.ports[id].SendWithAttachments(nil, nil, []core.Attachment{{Value: descriptor}}))
	}
}

func (p *puppet) TakeDescriptors(id, count int) {
	for range count {
		a := p.takeAttachment(id)
		check(syscall.Fstat(a.Value.(*core.Descriptor).FD(), new(syscall.Stat_t)))
		a.Drop()
	}
}

// DenyMemfd has memfd_create fail in every thread, as a sandbox would.
func (p *puppet) DenyMemfd() {
	const load, jumpIfEqual, verdict, fail, allow, noNewPrivileges, setFilter, allThreads = 0x20, 0x15, 0x06, 0x50000, 0x7fff0000, 38, 1, 1
	calls := map[string]struct{ memfd, seccomp uint32 }{"amd64": {319, 317}, "arm64": {279, 277}}[runtime.GOARCH]
	filter := []syscall.SockFilter{
		{Code: load}, {Code: jumpIfEqual, K: calls.memfd, Jf: 1}, {Code: verdict, K: fail | uint32(syscall.EPERM)}, {Code: verdict, K: allow},
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	_, _, _ = syscall.RawSyscall6(syscall.SYS_PRCTL, noNewPrivileges, 1, 0, 0, 0, 0)
	program := syscall.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := syscall.RawSyscall(uintptr(calls.seccomp), setFilter, allThreads, uintptr(unsafe.Pointer(&program)))
	insist(errno == 0, "seccomp: %v", errno)
}

func (p *puppet) LimitFileSize(size int) {
	check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(size), Max: uint64(size)}))
}

func TestASharedBufferOutlivesItsKilledMakerAndEndsWithItsLastHolder(t *testing.T) {
	c := newCast(t)
	maker, middle, last := c.start(), c.start(), c.start()
	toMiddle, fromMaker := maker.join(middle)
	toLast, fromMiddle := middle.join(last)
	require.Empty(t, maker.ask("MakeBuffer", large))
	for range 3 { // so that a ring's reader remembers it
		maker.do("SendBuffer", toMiddle.id)
	}
	for i := range 3 {
		if i > 0 {
			middle.do("ReleaseBuffer")
		}
		middle.do("TakeBuffer", fromMaker.id)
	}
	assert.Equal(t, []any{1, 2, 3}, []any{maker.ask("Increment"), middle.ask("Increment"), maker.ask("Increment")})
	assert.Equal(t, 1, middle.ask("CountMappings", "niso-buffer"))

	maker.kill()
	last.stop()
	middle.do("SendBuffer", toLast.id)
	middle.do("ReleaseBuffer")
	middle.do("AwaitNoBuffer") // only the message holds it now
	last.resume()
	last.do("TakeBuffer", fromMiddle.id)
	assert.Equal(t, 4, last.ask("Increment"))
	last.do("ReleaseBuffer")
	last.do("AwaitNoBuffer")
}

func TestWithoutSharedMemoryTheSocketServes(t *testing.T) {
	for want, deny := range map[string]func(*process){
		"NotAllowedError: the system denies memfd_create": func(p *process) { p.do("DenyMemfd") },
		"above the process's limit on the size of a file": func(p *process) { p.do("LimitFileSize", 4096) },
	} {
		if strings.Contains(want, "memfd") && !sys.HasSeals {
			continue
		}
		t.Run(want, func(t *testing.T) {
			c := newCast(t)
			a, b := c.start(), c.start()
			deny(a)
			deny(b)
			x, y := a.join(b)
			for range 10 {
				x.send(2, large)
				y.takeAll()
			}
			assert.Equal(t, 0, a.ask("CountMappings", "niso-ring"))
			assert.Contains(t, a.ask("MakeBuffer", large), want)
			a.do("SendDescriptors", x.id, 1)
			b.do("TakeDescriptors", y.id, 1)
			finish(x)
		})
	}
}

func TestUnreadDescriptorsLeaveBothHostsTheirOwn(t *testing.T) {
	const limit, count = 128, 2000
	c := newCast(t)
	a, b := c.start(), c.start()
	x, y := a.join(b)
	a.do("LimitDescriptors", 4*limit) // which also bounds those in flight
	b.do("LimitDescriptors", limit)
	a.do("SendDescriptors", x.id, count)
	a.requireStuck()
	assert.Less(t, a.ask("CountDescriptors"), limit/4)
	assert.Less(t, b.ask("CountDescriptors"), limit*3/4)
	b.do("TakeDescriptors", y.id, count)
	finish(x)
}

func TestAReceiverWithOneFreeDescriptorWaitsForASecond(t *testing.T) {
	c := newCast(t)
	a, b := c.start(), c.start()
	x, y := a.join(b)
	b.do("Hoard", 1)
	a.do("SendDescriptors", x.id, 1)
	a.flush()
	assert.Equal(t, true, b.ask("IsQuiet", y.id))
	b.do("Unhoard")
	b.do("TakeDescriptors", y.id, 1)
	finish(x)
}

func TestAKilledReaderLeavesItsWriterNoRing(t *testing.T) {
	if os.Getenv(transportVariable) != "rings" {
		t.Skip("only with this transport is a ring sure to last")
	}
	c := newCast(t)
	a, b := c.start(), c.start()
	x, y := a.join(b)
	for b.ask("CountMappings", "niso-ring") == 0 {
		x.send(1, 8)
		y.takeAll()
	}
	b.stop()
	x.send(4, large)
	a.requireStuck()
	b.kill()
	a.do("Drain", x.id, 0)
	a.flush()
}
