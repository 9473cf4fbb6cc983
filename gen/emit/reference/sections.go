package reference

import (
	"strings"

	"niso/gen/cdecl"
	"niso/gen/emit/header"
	"niso/gen/names"
)

// sectionPage describes one file of idl/c.
func sectionPage(section *cdecl.Section) []byte {
	var w writer
	w.title(section.Title())
	for _, declaration := range section.Declarations {
		if group, ok := declaration.(*cdecl.Group); ok {
			w.writeGroup(group)
		} else if definition := header.Type(declaration); definition != "" {
			w.Linef("\n## %s", declaration.Common().CName)
			w.code("c", definition)
			w.paragraph(declaration.Common().Doc.Text)
		}
	}
	return w.Bytes()
}

func (w *writer) writeGroup(group *cdecl.Group) {
	words := strings.ReplaceAll(names.Snake(group.Name), "_", " ")
	w.Linef("\n## %s", strings.ToUpper(words[:1])+words[1:])
	w.paragraph(group.Doc.Text)
	if len(group.Constants) > 0 {
		w.Linef("\n| Constant | Value | Meaning |\n| --- | --- | --- |")
	}
	for _, constant := range group.Constants {
		w.Linef("| `%s` | `%s` | %s |", constant.CName, header.Value(constant), strings.ReplaceAll(constant.Doc.Text, "|", `\|`))
	}
	for _, f := range group.Functions {
		w.Linef("\n### %s", f.CName)
		w.code("c", f.Prototype()+";")
		w.paragraph(f.Doc.Text)
		if len(f.Doc.Throws) > 0 {
			w.Linef("")
		}
		w.writeFailures(f.Doc.Throws)
	}
}
