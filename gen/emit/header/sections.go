package header

import (
	"fmt"
	"strings"

	"niso/gen/abi"
	"niso/gen/cdecl"
	"niso/gen/emit"
	"niso/gen/webidl"
)

// Sections returns the part of the header that comes from idl/c.
func Sections(declared *cdecl.Model) string {
	var w writer
	for _, section := range declared.Sections {
		w.Linef("\n/* ---- %s ---- */", section.Title())
		for _, declaration := range section.Declarations {
			if group, ok := declaration.(*cdecl.Group); ok {
				w.writeGroup(group)
			} else {
				w.writeType(declaration)
			}
		}
	}
	return w.String()
}

func (w *writer) writeType(declaration cdecl.Declaration) {
	if s, ok := declaration.(*cdecl.Struct); ok {
		for _, later := range s.Announce {
			w.Linef("\ntypedef struct %[1]s %[1]s;", later.CName)
		}
	}
	if definition := Type(declaration); definition != "" {
		w.Linef("")
		w.comment("", declaration.Common().Doc.Text)
		w.Linef("%s", definition)
	}
}

// Type returns the definition of a type, or "" for a union, which stands inside its struct.
func Type(declaration cdecl.Declaration) string {
	switch d := declaration.(type) {
	case *cdecl.Opaque:
		return fmt.Sprintf("typedef struct %[1]s %[1]s;", d.CName)
	case *cdecl.Alias:
		return fmt.Sprintf("typedef %s %s;", d.Type, d.CName)
	case *cdecl.Callback:
		return fmt.Sprintf("typedef %s (*%s)%s;", d.Result, d.CName, abi.Declare(d.Params))
	case *cdecl.Struct:
		if !d.Union {
			return plainStruct(d)
		}
	}
	return ""
}

func plainStruct(s *cdecl.Struct) string {
	var w writer
	w.writeFields("  ", s)
	definition := fmt.Sprintf("typedef struct %[1]s {\n%s} %[1]s;", s.CName, w.String())
	if s.Announced { // C99 allows one typedef of a name
		definition = fmt.Sprintf("struct %s {\n%s};", s.CName, w.String())
	}
	if s.Defaults == "" {
		return definition
	}
	zeros := emit.Join(s.Fields[1:], "", func(field *cdecl.Field) string { return ", " + zero(field) })
	return fmt.Sprintf("%s\n#define %s {sizeof(%s)%s}", definition, s.Defaults, s.CName, zeros)
}

func (w *writer) writeFields(indent string, s *cdecl.Struct) {
	for _, field := range s.Fields {
		w.comment(indent, field.Doc.Text)
		switch {
		case field.Struct != nil && field.Struct.Union:
			w.comment(indent, field.Struct.Doc.Text)
			w.Linef("%sunion {", indent)
			w.writeFields(indent+"  ", field.Struct)
			w.Linef("%s} %s;", indent, field.CName)
		case field.Length > 0:
			w.Linef("%s%s %s[%d];", indent, field.Type, field.CName, field.Length)
		default:
			w.Linef("%s%s %s;", indent, field.Type, field.CName)
		}
	}
}

func zero(field *cdecl.Field) string {
	switch {
	case field.Struct != nil:
		return "{NULL, 0}"
	case field.Length > 0:
		return "{0}"
	case abi.IsAddress(field.Type):
		return "NULL"
	case field.Type == "bool":
		return "false"
	default:
		return "0"
	}
}

func (w *writer) writeGroup(group *cdecl.Group) {
	if group.Doc.Text != "" || group.Enum {
		w.Linef("")
		w.comment("", group.Doc.Text)
	}
	if group.Enum {
		w.writeEnum(group.Constants)
		return
	}
	for n, constant := range group.Constants {
		if n == 0 {
			w.Linef("")
		}
		w.comment("", constant.Doc.Text)
		w.Linef("#define %s %s", constant.CName, Value(constant))
	}
	for _, f := range group.Functions {
		w.Linef("")
		w.comment("", f.Doc.Text, emit.Failures(f.Doc.Throws, ""))
		w.Linef("%s;", f.Prototype())
	}
}

func (w *writer) writeEnum(constants []*cdecl.Constant) {
	w.Linef("enum {")
	for n, constant := range constants {
		comma := ","
		if n == len(constants)-1 {
			comma = ""
		}
		w.comment("  ", constant.Doc.Text)
		w.Linef("  %s = %s%s", constant.CName, Value(constant), comma)
	}
	w.Linef("};")
}

// Value returns a constant's value in C.
func Value(c *cdecl.Constant) string {
	switch {
	case c.Type == cdecl.StringType:
		return abi.Quote(c.Value)
	case c.IsLargestSize():
		return "SIZE_MAX"
	}
	number := abi.ScalarLiteral(&webidl.Literal{Kind: webidl.IntegerLiteral, Text: c.Value})
	if strings.HasPrefix(number, "-") {
		return "(" + number + ")"
	}
	return number
}
