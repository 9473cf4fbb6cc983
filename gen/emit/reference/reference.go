// Package reference emits one page for each interface, and one for each file of idl/c, under docs/api.
package reference

import (
	"slices"
	"strings"

	"niso/gen/abi"
	"niso/gen/emit"
	"niso/gen/emit/header"
	"niso/gen/model"
)

// Emit is an [emit.Emitter].
func Emit(in *emit.Input) (emit.Files, error) {
	status, err := readStatus(in.Root)
	if err != nil {
		return nil, err
	}
	files := emit.Files{}
	var index emit.Writer
	index.Linef("<!-- %s -->\n\n# API reference\n", emit.Notice)
	index.Linef("[The C guide](../c.md) has the rules that all functions share. These pages have what no web standard describes:\n")
	for _, section := range in.C.Sections {
		name := "c-" + section.Name + ".md"
		index.Linef("- [%s](%s)", section.Title(), name)
		files["docs/api/"+name] = sectionPage(section)
	}
	index.Linef("")
	index.Linef("| Interface | Summary |\n| --- | --- |")
	for _, i := range in.ABI.Interfaces {
		summary, _, _ := strings.Cut(i.Doc.Text, ". ")
		index.Linef("| %s | %s |", link(i.Interface), strings.TrimSuffix(summary, "."))
		files["docs/api/"+i.Name+".md"] = page(i, status.sentence(i.Name))
	}
	files["docs/api/README.md"] = index.Bytes()
	return files, nil
}

func link(i *model.Interface) string { return "[" + i.Name + "](" + i.Name + ".md)" }

type writer struct {
	emit.Writer
	types []string // the C definitions that the page's functions need
}

func page(i *abi.Interface, status string) []byte {
	var w writer
	w.title(i.Name)
	w.code("webidl", i.Header)
	w.paragraph(i.Doc.Text)
	if i.Parent != nil {
		w.paragraph("It also has the members of " + link(i.Parent) + ".")
	}
	w.paragraph(status)
	for n, m := range i.Members {
		if n == 0 || i.Members[n-1].Name != m.Name {
			w.Linef("\n## %s", m.Name)
		}
		w.writeMember(i, m)
	}
	if len(w.types) > 0 {
		w.Linef("\n## C types")
		w.code("c", strings.Join(w.types, "\n\n"))
	}
	return w.Bytes()
}

func (w *writer) writeMember(i *abi.Interface, m *model.Member) {
	w.code("webidl", m.IDL)
	functions := slices.DeleteFunc(slices.Clone(i.Functions), func(f *abi.Function) bool { return f.Member != m })
	if len(functions) > 0 {
		w.code("c", emit.Join(functions, "\n", func(f *abi.Function) string { return f.Prototype() + ";" }))
	}
	for _, constant := range i.Constants {
		if constant.Member == m {
			w.code("c", header.Constant(constant))
		}
	}
	w.paragraph(m.Doc.Text)
	switch {
	case m.Has(model.Binding):
		w.paragraph("A binding implements this member, so it has no C function.")
	case m.Has(model.Internal):
		w.paragraph("This member is for the embedder, as a stable part of the C ABI. Scripts do not see it.")
	}
	if len(functions) > 0 {
		w.writeContract(functions)
	}
}

func (w *writer) writeContract(functions []*abi.Function) {
	w.Linef("")
	for _, f := range functions {
		label := "In C"
		if len(functions) > 1 {
			label = map[abi.Role]string{abi.Getter: "Getter", abi.Setter: "Setter"}[f.Role]
		}
		w.Linef("- %s: %s", label, strings.Join(append(f.Absent(), f.Ownership()...), " "))
		for _, input := range f.Inputs {
			w.needTypes(input.Value)
		}
	}
	w.writeFailures(functions[len(functions)-1].Failures())
}

func (w *writer) writeFailures(failures []model.Throw) {
	for _, failure := range failures {
		w.Linef("- `%s`: %s", failure.Status, failure.Reason)
	}
}

func (w *writer) needTypes(v *abi.Value) {
	var definition string
	switch {
	case v.Element != nil:
		w.needTypes(v.Element)
	case v.Callback != nil:
		definition = v.Callback.Typedef()
	case v.Struct != nil:
		definition = header.Struct(v.Struct)
		for _, field := range v.Struct.Fields {
			w.needTypes(field.Value)
		}
	}
	if definition != "" && !slices.Contains(w.types, definition) {
		w.types = append(w.types, definition)
	}
}

func (w *writer) title(text string) { w.Linef("<!-- %s -->\n\n# %s", emit.Notice, text) }

func (w *writer) code(language, text string) { w.Linef("\n```%s\n%s\n```", language, text) }

func (w *writer) paragraph(text string) {
	if text != "" {
		w.Linef("\n%s", text)
	}
}
