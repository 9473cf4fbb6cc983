package nisosobek_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/grafana/sobek"
	"github.com/stretchr/testify/require"

	nisosobek "niso/bindings/js/sobek"
)

// A fixture is a runtime with niso, whose scripts report through the global function see.
type fixture struct {
	*nisosobek.Host
	t    *testing.T
	vm   *sobek.Runtime
	seen []string
}

func install(t *testing.T, options nisosobek.Options) *fixture {
	t.Helper()
	return installIn(t, sobek.New(), options)
}

func installIn(t *testing.T, vm *sobek.Runtime, options nisosobek.Options) *fixture {
	t.Helper()
	host, err := nisosobek.Install(vm, options)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, host.Close()) })
	f := &fixture{Host: host, t: t, vm: vm}
	require.NoError(t, vm.Set("see", func(value sobek.Value) { f.seen = append(f.seen, value.String()) }))
	return f
}

func (f *fixture) eval(source string) sobek.Value {
	f.t.Helper()
	value, err := f.vm.RunScript("main.js", source)
	require.NoError(f.t, err)
	return value
}

// patience only ends a test that would otherwise hang.
func patience(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

// play runs a script and then the loop, and returns what has been seen.
func (f *fixture) play(source string) []string {
	f.t.Helper()
	f.eval(source)
	require.NoError(f.t, f.Loop(patience(f.t)))
	return f.seen
}

func files(sources map[string]string) func(string) (string, error) {
	return func(url string) (string, error) {
		source, found := sources[url]
		if !found {
			return "", fmt.Errorf("there is no %s", url)
		}
		return source, nil
	}
}
