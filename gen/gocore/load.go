// Package gocore checks the Go core against the IDL, and finds the method behind each C function.
package gocore

import (
	"go/types"

	"github.com/cockroachdb/errors"
	"golang.org/x/tools/go/packages"
)

// A Package is the type-checked core.
type Package struct {
	Types *types.Package
	dir   string
}

// Load type-checks the package in dir.
func Load(dir string) (*Package, error) {
	core, err := loadTypes(dir, ".")
	if err != nil {
		return nil, errors.Wrap(err, "the core does not compile")
	}
	return &Package{Types: core, dir: dir}, nil
}

func loadTypes(dir, pattern string) (*types.Package, error) {
	mode := packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	loaded, err := packages.Load(&packages.Config{Mode: mode, Dir: dir}, pattern)
	if err != nil {
		return nil, errors.Wrapf(err, "loading %s", dir)
	}
	if problems := loaded[0].Errors; len(problems) > 0 {
		return nil, problems[len(problems)-1]
	}
	return loaded[0].Types, nil
}

// Spell writes a type as code outside the core would.
func Spell(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string { return p.Name() })
}
