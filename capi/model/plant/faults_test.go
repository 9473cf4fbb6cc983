package main

import (
	"go/parser"
	"go/token"
	"testing"

	"niso/internal/testkit"
)

// Trying the faults takes minutes. This notices at once when a change to the core has moved the text of one.
func TestEveryFaultStillApplies(t *testing.T) {
	t.Chdir(testkit.Root())
	sources, err := plant()
	if err != nil {
		t.Fatal(err)
	}
	for file, source := range sources {
		_, err := parser.ParseFile(token.NewFileSet(), file, source, parser.SkipObjectResolution)
		if err != nil {
			t.Errorf("with its faults, core/%v", err)
		}
	}
}
