package bridge

import (
	"crypto/tls"
	"errors"
	"fmt"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Credentials are what a bridge shows to a NATS server. One that embeds the server asks others for the same.
type Credentials struct {
	User, Password, Token string
	CredsFile             string // a JWT and its seed
	NKeyFile              string // a seed
	// The files of TLS, in PEM. A client trusts servers that the CA has signed, and a server admits only such clients.
	CAFile, CertFile, KeyFile string
}

func (c Credentials) check() error {
	switch {
	case (c.CertFile == "") != (c.KeyFile == ""):
		return errors.New("--tls-cert and --tls-key go together")
	case (c.User == "") != (c.Password == ""):
		return errors.New("--user and --password go together")
	case c.User != "" && c.Token != "":
		return errors.New("give a user or a token, not both")
	}
	return nil
}

// proof returns the options by which a client says who it is.
func (c Credentials) proof() (options []nats.Option, _ error) {
	if c.User != "" {
		options = append(options, nats.UserInfo(c.User, c.Password))
	}
	if c.Token != "" {
		options = append(options, nats.Token(c.Token))
	}
	if c.CredsFile != "" {
		options = append(options, nats.UserCredentials(c.CredsFile))
	}
	if c.NKeyFile == "" {
		return options, nil
	}
	nkey, err := nats.NkeyOptionFromSeed(c.NKeyFile)
	return append(options, nkey), err
}

func (c Credentials) clientTLS() (options []nats.Option) {
	if c.CAFile != "" {
		options = append(options, nats.RootCAs(c.CAFile))
	}
	if c.CertFile != "" {
		options = append(options, nats.ClientCert(c.CertFile, c.KeyFile))
	}
	return options
}

// demand has a server ask for the credentials, and reports whether it then admits only those who have some.
func (c Credentials) demand(options *server.Options) (isGuarded bool, err error) {
	options.Username, options.Password, options.Authorization = c.User, c.Password, c.Token
	switch {
	case c.CredsFile != "":
		return false, errors.New("--creds needs a NATS server with an operator, so it cannot go with --serve")
	case c.CAFile != "" && c.CertFile == "":
		return false, errors.New("with --serve, --tls-ca needs --tls-cert and --tls-key")
	case c.NKeyFile != "":
		err = c.demandNKey(options)
	}
	if err == nil && c.CertFile != "" {
		options.TLSVerify, options.TLSTimeout = c.CAFile != "", handshakeTimeout.Seconds()
		options.TLSConfig, err = server.GenTLSConfig(&server.TLSConfigOpts{CertFile: c.CertFile, KeyFile: c.KeyFile, CaFile: c.CAFile,
			Verify: options.TLSVerify, MinVersion: tls.VersionTLS12})
	}
	return c.User != "" || c.Token != "" || c.NKeyFile != "" || options.TLSVerify, err
}

func (c Credentials) demandNKey(options *server.Options) error {
	var client nats.Options
	option, err := nats.NkeyOptionFromSeed(c.NKeyFile)
	if err == nil {
		err = option(&client)
	}
	if err != nil {
		return fmt.Errorf("cannot read the NKey: %w", err)
	}
	options.Nkeys = []*server.NkeyUser{{Nkey: client.Nkey}}
	return nil
}
