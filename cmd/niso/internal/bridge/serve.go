package bridge

import (
	"cmp"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// handshakeTimeout is how long the embedded server waits for a client's TLS and credentials.
const handshakeTimeout = 5 * time.Second

// resolve reads "HOST:PORT", or a port alone, which is on loopback.
func resolve(address string) (*net.TCPAddr, error) {
	address = strings.TrimPrefix(address, "nats://")
	host, port, err := net.SplitHostPort(address)
	if !strings.Contains(address, ":") {
		host, port, err = "", address, nil
	}
	var resolved *net.TCPAddr
	if err == nil {
		resolved, err = net.ResolveTCPAddr("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	}
	if err != nil || port == "" {
		return nil, fmt.Errorf("--serve takes PORT or HOST:PORT, not %q", address)
	}
	return resolved, nil
}

// serverOptions refuses to let strangers in.
func serverOptions(address string, credentials Credentials) (*server.Options, error) {
	at, err := resolve(address)
	if err != nil {
		return nil, err
	}
	options := &server.Options{Host: at.IP.String(), Port: cmp.Or(at.Port, server.RANDOM_PORT), NoSigs: true, AuthTimeout: handshakeTimeout.Seconds()}
	isGuarded, err := credentials.demand(options)
	if err == nil && !isGuarded && !at.IP.IsLoopback() {
		err = fmt.Errorf("other machines can reach %v, so serving there needs credentials: --token, --user and --password, --nkey or --tls-ca", at)
	}
	return options, err
}

// serve returns a server that is listening.
func serve(options *server.Options, warn func(string)) (*server.Server, error) {
	s, err := server.NewServer(options)
	if err != nil {
		return nil, fmt.Errorf("cannot serve: %w", err)
	}
	log := serverLog{warn, make(chan string, 1)}
	s.SetLogger(log, false, false)
	s.Start()
	for !s.ReadyForConnections(50 * time.Millisecond) {
		select {
		case cause := <-log.fatal:
			s.Shutdown()
			return nil, fmt.Errorf("cannot serve: %s", cause)
		default:
		}
	}
	return s, nil
}

// A serverLog passes on the embedded server's problems, and keeps it from ending the process.
type serverLog struct {
	warn  func(string)
	fatal chan string
}

func (l serverLog) Fatalf(format string, args ...any) {
	select {
	case l.fatal <- fmt.Sprintf(format, args...):
	default:
	}
}

func (l serverLog) Errorf(format string, args ...any) {
	l.warn("NATS server: " + fmt.Sprintf(format, args...))
}

func (serverLog) Warnf(string, ...any)   {}
func (serverLog) Noticef(string, ...any) {}
func (serverLog) Debugf(string, ...any)  {}
func (serverLog) Tracef(string, ...any)  {}
