package nisosobek_test

import (
	"os"
	"testing"

	"github.com/grafana/sobek"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	nisosobek "niso/bindings/js/sobek"
	"niso/internal/testkit"
)

const hear = `
	function hear(...options) {
		const worker = new Worker(...options);
		worker.onmessage = ({ data }) => { see(data); worker.terminate(); };
		worker.onerror = (event) => { event.preventDefault(); see(event.cause ?? event.message + " at " + event.filename + ":" + event.lineno); worker.terminate(); };
		return worker;
	}`

func TestWorkers(t *testing.T) {
	load := files(map[string]string{
		"echo.js":        `onmessage = ({ data }) => postMessage(name + " " + data.get(1))`,
		"lib/classic.js": `importScripts("part.js"); postMessage(part + " " + location.href)`,
		"lib/part.js":    `var part = "imported"`,
		"lib/module.js":  `import { one } from "./one.js"; postMessage(one + (await import("../two.js")).two)`,
		"lib/one.js":     `export const one = 1`,
		"two.js":         `export const two = 2`,
		"outer.js":       `const inner = new Worker("echo.js", { name: "inner" }); inner.onmessage = ({ data }) => postMessage(data); inner.postMessage(new Map([[1, 2]]))`,
		"busy.js":        `postMessage("busy"); for (;;) try { for (;;); } catch {}`,
		"throws.js":      "\nthrow new RangeError('no')",
		"broken.js":      `(`,
		"lacking.js":     `import "./absent.js"`,
		"deep.js":        `(function f() { f(); })()`,
	})
	for name, c := range map[string]struct{ script, seen string }{
		"a message and its answer": {`hear("echo.js", { name: "echo" }).postMessage(new Map([[1, "one"]]))`, "^echo one$"},
		"importScripts":            {`hear("lib/classic.js")`, "^imported lib/classic.js$"},
		"modules":                  {`hear("lib/module.js", { type: "module" })`, "^3$"},
		"nested":                   {`hear("outer.js")`, "^inner 2$"},
		"terminated while busy":    {`hear("busy.js")`, "^busy$"},
		"uncaught error":           {`hear("throws.js")`, "^Uncaught RangeError: no at throws.js:2$"},
		"a module's error":         {`hear("throws.js", { type: "module" })`, "^Uncaught RangeError: no at throws.js:2$"},
		"missing script":           {`hear("absent.js")`, "there is no absent.js"},
		"missing import":           {`hear("lacking.js", { type: "module" })`, "there is no absent.js"},
		"syntax error":             {`hear("broken.js")`, "^SyntaxError: .* at broken.js:1"},
		"endless recursion":        {`hear("deep.js")`, "^Uncaught RangeError: Maximum call stack"},
	} {
		t.Run(name, func(t *testing.T) {
			seen := install(t, nisosobek.Options{Load: load}).play(hear + c.script)
			require.Len(t, seen, 1)
			assert.Regexp(t, c.seen, seen[0])
		})
	}
}

func TestWithoutALoaderAWorkerReadsNothing(t *testing.T) {
	assert.Equal(t, []string{"niso has not been given a Load function"}, install(t, nisosobek.Options{}).play(hear+`hear("engine.js")`))
}

func TestTheEmbedderMakesAWorkersRuntime(t *testing.T) {
	options := nisosobek.Options{Load: files(map[string]string{
		"worker.js": `import("half.js").then(({ half }) => postMessage(double(half)))`, "half.js": `export const half = 21`,
	})}
	options.RunWorker = func(w *nisosobek.Worker) {
		if w.Name == "never attached" {
			return
		}
		vm := sobek.New()
		assert.NoError(t, vm.Set("double", func(n int) int { return 2 * n }))
		if _, err := w.Attach(vm); assert.NoError(t, err) && w.Name != "never started" {
			w.UseModuleLoader()
			assert.NoError(t, w.Run())
		}
	}
	for name, expected := range map[string]string{
		"": "42", "never attached": "The worker was given no runtime", "never started": "The embedder did not run the worker's script",
	} {
		assert.Equal(t, []string{expected}, install(t, options).play(hear+`hear("worker.js", { name: "`+name+`" })`))
	}
}

func TestClosingEndsAWorkerThatWaitsInGo(t *testing.T) {
	waiting, ended := make(chan struct{}), make(chan struct{})
	options := nisosobek.Options{Load: files(map[string]string{"worker.js": `wait()`})}
	options.RunWorker = func(w *nisosobek.Worker) {
		defer close(ended)
		vm := sobek.New()
		assert.NoError(t, vm.Set("wait", func() { close(waiting); <-w.Context().Done() }))
		if _, err := w.Attach(vm); assert.NoError(t, err) {
			assert.NoError(t, w.Run())
		}
	}
	f := install(t, options)
	f.eval(`new Worker("worker.js")`)
	<-waiting
	require.NoError(t, f.Close())
	<-ended
}

func TestComlinkCallsIntoAWorker_Matrix(t *testing.T) {
	testkit.Need(t, "npm")
	testkit.Make(t, "node_modules/.tools")
	comlink, err := os.ReadFile(testkit.Root() + "/node_modules/comlink/dist/umd/comlink.js")
	require.NoError(t, err)
	f := install(t, nisosobek.Options{Load: files(map[string]string{
		"comlink.js": string(comlink),
		"worker.js":  `importScripts("comlink.js"); Comlink.expose({ async countTo(end, report) { for (let i = 1; i <= end; i++) await report(i); return "done"; } })`,
	})})
	f.eval(string(comlink))
	seen := f.play(`
		const worker = new Worker("worker.js");
		Comlink.wrap(worker).countTo(2, Comlink.proxy((step) => see(step))).then(see, see).finally(() => worker.terminate());`)
	assert.Equal(t, []string{"1", "2", "done"}, seen)
}
