package nisosobek

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"sync"

	"github.com/grafana/sobek"

	"niso/bindings/js"
)

// binding is what the binding's JS hands over when it connects.
type binding struct {
	callbacks []sobek.Callable
	shared    sharedMemory
	control   *sobek.Object

	newBytes, newError, newSyntaxError, newRangeError sobek.Value // the constructors, from before a script could replace them
}

// sharedMemory is that of ../src/shared.js, which explains its numbers. The inbox follows them.
type sharedMemory []byte

const (
	tasksDone = iota
	isBetweenScripts
	eventHandle
	targetHandle
	timeStamp
	messageLength
	portCount
	attachmentCount
	isPostponed

	inboxStart = 128
)

func (s sharedMemory) get(index int) float64 {
	return math.Float64frombits(binary.NativeEndian.Uint64(s[8*index:]))
}

func (s sharedMemory) set(index int, value float64) {
	binary.NativeEndian.PutUint64(s[8*index:], math.Float64bits(value))
}

// sourcePrefix is the one that ../embedded/host.js gives.
const sourcePrefix = "niso:/"

var linkBinding = sync.OnceValues(func() (*sobek.SourceTextModuleRecord, error) {
	locate := func(specifier, importer string) (string, error) { return path.Join(path.Dir(importer), specifier), nil }
	graph := newModuleGraph(locate, func(name string) (string, error) {
		source, err := js.Sources.ReadFile(name[len(sourcePrefix):])
		return string(source), err
	})
	return graph.link(sourcePrefix+"main.js", `export { connect } from "./sobek/index.js";`)
})

func (h *Host) connect() error {
	module, err := linkBinding()
	if err != nil {
		return err
	}
	if h.vm.GetModuleInstance(module) != nil {
		return errors.New("niso has been installed in this runtime already")
	}
	h.newBytes, h.newError, h.newSyntaxError, h.newRangeError = h.vm.Get("Uint8Array"), h.vm.Get("Error"), h.vm.Get("SyntaxError"), h.vm.Get("RangeError")
	if evaluation := module.Evaluate(h.vm); evaluation.State() != sobek.PromiseStateFulfilled {
		return fmt.Errorf("niso's modules did not load: %v", evaluation.Result())
	}
	connect, _ := sobek.AssertFunction(h.vm.NamespaceObjectFor(module).Get("connect"))
	result, err := connect(sobek.Undefined(), h.newNativeObject())
	if err != nil {
		return err
	}
	parts := result.ToObject(h.vm)
	h.shared, h.control = toBytes(parts.Get("shared")), parts.Get("control").ToObject(h.vm)
	h.callbacks = toList(parts.Get("callbacks"), func(each sobek.Value) sobek.Callable {
		callable, _ := sobek.AssertFunction(each)
		return callable
	})
	return nil
}

// A native is a function that the binding's JS calls. It throws by a panic, as sobek has it.
type native func(h *Host, call sobek.FunctionCall) sobek.Value

func (h *Host) newNativeObject() *sobek.Object {
	all := map[string]native{}
	for _, table := range []map[string]native{idlFunctions, glueFunctions, engineFunctions, weakFunctions, workerFunctions()} {
		maps.Copy(all, table)
	}
	object := h.vm.CreateObject(nil)
	for name, function := range all {
		_ = object.Set(name, func(call sobek.FunctionCall) sobek.Value { return h.callNative(function, call) }) // it is new, so this cannot fail
	}
	return object
}

func (h *Host) callNative(function native, call sobek.FunctionCall) sobek.Value {
	if h.closed {
		h.throw("InvalidStateError", ErrClosed.Error(), 0)
	}
	result := function(h, call)
	// A listener below may have been interrupted, and the script that dispatched to it must not go on.
	if stopped := h.stopped; stopped != nil {
		h.stopped = nil
		panic(stopped)
	}
	return result
}

// invoke calls a method of ../embedded/control.js.
func (h *Host) invoke(method string, arguments ...any) (sobek.Value, error) {
	if h.closed {
		return nil, ErrClosed
	}
	function, _ := sobek.AssertFunction(h.control.Get(method))
	values := make([]sobek.Value, len(arguments))
	refusal := h.vm.Try(func() { // of another runtime's object
		for i, argument := range arguments {
			values[i] = h.vm.ToValue(argument)
		}
	})
	if refusal != nil {
		return nil, refusal
	}
	return function(sobek.Undefined(), values...)
}

// notify is invoke for a method that throws nothing of its own.
func (h *Host) notify(method string, arguments ...any) {
	if h.closed || h.self.isTerminated() {
		return
	}
	if _, err := h.invoke(method, arguments...); err != nil {
		h.stopped = err
	}
}
