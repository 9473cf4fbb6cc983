//go:build linux

package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s *site) write(content []byte) string {
	path := s.path()
	require.NoError(s, os.WriteFile(path, content, 0o600))
	return path
}

// certificate returns the files of one that is its own authority, for loopback.
func (s *site) certificate() (certificate, key string) {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(s, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true}
	return s.write(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, public, private))})),
		s.write(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}))
}

func (s *site) requireRefused(url string, flags ...string) {
	got := s.run("", slices.Concat([]string{"bridge", "--nats", url, "--group", s.path()}, flags)...)
	require.Equal(s, exitFailure, got.code, got.log)
	require.Contains(s, got.log, "cannot connect to NATS")
}

func TestABridgeThatServesAdmitsThoseWithItsCredentials(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	certificate, key := s.certificate()
	otherCertificate, otherKey := s.certificate()
	seed := func() string { return s.write(must(must(nkeys.CreateUser()).Seed())) }
	nkey, own := seed(), []string{"--tls-cert", certificate, "--tls-key", key}
	trusting := []string{"--tls-ca", certificate}
	for _, each := range []struct{ server, right, wrong []string }{
		{},
		{[]string{"--token", "t"}, []string{"--token", "t"}, []string{"--token", "x"}},
		{[]string{"--user", "u", "--password", "p"}, []string{"--user", "u", "--password", "p"}, []string{}},
		{[]string{"--nkey", nkey}, []string{"--nkey", nkey}, []string{"--nkey", seed()}},
		{own, trusting, []string{"--tls-ca", otherCertificate}},
		{slices.Concat(own, trusting), slices.Concat(own, trusting), slices.Concat(trusting, []string{"--tls-cert", otherCertificate, "--tls-key", otherKey})},
	} {
		listener, exported := s.listen()
		imported := s.path()
		hub := s.start(slices.Concat([]string{"bridge", "--serve", ":0", "--export", "s=" + exported}, each.server)...)
		url := hub.await(`ready, serving at (\w+://127\.0\.0\.1:\d+)$`)
		other := s.startBridge(url, append(each.right, "--import", "s="+imported)...)
		s.connect(imported, listener)
		if each.wrong != nil {
			s.requireRefused(url, each.wrong...)
		}
		other.kill()
		assert.Zero(t, hub.signal(syscall.SIGINT).code)
	}
}

func TestAPortThatIsTakenIsAnError(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	taken := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { assert.NoError(t, taken.Close()) }()
	got := s.run("", "bridge", "--serve", taken.Addr().String())
	assert.Equal(t, exitFailure, got.code)
	assert.Contains(t, got.log, "address already in use")
}

func TestCredentialsComeFromTheURLTheEnvironmentOrAFile(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	hub := s.startNATS("--user", "u", "--pass", "p")
	s.startBridge("nats://u:p@"+hub.address, "--group", s.path())
	s.launch("env", "NATS_USER=u", "NATS_PASSWORD=p", command(), "bridge", "--nats", hub.address, "--group", s.path()).await("ready")
	s.requireRefused(hub.address)

	operator, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	configuration := "operator: " + must(jwt.NewOperatorClaims(must(operator.PublicKey())).Encode(operator)) + "\nresolver: MEMORY\nresolver_preload: {" +
		must(account.PublicKey()) + ": " + must(jwt.NewAccountClaims(must(account.PublicKey())).Encode(operator)) + "}"
	creds := must(jwt.FormatUserConfig(must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account)), must(user.Seed())))
	hub = s.startNATS("-c", s.write([]byte(configuration)))
	s.startPair(hub.address, hub.address, "--creds", s.write(creds))
	s.requireRefused(hub.address)
}
