// Package capi emits the library's two halves: the cgo exports, and the C wrapper in front of them.
//
// Only numbers cross between the two. Pointers travel as uintptr, because Go's collector rejects
// values, such as small integers, that C and Rust callers rightly use as userdata or for empty slices.
package capi

import (
	"strings"

	"github.com/cockroachdb/errors"
	"golang.org/x/tools/imports"

	"niso/gen/abi"
	"niso/gen/emit"
)

// Emit is an [emit.Emitter].
func Emit(in *emit.Input) (emit.Files, error) {
	const exportsPath = "capi/exports.gen.go"
	exports, err := imports.Process(exportsPath, goSource(in), nil)
	if err != nil {
		return nil, errors.Wrap(err, "formatting the exports")
	}
	return emit.Files{
		exportsPath:          exports,
		"capi/wrapper.gen.c": wrapperSource(in),
		"capi/wrapper.gen.h": wrapperHeader(in.ABI),
	}, nil
}

// The hidden names that belong to a public one.
func exportName(f *abi.Function) string     { return hidden("nisogo", f.Symbol) }
func trampolineName(c *abi.Callback) string { return hidden("nisocall", c.CName) }
func defaultsName(s *abi.Struct) string     { return hidden("nisodefault", s.CName) }

func hidden(prefix, public string) string { return prefix + strings.TrimPrefix(public, "niso") }

func isAddress(cType string) bool {
	return strings.HasSuffix(cType, "*") || strings.HasSuffix(cType, "_fn")
}

// takesSeries reports whether a callback is shaped like a listener, and so can be called for a series
// of messages in one crossing.
func takesSeries(c *abi.Callback) bool {
	return len(c.Inputs) == 1 && inlineInput(c) != nil && c.Result == nil
}

// inlineInput returns the argument whose [model.Inline] attribute rides along with a callback, or nil.
func inlineInput(c *abi.Callback) *abi.Input {
	for _, input := range c.Inputs {
		if input.Value.Form == abi.FormHandle {
			return input
		}
	}
	return nil
}
