// Command go asks another goroutine for a sum, and gets the answer on a port that it sent along.
package main

import (
	"context"
	"fmt"
	"log"

	"niso/core"
	"niso/core/clone"
)

type request struct {
	Numbers []int      `clone:"numbers"`
	Reply   clone.Port `clone:"reply"`
}

func main() {
	ctx, finish := context.WithCancel(context.Background())
	defer finish()
	dom := core.NewDom(core.Options{})
	defer func() { check(dom.Free()) }()

	service := dom.NewMessageChannel()
	ticket, err := service.Port2().Export()
	check(err)
	go serve(ctx, ticket)

	answers := dom.NewMessageChannel()
	answers.Port1().SetOnMessage(core.Listen(func(event *core.MessageEvent) {
		var answer any
		check(clone.Unmarshal(event.Data(), &answer))
		fmt.Println(answer)
		finish()
	}))
	post(service.Port1(), request{Numbers: []int{1, 2, 3}, Reply: 0}, answers.Port2())
	run(ctx, dom)
}

func serve(ctx context.Context, ticket core.Ticket) {
	dom := core.NewDom(core.Options{})
	defer func() { check(dom.Free()) }()
	port, err := dom.Import(ticket)
	check(err)
	port.SetOnMessage(core.Listen(func(event *core.MessageEvent) {
		var asked request
		if clone.Unmarshal(event.Data(), &asked) != nil || int(asked.Reply) >= len(event.Ports()) {
			return
		}
		sum := 0
		for _, number := range asked.Numbers {
			sum += number
		}
		reply := event.Ports()[asked.Reply]
		defer reply.Close()
		post(reply, map[string]int{"sum": sum})
	}))
	run(ctx, dom)
}

func post(port *core.MessagePort, value any, transfer ...*core.MessagePort) {
	data, err := clone.Marshal(value)
	check(err)
	check(port.Send(data, transfer...))
}

func run(ctx context.Context, dom *core.Dom) {
	for ctx.Err() == nil {
		if _, err := dom.RunContext(ctx); ctx.Err() == nil {
			check(err)
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
