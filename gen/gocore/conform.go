package gocore

import (
	"go/types"
	"slices"
	"strings"

	"niso/gen/abi"
)

// Scalar returns the Go type of a boolean or a number.
func Scalar(v *abi.Value) string {
	switch cType := v.Scalar(); cType {
	case "float":
		return "float32"
	case "double":
		return "float64"
	default:
		return strings.TrimSuffix(cType, "_t")
	}
}

// Boxed reports whether Go needs a pointer to tell that the value is absent.
func Boxed(v *abi.Value) bool {
	return v.Nullable && (v.Form == abi.FormScalar || v.Form == abi.FormString || v.Form == abi.FormStruct)
}

// Inside returns what a pointer or slice type holds, and nil for other types.
func Inside(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return t.Elem()
	case *types.Slice:
		return t.Elem()
	}
	return nil
}

// fits reports whether a method takes and returns what the IDL says. A constructor's result is exact:
// it is its own interface, and no subclass.
func (b *binder) fits(method *Method, signature *types.Signature, inputs []*abi.Input, result *abi.Value, exact bool) bool {
	results := signature.Results().Len()
	if method.Fails {
		results--
	}
	switch {
	case !slices.EqualFunc(inputs, method.Params, func(input *abi.Input, t types.Type) bool { return b.conforms(input.Value, t) }):
		return false
	case result == nil:
		return results == 0
	case exact:
		return results == 1 && types.Identical(method.Result, b.pointerTo(result.Type.Name))
	default:
		return results == 1 && b.conforms(result, method.Result)
	}
}

func (b *binder) conforms(v *abi.Value, t types.Type) bool {
	if Boxed(v) {
		pointer, ok := t.(*types.Pointer)
		if !ok {
			return false
		}
		t = pointer.Elem()
	}
	is := func(name string) bool { return types.Identical(t.Underlying(), types.Universe.Lookup(name).Type()) }
	switch v.Form {
	case abi.FormScalar:
		return is(Scalar(v))
	case abi.FormString:
		return is("string")
	case abi.FormBytes:
		return types.Identical(t, types.NewSlice(types.Typ[types.Byte]))
	case abi.FormHandle:
		return b.admitsExactly(t, v)
	case abi.FormList:
		slice, ok := t.(*types.Slice)
		return ok && b.conforms(v.Element, slice.Elem())
	default:
		named := b.Named(b.expectedPlain(v))
		return named != nil && types.Identical(t, named)
	}
}

// admitsExactly reports whether a Go type can hold each interface that the IDL type allows, and no
// other. A type assertion is then the whole check of a handle's type.
func (b *binder) admitsExactly(t types.Type, v *abi.Value) bool {
	for _, i := range b.abi.Interfaces {
		if slices.ContainsFunc(v.Type.Interfaces(), i.Is) != types.AssignableTo(b.pointerTo(i.Name), t) {
			return false
		}
	}
	return types.AssignableTo(t, b.Named("Object"))
}

// expected returns the usual Go type for a value, for error messages.
func (b *binder) expected(v *abi.Value) string {
	if Boxed(v) {
		return "*" + b.expectedPlain(v)
	}
	return b.expectedPlain(v)
}

func (b *binder) expectedPlain(v *abi.Value) string {
	switch t := v.Type; {
	case v.Form == abi.FormScalar:
		return Scalar(v)
	case v.Form == abi.FormString:
		return "string"
	case v.Form == abi.FormBytes:
		return "[]byte"
	case v.Form == abi.FormList:
		return "[]" + b.expected(v.Element)
	case v.Form == abi.FormAttachment:
		return "Attachment"
	case v.Form != abi.FormHandle:
		return t.Name
	case t.Interface == nil:
		return "an Object interface for just " + t.String()
	case len(t.Interface.Children) > 0:
		return "Any" + t.Name
	default:
		return "*" + t.Name
	}
}

func (b *binder) expectedSignature(inputs []*abi.Input, result *abi.Value, exact bool) string {
	params := make([]string, len(inputs))
	for i, input := range inputs {
		params[i] = input.Name + " " + b.expected(input.Value)
	}
	signature := "(" + strings.Join(params, ", ") + ")"
	switch {
	case result == nil:
		return signature
	case exact:
		return signature + " *" + result.Type.Name
	default:
		return signature + " " + b.expected(result)
	}
}

func (b *binder) spell(t types.Type) string { return types.TypeString(t, types.RelativeTo(b.Types)) }
