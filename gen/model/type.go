package model

import (
	"slices"

	"niso/gen/webidl"
)

// A Kind is a family of types that emitters treat alike.
type Kind int

// The kinds of type.
const (
	// KindOther is valid IDL that only a binding's member can use, such as a promise or a record.
	KindOther Kind = iota
	KindUndefined
	KindBoolean
	KindNumber
	KindString
	KindBuffer
	KindAny
	KindObject
	KindSequence
	KindUnion
	KindInterface
	KindDictionary
	KindEnum
	KindCallback
)

// A Type has no typedef left in it.
type Type struct {
	Pos        webidl.Pos // where it was used
	Kind       Kind
	Name       string
	Nullable   bool
	Attributes webidl.ExtendedAttributes
	Elements   []*Type // a generic's parameters, or a union's flattened members

	Interface  *Interface
	Dictionary *Dictionary
	Enum       *Enum
	Callback   *Callback
}

// A Number describes a numeric type.
type Number struct {
	Bits     int
	Unsigned bool
	Float    bool
}

var numbers = map[string]Number{
	"byte": {Bits: 8}, "octet": {Bits: 8, Unsigned: true},
	"short": {Bits: 16}, "unsigned short": {Bits: 16, Unsigned: true},
	"long": {Bits: 32}, "unsigned long": {Bits: 32, Unsigned: true},
	"long long": {Bits: 64}, "unsigned long long": {Bits: 64, Unsigned: true},
	"float": {Bits: 32, Float: true}, "unrestricted float": {Bits: 32, Float: true},
	"double": {Bits: 64, Float: true}, "unrestricted double": {Bits: 64, Float: true},
}

var builtinKinds = map[string]Kind{
	"undefined": KindUndefined, "boolean": KindBoolean, "any": KindAny, "object": KindObject,
	"DOMString": KindString, "USVString": KindString, "ByteString": KindString,
	"ArrayBuffer": KindBuffer, "sequence": KindSequence, "FrozenArray": KindSequence,
}

// Number describes a type of [KindNumber].
func (t *Type) Number() Number { return numbers[t.Name] }

// Element returns what a sequence holds.
func (t *Type) Element() *Type { return t.Elements[0] }

// Interfaces returns what an interface type, or a union of nothing else, allows. It is nil for other types.
func (t *Type) Interfaces() []*Interface {
	if t.Kind == KindInterface {
		return []*Interface{t.Interface}
	}
	var allowed []*Interface
	for _, member := range t.Elements {
		if t.Kind != KindUnion || member.Kind != KindInterface {
			return nil
		}
		allowed = append(allowed, member.Interface)
	}
	return allowed
}

// Shorthand takes apart a union of a dictionary and the type of its [Shorthand] field. It returns
// nils for other types.
func (t *Type) Shorthand() (dictionary *Type, field *Field) {
	if t.Kind != KindUnion || len(t.Elements) != 2 {
		return nil, nil
	}
	for i, member := range t.Elements {
		if member.Kind != KindDictionary {
			continue
		}
		for _, field := range member.Dictionary.Fields {
			if field.Has(Shorthand) && field.Type.Name == t.Elements[1-i].Name {
				return member, field
			}
		}
	}
	return nil, nil
}

func (t *Type) String() string { return t.syntax().String() }

func (t *Type) syntax() *webidl.Type {
	syntax := &webidl.Type{Name: t.Name, Builtin: t.Kind < KindInterface, Nullable: t.Nullable}
	for _, element := range t.Elements {
		syntax.Elements = append(syntax.Elements, element.syntax())
	}
	return syntax
}

// resolveType follows typedefs; those in progress are in via.
func (r *resolver) resolveType(syntax *webidl.Type, via ...string) *Type {
	t := &Type{Name: syntax.Name}
	switch {
	case syntax.Name == "":
		t.Kind = KindUnion
	case !syntax.Builtin:
		t = r.resolveName(syntax, via)
	case numbers[syntax.Name].Bits > 0:
		t.Kind = KindNumber
	default:
		t.Kind = builtinKinds[syntax.Name]
	}
	for _, element := range syntax.Elements {
		t.add(r.resolveType(element, via...))
	}
	t.Pos = syntax.Pos
	t.Nullable = t.Nullable || syntax.Nullable
	t.Attributes = slices.Concat(t.Attributes, syntax.Attributes)
	return t
}

// https://webidl.spec.whatwg.org/#dfn-flattened-union-member-types
func (t *Type) add(element *Type) {
	if t.Kind == KindUnion {
		t.Nullable, element.Nullable = t.Nullable || element.Nullable, false
		if element.Kind == KindUnion {
			t.Elements = append(t.Elements, element.Elements...)
			return
		}
	}
	t.Elements = append(t.Elements, element)
}

func (r *resolver) resolveName(syntax *webidl.Type, via []string) *Type {
	name := syntax.Name
	if t, ok := r.types[name]; ok {
		return &t
	}
	switch definition := r.definitions[name]; {
	case definition == nil:
		r.Addf(syntax.Pos, "unknown type %s", name)
	case definition.Kind != webidl.Typedef:
		r.Addf(syntax.Pos, "%s %s is not a type", definition.Kind, name)
	case slices.Contains(via, name):
		r.Addf(definition.Pos, "typedef %s refers to itself", name)
	default:
		return r.resolveType(definition.Type, append(slices.Clip(via), name)...)
	}
	return &Type{Name: name}
}
