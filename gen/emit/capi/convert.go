package capi

import (
	"fmt"
	"go/types"
	"strconv"
	"strings"

	"niso/gen/abi"
	"niso/gen/emit"
	"niso/gen/gocore"
	"niso/gen/model"
)

// wireType returns the Go type in which an export receives a C parameter.
func wireType(cType string) string {
	switch {
	case abi.IsAddress(cType) || cType == "size_t":
		return "uintptr"
	case cType == "niso_handle":
		return "uint64"
	case cType == "float":
		return "float32"
	case cType == "double":
		return "float64"
	default:
		return strings.TrimSuffix(cType, "_t")
	}
}

// storedType returns the Go type with the layout of the value's C type.
func storedType(v *abi.Value) string {
	switch v.Form {
	case abi.FormString, abi.FormBytes, abi.FormList:
		return "span"
	case abi.FormAttachment:
		return "attachment"
	default:
		return wireType(v.CType())
	}
}

func outType(v *abi.Value) string {
	if v.Form == abi.FormScalar {
		return gocore.Scalar(v)
	}
	return storedType(v)
}

// read returns an expression that checks a stored C value and converts it to the core's type t.
// It runs with a variable c, and names the value by label if it fails.
func read(v *abi.Value, t types.Type, label, stored string) string {
	if gocore.Boxed(v) {
		return readBoxed(v, gocore.Inside(t), label, stored)
	}
	goType, name := gocore.Spell(t), strconv.Quote(label)
	switch v.Form {
	case abi.FormScalar:
		if v.Type.Number().Float && !v.Type.Unrestricted() {
			stored = fmt.Sprintf("readFinite(c, %s, %s)", name, stored)
		}
		return convert(gocore.Scalar(v), t, stored)
	case abi.FormString:
		if v.Type.Kind == model.KindEnum {
			return convert("string", t, fmt.Sprintf("c.readEnum(%s, %s, %s)", name, stored, emit.Join(v.Type.Enum.Values, ", ", strconv.Quote)))
		}
		return convert("string", t, fmt.Sprintf("c.readString(%s, %s)", name, stored))
	case abi.FormBytes:
		return fmt.Sprintf("c.readBytes(%s, %s)", name, stored)
	case abi.FormHandle:
		expected := strings.TrimSuffix(v.Type.String(), "?")
		return fmt.Sprintf("readObject[%s](c, %s, %s, %q, %t)", goType, name, stored, expected, v.Nullable)
	case abi.FormList:
		element := gocore.Inside(t)
		return fmt.Sprintf("readList(c, %s, %s, func(element %s) %s {\nreturn %s\n})",
			name, stored, storedType(v.Element), gocore.Spell(element), read(v.Element, element, label+"[#]", "element"))
	case abi.FormStruct:
		return fmt.Sprintf("read%sStruct(c, %s, %s)", v.Struct.Name, name, stored)
	case abi.FormCallback:
		return fmt.Sprintf("read%sCallback(c, %s, %s, %t)", v.Callback.Name, name, stored, v.Nullable)
	default:
		return "readAttachment(" + stored + ")"
	}
}

func readBoxed(v *abi.Value, t types.Type, label, stored string) string {
	plain := *v
	plain.Nullable = false
	address := stored
	switch v.Form {
	case abi.FormString:
		address = "(" + stored + ").address"
	case abi.FormScalar:
		stored = fmt.Sprintf("*at[%s](%s)", gocore.Scalar(v), stored)
	}
	return fmt.Sprintf("readOptional(%s, func() %s {\nreturn %s\n})", address, gocore.Spell(t), read(&plain, t, label, stored))
}

// give returns an expression that converts a result of the core's type t to what C stores.
func give(v *abi.Value, t types.Type, result string) string {
	switch v.Form {
	case abi.FormScalar:
		return gocore.Scalar(v) + "(" + result + ")"
	case abi.FormString:
		if v.Nullable {
			return "giveOptionalString(" + result + ")"
		}
		return "giveCopy(" + result + ")"
	case abi.FormBytes:
		return "giveCopy(" + result + ")"
	case abi.FormHandle:
		return "giveObject(c.dom, " + result + ")"
	case abi.FormList:
		element := gocore.Inside(t)
		return fmt.Sprintf("giveList(%s, func(element %s) %s {\nreturn %s\n})",
			result, gocore.Spell(element), storedType(v.Element), give(v.Element, element, "element"))
	case abi.FormCallback:
		return "giveUserdata(" + result + ")"
	default:
		return "giveAttachment(" + result + ")"
	}
}

// convert wraps an expression of a basic type in a conversion, if t is a named form of it.
func convert(basic string, t types.Type, expression string) string {
	if goType := gocore.Spell(t); goType != basic {
		return goType + "(" + expression + ")"
	}
	return expression
}
