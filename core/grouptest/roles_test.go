//go:build linux

package grouptest

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"niso/core"
)

func sayOpen() { fmt.Println("open") }

func awaitTurn() { _, _ = os.Stdin.Read(make([]byte, 1)) }

// sizes has one for each way that a message can take: in a batch, packed, shared, and in a block of its own.
var sizes = []int{16, 64, 513, 3000, 20_000, 200_000}

var roles = map[string]func(dom *core.Dom, words []string){
	// It prints what it hears, up to "end".
	"print": func(dom *core.Dom, words []string) {
		channel := listen(dom, words[0])
		sayOpen()
		for text := ""; text != "end"; {
			text = channel.next()
			fmt.Println(text)
		}
	},
	// It posts each word after the first on a channel that it closes at once.
	"post": func(dom *core.Dom, words []string) {
		for _, word := range words[1:] {
			channel := dom.NewBroadcastChannel(words[0])
			check(channel.Send([]byte(word)))
			channel.Close()
		}
	},
	// It prints the failure of a send.
	"try": func(dom *core.Dom, words []string) { fmt.Println(dom.NewBroadcastChannel(words[0]).Send(nil)) },
	// It sends so many numbers, by turns on two channels, when it is told to.
	"stream": func(dom *core.Dom, words []string) {
		channels := []*core.BroadcastChannel{dom.NewBroadcastChannel("even"), dom.NewBroadcastChannel("odd")}
		sayOpen()
		awaitTurn()
		for number := range must(strconv.Atoi(words[0])) {
			send(channels[number/100%2], numbered(number, sizes[number/7%len(sizes)]))
		}
	},
	// It says how many numbers came in order, and then what came instead of the next.
	"count": func(dom *core.Dom, _ []string) {
		channel := listen(dom, "numbers")
		sayOpen()
		for number := 0; ; number++ {
			if text := channel.next(); text == "end" || strings.HasPrefix(text, "!broadcasts") || numberOf([]byte(text)) != number {
				fmt.Println(number, text[:min(len(text), 100)])
				break
			}
		}
		fmt.Println(channel.next())
	},
	// It sends more than a socket holds, and waits to be killed.
	"flood": func(dom *core.Dom, _ []string) {
		channel := dom.NewBroadcastChannel("numbers")
		for number := range 2000 {
			send(channel, numbered(number, 4096))
		}
		sayOpen()
		awaitTurn()
	},
	// It adds one to the first byte of the buffer that it is sent.
	"touch": func(dom *core.Dom, _ []string) {
		channel := dom.NewBroadcastChannel("memory")
		isDone := false
		channel.SetOnMessage(core.Listen(func(event *core.MessageEvent) {
			event.Attachments()[0].Value.(*core.SharedBuffer).Bytes()[0]++
			isDone = true
		}))
		sayOpen()
		for !isDone {
			must(dom.Run(watchdog))
		}
	},
	// It answers each round with its name and the round, and checks every other member's answers, until it is told to leave.
	"chatter": func(dom *core.Dom, words []string) {
		channel, latest := listen(dom, "chat"), map[string]int{}
		sayOpen()
		for text := channel.next(); text != "leave "+words[0]; text = channel.next() {
			name, rest, _ := strings.Cut(text, " ")
			round, _ := strconv.Atoi(rest)
			before, isKnown := latest[name]
			switch {
			case name == "leave":
			case name == words[0] || name[0] == '!' || isKnown && round != before+1:
				panic(fmt.Sprintf("%s heard %q after round %d", words[0], text, before))
			case name == "round":
				send(channel.BroadcastChannel, fmt.Appendf(nil, "%s %d", words[0], round))
			}
			latest[name] = round
		}
		check(dom.Flush(-1))
		fmt.Println("flushed")
		awaitTurn()
	},
}
