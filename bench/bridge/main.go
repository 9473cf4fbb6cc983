// Command bridge times messages between two processes through a NATS server: by way of two of niso's bridges, or with NATS's own client.
//
//	bridge niso|nats
//
// It prints nanoseconds per message, or per round trip.
package main

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"io"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"time"
)

// A side is one process's way to the other.
type side interface {
	send(message []byte)
	receive() []byte
}

// One process sends a window of messages, the other answers once, and so on for the count.
type workload struct {
	name                string
	window, count, size int
	isBroadcast         bool
}

var workloads = []workload{
	{"stream", 5000, 100_000, 64, false},
	{"stream-64k", 200, 2000, 64 << 10, false},
	{"roundtrip", 1, 2000, 64, false},
	{"broadcast stream", 5000, 100_000, 64, true},
	{"broadcast roundtrip", 1, 2000, 64, true},
}

const rounds = 6

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func main() {
	kind := os.Args[1]
	if len(os.Args) > 2 {
		answerAll(open(kind, os.Args[2], os.Args[3], false))
		return
	}
	folder := must(os.MkdirTemp("", "niso-bench"))
	defer os.RemoveAll(folder) //nolint:errcheck // it has only sockets
	stopServer, address := start(`client connections on (\S+)`, "nats-server", "-a", "127.0.0.1", "-p", "-1")
	defer stopServer()
	if kind == "niso" {
		for _, flags := range [][]string{{"--group", folder + "a", "--import", "s=" + folder + "/a"}, {"--group", folder + "b", "--export", "s=" + folder + "/b"}} {
			stop, _ := start(`(ready)`, "build/bin/niso", append([]string{"bridge", "--nats", address}, flags...)...)
			defer stop()
		}
	}
	stopAnswering, _ := start(`(ready)`, os.Args[0], kind, address, folder)
	defer stopAnswering()
	check(json.NewEncoder(os.Stdout).Encode(measureAll(open(kind, address, folder, true))))
}

// start returns once the program has written a line that matches, with the part in parentheses.
func start(pattern, program string, arguments ...string) (stop func(), _ string) {
	command := exec.Command(program, arguments...)
	output := must(command.StderrPipe())
	check(command.Start())
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(lines.Text()); match != nil {
			go io.Copy(io.Discard, output) //nolint:errcheck // it ends with the program
			return func() { _, _ = command.Process.Signal(os.Interrupt), command.Wait() }, match[1]
		}
	}
	panic(program + " has ended")
}

// sides has one side for ports and one for broadcasts.
type sides map[bool]side

func answerAll(all sides) {
	for _, load := range workloads {
		for number := range rounds * load.count {
			if message := all[load.isBroadcast].receive(); len(message) != load.size || binary.LittleEndian.Uint64(message) != uint64(number) {
				log.Panicf("%s: message %d is wrong", load.name, number)
			}
			if (number+1)%load.window == 0 {
				all[load.isBroadcast].send(make([]byte, 8))
			}
		}
	}
	time.Sleep(time.Minute) // until it is stopped
}

func measureAll(all sides) map[string]float64 {
	figures := map[string]float64{}
	for _, load := range workloads {
		to, message, times := all[load.isBroadcast], make([]byte, load.size), make([]float64, rounds)
		for round := range rounds {
			began := time.Now()
			for i := range load.count {
				binary.LittleEndian.PutUint64(message, uint64(round*load.count+i))
				to.send(message)
				if (i+1)%load.window == 0 {
					to.receive()
				}
			}
			times[round] = float64(time.Since(began)) / float64(load.count)
		}
		slices.Sort(times[1:]) // the first round warms up
		figures[load.name] = times[rounds/2]
	}
	return figures
}
