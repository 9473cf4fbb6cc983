package nisosobek

import (
	"errors"
	"strings"
	"time"

	"github.com/grafana/sobek"

	"niso/core"
)

// Options configure a [Host]. With the zero value it has every global, and a worker has no script to run.
type Options struct {
	// Origin scopes broadcasts, as in [core.Options].
	Origin string
	// Wake asks the event loop to call [Host.Run]. Any goroutine may call it, also the loop's own inside a script,
	// so it must neither block nor run the host itself.
	Wake func()

	// Globals are those to define, such as "MessageChannel". Nil is all of them, less any AbortController, AbortSignal, DOMException and
	// PromiseRejectionEvent that the runtime has. If Event or EventTarget is left out and the runtime has its own, niso's objects are
	// instances of that too.
	Globals []string
	// NoGlobals defines none, for an embedder that calls the install function of [Host.Module] itself.
	NoGlobals bool
	// IsWindow makes the global an event target, with self, onerror and onunhandledrejection.
	IsWindow bool
	// TrackRejections makes [Host.TrackRejection] the runtime's tracker of rejected promises.
	TrackRejections bool

	// Load returns the source of a worker's script, of a module that it imports, or of a script that it passes to importScripts.
	// Workers call it on their own goroutines.
	Load func(url string) (source string, err error)
	// RunWorker is called on a new goroutine for each worker, which ends when it returns. It makes a runtime, passes that to
	// [Worker.Attach], and runs the script and an event loop. If it is nil, a worker's global has only the language and niso.
	RunWorker func(worker *Worker)
}

// A Host is one runtime's connection to niso. Only the goroutine that is using the runtime may call its methods.
//
// A method that fails for a script's exception returns that as a [*sobek.Exception].
type Host struct {
	vm          *sobek.Runtime
	options     Options
	dom         *core.Dom
	frames      map[int64]*core.Dom // the doms of realms, by the numbers that JS knows them by
	latestFrame int64
	binding
	collections *collections

	self       *Worker // nil unless this is a worker's runtime
	workers    map[core.Ticket]*Worker
	rejections []rejection

	// stopped is what has ended a script in a way that it cannot catch, such as an interrupt. No listener is called until it has been returned.
	stopped                          error
	held, hasErrors, running, closed bool
}

// ErrClosed is the failure of a call on a [Host] that has been closed.
var ErrClosed = errors.New("niso's host has been closed")

// thread is the number under which a host uses its dom. The runtime passes between goroutines as a whole, so one is enough.
const thread core.Thread = 1

// Install defines niso's globals in a runtime that is not running a script. The caller has to close the host.
func Install(vm *sobek.Runtime, options Options) (*Host, error) { return install(vm, options, nil) }

func install(vm *sobek.Runtime, options Options, self *Worker) (*Host, error) {
	if vm == nil {
		return nil, errors.New("the runtime is nil")
	}
	h := &Host{vm: vm, options: options, self: self, frames: map[int64]*core.Dom{}, workers: map[core.Ticket]*Worker{}}
	h.dom = core.NewDom(h.domOptions())
	// A release takes effect at once only on the thread that has last entered the dom.
	if err := h.dom.Enter(thread); err != nil {
		return nil, err
	}
	h.dom.Leave()
	h.collections = &collections{wake: h.wake}
	err := h.connect()
	if err == nil {
		_, err = h.invoke("begin", h.settings())
	}
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	if options.TrackRejections {
		vm.SetPromiseRejectionTracker(h.TrackRejection)
	}
	return h, nil
}

// settings returns the Settings of control.js.
func (h *Host) settings() map[string]any {
	settings := map[string]any{"origin": h.options.Origin, "isWindow": h.options.IsWindow, "definesNothing": h.options.NoGlobals}
	if h.options.Globals != nil {
		settings["globals"] = strings.Join(h.options.Globals, " ")
	}
	if w := h.self; w != nil {
		settings["ticket"], settings["url"], settings["isModule"], settings["definesNothing"] = uint64(w.ticket), w.URL, w.IsModule, false
	}
	return settings
}

// Module returns an object with what is no standard global, such as connect, listen, drained and registerType.
// Scripts have it only if you give it to them.
func (h *Host) Module() (*sobek.Object, error) {
	module, err := h.invoke("module")
	object, _ := module.(*sobek.Object)
	return object, err
}

// MarkUncloneable makes it a DataCloneError to clone an instance of a class, or of a subclass. An object that wraps a Go struct needs no mark.
func (h *Host) MarkUncloneable(constructor sobek.Value) error {
	_, err := h.invoke("markClassUncloneable", constructor)
	return err
}

// GivePort moves a Go program's port into the runtime, with its unread messages, and returns a MessagePort that is not yet started.
// The port is then detached. Both its dom and the runtime must be this goroutine's to use; otherwise pass a ticket to [Host.ImportPort].
func (h *Host) GivePort(port *core.MessagePort) (sobek.Value, error) {
	if h.closed {
		return nil, ErrClosed
	}
	if port == nil {
		return nil, core.TypeError.Errorf("the port is nil")
	}
	ticket, err := port.Export()
	if err != nil {
		return nil, err
	}
	return h.ImportPort(ticket)
}

// TakePort is the reverse: it moves a script's MessagePort into a Go program's dom.
func (h *Host) TakePort(port sobek.Value, into *core.Dom) (*core.MessagePort, error) {
	if into == nil {
		return nil, core.TypeError.Errorf("the dom is nil")
	}
	if into.Closed() {
		return nil, core.InvalidStateError.Errorf("the dom has been closed")
	}
	ticket, err := h.ExportPort(port)
	if err != nil {
		return nil, err
	}
	return into.Import(ticket)
}

// ImportPort uses up a ticket from [core.MessagePort.Export], and returns a MessagePort.
func (h *Host) ImportPort(ticket core.Ticket) (sobek.Value, error) {
	return h.invoke("importPort", uint64(ticket))
}

// ExportPort detaches a script's MessagePort, and returns a ticket for [core.Dom.Import] on any goroutine.
func (h *Host) ExportPort(port sobek.Value) (core.Ticket, error) {
	ticket, err := h.invoke("exportPort", port)
	if err != nil {
		return 0, err
	}
	return core.Ticket(ticket.ToInteger()), nil
}

// timeForWorkers bounds the wait for workers that are in a call of the embedder's, which nothing can interrupt.
const timeForWorkers = 2 * time.Second

// Close closes the runtime's ports and terminates its workers. It waits two seconds at most for those, and five for messages to leave for
// other processes. A script that uses a port, a target or a worker after that gets an exception. It fails inside a listener, and a second call does nothing.
func (h *Host) Close() error {
	if h.closed {
		return nil
	}
	h.closed = true
	if err := h.dom.Free(); err != nil {
		h.closed = false
		return err
	}
	h.collections.stop()
	for _, w := range h.workers {
		w.terminate()
	}
	deadline := time.After(timeForWorkers)
	for _, w := range h.workers {
		select {
		case <-w.ended:
		case <-deadline:
			return nil
		}
	}
	return nil
}
