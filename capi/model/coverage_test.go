package model

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// A tally counts how often each command and each outcome has occurred.
type tally map[string]int

// saw counts an outcome if it has just occurred. It has no part in the rules.
func (w *world) saw(occurred bool, outcome string) {
	if occurred {
		w.outcomes[outcome]++
	}
}

func command(name string, inCallback bool) string {
	if inCallback {
		return "in a callback, the command " + name
	}
	return "the command " + name
}

// checkCoverage fails unless the programs have used every command, also from a callback, and met every outcome.
// Agreement shows nothing about a situation that never came up.
func checkCoverage(t *testing.T, outcomes tally) {
	wanted := wantedOutcomes()
	for _, name := range append(interpreterCommands(t), "return") {
		wanted = append(wanted, command(name, false))
		if name != "census" {
			wanted = append(wanted, command(name, true))
		}
	}
	for _, outcome := range wanted {
		if outcomes[outcome] == 0 {
			t.Errorf("no program got to %q", outcome)
		}
	}
	for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
		if !slices.Contains(wanted, outcome) {
			t.Errorf("%q is counted, but is missing from wantedOutcomes", outcome)
		}
		if *showTally {
			t.Logf("%8d %s", outcomes[outcome], outcome)
		}
	}
}

func interpreterCommands(t *testing.T) (names []string) {
	entry := regexp.MustCompile(`COMMAND\((\w+)\),`)
	for _, file := range sourcesOf(t, "interpreter") {
		source, err := os.ReadFile(filepath.Join("testdata", file))
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range entry.FindAllSubmatch(source, -1) {
			names = append(names, string(match[1]))
		}
	}
	return names
}

func wantedOutcomes() []string {
	wanted := slices.Clone(singleOutcomes)
	for kind, events := range eventKinds {
		for _, event := range slices.Compact(slices.Clone(events)) {
			wanted = append(wanted, string(kind)+": "+event+" is heard")
		}
	}
	for _, kind := range []targetKind{portKind, workerKind, scopeKind, windowKind} {
		wanted = append(wanted, string(kind)+": ports arrive", string(kind)+": a send meets the limit")
		if kind != portKind {
			wanted = append(wanted, string(kind)+": an error is handled")
		}
	}
	for _, size := range []string{"small", "large"} {
		for _, way := range []string{"copied", "handed-over", "broadcast"} {
			for _, from := range []string{"a listener", "receive"} {
				wanted = append(wanted, "kept: a "+size+" "+way+" message from "+from)
			}
		}
	}
	return wanted
}

var singleOutcomes = []string{
	"Window: an error reaches the host",
	"Worker: an error reaches the host",
	"error: goes on to the parent's DedicatedWorkerGlobalScope",
	"error: goes on to the parent's Window",
	"broadcast: a closed channel refuses to send",
	"broadcast: a closed dom reaches nobody",
	"broadcast: a closing worker reaches nobody",
	"broadcast: close drops the queue",
	"broadcast: closes with its last reference",
	"broadcast: one full receiver fails it for all",
	"broadcast: passes another name by",
	"broadcast: passes another origin by",
	"broadcast: reaches another dom",
	"broadcast: several receivers share attachments",
	"drain: a dom that closes fires none",
	"drain: a run above the mark fires none",
	"drain: a run finds several requests",
	"drain: a second request replaces the mark",
	"drain: fires after a transfer",
	"drain: fires after close",
	"drain: fires after the peer's close",
	"drain: fires exactly at the mark",
	"drain: fires with messages left",
	"drain: the request kept its port alive",
	"error: a script that did not load is heard of",
	"error: one from an error listener skips the listeners",
	"frame: gets a message",
	"frame: has a proxy of its own",
	"frame: is freed before the first dom",
	"kept: is read after a reunion",
	"kept: is read after its dom closed",
	"kept: is read after its port was transferred",
	"loan: copied bytes are read again",
	"loan: handed-over bytes are read again",
	"pause: a receive uncovers close",
	"pause: close drops what was held back",
	"pause: close fires",
	"pause: close waits behind messages",
	"pause: ready tasks are taken back",
	"pause: start delivers what was held back",
	"ports in each other's queues close",
	"reunion: a backlog comes back",
	"reunion: the peer has a backlog",
	"two forgotten ports close",
	"wait: a closed port still has a message",
	"wait: a detached port is closed",
	"wait: a message is ahead of the peer's close",
	"wait: a paused port has a message",
	"wait: closed after close has fired",
	"wait: closed before close has fired",
	"wait: finds nothing",
	"waiter: a closed dom drops it at once",
	"waiter: a dom that closes drops it",
	"waiter: adding it again changes its mark",
	"waiter: is removed",
	"waiter: is taken back when it is due already",
	"waiter: keeps its port alive",
	"waiter: no listener sees its event",
	"waiter: one is due and another is not",
	"waiter: removing one that is not waiting does nothing",
	"waiter: several are due together",
	"window: / does not match",
	"window: / matches another dom",
	"window: a URL does not match",
	"window: a URL matches",
	"window: a bad target origin moves no port",
	"window: a closed dom sends nothing",
	"window: a dom gets the same proxy again",
	"window: a message goes to one that is gone",
	"window: a sender with no window is no source",
	"window: an event has a source",
	"window: the ports of a message for another origin close",
	"worker: a discarded ticket drops early messages",
	"worker: cannot attach to a dom with a global scope",
	"worker: ends in the middle of a run",
	"worker: ends with its parent's dom",
	"worker: is closing from the start",
	"worker: sends after its own close",
	"worker: stays alive until its scope has ended",
	"worker: terminate drops what was on its way to the parent",
}
