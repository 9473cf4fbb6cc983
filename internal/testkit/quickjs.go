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
		return strings.Fields(Make(t, "--silent", "--no-print-directory", "quickjs-flags"))
	}
	if len(flags()) == 0 {
		Need(t, "micromamba")
	}
	Make(t, "quickjs")
	return flags()
}

// QuickJSNG builds libniso-quickjs for quickjs-ng, whose sources cargo fetches. It returns the folder, from the root, under which
// make builds for that engine.
func QuickJSNG(t testing.TB) string {
	t.Helper()
	Library(t)
	Watch(t, "bindings/js")
	Need(t, "cargo")
	Make(t, "build/quickjs-ng/lib/libniso-quickjs.a")
	return "build/quickjs-ng"
}
