package nisosobek

import (
	"context"
	"errors"

	"github.com/grafana/sobek"

	"niso/core"
)

// Run runs the tasks that are ready, each followed by its promise jobs, without waiting. Call it from the event loop, and not inside a
// script. It fails with an error that no script has caught or handled, one in each call, and can be called again.
func (h *Host) Run() error {
	return h.run(func() (int, error) { return h.dom.Run(0) })
}

// Wait is [Host.Run] for a loop that has nothing else to wait for. It first waits for a task, or until the context ends, and then returns
// the context's error.
func (h *Host) Wait(ctx context.Context) error {
	return h.run(func() (int, error) { return h.dom.RunContext(ctx) })
}

// Loop is a whole event loop for a runtime that has no timers. It waits and runs for as long as the host is alive, or until that fails.
func (h *Host) Loop(ctx context.Context) error {
	if h.closed {
		return ErrClosed
	}
	for h.Alive() {
		if err := h.Wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Alive reports whether [Host.Run] has, or may get, anything to do: something is pending, a worker is running, or a listener can be reached
// from outside the runtime. In a worker it is true until that is closed or terminated.
func (h *Host) Alive() bool {
	switch {
	case h.closed:
		return false
	case h.self != nil:
		return !h.self.isClosing()
	case h.held || h.hasErrors || len(h.rejections) > 0:
		return true
	}
	ready, _ := h.dom.Spin() // it fails only inside a listener, where a task is running
	return ready || h.running
}

var emptyProgram = sobek.MustCompile("", "", false)

func (h *Host) run(runTasks func() (int, error)) error {
	if h.closed {
		return ErrClosed
	}
	if h.running {
		return core.InvalidStateError.Errorf("a host cannot be run from a script that it is running")
	}
	// An interrupt that is pending would otherwise strike in the first message, and lose it.
	if _, err := h.vm.RunProgram(emptyProgram); err != nil && !h.self.isTerminated() {
		return err
	}
	h.running = true
	defer func() { h.running = false }()
	h.catchUp()
	var err error
	if !h.hasErrors && h.stopped == nil && !h.self.isClosing() {
		h.shared.set(isBetweenScripts, 1)
		_, err = runTasks()
		h.shared.set(isBetweenScripts, 0)
		h.catchUp()
	}
	if h.stopped == nil {
		_, uncaught := h.invoke("afterRun")
		if uncaught != nil {
			err = uncaught
		}
	} else {
		err, h.stopped = h.stopped, nil
	}
	if h.self.isTerminated() {
		return nil
	}
	if h.hasErrors || len(h.rejections) > 0 {
		h.wake()
	}
	return err
}

// catchUp tells the binding what has happened while no call could be made into it.
func (h *Host) catchUp() {
	for _, id := range h.collections.take() {
		h.notify("collected", id)
	}
	for ticket, w := range h.workers {
		if w.hasEnded() {
			delete(h.workers, ticket)
			h.notify("workerEnded", uint64(ticket))
		}
	}
	h.passOnRejections()
}

// afterTask needs to run no promise jobs, since sobek does that whenever a call from Go returns.
func (h *Host) afterTask() bool {
	h.shared.set(tasksDone, h.shared.get(tasksDone)+1)
	h.passOnRejections()
	return h.stopped == nil && !h.hasErrors && !h.self.isClosing()
}

// wake is safe from any goroutine.
func (h *Host) wake() {
	if h.dom.Wake() == nil && h.options.Wake != nil {
		h.options.Wake()
	}
}

// ReportException reports what a script threw outside a listener, as in a timer. It goes to onerror of a window or a worker, from a
// worker on to its parent, and otherwise becomes the failure of the next run.
func (h *Host) ReportException(err error) {
	if exception := new(sobek.Exception); errors.As(err, &exception) {
		h.notify("report", exception.Value())
	} else if overflow := new(sobek.StackOverflowError); errors.As(err, &overflow) {
		thrown, _ := h.vm.New(h.newRangeError, h.vm.ToValue("Maximum call stack size exceeded"))
		h.notify("report", thrown)
	} else if err != nil {
		h.notify("report", h.vm.NewGoError(err))
	}
}

type rejection struct {
	promise   *sobek.Promise
	isHandled bool
}

// TrackRejection is a [sobek.PromiseRejectionTracker]. A promise that still has no handler at the end of the next run fires
// unhandledrejection at a window or a worker. Unless a listener cancels that, the run fails with the reason.
func (h *Host) TrackRejection(promise *sobek.Promise, operation sobek.PromiseRejectionOperation) {
	// A call into JS from here could set off the promise jobs that are queued behind the present one.
	h.rejections = append(h.rejections, rejection{promise, operation == sobek.PromiseRejectionHandle})
	if len(h.rejections) == 1 && !h.running {
		h.wake()
	}
}

func (h *Host) passOnRejections() {
	rejections := h.rejections
	h.rejections = nil
	for _, r := range rejections {
		h.notify("trackRejection", r.promise, r.promise.Result(), r.isHandled)
	}
}
