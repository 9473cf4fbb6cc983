package cdecl

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"niso/gen/abi"
	"niso/gen/model"
	"niso/gen/names"
	"niso/gen/webidl"
)

type resolver struct {
	model.Problems
	model   Model
	symbols *model.Scope
	types   map[string]Declaration
	defined map[Declaration]bool // C can use these by value from here on
}

// Load reads and resolves the files in a repository's [Folder], or reports everything wrong with them.
func Load(root string) (*Model, error) {
	definitions, err := webidl.ParseFolder(root, Folder)
	if err != nil {
		return nil, err
	}
	r := &resolver{types: map[string]Declaration{}, defined: map[Declaration]bool{}}
	r.symbols = r.NewScope()
	r.symbols.Reserve("NISO_H")
	declarations := make([]Declaration, len(definitions))
	for i, d := range definitions {
		declarations[i] = r.declare(d)
	}
	for i, d := range definitions {
		if declarations[i] != nil {
			r.define(declarations[i], d)
			r.addToSection(declarations[i])
		}
	}
	r.checkStatuses()
	if err := r.Err(); err != nil {
		return nil, err
	}
	return &r.model, nil
}

func named(node webidl.Node, cName string) Named {
	return Named{Pos: node.Pos, Name: node.Name, CName: cName, Doc: model.ParseDoc(node.Doc)}
}

// claim names something that C sees at the top level.
func (r *resolver) claim(node webidl.Node, cName string) Named {
	r.symbols.Claim(node.Pos, "the C name", cName)
	r.model.Names = append(r.model.Names, cName)
	return named(node, cName)
}

// declare makes an empty declaration, so that a struct can point to a later one. It returns nil for what C cannot have.
func (r *resolver) declare(d *webidl.Definition) (declaration Declaration) {
	switch {
	case d.Partial || d.Parent != "":
		r.Addf(d.Pos, "%s cannot be partial, inherit or include in %s: write it out in one place", d.Name, Folder)
		return nil
	case d.Kind == webidl.Namespace:
		return &Group{Named: named(d.Node, "")}
	case builtins[d.Name] != "":
		r.Addf(d.Pos, "name clash: %s is a built-in type", d.Name)
		return nil
	case d.Kind == webidl.Interface:
		declaration = &Opaque{r.claim(d.Node, cName(d.Name))}
	case d.Kind == webidl.Typedef:
		declaration = &Alias{Named: r.claim(d.Node, cName(d.Name))}
	case d.Kind == webidl.Callback:
		declaration = &Callback{Named: r.claim(d.Node, cName(d.Name)+"_fn")}
	case d.Kind == webidl.Dictionary:
		declaration = &Struct{Named: r.claim(d.Node, cName(d.Name)), Union: d.Attributes.Has(union)}
	default:
		r.Addf(d.Pos, "cannot map %s %s to C: use a namespace, dictionary, callback, typedef or empty interface", d.Kind, d.Name)
		return nil
	}
	if earlier := r.types[d.Name]; earlier == nil {
		r.types[d.Name] = declaration
	} else if earlier.Common().CName != declaration.Common().CName { // claim has reported equal C names
		r.Addf(d.Pos, "name clash: %s is already declared at %s", d.Name, earlier.Common().Pos)
	}
	return declaration
}

func (r *resolver) define(declaration Declaration, d *webidl.Definition) {
	switch declaration := declaration.(type) {
	case *Opaque:
		r.allow(d.Attributes)
		if len(d.Members) > 0 {
			r.Addf(d.Pos, "interface %s is an opaque struct, so it has no members: put them in a namespace", d.Name)
		}
	case *Alias:
		r.allow(d.Attributes)
		declaration.Type, _ = r.baseType(d.Type)
		if scalarOf(d.Type) == nil {
			r.Addf(d.Type.Pos, "typedef %s must name a boolean or a number", d.Name)
		}
	case *Callback:
		r.allow(d.Attributes)
		declaration.Signature = r.signature(d.Type, d.Arguments)
	case *Struct:
		r.defineStruct(declaration, d)
	case *Group:
		r.defineGroup(declaration, d)
	}
	r.defined[declaration] = true
}

// addToSection starts a section at each new file. The number before a file's name only gives its order.
func (r *resolver) addToSection(declaration Declaration) {
	file := filepath.Base(declaration.Common().Pos.File)
	name := cmp.Or(strings.TrimLeft(strings.TrimSuffix(file, filepath.Ext(file)), "0123456789-"), file)
	for _, section := range r.model.Sections {
		if section.Name == name {
			if first := section.Declarations[0].Common().Pos; first.File != declaration.Common().Pos.File {
				r.Addf(declaration.Common().Pos, "name clash: the section %s is already in %s", name, first.File)
			}
			section.Declarations = append(section.Declarations, declaration)
			return
		}
	}
	r.model.Sections = append(r.model.Sections, &Section{name, []Declaration{declaration}})
}

func (r *resolver) defineStruct(s *Struct, d *webidl.Definition) {
	r.allow(d.Attributes, sized, union)
	scope := r.NewScope()
	if d.Attributes.Has(sized) {
		s.Defaults = r.claim(d.Node, Macro(d.Name)+"_DEFAULTS").CName
		s.Fields = []*Field{{Named: Named{Name: "structSize", CName: "struct_size"}, Type: "size_t"}}
		scope.Reserve("struct_size")
	}
	for _, m := range d.Members {
		field := r.field(s, m)
		scope.Claim(m.Pos, "the C field", field.CName)
		s.Fields = append(s.Fields, field)
	}
	switch {
	case s.Union && s.Defaults != "":
		r.Addf(d.Pos, "%s cannot be both [%s] and [%s]", d.Name, sized, union)
	case len(s.Fields) == 0:
		r.Addf(d.Pos, "%s has no field, which C does not allow", d.Name)
	}
}

func (r *resolver) field(owner *Struct, m *webidl.Member) *Field {
	r.allow(m.Attributes, in, pointer, array)
	field := &Field{Named: named(m.Node, abi.SafeName(names.Snake(m.Name)))}
	field.Type, field.Struct = r.typeOf(m.Type, m.Attributes, owner)
	if m.Required || m.Value != nil {
		r.Addf(m.Pos, "%s cannot be required or have a default: say in its comment what zero means", m.Name)
	}
	if m.Attributes.Has(array) {
		field.Length, _ = strconv.Atoi(valueOf(m.Attributes, array))
		if field.Length < 1 || field.Type != "uint8_t" {
			r.Addf(m.Pos, "[%s] needs a length of 1 or more, and the type octet", array)
		}
	}
	// Of other structs, Go would need a copy of the layout too.
	if owner.Defaults != "" && field.Struct != nil && !field.Struct.IsSpan() {
		r.Addf(m.Pos, "%s is [%s], so it can hold only such structs as are a ptr and a len", owner.Name, sized)
	}
	return field
}
