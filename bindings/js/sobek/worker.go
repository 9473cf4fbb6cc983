package nisosobek

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/grafana/sobek"

	"niso/core"
)

// A Worker is one that a script has asked for. It belongs to the goroutine of [Options.RunWorker].
//
// https://html.spec.whatwg.org/multipage/workers.html#run-a-worker
type Worker struct {
	// URL and Name are as the script wrote them.
	URL, Name string
	IsModule  bool
	// Options start as the parent's, less Wake. They can be changed before [Worker.Attach].
	Options Options

	ticket core.Ticket
	ctx    context.Context
	cancel context.CancelCauseFunc
	ended  chan struct{}

	mu   sync.Mutex
	host *Host // nil until it is attached

	modules         *moduleGraph
	started, closed bool
}

// ErrTerminated is what a worker's runtime is interrupted with, and the cause of the end of its context.
var ErrTerminated = errors.New("the worker has been terminated")

// Context ends when the worker is terminated, and at the latest with its goroutine. A script is interrupted then, but a Go function that it has called has to watch this.
func (w *Worker) Context() context.Context { return w.ctx }

// Attach is [Install] for the runtime that is to be the worker's. niso closes the host when the worker ends.
func (w *Worker) Attach(vm *sobek.Runtime) (*Host, error) {
	if w.host != nil {
		return nil, errors.New("the worker has been given a runtime already")
	}
	h, err := install(vm, w.Options, w)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.host = h
	w.modules = newModuleGraph(func(url, importer string) (string, error) { return h.resolveURL(url, cmp.Or(importer, w.URL)) }, h.load)
	if err == nil && w.isTerminated() {
		vm.Interrupt(ErrTerminated)
	}
	return h, err
}

func (w *Worker) terminate() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cancel(ErrTerminated)
	if w.host != nil {
		w.host.vm.Interrupt(ErrTerminated)
	}
}

// isTerminated and isClosing are false for nil.
func (w *Worker) isTerminated() bool { return w != nil && w.ctx.Err() != nil }
func (w *Worker) isClosing() bool    { return w != nil && (w.closed || w.isTerminated()) }

func (w *Worker) hasEnded() bool {
	select {
	case <-w.ended:
		return true
	default:
		return false
	}
}

func (w *Worker) live() {
	defer close(w.ended)
	defer w.end()
	if run := w.Options.RunWorker; run != nil {
		run(w)
		return
	}
	vm := sobek.New()
	vm.SetMaxCallStackSize(deepestCalls)
	if _, err := w.Attach(vm); err == nil {
		w.UseModuleLoader()
		_ = w.Run() // the parent has been told
	}
}

// deepestCalls ends an endless recursion, for which sobek has no limit of its own.
const deepestCalls = 10_000

// end tells the parent, which would otherwise wait for ever, if the script has not run.
func (w *Worker) end() {
	defer w.cancel(nil)
	if w.host == nil {
		dom := core.NewDom(core.Options{})
		defer dom.Close()
		if scope, err := dom.Attach(w.ticket); err == nil {
			scope.FailWith("The worker was given no runtime")
		}
		return
	}
	if !w.started {
		w.host.notify("scriptFailed", "The embedder did not run the worker's script")
	}
	_ = w.host.Close() // it fails only inside a listener
}

// workerFunctions are what ../embedded/host.js and control.js need for workers.
func workerFunctions() map[string]native {
	return map[string]native{
		// start_worker(url, isModule, ticket, name)
		"start_worker": returningNothing(func(h *Host, call sobek.FunctionCall) {
			w := &Worker{
				URL: call.Argument(0).String(), IsModule: call.Argument(1).ToBoolean(), Name: call.Argument(3).String(), Options: h.options,
				ticket: core.Ticket(call.Argument(2).ToInteger()), ended: make(chan struct{}),
			}
			w.Options.Wake = nil
			w.ctx, w.cancel = context.WithCancelCause(context.Background())
			h.workers[w.ticket] = w
			go w.live()
		}),
		"terminate_worker": returningNothing(func(h *Host, call sobek.FunctionCall) {
			if w := h.workers[core.Ticket(call.Argument(0).ToInteger())]; w != nil {
				w.terminate()
			}
		}),
		"close_worker": returningNothing(func(h *Host, _ sobek.FunctionCall) { h.self.closed = true }),
		"load_script":  loadScript,
	}
}
