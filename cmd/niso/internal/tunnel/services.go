package tunnel

import (
	"fmt"
	"time"

	"niso/cmd/niso/internal/wire"
	"niso/core"
)

// This file has the first channel of a connection: from a client here, through a bridge that exports its service, to a server there.

// Patience is how long a connection looks for a bridge whose server is there, as both may be starting at this very moment.
const Patience = 2 * time.Second

// Import listens at a path, and leads each connection to the service.
func (t *Tunnel) Import(service, path string) (err error) {
	t.do(func() {
		var server *core.PortServer
		server, err = t.dom.Listen(path, core.ListenOptions{})
		if err != nil {
			return
		}
		t.servers = append(t.servers, server)
		server.SetOnConnect(core.Listen(func(event *core.MessageEvent) {
			c := t.newChannel(event.Ports()[0])
			c.service, c.deadline = service, t.now.Add(Patience)
			go c.find()
		}))
	})
	return err
}

// find is called without the lock.
func (c *channel) find() {
	t := c.tunnel
	exporter, err := t.Carrier.Find(t.ctx, c.service)
	t.do(func() {
		if err == nil {
			err = c.openAt(exporter)
		}
		if err != nil {
			c.fail(err)
		}
	})
}

func (c *channel) openAt(exporter wire.ID) error {
	t, key := c.tunnel, sessionKey{exporter, true}
	s := t.sessions[key]
	if s == nil {
		t.lastSession++
		s = t.newSession(key, t.lastSession)
	}
	err := s.checkRoomFor(1)
	if err == nil {
		s.add(c, s.newNumber(), opening)
		s.write(openFrame, c.number, []byte(c.service))
	}
	return err
}

// tryAgain follows a refusal. Another bridge may export the service too.
func (c *channel) tryAgain() {
	c.leaveSession()
	c.leaveAccount()
	c.state = finding
	c.tunnel.refused = append(c.tunnel.refused, c)
}

// accept connects to the server of a service. The other side chooses only among the paths that this bridge was given.
func (s *session) accept(number uint64, service string) error {
	t := s.tunnel
	path, isExported := t.Exports[service]
	if !isExported {
		return fmt.Errorf("the bridge does not export the service %.200q", service)
	}
	if err := s.checkRoomFor(1); err != nil {
		return err
	}
	port, err := t.dom.Connect(path)
	if err != nil {
		kind, cause := core.Explain(err)
		t.Warn(fmt.Sprintf("service %q: %s", service, cause))
		return fmt.Errorf("the bridge that exports the service %q cannot reach its server (%w)", service, kind) // the path is this machine's business
	}
	s.write(acceptFrame, number, nil)
	s.add(t.newChannel(port), number, open)
	return nil
}
