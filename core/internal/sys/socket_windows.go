package sys

import (
	"errors"
	"time"
)

// Unix sockets on Windows cannot carry a handle, so ports stay in their process. Every call that would start a link asks
// HasSockets first, and the rest of this file is never reached.
const (
	HasSockets       = false
	HasAbstractNames = false
)

var errNoSockets = errors.ErrUnsupported

// These are described in the files of the other back ends.
type (
	Listener struct{ FD int }
	Poller   struct{}
)

func SocketPair() ([2]int, error)                        { return [2]int{}, errNoSockets }
func CheckSocket(int) error                              { return errNoSockets }
func TakeOver(int) bool                                  { return false }
func MayBeShared(int) bool                               { return false }
func Peer(int) (pid, uid int, err error)                 { return 0, 0, errNoSockets }
func StopWriting(int)                                    {}
func Send(int, [][]byte, []int) (int, error)             { return 0, errNoSockets }
func Peek(int, []byte) (int, error)                      { return 0, errNoSockets }
func Receive(int, []byte) (int, []int, bool, error)      { return 0, nil, false, errNoSockets }
func IsSocketFile(string) bool                           { return false }
func SocketInode(int) uint64                             { return 0 }
func Connect(string) (int, error)                        { return -1, errNoSockets }
func Listen(string, bool) (*Listener, error)             { return nil, errNoSockets }
func (*Listener) Accept() (int, error)                   { return -1, errNoSockets }
func (*Listener) Unlink()                                {}
func DescriptorLimit() int                               { return 0 }
func FreeDescriptors(_, _ int) int                       { return 0 }
func CheckSharedMemory(int) (int, error)                 { return 0, errNoSockets }
func NewPoller() (*Poller, error)                        { return nil, errNoSockets }
func (*Poller) Watch(int, Key, Interest, Interest) error { return errNoSockets }
func (*Poller) SetTimer(time.Duration)                   {}
func (*Poller) Poll(ready []Readiness) []Readiness       { return ready }
func (*Poller) Wait() error                              { return errNoSockets }
func (*Poller) Arm()                                     {}
func (*Poller) Disarm()                                  {}
func (*Poller) Placeholder() (int, error)                { return -1, errNoSockets }
func (*Poller) Close()                                   {}

func IsAbandoned(string) bool             { return false }
func MakeFolder(string) error             { return errNoSockets }
func IsPrivateFolder(string) bool         { return false }
func Exists(string) bool                  { return false }
func List(string) ([]string, error)       { return nil, errNoSockets }
func HoldFolder(string) (int, error)      { return -1, errNoSockets }
func MakeFile(string) error               { return errNoSockets }
func MapFile(string, int) ([]byte, error) { return nil, errNoSockets }
func Rename(_, _ string) error            { return errNoSockets }
func Remove(string) bool                  { return false }

func ReceiveIfRoom(int, []byte, int, int) (int, []int, bool, error) {
	return 0, nil, false, errNoSockets
}
