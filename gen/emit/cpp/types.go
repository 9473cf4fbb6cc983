package cpp

import (
	"fmt"

	"niso/gen/abi"
	"niso/gen/webidl"
)

// className is Object for a union.
func className(v *abi.Value) string {
	if v.Type.Interface == nil {
		return "Object"
	}
	return v.Type.Name
}

func optionalIf(nullable bool, name string) string {
	if nullable {
		return "std::optional<" + name + ">"
	}
	return name
}

// ownedType is what a struct or a vector holds, on the way in.
func ownedType(v *abi.Value) string {
	switch v.Form {
	case abi.FormScalar:
		return optionalIf(v.Nullable, v.Scalar())
	case abi.FormString:
		return optionalIf(v.Nullable, "std::string")
	case abi.FormBytes:
		return "Bytes"
	case abi.FormHandle:
		return "Ref<" + className(v) + ">"
	case abi.FormList:
		return "std::vector<" + ownedType(v.Element) + ">"
	case abi.FormStruct:
		return optionalIf(v.Nullable, v.Struct.Name)
	case abi.FormCallback:
		return "CallbackId"
	default:
		return v.CType()
	}
}

func parameterType(v *abi.Value) string {
	if v.Form == abi.FormList && v.Element.Form == abi.FormBytes {
		return "const std::vector<BytesView>&"
	}
	switch v.Form {
	case abi.FormString:
		return optionalIf(v.Nullable, "std::string_view")
	case abi.FormBytes:
		return "BytesView"
	case abi.FormScalar, abi.FormHandle:
		return ownedType(v)
	default:
		return "const " + ownedType(v) + "&"
	}
}

func defaultOf(v *abi.Value, literal *webidl.Literal) string {
	switch {
	case literal == nil || literal.Kind == webidl.NullLiteral:
		return "{}"
	case v.Form == abi.FormScalar:
		return abi.ScalarLiteral(literal)
	case v.Form == abi.FormString:
		return abi.Quote(literal.Text)
	default:
		return "{}"
	}
}

// lower returns an expression of the value's C type, which lasts as long as a variable arena. A list
// has the type listType, or some struct with ptr and len if that is empty.
func lower(v *abi.Value, value, listType string) string {
	switch {
	case v.Form == abi.FormScalar && v.Nullable:
		return fmt.Sprintf("%s ? &*%[1]s : nullptr", value)
	case v.Form == abi.FormString:
		return "detail::lower_string(" + value + ")"
	case v.Form == abi.FormBytes:
		return "BytesView(" + value + ").raw()"
	case v.Form == abi.FormHandle:
		return value + ".handle()"
	case v.Form == abi.FormStruct && v.Nullable:
		return fmt.Sprintf("%s ? lower(arena, *%[1]s) : nullptr", value)
	case v.Form == abi.FormStruct:
		return "lower(arena, " + value + ")"
	case v.Form == abi.FormList:
		if listType == "" {
			listType = "detail::List<" + v.Element.CType() + ">"
		}
		return fmt.Sprintf("arena.list<%s>(%s, [&](const auto& element) { return %s; })", listType, value, lower(v.Element, "element", ""))
	default:
		return value
	}
}

func resultType(result *abi.Result) string {
	if result.Lent {
		return "BytesView"
	}
	return raisedType(result.Value)
}

func raisedType(v *abi.Value) string {
	switch v.Form {
	case abi.FormHandle:
		return className(v)
	case abi.FormList:
		return "std::vector<" + raisedType(v.Element) + ">"
	case abi.FormCallback:
		return "bool"
	default:
		return ownedType(v)
	}
}

// raiseResult converts the variable out, and frees it.
func raiseResult(result *abi.Result, dom string) string {
	switch v := result.Value; {
	case result.Lent:
		return "BytesView(out.ptr, out.len)"
	case len(result.Params) == 2:
		return "out_present ? std::optional(out) : std::nullopt"
	case v.Form == abi.FormString || v.Form == abi.FormBytes || v.Form == abi.FormList:
		return fmt.Sprintf("detail::consume(out, %s_free, [&] { return %s; })", v.CType(), raise(v, "out", dom))
	default:
		return raise(v, "out", dom)
	}
}

func raise(v *abi.Value, value, dom string) string {
	switch {
	case v.Form == abi.FormString && v.Nullable:
		return fmt.Sprintf("%s.ptr ? std::optional(std::string(%[1]s.ptr, %[1]s.len)) : std::nullopt", value)
	case v.Form == abi.FormString:
		return fmt.Sprintf("std::string(%s.ptr, %[1]s.len)", value)
	case v.Form == abi.FormBytes:
		return fmt.Sprintf("Bytes(%s.ptr, %[1]s.ptr + %[1]s.len)", value)
	case v.Form == abi.FormHandle:
		return fmt.Sprintf("%s(Adopt(), %s, %s)", className(v), dom, value)
	case v.Form == abi.FormCallback:
		return value + " != nullptr"
	case v.Form == abi.FormList:
		return fmt.Sprintf("detail::raise_list(%s, [&](const auto& element) { return %s; })", value, raise(v.Element, "element", dom))
	default:
		return value
	}
}
