// Command go times a stream of 64-byte slices between two goroutines: on niso's ports, or on a buffered channel.
package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"time"

	niso "niso/bindings/go"
)

const count = 2_000_000

func measure(send, receive func() error) float64 {
	repeat := func(step func() error) {
		for range count {
			if err := step(); err != nil {
				log.Fatal(err)
			}
		}
	}
	start := time.Now()
	go repeat(send)
	repeat(receive)
	return float64(time.Since(start).Nanoseconds()) / count
}

func main() {
	ctx, message := context.Background(), make([]byte, 64)
	var raw, values float64
	var got []byte
	if os.Args[1] == "niso" {
		a, b := niso.Pipe()
		raw = measure(func() error { return a.SendBytes(ctx, message) }, func() (err error) { got, err = b.ReceiveBytes(ctx); return err })
		values = measure(func() error { return a.Send(ctx, message) }, func() error { return b.Receive(ctx, &got) })
	} else {
		// The slice is not copied, as it would have to be if the sender reused it.
		channel := make(chan []byte, 1024)
		raw = measure(func() error { channel <- message; return nil }, func() error { got = <-channel; return nil })
		values = raw
	}
	if !bytes.Equal(got, message) {
		log.Fatal("the message has changed")
	}
	fmt.Printf(`{"stream of bytes": %.1f, "stream of byte slices as values": %.1f}`+"\n", raw, values)
}
