package main

import (
	"cmp"
	"os"
	"os/exec"
	"strings"
)

// A group is what BENCH names. The makefiles build its programs, which they list in BENCH_NEEDS_<name>.
type group struct {
	name   string
	needs  string // without this file, it is skipped
	trials []trial
}

// A trial is a command of niso's and those that it is compared with. Each prints a JSON object of figures, in which less
// is better. A key is a workload, which ends in a comma and its unit unless that is nanoseconds.
type trial struct {
	niso    string
	peers   []peer
	ratios  targets // for niso's figure over a peer's
	limits  targets // for niso's figure itself
	without string  // a workload that the peers lack
	mean    bool    // adds the geometric mean
	turns   int     // if not defaultTurns
}

// A peer without a command is measured by niso's own, under keys that start with its name and a colon.
type peer struct{ name, command string }

// targets has the most that each workload may reach.
type targets map[string]float64

const (
	everyOther    = "*"
	geometricMean = "geometric mean"
	runtimes      = "build/tools/runtimes/node_modules/.bin/"
	iceoryx       = "build/iceoryx/release/iceoryx-yardstick"
	// Deno's own BroadcastChannel throws in the one workload that is left out.
	denoWorkloads = "stream stream-thread roundtrip roundtrip-thread document-thread port-call-thread buffer-1m-thread"
)

func suite() []group {
	node := cmp.Or(os.Getenv("NODE"), "node")
	return []group{
		{name: "c", trials: []trial{
			againstZeroMQ("ports", targets{"stream": 1.25, "roundtrip": 2.5, "roundtrip-thread": 0.1, everyOther: 1}),
			againstZeroMQ("batches", targets{everyOther: 0.5}),
			{niso: "build/bin/floor"},
		}},
		{name: "processes", trials: []trial{
			againstZeroMQ("processes", targets{"roundtrip-process": 0.1, everyOther: 0.5}),
			{
				niso:    "build/bin/processes-niso",
				peers:   []peer{{"iceoryx2, polling", iceoryx + " stream-process roundtrip-process roundtrip-4m-process"}},
				ratios:  targets{"stream-process": 0.5, "roundtrip-process": 3, "roundtrip-4m-process": 2.5},
				without: "stream-64k-process",
			},
			againstSocket("spinning", nil),
			againstSocket("no_spin", targets{everyOther: 1}),
			againstSocket("busy", targets{everyOther: 1}),
			{niso: "build/bin/large-niso shared", peers: []peer{{name: "64 bytes"}}, ratios: targets{everyOther: 3}},
			{niso: "build/bin/large-niso peak", limits: targets{everyOther: 2.5}},
			{
				niso:   node + " bench/processes.mjs niso",
				peers:  []peer{{majorVersion(node) + " fork", node + " bench/processes.mjs fork"}},
				ratios: targets{everyOther: 0.5},
			},
		}},
		{name: "groups", trials: []trial{againstZeroMQ("group", targets{everyOther: 1})}},
		{name: "bridge", trials: []trial{{
			niso:   "build/bin/bridge-go niso",
			peers:  []peer{{"NATS's own client", "build/bin/bridge-go nats"}},
			ratios: targets{everyOther: 2},
		}}},
		{name: "node", trials: []trial{
			againstOwnPorts(majorVersion(node), node, "", targets{geometricMean: 0.6, everyOther: 1}),
			{
				niso:   node + " bench/worker-start.mjs niso/worker_threads",
				peers:  []peer{{majorVersion(node), node + " bench/worker-start.mjs node:worker_threads"}},
				ratios: targets{everyOther: 1.5},
			},
		}},
		{name: "bun", needs: runtimes + "bun", trials: []trial{againstOwnPorts("Bun", runtimes+"bun", "", targets{geometricMean: 1.5})}},
		{name: "deno", needs: runtimes + "deno", trials: []trial{againstOwnPorts("Deno", runtimes+"deno run -A", denoWorkloads, nil)}},
		onQuickJS("quickjs", "build/bin/quickjs-bench"),
		onQuickJS("quickjs-ng", "build/quickjs-ng/bin/quickjs-bench"),
		{name: "python", trials: []trial{
			{niso: python("ports.py niso"), peers: []peer{{"Pipe", python("ports.py Pipe")}, {"pyzmq", python("ports.py pyzmq")}}},
			{niso: python("arrays.py niso"), peers: []peer{{"Pipe", python("arrays.py pipe")}}},
			{niso: python("arrays.py niso"), peers: []peer{{"pyzmq, no copies", python("arrays.py zmq")}}, ratios: targets{everyOther: 1}},
		}},
		{name: "calls", trials: []trial{{
			niso:   node + " bench/calls.mjs niso",
			peers:  []peer{{"gRPC over a Unix socket", node + " bench/calls.mjs grpc"}},
			ratios: targets{everyOther: 0.25},
		}}},
		{name: "go", trials: []trial{{
			niso:   "build/bin/stream-go niso",
			peers:  []peer{{"a buffered channel", "build/bin/stream-go channel"}},
			ratios: targets{everyOther: 5},
		}}},
		{name: "cpp", trials: []trial{{niso: "build/bin/send-cpp", peers: []peer{{"niso from C", "build/bin/send-niso"}}}}},
		{name: "rust", trials: []trial{{niso: "build/rust/release/examples/send", peers: []peer{{"niso from C", "build/bin/send-niso"}}}}},
		{name: "growth", trials: []trial{
			growth("ports", "100,000 open ports", "100000", "10", "10 ports", 1.5),
			growth("backlog", "backlog of 10 million", "10000000", "1000", "backlog of 1,000", 1.5),
			growth("receivers", "each of 1,000 broadcast receivers", "1000", "10", "10 receivers", 1.5),
			growth("threads", "two doms on two threads", "2", "1", "one thread", 1/1.7),
			{
				niso:   node + " bench/listeners.mjs 10000",
				peers:  []peer{{"10 listeners, not 10,000", node + " bench/listeners.mjs 10"}},
				ratios: targets{everyOther: 1.5},
			},
		}},
		{name: "footprint", trials: []trial{
			footprint("silent", targets{everyOther: 512}),
			footprint("listening", targets{everyOther: 512}),
			footprint("waiting", nil),
			{niso: "build/bin/paced-niso spin", peers: []peer{{"no_spin", "build/bin/paced-niso no_spin"}}},
			{niso: "build/bin/burst-niso", peers: []peer{{name: "before it"}}, turns: 1},
			{niso: "build/bin/load build/lib/libniso.so.0", limits: targets{"loading, ms": 5, "loading, MB": 4}, turns: 15},
		}},
	}
}

func againstZeroMQ(program string, ratios targets) trial {
	return trial{niso: "build/bin/" + program + "-niso", peers: []peer{{"ZeroMQ", "build/bin/" + program + "-zeromq"}}, ratios: ratios}
}

func againstSocket(setting string, ratios targets) trial {
	const command = "build/bin/wakes-niso "
	return trial{niso: command + setting + " niso", peers: []peer{{"a plain socket", command + setting + " socket"}}, ratios: ratios}
}

func againstOwnPorts(name, runtime, workloads string, ratios targets) trial {
	command := runtime + " bench/ports.mjs " + workloads
	return trial{
		niso:   `IMPL="file://$PWD/bindings/js/node/worker_threads/index.js" ` + command,
		peers:  []peer{{name, "IMPL=node:worker_threads " + command}},
		ratios: ratios,
		mean:   true,
	}
}

func python(arguments string) string {
	return "PYTHONPATH=build/python/site build/tools/python/bin/python bench/" + arguments
}

func growth(dimension, workload, large, small, smallName string, ratio float64) trial {
	command := "build/bin/growth-niso '" + workload + "' " + dimension + " "
	return trial{niso: command + large, peers: []peer{{smallName, command + small}}, ratios: targets{everyOther: ratio}}
}

func footprint(state string, limits targets) trial {
	return trial{niso: "build/bin/footprint-niso " + state, peers: []peer{{"ZeroMQ", "build/bin/footprint-zeromq " + state}}, limits: limits}
}

// majorVersion names the Node at hand, which may not be the one that the targets are for.
func majorVersion(node string) string {
	version, _ := exec.Command(node, "--version").Output() // without Node, the trial itself fails
	major, _, _ := strings.Cut(strings.TrimPrefix(string(version), "v"), ".")
	return "Node " + major
}

func onQuickJS(name, program string) group {
	return group{name: name, needs: program, trials: []trial{
		{niso: program + " niso", peers: []peer{{"os.Worker", program + " os"}}, ratios: targets{"stream-thread": 2, "roundtrip-thread": 1}},
		{niso: program + " start", limits: targets{"install, µs": 1000, "first use in a process, ms": 3}, turns: 15},
	}}
}
