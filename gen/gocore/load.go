// Package gocore checks the Go core against the IDL, and finds the method behind each C function.
package gocore

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"

	"github.com/cockroachdb/errors"
	"golang.org/x/tools/go/packages"
)

// A Package is the type-checked core.
type Package struct {
	Types    *types.Package
	Statuses []Status
}

// A Status is a constant of the core's type Status.
type Status struct {
	Name    string
	Number  int64
	Meaning string
}

// Load type-checks the package in dir.
func Load(dir string) (*Package, error) {
	mode := packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	loaded, err := packages.Load(&packages.Config{Mode: mode, Dir: dir}, ".")
	if err != nil {
		return nil, errors.Wrapf(err, "loading %s", dir)
	}
	core := loaded[0]
	if len(core.Errors) > 0 {
		return nil, errors.Wrap(core.Errors[len(core.Errors)-1], "the core does not compile")
	}
	return &Package{Types: core.Types, Statuses: statusesOf(core)}, nil
}

func statusesOf(core *packages.Package) (statuses []Status) {
	for _, file := range core.Syntax {
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok {
				continue
			}
			c, ok := core.TypesInfo.Defs[spec.Names[0]].(*types.Const)
			if ok && c.Type().String() == core.PkgPath+".Status" {
				number, _ := constant.Int64Val(c.Val())
				meaning := strings.TrimPrefix(strings.Join(strings.Fields(spec.Doc.Text()), " "), c.Name()+" means that ")
				statuses = append(statuses, Status{c.Name(), number, meaning})
			}
		}
	}
	return statuses
}

// Spell writes a type as code outside the core would.
func Spell(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string { return p.Name() })
}
