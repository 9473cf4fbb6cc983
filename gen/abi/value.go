package abi

import (
	"fmt"
	"strings"

	"niso/gen/model"
)

// A Form is how a value crosses the ABI.
type Form int

// The forms.
const (
	// FormScalar is a boolean or a number. One that can be absent is passed by pointer.
	FormScalar Form = iota
	// FormString is a string or an enumeration's value, as a pointer and a length.
	FormString
	// FormBytes is a buffer, or any value in its serialized form, as a pointer and a length.
	FormBytes
	// FormHandle is an interface, or a union of interfaces.
	FormHandle
	// FormList is a sequence, as a pointer and a length.
	FormList
	// FormStruct is a dictionary, by pointer.
	FormStruct
	// FormCallback is a function, its userdata and a drop function.
	FormCallback
	// FormAttachment is an object of the host: userdata and a drop function.
	FormAttachment
)

// A Value is a type, and its form in C.
type Value struct {
	Form     Form
	Type     *model.Type
	Nullable bool // also if it is optional and has no default

	Element  *Value
	Struct   *Struct
	Callback *Callback
}

// Scalar returns the C type of a boolean or number.
func (v *Value) Scalar() string {
	switch number := v.Type.Number(); {
	case v.Type.Kind == model.KindBoolean:
		return "bool"
	case number.Float && number.Bits == 32:
		return "float"
	case number.Float:
		return "double"
	case number.Unsigned:
		return fmt.Sprintf("uint%d_t", number.Bits)
	default:
		return fmt.Sprintf("int%d_t", number.Bits)
	}
}

// CType returns the type that holds the value in a struct or a list.
func (v *Value) CType() string {
	switch v.Form {
	case FormScalar:
		if v.Nullable {
			return "const " + v.Scalar() + "*"
		}
		return v.Scalar()
	case FormString:
		return "niso_string"
	case FormBytes:
		return "niso_bytes"
	case FormHandle:
		return "niso_handle"
	case FormList:
		return listName(v.Element)
	case FormStruct:
		return "const " + v.Struct.CName + "*"
	case FormAttachment:
		return "niso_attachment"
	default:
		return v.Callback.CName
	}
}

// listName is niso_handles, niso_strings, niso_int32s and so on.
func listName(element *Value) string {
	switch element.Form {
	case FormBytes:
		return "niso_buffers"
	case FormStruct:
		return element.Struct.CName + "_list"
	default:
		return "niso_" + strings.TrimSuffix(strings.TrimPrefix(element.CType(), "niso_"), "_t") + "s"
	}
}

// PointerToConst returns the C type of a pointer through which a value can only be read.
func PointerToConst(cType string) string {
	if strings.HasSuffix(cType, "*") {
		return cType + " const*"
	}
	return "const " + cType + "*"
}

// params spreads the value over the parameters of a function.
func (v *Value) params(name string) []Param {
	withLength := func(pointer string) []Param { return []Param{{pointer, SafeName(name)}, {"size_t", name + "_len"}} }
	switch v.Form {
	case FormString:
		return withLength("const char*")
	case FormBytes:
		return withLength("const uint8_t*")
	case FormList:
		return withLength(PointerToConst(v.Element.CType()))
	case FormCallback:
		return []Param{{v.CType(), name + "_fn"}, {"void*", name + "_userdata"}, {"niso_drop_fn", name + "_drop"}}
	default:
		return []Param{{v.CType(), SafeName(name)}}
	}
}

// HasAttachments reports whether the value is a list of them.
func (v *Value) HasAttachments() bool { return v.Form == FormList && v.Element.Form == FormAttachment }
