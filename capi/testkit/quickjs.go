package testkit

import (
	"strings"
	"testing"
)

// QuickJS builds libniso-quickjs, and returns the compiler's flags for the engine, which go after -lniso-quickjs.
// If there is no engine, fetching one needs micromamba, in the sense of Need.
func QuickJS(t testing.TB) []string {
	t.Helper()
	Library(t)
	Watch(t, "bindings/js")
	flags := func() []string {
		return strings.Fields(Run(t, Root(), "make", "--silent", "--no-print-directory", "quickjs-flags"))
	}
	if len(flags()) == 0 {
		Need(t, "micromamba")
	}
	Run(t, Root(), "make", "quickjs")
	return flags()
}
