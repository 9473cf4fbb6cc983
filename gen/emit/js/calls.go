package js

import (
	"fmt"
	"slices"
	"strings"

	"niso/gen/abi"
	"niso/gen/emit"
	"niso/gen/model"
)

func calls(layout *abi.ABI) []byte {
	var w emit.Writer
	w.Linef("// %s\n// Arguments are converted already, with records for platform objects. Results are what a script sees.", emit.Notice)
	w.Linef("import { native } from \"./agent.js\";\nimport * as callbacks from \"./callbacks.js\";")
	w.Linef("import * as kinds from \"./kinds.gen.js\";\nimport * as objects from \"./objects.js\";\n")
	w.Linef("/** @import { PlatformObject } from \"./objects.js\" */\n/** @import { Realm } from \"./realm.js\" */")
	for _, c := range layout.Callbacks {
		writeInvoker(&w, c)
	}
	for _, i := range layout.Interfaces {
		for _, f := range i.Functions {
			writeCall(&w, f, keptAttributes(i))
		}
	}
	return w.Bytes()
}

// keptAttributes returns the attributes whose value the wrapper keeps: any that never crosses, and the
// objects that it was made with or that never change, whose own wrappers must live as long as it does.
func keptAttributes(i *abi.Interface) (kept []string) {
	var given []string
	for _, f := range i.Functions {
		if f.Role == abi.Constructor {
			eachField(f.Inputs, func(name, _ string, _ *abi.Value) { given = append(given, name) })
		}
	}
	for _, f := range i.Functions {
		if f.Role != abi.Getter || f.Self == nil {
			continue
		}
		v := f.Result.Value
		isObject := v.Form == abi.FormHandle || v.Form == abi.FormList && v.Element.Form == abi.FormHandle
		if staysInJS(v) || isObject && f.Member.Readonly && (f.Member.Has("SameObject") || slices.Contains(given, f.Member.Name)) {
			kept = append(kept, f.Member.Name)
		}
	}
	return kept
}

// eachField visits each argument, and each field of those that are dictionaries.
func eachField(inputs []*abi.Input, visit func(name, expression string, v *abi.Value)) {
	for _, input := range inputs {
		if input.Value.Struct == nil {
			visit(input.Name, variable(input.Name), input.Value)
			continue
		}
		for _, field := range input.Value.Struct.Fields {
			visit(field.Name, variable(input.Name)+"."+identifier(field.Name), field.Value)
		}
	}
}

func writeCall(w *emit.Writer, f *abi.Function, kept []string) {
	params, docs := []string{"self"}, []string{"@param {PlatformObject} self"}
	realm, arguments := "self.realm", []string{"self.handle"}
	if f.Self == nil {
		params[0], docs[0], realm, arguments[0] = "realm", "@param {Realm} realm", "realm", "realm.dom"
	}
	if f.Role == abi.Constructor {
		params, docs = append(params, "wrapper"), append(docs, "@param {object} wrapper")
	}
	for _, input := range f.Inputs {
		name := variable(input.Name)
		if f.Role != abi.Constructor && f.Role != abi.Setter && staysInJS(input.Value) && (f.Result != nil || !slices.Contains(kept, input.Name)) {
			name = "_" + name // the call has no use for it
		}
		params, docs = append(params, name), append(docs, "@param {"+jsDocType(input.Value)+"} "+name)
		arguments = append(arguments, toNative(f, input.Value, name, input.Has(model.Borrowed)))
	}
	if f.Result != nil && f.Role != abi.Constructor {
		docs = append(docs, "@returns {any}")
	}
	w.Linef("\n/** %s */\nexport function %s(%s) {", strings.Join(docs, " "), memberName(f.Member, f.Role), strings.Join(params, ", "))

	name, call := identifier(f.Member.Name), "native."+nativeName(f)+"("+strings.Join(arguments, ", ")+")"
	isKept := slices.Contains(kept, f.Member.Name)
	if f.Role == abi.Getter && isKept {
		if staysInJS(f.Result.Value) {
			w.Linef("  return %q in self.kept ? self.kept.%[1]s : null;\n}", name)
			return
		}
		w.Linef("  if (self.kept.%[1]s !== undefined) return self.kept.%[1]s;", name)
	}
	w.Linef("  try {")
	switch {
	case f.Role == abi.Constructor:
		w.Linef("    const self = objects.adopt(kinds.%s, realm, %s, wrapper);", f.Member.Owner.Name, call)
		writeKeeping(w, f, kept)
		w.Linef("    return self;")
	case f.Result == nil:
		w.Linef("    %s;", call)
		writeKeeping(w, f, kept)
	case isKept:
		w.Linef("    return (self.kept.%s = %s);", name, fromNative(f.Result.Value, realm, call))
	default:
		w.Linef("    return %s;", fromNative(f.Result.Value, realm, call))
	}
	w.Linef("  } catch (cause) {\n    throw %s.failure(cause);\n  }\n}", realm)
}

func writeKeeping(w *emit.Writer, f *abi.Function, kept []string) {
	eachField(f.Inputs, func(name, expression string, v *abi.Value) {
		if f.Role == abi.Setter {
			name = f.Member.Name
		}
		switch {
		case !slices.Contains(kept, name):
			return
		case v.Form == abi.FormHandle:
			expression += "?.wrapper ?? null"
		case v.Form == abi.FormList:
			expression = "self.realm.frozenArray(objects.wrappersOf(" + expression + "))"
		}
		w.Linef("    self.kept.%s = %s;", identifier(name), expression)
	})
}

func toNative(f *abi.Function, v *abi.Value, value string, borrowed bool) string {
	owner := "self"
	if f.Self == nil {
		owner = "realm.scope"
	}
	switch {
	case staysInJS(v):
		return "null"
	case v.Form == abi.FormHandle && v.Nullable:
		return value + "?.handle ?? 0"
	case v.Form == abi.FormHandle:
		return value + ".handle"
	case v.Form == abi.FormCallback && borrowed:
		return "callbacks.idOf(" + owner + ", " + value + ")"
	case v.Form == abi.FormCallback:
		return "callbacks.lend(" + owner + ", " + value + ")"
	case v.Form == abi.FormList:
		if element := toNative(f, v.Element, "element", false); element != "element" {
			return fmt.Sprintf("%s?.length ? %[1]s.map((/** @type {any} */ element) => %s) : null", value, element)
		}
	case v.Form == abi.FormStruct:
		return value + " && [" + emit.Join(v.Struct.Fields, ", ", func(field *abi.StructField) string {
			return toNative(f, field.Value, value+"."+identifier(field.Name), false)
		}) + "]"
	}
	return value
}

func fromNative(v *abi.Value, realm, value string) string {
	switch v.Form {
	case abi.FormHandle:
		kind := "null"
		if i := v.Type.Interface; i != nil && len(i.Children) == 0 {
			kind = "kinds." + i.Name
		}
		return fmt.Sprintf("objects.wrap(%s, %s, %s)", realm, value, kind)
	case abi.FormCallback:
		return "callbacks.byId(" + value + ")?.value ?? null"
	case abi.FormBytes:
		return value + ".buffer"
	case abi.FormList:
		if element := fromNative(v.Element, realm, "element"); element != "element" {
			value += ".map((/** @type {any} */ element) => " + element + ")"
		}
		if v.Type.Name == "FrozenArray" {
			return realm + ".frozenArray(" + value + ")"
		}
		return realm + ".array(" + value + ")"
	default:
		return value
	}
}

func jsDocType(v *abi.Value) string {
	name := "any"
	switch {
	case staysInJS(v):
		return "unknown"
	case v.Type.Kind == model.KindBoolean:
		name = "boolean"
	case v.Form == abi.FormScalar || v.Form == abi.FormAttachment:
		name = "number"
	case v.Form == abi.FormString:
		name = "string"
	case v.Form == abi.FormBytes:
		name = "Uint8Array"
	case v.Form == abi.FormHandle:
		name = "PlatformObject"
	case v.Form == abi.FormCallback:
		name = "object"
	case v.Form == abi.FormList:
		name = "readonly (" + jsDocType(v.Element) + ")[]"
	}
	if v.Nullable {
		return name + " | null | undefined"
	}
	return name
}

func writeInvoker(w *emit.Writer, c *abi.Callback) {
	params, docs, arguments := []string{"id"}, []string{"@param {number} id"}, []string{}
	for i, input := range c.Inputs {
		name := fmt.Sprintf("argument%d", i)
		params, docs = append(params, name), append(docs, "@param {any} "+name)
		if input.Value.Form == abi.FormHandle {
			name = "objects.borrow(realm, " + name + ")?.wrapper ?? null"
		} else {
			name = fromNative(input.Value, "realm", name)
		}
		arguments = append(arguments, name)
	}
	realm, convert := "", "void "
	if strings.Contains(strings.Join(arguments, ""), "realm") {
		realm = "realm"
	}
	if c.Result != nil {
		convert = map[bool]string{true: "!!", false: "+"}[c.Result.Type.Kind == model.KindBoolean]
	}
	w.Linef("\n/** %s */\nexport function %s_invoke(%s) {", strings.Join(docs, " "), c.Name, strings.Join(params, ", "))
	w.Linef("  return %scallbacks.invoke(id, %q, (%s) => [%s]);\n}", convert, c.Operation, realm, strings.Join(arguments, ", "))
}
