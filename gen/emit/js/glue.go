package js

import (
	"fmt"
	"slices"
	"strings"

	"niso/gen/abi"
	"niso/gen/emit"
	"niso/gen/model"
)

// nativeName is a C function's name on the object that the host hands to JS.
func nativeName(f *abi.Function) string { return strings.TrimPrefix(f.Symbol, "niso_") }

// staysInJS reports whether a value is kept by the wrapper, and never crosses: a script wants back the
// very object that it gave.
func staysInJS(v *abi.Value) bool { return v.Type.Kind == model.KindAny }

type glueWriter struct {
	helpers, functions emit.Writer
	defined            []string
}

func glue(layout *abi.ABI) []byte {
	var g glueWriter
	var file, table emit.Writer
	for index, c := range layout.Callbacks {
		g.writeCallback(index, c)
	}
	for _, i := range layout.Interfaces {
		for _, f := range i.Functions {
			g.writeFunction(f)
			table.Linef("    {%q, glue_%[1]s},", nativeName(f))
		}
	}
	file.Linef("// %s\n#include \"glue.h\"\n%s%s", emit.Notice, &g.helpers, &g.functions)
	file.Linef("const glue_function glue_idl_functions[] = {\n%s    {NULL, NULL},\n};", &table)
	return file.Bytes()
}

// define adds a helper function once, after those that its body needs.
func (g *glueWriter) define(name string, source func() string) string {
	if !slices.Contains(g.defined, name) {
		g.defined = append(g.defined, name)
		g.helpers.Linef("\n%s", source())
	}
	return name
}

// toC returns an expression of the value's C type. The call frees any memory that it takes.
func (g *glueWriter) toC(v *abi.Value, js string) string {
	switch {
	case staysInJS(v):
		return "(niso_bytes){NULL, 0}"
	case v.Form == abi.FormScalar && v.Nullable:
		plain := abi.Value{Form: v.Form, Type: v.Type}
		return g.define("to_optional_"+v.Scalar(), func() string {
			return fmt.Sprintf("static const %[1]s* to_optional_%[1]s(host_call* call, host_value value) {\n"+
				"  %[1]s* box = host_is_null(call, value) ? NULL : host_allocate(call, sizeof *box);\n"+
				"  if (box) *box = %s;\n  return box;\n}", v.Scalar(), g.toC(&plain, "value"))
		}) + "(call, " + js + ")"
	case v.Type.Kind == model.KindBoolean:
		return "host_to_bool(call, " + js + ")"
	case v.Form == abi.FormScalar || v.Form == abi.FormHandle:
		return "(" + v.CType() + ")host_to_number(call, " + js + ")"
	case v.Form == abi.FormString:
		return "host_to_string(call, " + js + ")"
	case v.Form == abi.FormBytes:
		return "host_to_bytes(call, " + js + ")"
	case v.Form == abi.FormAttachment:
		return "glue_to_attachment(call, " + js + ")"
	case v.Form == abi.FormList:
		return g.listToC(v) + "(call, " + js + ")"
	default:
		return g.structToC(v.Struct) + "(call, " + js + ")"
	}
}

func (g *glueWriter) listToC(v *abi.Value) string {
	name := "to_" + v.CType()
	return g.define(name, func() string {
		// The header declares a list's struct only where C needs one.
		return fmt.Sprintf("typedef struct { %[1]s* ptr; size_t len; } glue_%[2]s;\n\n"+
			"static glue_%[2]s %[3]s(host_call* call, host_value value) {\n"+
			"  size_t length = host_length(call, value);\n"+
			"  %[1]s* list = length ? host_allocate(call, length * sizeof *list) : NULL;\n"+
			"  for (size_t i = 0; list && i < length; i++) list[i] = %[4]s;\n"+
			"  return (glue_%[2]s){list, length};\n}",
			v.Element.CType(), v.CType(), name, g.toC(v.Element, "host_element(call, value, i)"))
	})
}

// A dictionary crosses as an array of its fields.
func (g *glueWriter) structToC(s *abi.Struct) string {
	return g.define("to_"+s.CName, func() string {
		var w emit.Writer
		w.Linef("static const %[1]s* to_%[1]s(host_call* call, host_value value) {", s.CName)
		w.Linef("  %[1]s* out = host_is_null(call, value) ? NULL : host_allocate(call, sizeof *out);", s.CName)
		w.Linef("  if (!out) return NULL;\n  *out = (%s)%s;", s.CName, s.Macro)
		for i, field := range s.Fields {
			switch value := g.toC(field.Value, fmt.Sprintf("host_element(call, value, %d)", i)); {
			case staysInJS(field.Value):
			case field.Value.Form == abi.FormList:
				w.Linef("  glue_%s list%d = %s;", field.Value.CType(), i, value)
				w.Linef("  out->%s = (%s){list%[3]d.ptr, list%[3]d.len};", field.CName, field.Value.CType(), i)
			default:
				w.Linef("  out->%s = %s;", field.CName, value)
			}
		}
		return w.String() + "  return out;\n}"
	})
}

func (g *glueWriter) toJS(v *abi.Value, c string) string {
	switch {
	case v.Type.Kind == model.KindBoolean:
		return "host_from_bool(call, " + c + ")"
	case v.Form == abi.FormScalar || v.Form == abi.FormHandle:
		return "host_from_number(call, (double)" + c + ")"
	case v.Form == abi.FormCallback:
		return "host_from_number(call, (double)(uintptr_t)" + c + ")"
	case v.Form == abi.FormString:
		return "host_from_string(call, " + c + ")"
	case v.Form == abi.FormBytes:
		return "host_from_bytes(call, " + c + ")"
	case v.Form == abi.FormAttachment:
		return "glue_from_attachment(call, " + c + ")"
	}
	name := "from_" + v.CType()
	return g.define(name, func() string {
		return fmt.Sprintf("static host_value %s(host_call* call, %s list) {\n  host_value array = host_new_array(call);\n"+
			"  for (size_t i = 0; i < list.len; i++) host_set_element(call, array, i, %s);\n  return array;\n}",
			name, v.CType(), g.toJS(v.Element, "list.ptr[i]"))
	}) + "(call, " + c + ")"
}

func (g *glueWriter) writeCallback(index int, c *abi.Callback) {
	arguments := []string{"host_from_number(call, (double)(uintptr_t)userdata)"}
	for _, input := range c.Inputs {
		value := input.Params[0].Name
		if len(input.Params) == 2 {
			value = fmt.Sprintf("(%s){%s, %s}", input.Value.CType(), value, input.Params[1].Name)
		}
		arguments = append(arguments, g.toJS(input.Value, value))
	}
	w := &g.functions
	w.Linef("\nstatic %s call_%s%s {\n  (void)dom;", c.ResultType(), c.CName, abi.Declare(c.Params()))
	w.Linef("  host_call* call = host_begin_callback();\n  if (!call) return%s;", map[bool]string{true: " 0"}[c.Result != nil])
	w.Linef("  host_value arguments[] = {%s};", strings.Join(arguments, ", "))
	invoke := fmt.Sprintf("host_invoke(call, GLUE_FIRST_IDL_CALLBACK + %d, %d, arguments)", index, len(arguments))
	if c.Result == nil {
		w.Linef("  %s;\n  host_end_callback(call);\n}", invoke)
	} else {
		w.Linef("  %s result = %s;\n  host_end_callback(call);\n  return result;\n}", c.ResultType(), g.toC(c.Result, invoke))
	}
}

func (g *glueWriter) writeFunction(f *abi.Function) {
	var body emit.Writer
	arguments, inputs := []string{"host_to_dom(call, host_argument(call, 0))"}, f.Inputs
	position, handOver := 1, ""
	if f.Self != nil {
		arguments[0], inputs, position = "host_dom(call)", append([]*abi.Input{f.Self}, inputs...), 0
	}
	for i, input := range inputs {
		name, js := fmt.Sprintf("in%d", i), fmt.Sprintf("host_argument(call, %d)", position+i)
		switch v := input.Value; v.Form {
		case abi.FormCallback:
			body.Linef("  void* %s = (void*)(uintptr_t)host_to_number(call, %s);", name, js)
			arguments = append(arguments, name+" ? call_"+v.CType()+" : NULL", name)
			if !input.Has(model.Borrowed) {
				arguments = append(arguments, name+" ? glue_drop_callback : NULL")
			}
		case abi.FormList:
			body.Linef("  glue_%s %s = %s;", v.CType(), name, g.toC(v, js))
			arguments = append(arguments, name+".ptr", name+".len")
			if v.Element.Form == abi.FormAttachment {
				handOver = name
			}
		case abi.FormString, abi.FormBytes:
			body.Linef("  %s %s = %s;", v.CType(), name, g.toC(v, js))
			arguments = append(arguments, name+".ptr", name+".len")
		default:
			body.Linef("  %s %s = %s;", v.CType(), name, g.toC(v, js))
			arguments = append(arguments, name)
		}
	}
	if f.Result != nil {
		for _, param := range f.Result.Params {
			body.Linef("  %s %s;", strings.TrimSuffix(param.Type, "*"), param.Name)
			arguments = append(arguments, "&"+param.Name)
		}
	}
	if handOver != "" { // only now, when no argument can fail any more
		body.Linef("  glue_hand_over(call, %[1]s.ptr, %[1]s.len);", handOver)
	}
	body.Linef("  GLUE_TRY(call, %s(%s));", f.Symbol, strings.Join(arguments, ", "))
	g.writeResult(&body, f.Result)
	g.functions.Linef("\nstatic host_value glue_%s(host_call* call) {\n%s}", nativeName(f), &body)
}

func (g *glueWriter) writeResult(body *emit.Writer, result *abi.Result) {
	if result == nil {
		body.Linef("  return host_nothing(call);")
		return
	}
	switch v, value := result.Value, g.toJS(result.Value, "out"); {
	case len(result.Params) == 2:
		body.Linef("  return out_present ? %s : host_null(call);", value)
	case !result.Lent && (v.Form == abi.FormString || v.Form == abi.FormBytes || v.Form == abi.FormList):
		body.Linef("  host_value result = %s;\n  %s_free(&out);\n  return result;", value, v.CType())
	default:
		body.Linef("  return %s;", value)
	}
}
