package main

import (
	"context"
	"fmt"
	"os"

	"github.com/nats-io/nats.go"

	niso "niso/bindings/go"
)

// open has the side that answers say "ready" once the other may start.
func open(kind, address, folder string, asks bool) sides {
	own, other := "b", "a"
	if asks {
		own, other = other, own
	}
	sayReady := func() {
		if !asks {
			fmt.Fprintln(os.Stderr, "ready")
		}
	}
	if kind == "nats" {
		connection := must(nats.Connect(address))
		client := natsSide{connection, must(connection.SubscribeSync(own)), other}
		check(connection.Flush())
		sayReady()
		return sides{false: client, true: client}
	}
	// Broadcasts come last, by when the bridges have long subscribed.
	check(niso.JoinGroup(folder + own))
	channel := nisoSide{niso.OpenBroadcast("news")}
	if asks {
		return sides{false: nisoSide{must(niso.Dial(folder + "/a"))}, true: channel}
	}
	listener := must(niso.Listen(folder + "/b"))
	sayReady()
	return sides{false: nisoSide{must(listener.Accept(context.Background()))}, true: channel}
}

type natsSide struct {
	connection   *nats.Conn
	subscription *nats.Subscription
	subject      string
}

func (s natsSide) send(message []byte) { check(s.connection.Publish(s.subject, message)) }

func (s natsSide) receive() []byte {
	return must(s.subscription.NextMsgWithContext(context.Background())).Data
}

type nisoSide struct {
	end interface {
		SendBytes(context.Context, []byte) error
		ReceiveBytes(context.Context) ([]byte, error)
	}
}

func (s nisoSide) send(message []byte) { check(s.end.SendBytes(context.Background(), message)) }

func (s nisoSide) receive() []byte { return must(s.end.ReceiveBytes(context.Background())) }
