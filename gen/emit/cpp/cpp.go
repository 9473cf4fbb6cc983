// Package cpp emits the C++ binding's classes: one move-only owner of a handle for each interface.
package cpp

import (
	"fmt"
	"slices"
	"strings"

	"niso/gen/abi"
	"niso/gen/emit"
	"niso/gen/model"
	"niso/gen/names"
)

type writer struct {
	emit.Writer
	bodies emit.Writer // they follow all classes, since they use each other
}

// Emit is an [emit.Emitter].
func Emit(in *emit.Input) (emit.Files, error) {
	var forward emit.Writer
	forward.Linef("// %s\n#pragma once\n\nnamespace niso {\n", emit.Notice)
	for _, i := range in.ABI.Interfaces {
		forward.Linef("class %s;", i.Name)
	}
	forward.Linef("\n}  // namespace niso")

	var w writer
	w.Linef("// %s\n#pragma once\n\n#include \"extensions.hpp\"\n\nnamespace niso {", emit.Notice)
	for _, s := range in.ABI.Structs {
		w.writeStruct(s)
	}
	for _, c := range in.ABI.Callbacks {
		w.writeTrampoline(c)
	}
	for _, i := range in.ABI.Interfaces {
		w.writeClass(i)
	}
	w.Linef("%s\n}  // namespace niso", &w.bodies)
	return emit.Files{"include/niso/forward.gen.hpp": forward.Bytes(), "include/niso/classes.gen.hpp": w.Bytes()}, nil
}

func (w *writer) comment(indent, text string) {
	for _, line := range emit.Wrap(text, 110) {
		w.Linef("%s// %s", indent, strings.TrimRight(line, `\`))
	}
}

func (w *writer) writeStruct(s *abi.Struct) {
	w.Linef("")
	w.comment("", s.Doc.Text)
	w.Linef("struct %s {", s.Name)
	for _, field := range s.Fields {
		w.comment("  ", field.Doc.Text)
		w.Linef("  %s %s = %s;", ownedType(field.Value), field.CName, defaultOf(field.Value, field.Default))
	}
	w.Linef("};\n")
	w.Linef("inline const %s* lower(detail::Arena& arena, [[maybe_unused]] const %s& value) {", s.CName, s.Name)
	w.Linef("  %s raw = %s;", s.CName, s.Macro)
	for _, field := range s.Fields {
		w.Linef("  raw.%s = %s;", field.CName, lower(field.Value, "value."+field.CName, field.Value.CType()))
	}
	w.Linef("  return arena.keep(raw);\n}")
}

// A trampoline is a template over the callable, and over the class that a handler attribute's events have.
func (w *writer) writeTrampoline(c *abi.Callback) {
	arguments := emit.Join(c.Inputs, ", ", func(input *abi.Input) string {
		switch name := input.Params[0].Name; input.Value.Form {
		case abi.FormHandle:
			return fmt.Sprintf("*Borrowed<Narrowed<Known, %s>>(dom, %s)", className(input.Value), name)
		case abi.FormString:
			return fmt.Sprintf("std::string_view(%s, %s)", name, input.Params[1].Name)
		case abi.FormBytes:
			return fmt.Sprintf("BytesView(%s, %s)", name, input.Params[1].Name)
		default:
			return name
		}
	})
	w.Linef("\nnamespace detail {\ntemplate <class Callable, class Known>\n%s call_%s%s {", c.ResultType(), c.CName, abi.Declare(c.Params()))
	w.Linef("  (void)dom;\n  return guard<%s>([&] { return Box<Callable>::open(userdata)(%s); });\n}\n}  // namespace detail", c.ResultType(), arguments)
}

func (w *writer) writeClass(i *abi.Interface) {
	parent := "Object"
	if i.Parent != nil {
		parent = i.Parent.Name
	}
	w.Linef("")
	w.comment("", i.Doc.Text)
	w.Linef("class %[1]s : public %s, public Extension<%[1]s> {\n public:", i.Name, parent)
	w.Linef("  %s() = default;\n  %[1]s(Adopt, niso_dom* dom, niso_handle handle) noexcept : %s(Adopt(), dom, handle) {}", i.Name, parent)
	w.Linef("  static bool includes(std::string_view name) noexcept { return %s; }",
		emit.Join(descendants(i.Interface), " || ", func(name string) string { return fmt.Sprintf("name == %q", name) }))
	for _, constant := range i.Constants {
		w.Linef("  static constexpr auto k%s = %s;", names.Pascal(names.Snake(constant.Member.Name)), constant.Macro)
	}
	for _, f := range i.Functions {
		w.writeMethod(f, parent)
	}
	w.Linef("};")
}

func descendants(i *model.Interface) []string {
	all := []string{i.Name}
	for _, child := range i.Children {
		all = append(all, descendants(child)...)
	}
	return all
}

// A method is what one C function becomes.
type method struct {
	template   string
	params     []string
	defaults   []string // for each of params, or ""
	before     []string // statements
	arguments  []string // of the C function
	callbackID string   // the variable that identifies a callback that was taken over
}

func describe(f *abi.Function) *method {
	m := &method{arguments: []string{"dom().get()", "handle()"}}
	if f.Self == nil {
		m.params, m.defaults, m.arguments = []string{"DomRef dom"}, []string{""}, []string{"dom.get()"}
	}
	var callables []string
	for _, input := range f.Inputs {
		name, v := abi.SafeName(names.Snake(input.Name)), input.Value
		param, fallback := parameterType(v), ""
		switch {
		case v.Form == abi.FormCallback && input.Has(model.Borrowed):
			m.arguments = append(m.arguments, fmt.Sprintf("%s.function<%s>(), %[1]s.userdata()", name, v.CType()))
		case v.Form == abi.FormCallback:
			param, m.callbackID = names.Pascal(input.Name)+"Callable", name+"_id"
			callables = append(callables, "class "+param)
			m.takeCallback(f, v, name, param)
		case len(input.Params) == 2:
			m.before = append(m.before, fmt.Sprintf("auto %s_raw = %s;", name, lower(v, name, "")))
			m.arguments = append(m.arguments, name+"_raw.ptr, "+name+"_raw.len")
		default:
			m.arguments = append(m.arguments, lower(v, name, ""))
		}
		if v.Form != abi.FormCallback && (input.Optional || v.Form == abi.FormList) {
			fallback = " = " + defaultOf(v, input.Default)
		} else {
			clear(m.defaults) // only trailing parameters can have one
		}
		m.params, m.defaults = append(m.params, param+" "+name), append(m.defaults, fallback)
	}
	if callables != nil {
		m.template = "template <" + strings.Join(callables, ", ") + "> "
	}
	return m
}

func (m *method) takeCallback(f *abi.Function, v *abi.Value, name, callable string) {
	known := "void"
	if event := f.Member.Attributes.Get(model.Event); event != nil {
		known = event.Values[0]
	}
	m.before = append(m.before, "CallbackId "+m.callbackID+";", fmt.Sprintf(
		"if constexpr (!std::is_null_pointer_v<%[1]s>) %s = detail::box(std::move(%s), detail::call_%s<%[1]s, %[5]s>);\n  else (void)%[3]s;",
		callable, m.callbackID, name, v.CType(), known))
	m.arguments = append(m.arguments, fmt.Sprintf("%s.function<%s>(), %[1]s.userdata(), %[1]s.drop()", m.callbackID, v.CType()))
}

func (w *writer) writeMethod(f *abi.Function, parent string) {
	m, owner := describe(f), f.Member.Owner.Name
	name, result, epilogue := abi.SafeName(names.Snake(f.Member.Name)), "void ", ""
	domOf := m.arguments[0]
	switch {
	case f.Role == abi.Constructor:
		name, result, epilogue = owner, "", fmt.Sprintf("static_cast<%s&>(*this) = %[1]s(Adopt(), %s, out);", parent, domOf)
	case f.Role == abi.Setter:
		name = "set_" + names.Snake(f.Member.Name)
	case f.Result != nil:
		if f.Result.Value.Form == abi.FormCallback {
			name = "has_" + name
		}
		result, epilogue = resultType(f.Result)+" ", "return "+raiseResult(f.Result, domOf)+";"
	case m.callbackID != "":
		result, epilogue = "CallbackId ", "return "+m.callbackID+";"
	}
	if f.Result != nil {
		for _, param := range f.Result.Params {
			m.before = append(m.before, strings.TrimSuffix(param.Type, "*")+" "+param.Name+"{};")
			m.arguments = append(m.arguments, "&"+param.Name)
		}
	}
	specifier, qualifier := "static ", ""
	if f.Self != nil {
		specifier, qualifier = "", " const"
	} else if f.Role == abi.Constructor {
		specifier = "explicit "
	}

	declared := slices.Clone(m.params)
	for i := range declared {
		declared[i] += m.defaults[i]
	}
	w.Linef("")
	w.comment("  ", f.Member.Doc.Text)
	w.Linef("  %s%s%s%s(%s)%s;", m.template, specifier, result, name, strings.Join(declared, ", "), qualifier)

	finish := "niso_call.finish(" + f.Symbol + "(" + strings.Join(m.arguments, ", ") + "));"
	statements := append(m.before, "detail::Call niso_call;", finish, epilogue)
	body := strings.TrimSpace(strings.Join(statements, "\n  "))
	if strings.Contains(body, "arena") {
		body = "detail::Arena arena;\n  " + body
	}
	w.bodies.Linef("\n%sinline %s%s::%s(%s)%s {\n  %s\n}", m.template, result, owner, name, strings.Join(m.params, ", "), qualifier, body)
}
