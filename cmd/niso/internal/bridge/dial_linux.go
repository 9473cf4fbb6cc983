package bridge

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"

	"github.com/nats-io/nats.go"
)

// dialOptions make connections whose reads and writes do not tell Go's runtime of their system calls, none of which waits. Telling
// it wakes its monitor thread for each message, which takes longer than all else that the bridge does with one.
func dialOptions() []nats.Option { return []nats.Option{nats.SetCustomDialer(quietDialer{})} }

type quietDialer struct{}

func (quietDialer) Dial(network, address string) (net.Conn, error) {
	conn, err := net.DialTimeout(network, address, nats.DefaultTimeout)
	if err != nil {
		return nil, err
	}
	raw, err := conn.(syscall.Conn).SyscallConn()
	return quietConn{conn, raw}, err
}

type quietConn struct {
	net.Conn
	raw syscall.RawConn
}

func (c quietConn) Read(buffer []byte) (int, error) {
	n, err := callWhenReady(c.raw.Read, syscall.SYS_READ, buffer)
	if n == 0 && err == nil && len(buffer) > 0 {
		return 0, io.EOF
	}
	return n, err
}

func (c quietConn) Write(bytes []byte) (written int, err error) {
	for n := 0; written < len(bytes) && err == nil; written += n {
		n, err = callWhenReady(c.raw.Write, syscall.SYS_WRITE, bytes[written:])
	}
	return written, err
}

func callWhenReady(await func(func(fd uintptr) bool) error, call uintptr, bytes []byte) (int, error) {
	var n uintptr
	var errno syscall.Errno
	err := await(func(fd uintptr) (isDone bool) {
		n, _, errno = syscall.RawSyscall(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(bytes))), uintptr(len(bytes)))
		return errno != syscall.EAGAIN
	})
	switch {
	case err != nil:
		return 0, err
	case errno != 0:
		return 0, os.NewSyscallError("socket", errno)
	}
	return int(n), nil
}
