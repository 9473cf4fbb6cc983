// Command gen reads the WebIDL files in idl, checks the Go core against them, and writes everything
// that follows from them. docs/generator.md describes it.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	root := flag.String("root", ".", "the repository's `directory`")
	check := flag.Bool("check", false, "write nothing, and fail if a generated file is stale")
	flag.Parse()
	if err := run(*root, *check); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(root string, check bool) error {
	files, err := generate(root)
	if err != nil {
		return err
	}
	changes, err := compare(root, files)
	if err != nil {
		return err
	}
	if check {
		return changes.asError()
	}
	return changes.apply()
}
