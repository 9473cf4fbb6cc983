package main

import (
	"errors"
	"regexp"

	"github.com/grafana/sobek"
	"github.com/grafana/sobek/parser"
)

// A realm is the scripts and modules of a window or a worker. A runtime of sobek's is one realm, which the host's own JS has to share.
type realm struct {
	isTaken  bool
	pristine []string // the names of the language's own globals
	modules  map[string]*sobek.SourceTextModuleRecord
	urls     map[any]string
	imports  map[importKey]sobek.ModuleRecord // sobek asks again whenever it needs one
}

type importKey struct {
	importer  any
	specifier string
}

var place = regexp.MustCompile(`.*?Line (\d+):(\d+).*`)

func (t *thread) newRealm() (*sobek.Object, error) {
	if !t.isTaken {
		t.isTaken, t.modules, t.urls = true, map[string]*sobek.SourceTextModuleRecord{}, map[any]string{}
		t.imports = map[importKey]sobek.ModuleRecord{}
		return t.vm.GlobalObject(), nil
	}
	// The page would otherwise wait for its frame until it times out.
	const reason = "a runtime of sobek's has one realm, so there can be no frame or popup"
	_, err := t.callHarness(`{"finish": {"status": "ERROR", "message": "` + reason + `"}}`)
	return nil, errors.Join(errors.New(reason), err)
}

// compile returns a function that runs the code.
func (t *thread) compile(_ int, text, url string, isModule bool) (any, error) {
	if isModule {
		module, err := t.parseModule(url, text)
		if err == nil {
			err = module.Link()
		}
		return func() *sobek.Promise { return module.Evaluate(t.vm) }, t.asSyntaxError(err)
	}
	var program *sobek.Program
	tree, err := sobek.Parse(url, text, parser.WithDisableSourceMaps)
	if err == nil {
		program, err = sobek.CompileAST(tree, false)
	}
	return func() (sobek.Value, error) { return t.vm.RunProgram(program) }, t.asSyntaxError(err)
}

// asSyntaxError throws for a script that does not parse, with its place as a line of the stack, and returns any other error.
func (t *thread) asSyntaxError(err error) error {
	if syntax := new(sobek.CompilerSyntaxError); errors.As(err, &syntax) {
		failure, _ := t.vm.New(t.vm.Get("SyntaxError"), t.vm.ToValue(syntax.Message))
		t.check(failure.Set("stack", place.ReplaceAllString(syntax.Message, ":$1:$2\n")))
		panic(failure)
	}
	return err
}

func (t *thread) parseModule(url, text string) (*sobek.SourceTextModuleRecord, error) {
	module, err := sobek.ParseModule(url, text, t.resolveModule, parser.WithDisableSourceMaps)
	if err == nil {
		t.modules[url], t.urls[module] = module, url
	}
	return module, err
}

func (t *thread) resolveModule(importer any, specifier string) (sobek.ModuleRecord, error) {
	key := importKey{importer, specifier}
	if known := t.imports[key]; known != nil {
		return known, nil
	}
	url, err := t.callHook("resolveModule", 0, specifier, t.urls[importer])
	if err != nil {
		return nil, err
	}
	module := t.modules[url.String()]
	if module == nil {
		text, err := t.callHook("moduleText", url)
		if err != nil {
			return nil, err
		}
		module, err = t.parseModule(url.String(), text.String())
		if err != nil {
			return nil, err
		}
	}
	t.imports[key] = module
	return module, nil
}

func (t *thread) importMeta(module sobek.ModuleRecord) []sobek.MetaProperty {
	return []sobek.MetaProperty{{Key: "url", Value: t.vm.ToValue(t.urls[module])}}
}

// thrownValue returns what a module has thrown, which sobek wraps in a Go error before it rejects the module's promise.
func thrownValue(reason sobek.Value) sobek.Value {
	if exception, ok := reason.Export().(*sobek.Exception); ok {
		return exception.Value()
	}
	return reason
}

func (t *thread) importDynamically(importer any, specifier sobek.Value, promise any) {
	module, err := t.resolveModule(importer, specifier.String())
	if err != nil {
		t.vm.FinishLoadingImportModule(importer, specifier, promise, nil, t.vm.NewTypeError(err.Error()))
		return
	}
	t.vm.FinishLoadingImportModule(importer, specifier, promise, module, nil)
}
