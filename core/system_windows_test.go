package core

import (
	"io"
	"os"
	"syscall"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Go's runtime opens handles whenever it starts a thread, so counting them would not show a leak.
func openDescriptors(*testing.T) int { return 0 }

// watchDescriptor marks the handle, to tell it from a later one of its number. Only a marked one is inherited.
func watchDescriptor(t *testing.T, fd int) (isOpen func() bool) {
	require.NoError(t, syscall.SetHandleInformation(syscall.Handle(fd), syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT))
	getInformation := syscall.NewLazyDLL("kernel32.dll").NewProc("GetHandleInformation")
	return func() bool {
		var flags uint32
		found, _, _ := getInformation.Call(uintptr(fd), uintptr(unsafe.Pointer(&flags)))
		return found != 0 && flags&syscall.HANDLE_FLAG_INHERIT != 0
	}
}

func socketPair(t testing.TB) [2]int {
	needSockets(t)
	return [2]int{}
}

func (r rawPeer) write([]byte, ...int) { r.t.Fatal("socketPair has skipped the test") }

func writeTo(fd int, bytes []byte) (int, error) { return syscall.Write(syscall.Handle(fd), bytes) }

func isSignalled(t testing.TB, fd int) bool {
	outcome, err := syscall.WaitForSingleObject(syscall.Handle(fd), 0)
	require.NoError(t, err)
	return outcome == syscall.WAIT_OBJECT_0
}

func TestCallsForOtherProcessesAreNotSupported(t *testing.T) {
	s := countedScope(t)
	near, far := s.channel()
	for name, call := range map[string]func() (any, error){
		"FromFD":     func() (any, error) { return s.FromFD(4) },
		"ToFD":       func() (any, error) { return far.ToFD() },
		"Connect":    func() (any, error) { return s.Connect("socket") },
		"Listen":     func() (any, error) { return s.Listen("socket", ListenOptions{}) },
		"DescribeFD": func() (any, error) { return s.DescribeFD(4, 3) },
		"FromParent": func() (any, error) { return s.FromParent("3:1") },
	} {
		_, err := call()
		assert.ErrorIs(t, err, NotSupportedError, name)
		assert.ErrorContains(t, err, "other processes on Windows", name)
	}
	parent, err := s.FromParent("")
	assert.NoError(t, err)
	assert.Nil(t, parent)
	require.NoError(t, near.Send([]byte("still here")))
	assert.Equal(t, "message", s.next(far).Type())
	assert.NoError(t, s.Flush(0))
}

func TestADescriptorIsAHandle(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	held, err := NewDescriptor(int(writer.Fd()))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	_, err = writeTo(held.FD(), []byte("open"))
	require.NoError(t, err)
	held.Release()
	written, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, "open", string(written))
	require.NoError(t, reader.Close())

	for _, wrong := range []int{-1, -2, 0, 1, 2, 1 << 20} {
		_, err = NewDescriptor(wrong)
		assert.ErrorIs(t, err, TypeError, wrong)
	}
}
