// Package header emits include/niso.h.
package header

import (
	_ "embed"
	"strings"
	"text/template"

	"niso/gen/abi"
	"niso/gen/emit"
)

// outline is the header's opening comment and guards, around a place for the declarations.
//
//go:embed niso.h.tmpl
var outline string

// Emit is an [emit.Emitter].
func Emit(in *emit.Input) (emit.Files, error) {
	var file emit.Writer
	err := template.Must(template.New("niso.h").Parse(outline)).Execute(&file, map[string]string{
		"Notice":       emit.Notice,
		"Declarations": Sections(in.C) + Declarations(in.ABI),
	})
	return emit.Files{"include/niso.h": file.Bytes()}, err
}

// Declarations returns the part of the header that comes from the web's interfaces.
func Declarations(layout *abi.ABI) string {
	var w writer
	w.Linef("\n/* ---- Types of the web's interfaces ---- */\n")
	for _, s := range layout.Structs {
		w.Linef("typedef struct %[1]s %[1]s;", s.CName)
	}
	for _, list := range layout.Lists {
		w.Linef("\ntypedef struct { %s* ptr; size_t len; } %s;", list.Element, list.CName)
		w.comment("", "Frees a list that niso wrote to an out parameter, with any strings or bytes in it, and empties it.")
		w.Linef("void %[1]s_free(%[1]s* list);", list.CName)
	}
	for _, enum := range layout.Enums {
		w.Linef("")
		w.comment("", "enum "+enum.Name, enum.Doc.Text)
		for i, value := range enum.Values {
			w.Linef("#define %s %s", enum.Macros[i], abi.Quote(value))
		}
	}
	for _, c := range layout.Callbacks {
		w.Linef("")
		w.comment("", c.IDL, c.Doc.Text+" Its arguments are borrowed until it returns.")
		w.Linef("%s", c.Typedef())
	}
	for _, s := range layout.Structs {
		w.Linef("\n%s", Struct(s))
	}
	for _, i := range layout.Interfaces {
		w.writeInterface(i)
	}
	return w.String()
}

// Struct returns the definition of a struct, and of its defaults.
func Struct(s *abi.Struct) string {
	var w writer
	w.comment("", "dictionary "+s.Name, s.Doc.Text)
	w.Linef("struct %s {\n  size_t struct_size;", s.CName)
	initial := []string{"sizeof(" + s.CName + ")"}
	for _, field := range s.Fields {
		w.comment("  ", field.Doc.Text)
		w.Linef("  %s %s;", field.Value.CType(), field.CName)
		initial = append(initial, field.Initial)
	}
	if s.Reserved() > 0 {
		w.Linef("  uint8_t reserved[%d];", s.Reserved())
		initial = append(initial, "{0}")
	}
	w.Linef("};")
	w.WriteString("#define " + s.Macro + " {" + strings.Join(initial, ", ") + "}")
	return w.String()
}

// Constant returns the definition of a constant.
func Constant(c *abi.Constant) string {
	if strings.HasPrefix(c.Value, "-") {
		return "#define " + c.Macro + " (" + c.Value + ")"
	}
	return "#define " + c.Macro + " " + c.Value
}

type writer struct{ emit.Writer }

func (w *writer) writeInterface(i *abi.Interface) {
	w.Linef("\n/* ---- %s ---- */\n", i.Name)
	inherits := ""
	if i.Parent != nil {
		inherits = " The functions of " + i.Parent.Name + " take it too."
	}
	w.comment("", i.Header, i.Doc.Text+inherits)
	for _, constant := range i.Constants {
		w.Linef("")
		w.comment("", constant.Member.Doc.Text)
		w.Linef("%s", Constant(constant))
	}
	for _, f := range i.Functions {
		w.Linef("")
		w.comment("", f.Member.IDL, "",
			strings.Join(append([]string{f.Member.Doc.Text}, f.Absent()...), " "), "",
			"Ownership: "+strings.Join(f.Ownership(), " "),
			emit.Failures(f.Failures(), ""))
		w.Linef("%s;", f.Prototype())
	}
}

var commentMarks = strings.NewReplacer("*/", "* /", "/*", "/ *", "??", "? ?")

// comment writes each paragraph from a new line. An empty one between others is a blank line.
func (w *writer) comment(indent string, paragraphs ...string) {
	var lines []string
	for _, paragraph := range paragraphs {
		if wrapped := emit.Wrap(commentMarks.Replace(paragraph), 100); len(wrapped) > 0 {
			lines = append(lines, wrapped...)
		} else if len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, "")
		}
	}
	if text := strings.TrimSpace(strings.Join(lines, "\n")); text != "" {
		text = strings.ReplaceAll(text, "\n", "\n"+indent+" * ")
		w.Linef("%s/* %s */", indent, strings.ReplaceAll(text, "* \n", "*\n"))
	}
}
