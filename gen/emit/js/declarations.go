package js

import (
	"slices"
	"strconv"
	"strings"

	"niso/gen/emit"
	"niso/gen/model"
	"niso/gen/webidl"
)

type declarationWriter struct{ emit.Writer }

func declarations(m *model.Model) []byte {
	var w declarationWriter
	w.Linef("// %s", emit.Notice)
	for _, enum := range m.Enums {
		w.Linef("\n%sexport type %s = %s;", comment("", enum.Doc), enum.Name, emit.Join(enum.Values, " | ", strconv.Quote))
	}
	for _, c := range m.Callbacks {
		w.writeCallback(c)
	}
	for _, d := range m.Dictionaries {
		w.Linef("\n%sexport interface %s {", comment("", d.Doc), d.Name)
		for _, field := range d.Fields {
			w.Linef("%s  %s;", comment("  ", field.Doc), typed(strconv.Quote(field.Name), field))
		}
		w.Linef("}")
	}
	for _, i := range m.Interfaces {
		w.writeClass(i)
	}
	return w.Bytes()
}

func comment(indent string, doc model.Doc) string {
	if doc.Text == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(doc.Text, "*/", "* /") + " */\n"
}

// A callback is declared as a method, so that one for a kind of event can stand for one for any.
func (w *declarationWriter) writeCallback(c *model.Callback) {
	w.Linef("\n%sexport type %s = { call(%s): unknown }[\"call\"]", comment("", c.Doc), c.Name, parameterList(c.Arguments))
	if c.Operation != "" {
		w.Linef("  | { %s(%s): unknown }", c.Operation, parameterList(c.Arguments))
	}
	w.Truncate(w.Len() - 1)
	w.Linef(";")
}

func (w *declarationWriter) writeClass(i *model.Interface) {
	extends := ""
	if i.Parent != nil {
		extends = " extends " + i.Parent.Name
	}
	w.Linef("\n%sexport declare class %s%s {", comment("", i.Doc), i.Name, extends)
	members := slices.Concat(overloadsOf(i)...)
	if !slices.ContainsFunc(members, func(m *model.Member) bool { return m.Kind == webidl.Constructor }) {
		w.Linef("  protected constructor();")
	}
	for _, m := range members {
		w.writeMember(m)
	}
	w.writeListenerOverloads(i)
	w.Linef("}")
}

func (w *declarationWriter) writeMember(m *model.Member) {
	prefix := comment("  ", m.Doc) + "  "
	if m.Static {
		prefix += "static "
	}
	if m.Readonly {
		prefix += "readonly "
	}
	switch event := eventOf(m); {
	case m.Kind == webidl.Constructor:
		w.Linef("%sconstructor(%s);", prefix, parameterList(m.Arguments))
	case m.Kind == webidl.Constant:
		w.Linef("%[1]sstatic readonly %[2]s: %[3]s;\n  readonly %[2]s: %[3]s;", prefix, key(m), typeScript(m.Type))
	case event != "":
		w.Linef("%s%s: ((this: %s, event: %s) => unknown) | null;", prefix, key(m), m.Owner.Name, event)
	case m.Kind == webidl.Attribute:
		w.Linef("%s%s: %s;", prefix, key(m), typeScript(m.Type))
	case m.Type.Kind == model.KindUndefined:
		w.Linef("%s%s(%s): void;", prefix, key(m), parameterList(m.Arguments))
	default:
		w.Linef("%s%s(%s): %s;", prefix, key(m), parameterList(m.Arguments), typeScript(m.Type))
	}
}

func eventOf(m *model.Member) string {
	if attribute := m.Attributes.Get(model.Event); attribute != nil {
		return attribute.Values[0]
	}
	return ""
}

// writeListenerOverloads narrows each inherited operation that takes a type of event and a listener.
func (w *declarationWriter) writeListenerOverloads(i *model.Interface) {
	handlers := slices.DeleteFunc(slices.Clone(i.Members), func(m *model.Member) bool { return eventOf(m) == "" })
	for ancestor := i.Parent; ancestor != nil && len(handlers) > 0; ancestor = ancestor.Parent {
		for _, m := range slices.Concat(overloadsOf(ancestor)...) {
			if len(m.Arguments) < 2 || m.Arguments[0].Type.Kind != model.KindString || m.Arguments[1].Type.Kind != model.KindCallback {
				continue
			}
			for _, handler := range handlers {
				w.Linef("  %s(type: %q, callback: (this: %s, event: %s) => unknown, %s): void;",
					key(m), strings.TrimPrefix(handler.Name, "on"), i.Name, eventOf(handler), parameterList(m.Arguments[2:]))
			}
			w.writeMember(m)
		}
	}
}

func parameterList(arguments []*model.Field) string {
	return emit.Join(arguments, ", ", func(a *model.Field) string { return typed(variable(a.Name), a) })
}

func typed(name string, field *model.Field) string {
	declared := typeScript(field.Type)
	switch {
	case field.Variadic:
		return "..." + name + ": Array<" + declared + ">"
	case field.Has(model.Binding) && field.Type.Kind == model.KindInterface:
		declared += " | globalThis." + declared
	}
	if field.Optional {
		name += "?"
	}
	return name + ": " + declared
}

func typeScript(t *model.Type) string {
	name := t.Name
	switch t.Kind {
	case model.KindNumber:
		name = "number"
	case model.KindString:
		name = "string"
	case model.KindOther:
		name = "unknown"
	case model.KindSequence:
		name = map[bool]string{true: "Readonly"}[t.Name == "FrozenArray"] + "Array<" + typeScript(t.Element()) + ">"
	case model.KindUnion:
		name = emit.Join(t.Elements, " | ", typeScript)
	}
	if t.Nullable {
		return name + " | null"
	}
	return name
}
