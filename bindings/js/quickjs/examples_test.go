package quickjs

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

func tiny(t *testing.T) string {
	t.Helper()
	testkit.QuickJS(t)
	return testkit.Sanitized(t, "build/sanitized/tiny") + "/tiny"
}

func TestRuntimeStaysLittle(t *testing.T) {
	source, err := os.ReadFile(testkit.Root() + "/examples/quickjs/runtime.c")
	require.NoError(t, err)
	assert.Less(t, strings.Count(string(source), "\n"), 200)
}

func TestComlinkCallsIntoAWorker_Matrix(t *testing.T) {
	testkit.Need(t, "npm")
	testkit.Make(t, "node_modules/.tools")
	onBothEngines(t, func(t *testing.T, build func(string) string) {
		stdout, stderr := testkit.Output(t, testkit.Root(), build("tiny"), "examples/quickjs/comlink.js")
		assert.Equal(t, "step 1\nstep 2\nstep 3\ntotal 6\n", stdout)
		assert.Empty(t, stderr)
	})
}

func TestScriptTradesWithNodeAndPython_Matrix(t *testing.T) {
	python, runtime := testkit.Need(t, "python3"), tiny(t)
	testkit.Need(t, "node")
	testkit.Watch(t, "examples/quickjs", "bindings/python")
	testkit.Addon(t)
	testkit.Make(t, "python")
	stdout, stderr := testkit.Output(t, testkit.Root(), "env", "PYTHONPATH=build/python/site", python, "examples/quickjs/processes.py", runtime)
	assert.Equal(t, "QuickJS got from Python: [2,3,5] 1180591620717411303424\n"+
		"QuickJS got from Node: 4 1970-01-01T00:00:00.000Z\n"+
		"Python got from QuickJS: {'total': 4}\n"+
		"Python got from Node: hello, by way of QuickJS\n", stdout)
	assert.Empty(t, stderr)
}

func TestScriptTradesLargeDataWithNode_Matrix(t *testing.T) {
	runtime := tiny(t)
	testkit.Addon(t)
	stdout, stderr := testkit.Output(t, "testdata/files", testkit.Need(t, "node"), "large-parent.js", runtime)
	assert.Equal(t, "written by QuickJS: 42 7\nreturned: true 300,400 1.5\n", stdout)
	assert.Empty(t, stderr)
}

func TestRuntimeSaysHowAScriptEnded_Matrix(t *testing.T) {
	runtime := tiny(t)
	for name, c := range map[string]struct {
		main, worker, output string
		status               int
	}{
		"empty":               {},
		"timers":              {main: "setTimeout(console.log, 'NaN', 1); clearTimeout(setTimeout(console.log, 0, 2))", output: "1\n"},
		"syntax error":        {main: "(", output: "SyntaxError: unexpected token in expression: ''\n", status: 1},
		"missing import":      {main: "import './absent.js'", output: "ReferenceError: cannot read absent.js: No such file or directory\n", status: 1},
		"throw":               {main: "throw 'now'", output: "now\n", status: 1},
		"throw after await":   {main: "await 0; throw 'later'", output: "later\n", status: 1},
		"throw in a timer":    {main: "setTimeout(() => { throw 'timer'; })", output: "timer\n", status: 1},
		"endless await":       {main: "await new Promise(() => {})", output: "InternalError: main.js awaits what can no longer happen\n", status: 1},
		"unhandled rejection": {main: "setTimeout(async () => { throw 'lost'; })", output: "lost\n", status: 1},
		"handled rejection":   {main: "const rejected = Promise.reject(1); await 0; rejected.catch(console.log)", output: "1\n"},
		"BigInt":              {main: "console.log(1n, [2n])", output: "1 [\"2n\"]\n"},
		"cycle":               {main: "const a = []; a.push(a); console.log(a)", output: "(unprintable: circular reference)\n"},
		"missing worker":      {main: "new Worker('absent.js').onerror = () => {}", output: "ReferenceError: cannot read absent.js: No such file or directory\n"},
		"worker's syntax error": {
			main: "new Worker('worker.js').onerror = () => {}", worker: "(",
			output: "SyntaxError: unexpected token in expression: ''\n",
		},
		"worker's rejection": {
			main: "new Worker('worker.js').onmessage = () => {}", worker: "Promise.reject('lost'); setTimeout(() => setTimeout(close))",
			output: "lost\n",
		},
		"worker's timer": {
			main: "new Worker('worker.js').onmessage = () => {}", worker: "setTimeout(() => { throw 'timer'; })",
			output: "Error: Uncaught timer\n", status: 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			command := exec.CommandContext(ctx, runtime, "main.js")
			command.Dir = t.TempDir()
			require.NoError(t, os.WriteFile(command.Dir+"/main.js", []byte(c.main), 0o666))
			require.NoError(t, os.WriteFile(command.Dir+"/worker.js", []byte(c.worker), 0o666))
			output, err := command.CombinedOutput()
			assert.Equal(t, c.output, string(output))
			assert.Equal(t, c.status, command.ProcessState.ExitCode(), err)
		})
	}
}
