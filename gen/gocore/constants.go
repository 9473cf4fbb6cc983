package gocore

import (
	"go/constant"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cockroachdb/errors"

	"niso/gen/cdecl"
	"niso/gen/model"
)

// checkConstants reports each constant of the IDL whose Go counterpart is missing or differs, and each
// status of the core that the IDL lacks.
func (p *Package) checkConstants(declared *cdecl.Model) error {
	var problems model.Problems
	loaded := map[string]*types.Package{p.Types.Name(): p.Types}
	matched := map[types.Object]bool{}
	for _, c := range declared.Constants() {
		if c.Go == "" {
			continue
		}
		found, err := p.findConstant(loaded, c.Go)
		switch {
		case err != nil:
			return err
		case found == nil:
			problems.Addf(c.Pos, "%s stands for %s, which is not an exported constant of the core or a package in it", c.Name, c.Go)
		case inIDLTerms(found) != c.Value:
			problems.Addf(c.Pos, "%s is %s, but %s is %s", c.Name, c.Value, c.Go, inIDLTerms(found))
		}
		matched[found] = true
	}
	all := []error{problems.Err()}
	for _, name := range p.Types.Scope().Names() {
		found, ok := p.Types.Scope().Lookup(name).(*types.Const)
		if ok && found.Exported() && types.Identical(found.Type(), p.Named("Status")) && !matched[found] {
			all = append(all, errors.Newf("%s lacks a status of the core: const Status %s = %s;", cdecl.Folder, name, found.Val()))
		}
	}
	return errors.Join(all...)
}

// findConstant looks up a name such as "clone.MaxDepth", and loads its package if need be. It returns nil if there is none.
func (p *Package) findConstant(loaded map[string]*types.Package, qualified string) (*types.Const, error) {
	packageName, name, _ := strings.Cut(qualified, ".")
	if loaded[packageName] == nil {
		if !token.IsIdentifier(packageName) || !exists(filepath.Join(p.dir, packageName)) {
			return nil, nil
		}
		inner, err := loadTypes(p.dir, "./"+packageName)
		if err != nil {
			return nil, errors.Wrapf(err, "the core's package %s does not compile", packageName)
		}
		loaded[packageName] = inner
	}
	if found, ok := loaded[packageName].Scope().Lookup(name).(*types.Const); ok && found.Exported() {
		return found, nil
	}
	return nil, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// inIDLTerms writes a Go constant as a [cdecl.Constant] has its value. The ABI counts time in milliseconds.
func inIDLTerms(c *types.Const) string {
	switch value := c.Val(); {
	case value.Kind() == constant.String:
		return constant.StringVal(value)
	case c.Type().String() == "time.Duration":
		return constant.BinaryOp(value, token.QUO, constant.MakeInt64(int64(time.Millisecond))).ExactString()
	default:
		return value.ExactString()
	}
}
