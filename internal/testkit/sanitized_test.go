package testkit

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLeakCheckOfAHostIsSound_Matrix(t *testing.T) {
	module := filepath.Join(t.TempDir(), "module.node")
	Run(t, "testdata", Need(t, "cc"), "-g", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "module.c", "-o", module)
	// python3 may be a shell script that starts the interpreter, and the shell has leaks of its own.
	python := strings.TrimSpace(Run(t, "", Need(t, "python3"), "-c", "import sys; print(sys.executable)"))

	for name, host := range map[string][]string{
		"node":   {Need(t, "node"), "-e", "require(process.argv[1])", module},
		"python": {python, "-c", "import ctypes, sys; ctypes.CDLL(sys.argv[1])", module},
	} {
		command := slices.Concat(SanitizerEnv(t), []string{"PYTHONMALLOC=malloc"}, host)
		t.Run(name+"/survives thread-local storage at the start of a page", func(t *testing.T) {
			assert.Equal(t, "storage at offset 16\n", Run(t, "", "env", command...))
		})
		t.Run(name+"/reports a leak", func(t *testing.T) {
			output, err := exec.CommandContext(t.Context(), "env", append([]string{"LEAK=1"}, command...)...).CombinedOutput()
			require.Error(t, err)
			assert.Regexp(t, `Direct leak of .*\n.*malloc.*\n.* in load .*module\.c`, string(output))
		})
	}
}
