package core

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
			s := wiredScope(t)
			server := s.listenAt(path)
			s.send(s.connectTo(path), "accepted")
			var first *MessagePort
			for ; first == nil; first = server.Accept() {
				runtime.Gosched()
			}
			got := record(keep(s, first))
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
	s, path := wiredScope(t), filepath.Join(t.TempDir(), "s")
	server := s.listenAt(path)
	client := s.connectTo(path)
	s.release(server)
	assert.Equal(t, journal{closeType}, s.await(record(client), 1))
}

func TestListenReplacesOnlyAnAbandonedSocket(t *testing.T) {
	s, folder := wiredScope(t), t.TempDir()
	live, abandoned, file := filepath.Join(folder, "live"), filepath.Join(folder, "abandoned"), filepath.Join(folder, "file")
	server := s.listenAt(live)
	require.NoError(t, os.WriteFile(file, []byte("precious"), 0o600))
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	require.NoError(t, err)
	require.NoError(t, syscall.Bind(fd, &syscall.SockaddrUnix{Name: abandoned}))
	require.NoError(t, syscall.Close(fd))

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
	s := wiredScope(t)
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
