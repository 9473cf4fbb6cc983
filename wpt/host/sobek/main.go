// Command sobek is the page host on sobek: a runtime and an event loop for a page, and for each of its workers.
// ../embedded/types.d.ts describes what it and the host's JS give each other.
//
//	wpt-sobek BUNDLE JOB
package main

import (
	"errors"
	"log"
	"os"
	"sync/atomic"
	"time"

	"github.com/grafana/sobek"

	nisosobek "niso/bindings/js/sobek"
)

var bundle *sobek.Program

// A thread is a page or a worker.
type thread struct {
	vm       *sobek.Runtime
	hooks    *sobek.Object
	parent   *thread
	children []*thread
	job      string
	alarm    chan struct{}
	ended    chan int // the ids of children
	stopping atomic.Bool

	rejections [][]any // for the hook, which cannot be called in the middle of a promise's job
	realm
	line
}

func newThread(parent *thread, job string) *thread {
	return &thread{vm: sobek.New(), parent: parent, job: job, alarm: make(chan struct{}, 1), ended: make(chan int, 1024)}
}

func (t *thread) wake() {
	select {
	case t.alarm <- struct{}{}:
	default:
	}
}

func (t *thread) stop() {
	t.stopping.Store(true)
	t.vm.Interrupt(errors.New("the thread has been stopped"))
	t.wake()
}

// The host catches what pages throw. Any other failure is an interrupt, or else a crash.
func (t *thread) check(err error) {
	if exception := new(sobek.Exception); errors.As(err, &exception) && !t.stopping.Load() {
		log.Fatal(exception.String())
	} else if err != nil && !t.stopping.Load() {
		log.Fatal(err)
	}
}

func (t *thread) callHook(name string, arguments ...any) (sobek.Value, error) {
	hook, _ := sobek.AssertFunction(t.hooks.Get(name))
	values := make([]sobek.Value, len(arguments))
	for i, argument := range arguments {
		values[i] = t.vm.ToValue(argument)
	}
	return hook(sobek.Undefined(), values...)
}

// step calls a hook from the loop, and returns 0 once the thread is stopping.
func (t *thread) step(name string, arguments ...any) int64 {
	if t.stopping.Load() {
		return 0
	}
	result, err := t.callHook(name, arguments...)
	t.check(err)
	if err != nil {
		return 0
	}
	return result.ToInteger()
}

func (t *thread) afterMicrotasks() {
	for again := true; again; again = t.step("afterMicrotasks") != 0 || len(t.rejections) > 0 {
		rejections := t.rejections
		t.rejections = nil
		for _, rejection := range rejections {
			t.step("trackRejection", rejection...)
		}
	}
}

func (t *thread) sleep(milliseconds int64) {
	var due <-chan time.Time
	if milliseconds >= 0 {
		due = time.After(time.Duration(milliseconds) * time.Millisecond)
	}
	select {
	case id := <-t.ended:
		t.step("threadEnded", id)
	case <-t.alarm:
	case <-due:
	}
}

// niso's tasks take turns with the host's.
func (t *thread) run() {
	t.vm.SetMaxCallStackSize(10_000)
	t.vm.SetPromiseRejectionTracker(func(promise *sobek.Promise, operation sobek.PromiseRejectionOperation) {
		t.rejections = append(t.rejections, []any{promise, promise.Result(), operation == sobek.PromiseRejectionHandle})
	})
	host, err := nisosobek.Install(t.vm, nisosobek.Options{NoGlobals: true, Wake: t.wake})
	t.check(err)
	if err != nil {
		return
	}
	defer func() { t.check(host.Close()) }()
	t.check(t.loadBundle(host))
	for t.afterMicrotasks(); !t.stopping.Load(); t.afterMicrotasks() {
		t.check(host.Run())
		t.afterMicrotasks()
		t.sleep(t.step("runTask"))
	}
	for _, child := range t.children {
		child.stop()
	}
}

func (t *thread) startThread(job string) int {
	id, child := len(t.children), newThread(t, job)
	t.children = append(t.children, child)
	go func() {
		child.run()
		child.closeLine()
		t.ended <- id
	}()
	return id
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: wpt-sobek BUNDLE JOB")
	}
	source, err := os.ReadFile(os.Args[1])
	if err == nil {
		bundle, err = sobek.Compile("page-host.js", string(source), true)
	}
	if err != nil {
		log.Fatal(err)
	}
	newThread(nil, os.Args[2]).run()
}
