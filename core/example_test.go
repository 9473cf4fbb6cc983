package core_test

import (
	"context"
	"fmt"
	"log"

	"niso/core"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// echo answers the port that the ticket stands for, until its peer closes.
func echo(ctx context.Context, ticket core.Ticket) {
	dom := core.NewDom(core.Options{})
	defer dom.Close()
	port, err := dom.Import(ticket)
	check(err)

	open := true
	port.SetOnClose(core.Listen(func(*core.Event) { open = false }))
	port.SetOnMessage(core.Listen(func(event *core.MessageEvent) {
		check(port.Send(fmt.Appendf(nil, "pong %s", event.Data())))
	}))
	for open {
		_, err := dom.RunContext(ctx)
		check(err)
	}
}

// Each goroutine has a dom of its own. A ticket takes the first port from one to the other.
func Example_pingPong() {
	ctx := context.Background()
	dom := core.NewDom(core.Options{})
	defer dom.Close()
	channel := dom.NewMessageChannel()
	ticket, err := channel.Port2().Export()
	check(err)
	go echo(ctx, ticket)

	port := channel.Port1()
	port.SetOnMessage(core.Listen(func(event *core.MessageEvent) {
		fmt.Printf("%s\n", event.Data())
	}))
	for _, ping := range []string{"one", "two", "three"} {
		check(port.Send([]byte(ping)))
		_, err := dom.RunContext(ctx)
		check(err)
	}
	// Output:
	// pong one
	// pong two
	// pong three
}

// A port travels inside a message, and takes its unread messages along.
func ExampleMessagePort_Send_transfer() {
	dom := core.NewDom(core.Options{})
	defer dom.Close()
	carrier, moving := dom.NewMessageChannel(), dom.NewMessageChannel()

	carrier.Port2().SetOnMessage(core.Listen(func(event *core.MessageEvent) {
		fmt.Printf("%s\n", event.Data())
		event.Ports()[0].SetOnMessage(core.Listen(func(event *core.MessageEvent) {
			fmt.Printf("%s\n", event.Data())
		}))
	}))
	check(moving.Port1().Send([]byte("sent before the transfer")))
	check(carrier.Port1().Send([]byte("here is a port"), moving.Port2()))
	check(moving.Port1().Send([]byte("sent after it")))

	for {
		ran, err := dom.Run(0)
		check(err)
		if ran == 0 {
			break
		}
	}
	// Output:
	// here is a port
	// sent before the transfer
	// sent after it
}
