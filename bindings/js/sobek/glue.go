package nisosobek

import (
	"errors"
	"time"

	"github.com/grafana/sobek"

	"niso/core"
)

// The binding's callbacks, in the order of ../src/connect.js.
const (
	dropCallback = iota
	keepAliveCallback
	deserializeCallback
	reportErrorCallback
	_ // for bytes that are lent and not copied
	firstIDLCallback
)

func (h *Host) domOptions() core.Options {
	return core.Options{
		Counted: true, Wake: h.options.Wake, Deserialize: h.deserialize, AfterTask: h.afterTask,
		KeepAlive: func(target core.AnyEventTarget, alive bool) {
			handle := lend(h, target)
			defer h.dom.Handles().EndLoan(handle)
			h.callBinding(keepAliveCallback, h.fromHandle(handle), h.vm.ToValue(alive))
		},
		ReportError: func(target core.AnyEventTarget, event *core.ErrorEvent) {
			// The core has lent both for the length of this call.
			h.callScript(reportErrorCallback, h.fromHandle(h.handleOf(target)), h.fromHandle(h.handleOf(event)))
		},
	}
}

// callBinding is for the binding's bookkeeping. Its callbacks fail only for what no script can catch.
func (h *Host) callBinding(callback int, arguments ...sobek.Value) sobek.Value {
	if h.closed || h.self.isTerminated() {
		return sobek.Undefined()
	}
	stopped := h.stopped
	h.stopped = nil
	result, err := h.callbacks[callback](sobek.Undefined(), arguments...)
	if err != nil {
		result, stopped = sobek.Undefined(), err
	}
	h.stopped = stopped
	return result
}

// callScript is for a callback that runs a script's code.
func (h *Host) callScript(callback int, arguments ...sobek.Value) sobek.Value {
	if h.stopped != nil {
		return sobek.Undefined()
	}
	return h.callBinding(callback, arguments...)
}

// deserialize is the function of that name in ../glue/glue.c.
func (h *Host) deserialize(event *core.MessageEvent) bool {
	data, inbox := event.Data(), h.shared[inboxStart:]
	h.shared.set(eventHandle, float64(h.handleOf(event)))
	h.shared.set(targetHandle, float64(h.handleOf(event.Target())))
	h.shared.set(timeStamp, event.TimeStamp())
	h.shared.set(messageLength, float64(len(data)))
	h.shared.set(portCount, float64(len(event.Ports())))
	h.shared.set(attachmentCount, float64(len(event.Attachments())))
	h.shared.set(isPostponed, 0)
	if len(data) > len(inbox) {
		lent := h.vm.NewArrayBuffer(data)
		defer lent.Detach()
		return h.callScript(deserializeCallback, h.viewOf(lent)).ToBoolean()
	}
	copy(inbox, data)
	if event.CanRejectLater() {
		h.shared.set(isPostponed, 1)
		return true
	}
	return h.callScript(deserializeCallback, sobek.Null()).ToBoolean()
}

// A callback is a script's function, by the number that the binding has given it.
type callback struct {
	host *Host
	id   int64
}

func (c callback) Identity() any { return c.id }

func (c callback) Drop() { c.host.callBinding(dropCallback, c.host.vm.ToValue(c.id)) }

func (h *Host) fromCallback(listener any) sobek.Value {
	if found, ok := listener.(interface{ Identity() any }); ok {
		return h.vm.ToValue(found.Identity())
	}
	return h.vm.ToValue(0)
}

// throw throws an Error whose code is the name of a status, which the binding turns into the realm's own.
func (h *Host) throw(name, message string, reason int) {
	failure, err := h.vm.New(h.newError, h.fromWTF8(message))
	err = errors.Join(err, defineOn(failure, "code", h.vm.ToValue(name)), defineOn(failure, "reason", h.vm.ToValue(reason)))
	if err != nil {
		panic(h.vm.NewGoError(err))
	}
	panic(failure)
}

func defineOn(object *sobek.Object, name string, value sobek.Value) error {
	if object == nil {
		return nil
	}
	return object.DefineDataProperty(name, value, sobek.FLAG_TRUE, sobek.FLAG_TRUE, sobek.FLAG_TRUE)
}

func (h *Host) check(err error) {
	if err == nil {
		return
	}
	status, message := core.Explain(err)
	reason := 0
	if errors.Is(err, core.ErrQueueFull) {
		reason = reasonQueueFull
	}
	h.throw(status.Error(), message, reason)
}

// returningNothing makes a native of a function that has no result.
func returningNothing(function func(h *Host, call sobek.FunctionCall)) native {
	return func(h *Host, call sobek.FunctionCall) sobek.Value {
		function(h, call)
		return sobek.Undefined()
	}
}

func lacking(reason string) native {
	return returningNothing(func(h *Host, _ sobek.FunctionCall) { h.throw("NotSupportedError", reason, 0) })
}

var started = time.Now()

// glueFunctions are those of ../glue/glue.c, and what ../embedded/host.js needs.
var glueFunctions = map[string]native{
	"dom_open": returningNothing(func(*Host, sobek.FunctionCall) {}),
	"dom_new_frame": func(h *Host, call sobek.FunctionCall) sobek.Value {
		h.latestFrame++
		h.frames[h.latestFrame] = h.dom.NewFrame(core.Options{Origin: toWTF8(call.Argument(0)), NoCloseEvents: !call.Argument(1).ToBoolean()})
		return h.vm.ToValue(h.latestFrame)
	},
	"dom_close": returningNothing(func(h *Host, call sobek.FunctionCall) { h.toDom(call.Argument(0)).Close() }),
	"dom_free": returningNothing(func(h *Host, call sobek.FunctionCall) {
		h.toDom(call.Argument(0)).Close()
		delete(h.frames, call.Argument(0).ToInteger())
	}),
	"dom_report": func(h *Host, _ sobek.FunctionCall) sobek.Value { return h.fromWTF8(h.dom.Report().JSON()) },
	"version":    func(h *Host, _ sobek.FunctionCall) sobek.Value { return h.vm.ToValue(version) },
	"retain": returningNothing(func(h *Host, call sobek.FunctionCall) {
		_, err := h.dom.Handles().Retain(toHandle(call.Argument(0)))
		h.check(err)
	}),
	"release": returningNothing(func(h *Host, call sobek.FunctionCall) {
		h.check(h.dom.Handles().Release(thread, toHandle(call.Argument(0))))
	}),
	"interface_name": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(interfaceName(toObject[core.Object](h, call.Argument(0), false)))
	},
	"lend_data": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.copyBytes(toObject[*core.MessageEvent](h, call.Argument(0), false).Data())
	},
	"close_descriptor":  returningNothing(func(_ *Host, call sobek.FunctionCall) { closeDescriptor(call.Argument(0).ToInteger()) }),
	"shared_buffer_new": lacking("sobek has no SharedArrayBuffer"),
	"descriptor_new":    lacking("niso has no Descriptor on sobek, whose scripts have no files to use one with"),

	"now": func(h *Host, _ sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(float64(time.Since(started)) / float64(time.Millisecond))
	},
	"hold_loop": returningNothing(func(h *Host, call sobek.FunctionCall) { h.held = call.Argument(0).ToBoolean() }),
	"note_errors": returningNothing(func(h *Host, call sobek.FunctionCall) {
		h.hasErrors = call.Argument(0).ToBoolean()
		if h.hasErrors && !h.running {
			h.wake()
		}
	}),
}
