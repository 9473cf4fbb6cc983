package main

import (
	"fmt"
	"log"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

// forQuickJS returns two scripts, each one function. Loading is most of a first use, so the second has the general codec, which
// many programs never need. The first yields what native/binding.c connects with, and last what the second takes: a function
// that lists the values which the codec imports from the first.
func forQuickJS() (first, codec []byte) {
	const connect = `import { connect } from "./quickjs/index.js";`
	var inFirst sync.Map
	minified(connect+"export { connect };", useLazyCodec, func(build api.PluginBuild) {
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
			inFirst.Store(file.Path, true)
			return api.OnLoadResult{}, nil
		})
	})
	second := minified(`export * from "./src/codec.js";`, func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(file api.OnResolveArgs) (api.OnResolveResult, error) {
			path := filepath.Join(file.ResolveDir, file.Path)
			if _, isShared := inFirst.Load(path); isShared && !slices.Contains(stateless, filepath.Base(path)) {
				return api.OnResolveResult{Path: path, External: true}, nil
			}
			return api.OnResolveResult{}, nil
		})
	})

	var imports, locals []string
	second = importStatement.ReplaceAllStringFunc(second, func(statement string) string {
		imports = append(imports, statement)
		for _, names := range renaming.FindAllStringSubmatch(importStatement.FindStringSubmatch(statement)[1], -1) {
			locals = append(locals, names[2])
		}
		return ""
	})
	if found := otherImport.FindString(second); found != "" {
		log.Fatalf("the codec must import from the rest of the binding by name, and has %s", found)
	}
	list := "[" + strings.Join(locals, ",") + "]"
	entry := connect + strings.Join(imports, "") + "export const start = (native) => [...connect(native), () => " + list + "];"
	first = fmt.Appendf(nil, `(function (native) { "use strict"; %s.start(native); })`, returningExports(minified(entry, useLazyCodec)))
	return first, fmt.Appendf(nil, `(function (imports) { "use strict"; const %s = imports(); %s; })`, list, returningExports(second))
}

// stateless are modules of which each script can have its own copy.
var stateless = []string{"constants.gen.js", "format.js"}

var (
	importStatement = regexp.MustCompile(`import\{([^}]*)\}from"[^"]*";`)
	otherImport     = regexp.MustCompile(`import\*as [\w$]+ from"[^"]*"`)
	exportStatement = regexp.MustCompile(`export\{([^}]*)\};\s*$`)
	renaming        = regexp.MustCompile(`([\w$]+) as ([\w$]+)`)
)

// minified shortens every name, since the engine makes an atom of each. The code itself names what scripts can see.
func minified(entry string, plugins ...func(api.PluginBuild)) string {
	options := api.BuildOptions{
		Stdin: &api.StdinOptions{Contents: entry, ResolveDir: "bindings/js"}, Format: api.FormatESModule,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	}
	for _, setup := range plugins {
		options.Plugins = append(options.Plugins, api.Plugin{Name: "niso", Setup: setup})
	}
	return string(build(options))
}

func useLazyCodec(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: `^\./codec\.js$`}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
		path, err := filepath.Abs("bindings/js/quickjs/lazy-codec.js")
		return api.OnResolveResult{Path: path}, err
	})
}

// returningExports makes a module the body of a function, since no module can be linked without the embedder's loader.
func returningExports(module string) string {
	found := exportStatement.FindStringSubmatch(module)
	return strings.TrimSuffix(module, found[0]) + "; return {" + renaming.ReplaceAllString(found[1], "$2:$1") + "}"
}
