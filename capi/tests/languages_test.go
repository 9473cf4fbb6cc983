package tests

import (
	"path/filepath"
	"testing"

	"niso/internal/testkit"
)

// exchange is what testdata/exchange.* print, in every language.
const exchange = `DataCloneError
[] ports=0
[take this] ports=1
[backlog] ports=0
[answer] ports=0
dropped
dropped
dropped
`

const handoff = `worker got "hello, worker"
main   got "hello, main"
worker got "hold this" with a port
main   got "back to you, unread" with a port
main   got "sent before the port left"
main   got "sent while it was away"
main   saw the port close
worker saw the line close
`

const worker = `shouter got "hello"
shouter got "answer on this" with a port
shouter got ""
shouter got "bye"
main    got "HELLO"
main    got "ANSWER ON THIS" on its own port
main    saw an error: nothing to shout
main    got "BYE"
main    saw its port close
`

func TestHeaderCompilesAlone_Matrix(t *testing.T) {
	t.Parallel()
	testkit.Watch(t, "include", "capi/tests/testdata")
	standards := map[string][]string{"c": {"c99", "c11", "c17"}, "c++": {"c++11", "c++17", "c++20"}}
	for compiler, language := range map[string]string{"gcc": "c", "clang": "c", "g++": "c++", "clang++": "c++"} {
		for _, standard := range standards[language] {
			t.Run(compiler+"/"+standard, func(t *testing.T) {
				compile(t, "", compiler, "-fsyntax-only", "-x", language, "-std="+standard, testdata("header.c"))
			})
		}
	}
}

func TestExamplesPrintTheirStories(t *testing.T) {
	t.Parallel()
	testkit.Watch(t, "examples/c")
	for example, story := range map[string]string{"handoff.c": handoff, "worker.c": worker} {
		for name, library := range libraries {
			t.Run(example+"/"+name, func(t *testing.T) {
				assertPrints(t, story, link(t, "gcc", []string{"-std=c11", inRoot("examples/c/" + example)}, library(t)))
			})
		}
	}
}

func TestExchangeFromCpp(t *testing.T) {
	t.Parallel()
	object := filepath.Join(t.TempDir(), "exchange.o")
	compile(t, "", "g++", "-std=c++17", "-c", testdata("exchange.cpp"), "-o", object)
	for name, library := range libraries {
		t.Run(name, func(t *testing.T) {
			assertPrints(t, exchange, link(t, "g++", []string{object}, library(t)))
		})
	}
}

func TestExchangeFromPython(t *testing.T) {
	t.Parallel()
	assertPrints(t, exchange, testkit.Need(t, "python3"), "-W", "error", testdata("exchange.py"), sharedObject(t))
}

func TestExchangeFromRust(t *testing.T) {
	t.Parallel()
	rustc, dir, lib := testkit.Need(t, "rustc"), t.TempDir(), testkit.Library(t)
	testkit.Run(t, dir, rustc, "--edition=2024", "-D", "warnings", "-L", lib, "-C", "link-arg=-Wl,-rpath,"+lib, testdata("exchange.rs"))
	assertPrints(t, exchange, filepath.Join(dir, "exchange"))
}
