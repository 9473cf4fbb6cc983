package js

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"niso/capi/testkit"
)

func TestLateSignalHandlersAreAdopted(t *testing.T) {
	build(t)
	probe := filepath.Join(t.TempDir(), "handlers.node")
	testkit.Run(t, ".", testkit.Need(t, "cc"), "-shared", "-fPIC", "-o", probe, "testdata/handlers.c")
	tools := filepath.Join(testkit.Root(), "build", "tools")
	for name, command := range map[string][]string{
		"node":    {"node"},
		"node 26": {tools + "/node26/bin/node"},
		"bun":     {tools + "/runtimes/node_modules/.bin/bun"},
		"deno":    {tools + "/runtimes/node_modules/.bin/deno", "run", "-A", "--no-lock"},
	} {
		t.Run(name, func(t *testing.T) {
			output := testkit.Run(t, ".", testkit.Need(t, command[0]), append(command[1:], "test/fixtures/late-handlers.js", probe)...)
			assert.Regexp(t, `^SIGUSR2 safe, SIGCHLD (safe|none)\n$`, output)
		})
	}
}
