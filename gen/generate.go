package main

import (
	"maps"
	"path/filepath"

	"niso/gen/abi"
	"niso/gen/cdecl"
	"niso/gen/emit"
	"niso/gen/emit/capi"
	"niso/gen/emit/cpp"
	"niso/gen/emit/header"
	"niso/gen/emit/js"
	"niso/gen/emit/python"
	"niso/gen/emit/reference"
	"niso/gen/emit/rust"
	"niso/gen/emit/sobek"
	"niso/gen/gocore"
	"niso/gen/model"
	"niso/gen/webidl"
)

var emitters = []emit.Emitter{capi.Emit, header.Emit, reference.Emit, js.Emit, python.Emit, cpp.Emit, rust.Emit, sobek.Emit}

// generate returns every generated file. It writes none.
func generate(root string) (emit.Files, error) {
	input, err := load(root)
	if err != nil {
		return nil, err
	}
	all := emit.Files{}
	for _, emitter := range emitters {
		files, err := emitter(input)
		if err != nil {
			return nil, err
		}
		maps.Copy(all, files)
	}
	return all, nil
}

func load(root string) (*emit.Input, error) {
	definitions, err := webidl.ParseFolder(root, "idl")
	if err != nil {
		return nil, err
	}
	resolved, err := model.Resolve(definitions)
	if err != nil {
		return nil, err
	}
	declared, err := cdecl.Load(root)
	if err != nil {
		return nil, err
	}
	layout, err := abi.Layout(resolved, declared.Names)
	if err != nil {
		return nil, err
	}
	core, err := gocore.Load(filepath.Join(root, "core"))
	if err != nil {
		return nil, err
	}
	bindings, err := core.Bind(layout, declared)
	if err != nil {
		return nil, err
	}
	return &emit.Input{Model: resolved, ABI: layout, C: declared, Core: bindings, Root: root}, nil
}
