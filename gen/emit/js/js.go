// Package js emits the JS binding's generated layers. From the script inwards they are:
//
//   - interfaces: the classes, with their brand checks and argument conversions;
//   - calls: one function for each C function, over converted values. Hand-written code adds the
//     members that are the binding's, and may replace any other;
//   - glue: C that unpacks a call's arguments, for any engine that implements host.h.
package js

import (
	"slices"
	"strconv"

	"niso/gen/abi"
	"niso/gen/emit"
	"niso/gen/model"
	"niso/gen/webidl"
)

// Emit is an [emit.Emitter].
func Emit(in *emit.Input) (emit.Files, error) {
	var problems model.Problems
	files := emit.Files{
		"bindings/js/glue/glue.gen.c":           glue(in.ABI),
		"bindings/js/src/constants.gen.js":      constants(in.C, in.ABI),
		"bindings/js/src/kinds.gen.js":          kinds(in.Model),
		"bindings/js/src/calls.gen.js":          calls(in.ABI),
		"bindings/js/src/interfaces.gen.js":     interfaces(in.Model, in.ABI, &problems),
		"bindings/js/types/interfaces.gen.d.ts": declarations(in.Model),
	}
	return files, problems.Err()
}

// memberName is what the interfaces call a member's implementation.
func memberName(m *model.Member, role abi.Role) string {
	switch role {
	case abi.Constructor:
		return m.Owner.Name + "_new"
	case abi.Getter:
		return m.Owner.Name + "_get_" + m.Name
	case abi.Setter:
		return m.Owner.Name + "_set_" + m.Name
	default:
		return m.Owner.Name + "_" + m.Name
	}
}

// overloadsOf groups the members that scripts see by name.
func overloadsOf(i *model.Interface) (groups [][]*model.Member) {
	for _, m := range i.Members {
		index := slices.IndexFunc(groups, func(group []*model.Member) bool { return group[0].Name == m.Name && group[0].Static == m.Static })
		switch {
		case m.Has(model.Internal):
		case index < 0:
			groups = append(groups, []*model.Member{m})
		default:
			groups[index] = append(groups[index], m)
		}
	}
	return groups
}

var reservedWords = []string{
	"arguments", "await", "break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete", "do",
	"else", "enum", "eval", "export", "extends", "finally", "for", "function", "if", "implements", "import", "in",
	"instanceof", "interface", "let", "new", "package", "private", "protected", "public", "return", "static", "super",
	"switch", "this", "throw", "try", "typeof", "var", "void", "while", "with", "yield",
	// The generated code's own.
	"idl", "kinds", "members", "native", "objects", "callbacks", "realm", "self", "wrapper", "cause", "method",
}

func variable(name string) string {
	name = identifier(name)
	if slices.Contains(reservedWords, name) {
		return name + "_"
	}
	return name
}

func identifier(name string) string {
	return string(slices.DeleteFunc([]byte(name), func(b byte) bool { return b == '-' }))
}

func literal(value *webidl.Literal) string {
	switch value.Kind {
	case webidl.StringLiteral:
		return strconv.Quote(value.Text)
	case webidl.IntegerLiteral:
		if number := model.Integer(value); number.BitLen() > 53 {
			return "Number(" + number.String() + "n)"
		}
		return model.Integer(value).String()
	default:
		return value.String()
	}
}

func kinds(m *model.Model) []byte {
	var w emit.Writer
	w.Linef("// %s\n\n/**\n * An interface, in every realm. `exposed` lists the kinds of global that have a property for it.", emit.Notice)
	w.Linef(" * @typedef {{ name: string, parent: Kind | null, exposed: string[] }} Kind\n */")
	for _, i := range m.Interfaces {
		parent := "null"
		if i.Parent != nil {
			parent = i.Parent.Name
		}
		exposed := attributeValues(i, "Exposed")
		if i.Has("LegacyNoInterfaceObject") {
			exposed = "[]"
		}
		w.Linef("\n/** @type {Kind} */\nexport const %[1]s = { name: %[1]q, parent: %s, exposed: %s };", i.Name, parent, exposed)
	}
	w.Linef("\n/** @type {Record<string, Kind>} */\nexport const byName = { %s };", emit.Join(m.Interfaces, ", ", func(i *model.Interface) string { return i.Name }))
	return w.Bytes()
}
