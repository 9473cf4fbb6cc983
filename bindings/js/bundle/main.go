// Command bundle joins the binding's modules into one script, and writes C files that embed such scripts.
//
//	bundle node OUTPUT.c
//	bundle quickjs BINDING.js CODEC.js
//	bundle embed INPUT OUTPUT.c
//
// embed takes a script or, if its name ends in .bytecode, that. The C names begin with the input's.
// Under QuickJS the module loader is the embedder's. Under Node, loading the modules one by one would take most of a worker's start.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

func main() {
	switch arguments := os.Args[1:]; {
	case len(arguments) == 2 && arguments[0] == "node":
		write(arguments[1], embed("binding.js", forNode()))
	case len(arguments) == 3 && arguments[0] == "quickjs":
		binding, codec := forQuickJS()
		write(arguments[1], binding)
		write(arguments[2], codec)
	case len(arguments) == 3 && arguments[0] == "embed":
		code, err := os.ReadFile(arguments[1])
		if err != nil {
			log.Fatal(err)
		}
		write(arguments[2], embed(filepath.Base(arguments[1]), code))
	default:
		log.Fatal("usage: bundle node OUTPUT.c | quickjs BINDING.js CODEC.js | embed INPUT OUTPUT.c")
	}
}

func write(path string, content []byte) {
	if err := os.WriteFile(path, content, 0o644); err != nil {
		log.Fatal(err)
	}
}

func build(options api.BuildOptions) []byte {
	options.Bundle, options.LogLevel = true, api.LogLevelWarning
	result := api.Build(options)
	if len(result.Errors) > 0 {
		os.Exit(1)
	}
	return result.OutputFiles[0].Contents
}

func forNode() []byte {
	script := build(api.BuildOptions{
		EntryPoints: []string{"bindings/js/node/lib/index.js"}, Format: api.FormatCommonJS, Platform: api.PlatformNode, KeepNames: true,
	})
	return fmt.Appendf(nil, "(function (require) { \"use strict\"; const module = {}; %s\nreturn module.exports; })", restoreConstants(script))
}

var (
	topLevelVariable = regexp.MustCompile(`(?m)^var ([\w$]+) = `)
	assignment       = regexp.MustCompile(`(?:\+\+|--)([\w$]+)|([\w$]+)(?:\+\+|--| (?:[-+*|&?]{0,2})= )`)
)

// restoreConstants turns the variables that nothing assigns to back into constants, which V8 folds into compiled code. esbuild makes
// a var of every declaration at the top of a module.
func restoreConstants(script []byte) []byte {
	assignments := map[string]int{}
	for _, match := range assignment.FindAllSubmatch(script, -1) {
		assignments[string(match[1])+string(match[2])]++
	}
	restored := topLevelVariable.ReplaceAllFunc(script, func(declaration []byte) []byte {
		if name := topLevelVariable.FindSubmatch(declaration)[1]; assignments[string(name)] > 1 {
			return declaration
		}
		return slices.Concat([]byte("const"), declaration[len("var"):])
	})
	// esbuild refuses an assignment to a constant, should the pattern have missed one.
	build(api.BuildOptions{Stdin: &api.StdinOptions{Contents: string(restored)}, Platform: api.PlatformNode})
	return restored
}

// embed spells the bytes as numbers, since C need not accept a string this long.
func embed(file string, code []byte) []byte {
	name, extension, _ := strings.Cut(file, ".")
	var out bytes.Buffer
	fmt.Fprintf(&out, "#include <stdbool.h>\n#include <stddef.h>\n\nconst unsigned char %s_code[] = {\n", name)
	for line := range slices.Chunk(code, 32) {
		for _, b := range line {
			fmt.Fprintf(&out, "%d,", b)
		}
		out.WriteByte('\n')
	}
	fmt.Fprintf(&out, "0};\nconst size_t %[1]s_code_length = sizeof %[1]s_code - 1;\nconst bool %[1]s_is_bytecode = %[2]t;\n", name, extension == "bytecode")
	return out.Bytes()
}
