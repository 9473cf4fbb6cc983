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
	files := emit.Files{"capi/wrapper.gen.c": wrapperSource(in), "capi/wrapper.gen.h": wrapperHeader(in.ABI)}
	for path, source := range map[string][]byte{"capi/exports.gen.go": goSource(in), "capi/structs.gen.go": structsSource(in)} {
		formatted, err := imports.Process(path, source, nil)
		if err != nil {
			return nil, errors.Wrapf(err, "formatting %s", path)
		}
		files[path] = formatted
	}
	return files, nil
}

// The hidden names that belong to a public one.
func exportName(f *abi.Function) string     { return hidden("nisogo", f.Symbol) }
func trampolineName(c *abi.Callback) string { return hidden("nisocall", c.CName) }
func defaultsName(s *abi.Struct) string     { return hidden("nisodefault", s.CName) }

func hidden(prefix, public string) string { return prefix + strings.TrimPrefix(public, "niso") }
