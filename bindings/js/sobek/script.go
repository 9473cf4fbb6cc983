package nisosobek

import (
	"errors"

	"github.com/grafana/sobek"
	"github.com/grafana/sobek/parser"
)

// By default sobek reads whatever file a comment in the script names as its source map.
var noSourceMaps = parser.WithDisableSourceMaps

var errNotAttached = errors.New("the worker has not been given a runtime")

// Run is a whole life for a worker that has been attached, and has no timers. It starts the script, unless that has been done, and
// runs the worker until it ends. It fails as [Worker.Start] does.
func (w *Worker) Run() error {
	if err := w.Start(); err != nil {
		return err
	}
	for w.host.Alive() {
		w.host.ReportException(w.host.Wait(w.ctx))
	}
	return nil
}

// Start gets the worker's script from [Options.Load], runs it, and lets messages be delivered. A second call does nothing.
//
// If the script or an import cannot be loaded or parsed, the worker closes, and Start fails with the cause. The parent gets an error event,
// whose cause says the same. What the script throws as it runs is reported as uncaught instead.
func (w *Worker) Start() error {
	h := w.host
	if h == nil {
		return errNotAttached
	}
	if h.closed {
		return ErrClosed
	}
	if w.started {
		return nil
	}
	w.started = true
	h.notify("scriptBegins", w.URL)
	run, err := w.prepare()
	if err != nil {
		w.closed = true
		h.notify("scriptFailed", err.Error())
		return err
	}
	evaluation, err := run()
	h.ReportException(err)
	h.notify("scriptDone", evaluation)
	return nil
}

// prepare returns what runs the script. For a module, the result of that is its promise.
func (w *Worker) prepare() (run func() (sobek.Value, error), err error) {
	h := w.host
	if !w.IsModule {
		program, err := h.compile(w.URL)
		return func() (sobek.Value, error) {
			_, err := h.vm.RunProgram(program)
			return sobek.Undefined(), err
		}, err
	}
	source, err := h.load(w.URL)
	if err != nil {
		return nil, err
	}
	module, err := w.modules.link(w.URL, source)
	return func() (sobek.Value, error) { return h.evaluate(module) }, err
}

// evaluate returns a promise that rejects with what the module throws. sobek's own rejects with a Go error that holds that.
func (h *Host) evaluate(module *sobek.SourceTextModuleRecord) (sobek.Value, error) {
	evaluation := h.vm.ToValue(module.Evaluate(h.vm))
	then, _ := sobek.AssertFunction(evaluation.ToObject(h.vm).Get("then"))
	return then(evaluation, sobek.Undefined(), h.vm.ToValue(func(call sobek.FunctionCall) sobek.Value {
		if exception, ok := call.Argument(0).Export().(*sobek.Exception); ok {
			panic(exception.Value())
		}
		panic(call.Argument(0))
	}))
}

// UseModuleLoader has [Options.Load] serve import() too, in place of the runtime's own callback. Call it after [Worker.Attach].
func (w *Worker) UseModuleLoader() {
	if w.host != nil {
		w.host.vm.SetImportModuleDynamically(w.importDynamically)
	}
}

func (w *Worker) importDynamically(importer any, specifier sobek.Value, promise any) {
	vm := w.host.vm
	if module, err := w.modules.find(importer, specifier.String()); err != nil {
		vm.FinishLoadingImportModule(importer, specifier, promise, nil, vm.NewTypeError("cannot import %s: %v", specifier, err))
	} else {
		vm.FinishLoadingImportModule(importer, specifier, promise, module, nil)
	}
}

func (h *Host) resolveURL(url, base string) (string, error) {
	resolved, err := h.invoke("resolveURL", url, base)
	if err != nil {
		return "", err
	}
	return resolved.String(), nil
}

func (h *Host) load(url string) (string, error) {
	if h.options.Load == nil {
		return "", errors.New("niso has not been given a Load function")
	}
	return h.options.Load(url)
}

func (h *Host) compile(url string) (*sobek.Program, error) {
	source, err := h.load(url)
	if err != nil {
		return nil, err
	}
	tree, err := sobek.Parse(url, source, noSourceMaps)
	if err != nil {
		return nil, err
	}
	return sobek.CompileAST(tree, false)
}

// loadScript is load_script(url), which returns a function that runs it.
func loadScript(h *Host, call sobek.FunctionCall) sobek.Value {
	program, err := h.compile(call.Argument(0).String())
	if syntax := new(sobek.CompilerSyntaxError); errors.As(err, &syntax) {
		failure, _ := h.vm.New(h.newSyntaxError, h.vm.ToValue(syntax.Message))
		panic(failure)
	} else if err != nil {
		panic(h.vm.NewGoError(err))
	}
	return h.vm.ToValue(func(sobek.FunctionCall) sobek.Value {
		if _, err := h.vm.RunProgram(program); err != nil {
			panic(err)
		}
		return sobek.Undefined()
	})
}
