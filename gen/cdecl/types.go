package cdecl

import (
	"strings"

	"niso/gen/abi"
	"niso/gen/model"
	"niso/gen/names"
	"niso/gen/webidl"
)

const statusType = "Status"

// builtins are the types that need no declaration, besides WebIDL's boolean and numbers.
var builtins = map[string]string{"Size": "size_t", statusType: "int32_t", "Address": "void*", "DOMString": StringType}

// scalarOf returns the boolean or number that a type stands for, or nil.
func scalarOf(t *webidl.Type) *model.Type {
	scalar := &model.Type{Kind: model.KindNumber, Name: t.Name}
	switch t.Name {
	case "boolean":
		scalar.Kind = model.KindBoolean
	case "Size":
		scalar.Name = "unsigned long long"
	case statusType:
		scalar.Name = "long"
	}
	if scalar.Kind == model.KindNumber && scalar.Number().Bits == 0 {
		return nil
	}
	return scalar
}

// baseType returns the C type that a name stands for, and its struct if it is one.
func (r *resolver) baseType(t *webidl.Type) (cType string, named *Struct) {
	r.allow(t.Attributes)
	declared := r.types[t.Name]
	switch {
	case t.Nullable:
		r.Addf(t.Pos, "cannot map %s to C: leave out the ?, and say in the comment what may be NULL", t)
	case builtins[t.Name] != "":
		return builtins[t.Name], nil
	case scalarOf(t) != nil:
		return (&abi.Value{Type: scalarOf(t)}).Scalar(), nil
	case t.Builtin || t.Name == "":
		r.Addf(t.Pos, "cannot map %s to C: use a boolean, a number, Size, Status, Address, DOMString or a type of %s", t, Folder)
	case declared == nil:
		r.Addf(t.Pos, "unknown type %s", t.Name)
	default:
		cType = declared.Common().CName
		if _, isOpaque := declared.(*Opaque); isOpaque {
			cType += "*"
		}
		named, _ = declared.(*Struct)
		return cType, named
	}
	return "int32_t", nil
}

// typeOf returns the C type of a parameter, result or field, and its struct if it holds one by value.
// The owner is the struct that has the field, and nil for the others.
func (r *resolver) typeOf(t *webidl.Type, attributes webidl.ExtendedAttributes, owner *Struct) (cType string, held *Struct) {
	cType, named := r.baseType(t)
	byValue := !attributes.Has(in) && !attributes.Has(pointer) && !attributes.Has(out)
	switch declared := r.types[t.Name]; {
	case named != nil && named.Union && (owner == nil || !byValue):
		r.Addf(t.Pos, "the union %s has no name in C, so it can only be the type of a field", t.Name)
	case named != nil && byValue && owner == nil:
		r.Addf(t.Pos, "the struct %s must be passed by pointer: mark it [%s], [%s] or [%s]", t.Name, in, pointer, out)
	case declared == nil || r.defined[declared]:
	case named == nil || byValue || owner == nil:
		r.Addf(t.Pos, "%s is used before its declaration at %s is complete", t.Name, declared.Common().Pos)
	case !named.Announced:
		named.Announced = true
		owner.Announce = append(owner.Announce, named)
	}
	if byValue {
		return cType, named
	}
	return r.pointTo(cType, attributes), nil
}

func (r *resolver) pointTo(cType string, attributes webidl.ExtendedAttributes) string {
	switch {
	case attributes.Has(in) && attributes.Has(pointer):
		r.Addf(attributes.Get(pointer).Pos, "a pointer cannot be both [%s] and [%s]", in, pointer)
	case attributes.Has(in):
		cType = abi.PointerToConst(cType)
	case attributes.Has(pointer):
		cType += "*"
	}
	if attributes.Has(out) {
		cType += "*"
	}
	return cType
}

func (r *resolver) signature(result *webidl.Type, arguments []*webidl.Argument) Signature {
	signature := Signature{Result: "void"}
	if result.Name != "undefined" {
		signature.Result, _ = r.typeOf(result, nil, nil)
	}
	scope := r.NewScope()
	for _, argument := range arguments {
		r.allow(argument.Attributes, in, pointer, out)
		if argument.Optional || argument.Variadic {
			r.Addf(argument.Pos, "%s cannot be optional or variadic, since C passes every argument once", argument.Name)
		}
		param := abi.Param{Name: abi.SafeName(names.Snake(argument.Name))}
		param.Type, _ = r.typeOf(argument.Type, argument.Attributes, nil)
		scope.Claim(argument.Pos, "the C parameter", param.Name)
		signature.Params = append(signature.Params, param)
	}
	return signature
}

// cName is niso_dom_options for DomOptions, and niso_dom_run for domRun.
func cName(name string) string { return "niso_" + names.Snake(name) }

// Macro returns the C name of a constant, such as NISO_TYPE_ERROR for the status TypeError.
func Macro(name string) string { return strings.ToUpper(cName(name)) }
