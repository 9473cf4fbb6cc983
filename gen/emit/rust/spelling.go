package rust

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"niso/gen/abi"
	"niso/gen/emit"
)

var keywords = strings.Fields(`abstract as async await become box break const continue crate do dyn else enum
	extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return
	self static struct super trait true try type typeof unsafe unsized use virtual where while yield`)

var scalars = map[string]string{
	"void": "c_void", "char": "c_char", "size_t": "usize", "float": "f32", "double": "f64",
	"int8_t": "i8", "int16_t": "i16", "int32_t": "i32", "int64_t": "i64",
	"uint8_t": "u8", "uint16_t": "u16", "uint32_t": "u32", "uint64_t": "u64",
}

// identifier avoids r#, which cannot rescue self, super or crate.
func identifier(name string) string {
	if slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}

// typeOf translates a C type, as package abi spells it. niso's own types keep their names.
func typeOf(cType string) string {
	pointee, isPointer := strings.CutSuffix(cType, "*")
	switch {
	case !isPointer && scalars[cType] != "":
		return scalars[cType]
	case !isPointer:
		return cType
	case strings.HasSuffix(pointee, " const"):
		return "*const " + typeOf(strings.TrimSuffix(pointee, " const"))
	case strings.HasPrefix(pointee, "const ") && !strings.HasSuffix(pointee, "*"):
		return "*const " + typeOf(strings.TrimPrefix(pointee, "const "))
	default:
		return "*mut " + typeOf(pointee)
	}
}

// signature returns what follows a function's name: its parameters, and its result unless that is void.
func signature(params []abi.Param, result string) string {
	list := "(" + emit.Join(params, ", ", func(param abi.Param) string { return identifier(param.Name) + ": " + typeOf(param.Type) }) + ")"
	if result == "void" {
		return list
	}
	return list + " -> " + typeOf(result)
}

func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r < ' ' || r > '~' || r == '"' || r == '\\' {
			fmt.Fprintf(&out, `\u{%x}`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// literal translates a C literal for a Rust scalar type.
func literal(scalar, c string) string {
	switch {
	case c == "INT64_MIN":
		c = "-9223372036854775808"
	case strings.Contains(c, "nan"):
		return scalar + "::NAN"
	case c == "-__builtin_inf()":
		return scalar + "::NEG_INFINITY"
	case c == "__builtin_inf()":
		return scalar + "::INFINITY"
	case scalar == "bool" && c == "0":
		return "false"
	}
	c = strings.TrimSuffix(c, "u")
	if number, err := strconv.ParseFloat(c, 64); err == nil && scalar[0] == 'f' {
		return strconv.FormatFloat(number, 'g', -1, 64) + "_" + scalar
	}
	return c
}

func initializer(field *abi.StructField) string {
	switch v := field.Value; {
	case field.Initial == "NULL":
		return "core::ptr::null()"
	case v.Form == abi.FormScalar || v.Form == abi.FormHandle:
		return literal(typeOf(v.CType()), field.Initial)
	case v.Form == abi.FormList:
		return v.CType() + " { ptr: core::ptr::null_mut(), len: 0 }"
	case field.Initial == "{NULL, 0}":
		return v.CType() + " { ptr: core::ptr::null(), len: 0 }"
	default:
		return fmt.Sprintf("niso_string { ptr: c%s.as_ptr(), len: %d }", quote(field.Default.Text), len(field.Default.Text))
	}
}
