// Command bundle writes the C file that embeds the binding's JS in libniso-quickjs.
//
//	bundle ENTRY OUTPUT
//
// A runtime's module loader is its embedder's, so the modules are joined into one script.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/evanw/esbuild/pkg/api"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: bundle ENTRY OUTPUT")
	}
	result := api.Build(api.BuildOptions{
		EntryPoints: os.Args[1:2], Bundle: true, Format: api.FormatIIFE, GlobalName: "binding", KeepNames: true,
		MinifyWhitespace: true, LineLimit: 200, LogLevel: api.LogLevelWarning,
	})
	if len(result.Errors) > 0 {
		os.Exit(1)
	}
	script := fmt.Appendf(nil, `(function (native, origin) { "use strict"; %s; return binding.connect(native, origin); })`, result.OutputFiles[0].Contents)
	if err := os.WriteFile(os.Args[2], embed(script), 0o644); err != nil {
		log.Fatal(err)
	}
}

// embed spells the bytes as numbers, since C need not accept a string this long.
func embed(script []byte) []byte {
	var out bytes.Buffer
	out.WriteString("#include <stddef.h>\n\nconst char binding_source[] = {\n")
	for line := range slices.Chunk(script, 32) {
		for _, b := range line {
			fmt.Fprintf(&out, "%d,", b)
		}
		out.WriteByte('\n')
	}
	out.WriteString("0};\nconst size_t binding_source_length = sizeof binding_source - 1;\n")
	return out.Bytes()
}
