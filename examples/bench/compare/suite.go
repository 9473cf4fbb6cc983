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
	niso   string
	peers  []peer
	ratios targets // for niso's figure over a peer's
	limits targets // for niso's figure itself
	mean   bool    // adds the geometric mean
	turns  int     // if not defaultTurns
}

// A peer without a command is measured by niso's own, under keys that start with its name and a colon.
type peer struct{ name, command string }

// targets has the most that each workload may reach.
type targets map[string]float64

const (
	everyOther    = "*"
	geometricMean = "geometric mean"
	runtimes      = "build/tools/runtimes/node_modules/.bin/"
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
			againstZeroMQ("processes", targets{everyOther: 1}),
			{
				niso:   node + " examples/bench/processes.mjs niso",
				peers:  []peer{{majorVersion(node) + " fork", node + " examples/bench/processes.mjs fork"}},
				ratios: targets{everyOther: 0.5},
			},
		}},
		{name: "node", trials: []trial{
			againstOwnPorts(majorVersion(node), node, "", targets{"buffer-1m-thread": 1.25, geometricMean: 0.6, everyOther: 1}),
		}},
		{name: "bun", needs: runtimes + "bun", trials: []trial{againstOwnPorts("Bun", runtimes+"bun", "", nil)}},
		{name: "deno", needs: runtimes + "deno", trials: []trial{againstOwnPorts("Deno", runtimes+"deno run -A", denoWorkloads, nil)}},
		{name: "quickjs", needs: "build/bin/quickjs-bench", trials: []trial{
			{niso: "build/bin/quickjs-bench niso", peers: []peer{{"os.Worker", "build/bin/quickjs-bench os"}}},
			{niso: "build/bin/quickjs-bench start", limits: targets{"install, µs": 1000}},
		}},
		{name: "python", trials: []trial{{niso: python("niso"), peers: []peer{{"Pipe", python("Pipe")}, {"pyzmq", python("pyzmq")}}}}},
		{name: "cpp", trials: []trial{{niso: "build/bin/send-cpp", peers: []peer{{"niso from C", "build/bin/send-niso"}}}}},
		{name: "rust", trials: []trial{{niso: "build/rust/release/examples/send", peers: []peer{{"niso from C", "build/bin/send-niso"}}}}},
		{name: "growth", trials: []trial{
			growth("ports", "100,000 open ports", "100000", "10", "10 ports", 1.5),
			growth("backlog", "backlog of 10 million", "10000000", "1000", "backlog of 1,000", 1.5),
			growth("receivers", "each of 1,000 broadcast receivers", "1000", "10", "10 receivers", 1.5),
			growth("threads", "two doms on two threads", "2", "1", "one thread", 1/1.7),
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

func againstOwnPorts(name, runtime, workloads string, ratios targets) trial {
	command := runtime + " examples/bench/ports.mjs " + workloads
	return trial{
		niso:   `IMPL="file://$PWD/bindings/js/node/worker_threads/index.js" ` + command,
		peers:  []peer{{name, "IMPL=node:worker_threads " + command}},
		ratios: ratios,
		mean:   true,
	}
}

func python(transport string) string {
	return "PYTHONPATH=build/python/site build/tools/python/bin/python examples/bench/ports.py " + transport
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
