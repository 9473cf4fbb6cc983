//go:build unix

package core

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/internal/sys"
)

func (s *scope) listenAt(path string) *PortServer {
	s.t.Helper()
	server, err := s.Listen(path, ListenOptions{})
	require.NoError(s.t, err)
	return keep(s, server)
}

func (s *scope) connectTo(path string) *MessagePort {
	s.t.Helper()
	port, err := s.Connect(path)
	require.NoError(s.t, err)
	return keep(s, port)
}

func TestAServerGetsAPortForEachConnection(t *testing.T) {
	for name, path := range map[string]string{"file": filepath.Join(t.TempDir(), "s"), "abstract": "@niso-test-" + strconv.Itoa(os.Getpid())} {
		t.Run(name, func(t *testing.T) {
			s := socketScope(t)
			if name == "abstract" && !sys.HasAbstractNames {
				_, listening := s.Listen(path, ListenOptions{})
				_, connecting := s.Connect(path)
				assert.ErrorIs(t, listening, NotSupportedError)
				assert.ErrorContains(t, connecting, "only Linux has")
				return
			}
			server := s.listenAt(path)
			s.send(s.connectTo(path), "accepted")
			got := record(s.accept(server))
			s.await(got, 1)

			server.SetOnConnect(Listen(func(e *MessageEvent) {
				got.add(e.Type())
				got.observe(e.Ports()[0])
				e.Ports()[0].Start()
			}))
			s.send(s.connectTo(path), "fired")
			assert.Equal(t, journal{"accepted", connectType, "fired"}, s.await(got, 3))

			server.Close()
			_, err := s.Connect(path)
			assert.ErrorIs(t, err, NotFoundError)
			assert.NoFileExists(t, path)
		})
	}
}

func TestClosingAServerClosesWaitingConnections(t *testing.T) {
	s, path := socketScope(t), filepath.Join(t.TempDir(), "s")
	server := s.listenAt(path)
	client := s.connectTo(path)
	s.release(server)
	assert.Equal(t, journal{closeType}, s.await(record(client), 1))
}

func abandonSocketAt(t *testing.T, path string) {
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	require.NoError(t, err)
	require.NoError(t, syscall.Bind(fd, &syscall.SockaddrUnix{Name: path}))
	require.NoError(t, syscall.Close(fd))
}

func TestAServerLosesToOneThatIsReplacingTheSameSocket(t *testing.T) {
	s, path := socketScope(t), filepath.Join(t.TempDir(), "s")
	abandonSocketAt(t, path)
	lock, err := os.Create(sys.TakeoverLock(path))
	require.NoError(t, err)
	require.NoError(t, syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
	_, err = s.Listen(path, ListenOptions{})
	assert.ErrorIs(t, err, InvalidStateError)

	require.NoError(t, lock.Close()) // as if that one had been killed
	s.listenAt(path)
	assert.NoFileExists(t, sys.TakeoverLock(path))
}

func TestOfServersThatStartOverOneAbandonedSocketOneWins(t *testing.T) {
	folder := t.TempDir()
	scopes := []*scope{newScope(t, Options{}), newScope(t, Options{}), newScope(t, Options{})}
	for round := range 300 {
		path := filepath.Join(folder, strconv.Itoa(round))
		abandonSocketAt(t, path)
		servers := make([]*PortServer, len(scopes))
		var group sync.WaitGroup
		for i, s := range scopes {
			group.Go(func() { servers[i], _ = s.Listen(path, ListenOptions{}) })
		}
		group.Wait()
		servers = slices.DeleteFunc(servers, func(server *PortServer) bool { return server == nil })
		require.Len(t, servers, 1)
		servers[0].Close()
	}
}

func TestListenReplacesOnlyAnAbandonedSocket(t *testing.T) {
	s, folder := socketScope(t), t.TempDir()
	live, abandoned, file := filepath.Join(folder, "live"), filepath.Join(folder, "abandoned"), filepath.Join(folder, "file")
	server := s.listenAt(live)
	require.NoError(t, os.WriteFile(file, []byte("precious"), 0o600))
	abandonSocketAt(t, abandoned)

	s.listenAt(abandoned)
	for _, taken := range []string{live, file} {
		_, err := s.Listen(taken, ListenOptions{})
		assert.ErrorIs(t, err, InvalidStateError)
		assert.FileExists(t, taken)
	}
	assert.Nil(t, server.Accept(), "asking whether it is alive made no connection")
	info, err := os.Stat(live)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
}

func TestABadPathIsAClearError(t *testing.T) {
	s := socketScope(t)
	for path, want := range map[string]string{
		"":                                      "TypeError: the path is empty",
		"a\x00b":                                "TypeError: the path has a NUL",
		strings.Repeat("x", 108):                "TypeError: the path has 108 bytes",
		filepath.Join(t.TempDir(), "none", "s"): "NotFoundError: cannot",
	} {
		_, err := s.Listen(path, ListenOptions{})
		assert.ErrorContains(t, err, want)
		_, err = s.Connect(path)
		assert.ErrorContains(t, err, want)
	}
}

func TestANetworkAddressIsRefusedAndMakesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	s := socketScope(t)
	for _, address := range []string{"127.0.0.1:5555", ":80", "localhost:5555", "[::1]:5555", "tcp://127.0.0.1:5555", "ipc:///tmp/a"} {
		_, listening := s.Listen(address, ListenOptions{})
		_, connecting := s.Connect(address)
		for _, err := range []error{listening, connecting} {
			assert.ErrorIs(t, err, TypeError, address)
			assert.ErrorContains(t, err, "is a network address", address)
		}
	}
	files, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Empty(t, files)
	for _, path := range []string{"./127.0.0.1:5555", "5555", "app:v1", "a:123456"} {
		s.listenAt(path).Close()
	}
}

func TestConnectWithinWaitsForAServer(t *testing.T) {
	s, path := socketScope(t), filepath.Join(t.TempDir(), "later")
	_, err := s.ConnectWithin(path, 2)
	require.ErrorIs(t, err, NotFoundError)
	require.NoError(t, s.Wake())
	_, err = s.ConnectWithin(path, -1)
	require.ErrorIs(t, err, NotFoundError)
	_, err = s.ConnectWithin("", -1)
	require.ErrorIs(t, err, TypeError)

	other := s.another()
	defer func(sleep func(*atomic.Uint32, uint32, time.Duration)) { sys.Sleep = sleep }(sys.Sleep)
	var server *PortServer
	sys.Sleep = func(*atomic.Uint32, uint32, time.Duration) { server = other.listenAt(path) }
	port, err := s.ConnectWithin(path, -1)
	require.NoError(t, err)
	keep(s, port)
	assert.NotNil(t, server)
}
