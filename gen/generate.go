package main

import (
	"maps"
	"os"
	"path/filepath"

	"github.com/cockroachdb/errors"

	"niso/gen/abi"
	"niso/gen/emit"
	"niso/gen/emit/capi"
	"niso/gen/emit/cpp"
	"niso/gen/emit/header"
	"niso/gen/emit/js"
	"niso/gen/emit/python"
	"niso/gen/emit/reference"
	"niso/gen/emit/rust"
	"niso/gen/gocore"
	"niso/gen/model"
	"niso/gen/webidl"
)

var emitters = []emit.Emitter{capi.Emit, header.Emit, reference.Emit, js.Emit, python.Emit, cpp.Emit, rust.Emit}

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
	definitions, err := parseAll(root)
	if err != nil {
		return nil, err
	}
	resolved, err := model.Resolve(definitions)
	if err != nil {
		return nil, err
	}
	core, err := gocore.Load(filepath.Join(root, "core"))
	if err != nil {
		return nil, err
	}
	layout, err := abi.Layout(resolved, header.Reserved(core.Statuses))
	if err != nil {
		return nil, err
	}
	bindings, err := core.Bind(layout)
	if err != nil {
		return nil, err
	}
	return &emit.Input{Model: resolved, ABI: layout, Core: bindings, Root: root}, nil
}

func parseAll(root string) (definitions []*webidl.Definition, err error) {
	entries, err := os.ReadDir(filepath.Join(root, "idl"))
	if err != nil {
		return nil, errors.Wrap(err, "finding the IDL")
	}
	var problems []error
	for _, entry := range entries {
		path := filepath.Join("idl", entry.Name())
		if extension := filepath.Ext(path); extension != ".webidl" && extension != ".idl" {
			continue
		}
		source, err := os.ReadFile(filepath.Join(root, path))
		if err != nil {
			return nil, errors.Wrap(err, "reading the IDL")
		}
		parsed, err := webidl.Parse(path, source)
		if err == nil && len(parsed) == 0 { // more likely an accident than a wish to drop its part of the ABI
			err = webidl.Errorf(webidl.Pos{File: path, Line: 1, Column: 1}, "the file defines nothing")
		}
		definitions, problems = append(definitions, parsed...), append(problems, err)
	}
	if len(problems) == 0 {
		return nil, errors.Newf("%s has no .webidl file", filepath.Join(root, "idl"))
	}
	return definitions, errors.Join(problems...)
}
