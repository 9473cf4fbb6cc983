package capi

import (
	"fmt"
	"slices"
	"strings"

	"niso/gen/abi"
	"niso/gen/emit"
	"niso/gen/gocore"
	"niso/gen/model"
	"niso/gen/names"
)

type goWriter struct {
	emit.Writer
	*emit.Input
}

func goSource(in *emit.Input) []byte {
	w := &goWriter{Input: in}
	w.Linef("// %s\n\npackage main\n\n// #include \"wrapper.gen.h\"\nimport \"C\"\n", emit.Notice)
	w.Linef("import (\n\"unsafe\"\n\n%q\n)", in.Core.Types.Path())
	w.writeInterfaceNames()
	w.writeInlines()
	for _, s := range in.ABI.Structs {
		w.writeStruct(s)
	}
	for _, c := range in.ABI.Callbacks {
		w.writeCallback(c)
	}
	for _, i := range in.ABI.Interfaces {
		for _, f := range i.Functions {
			w.writeExport(f)
		}
	}
	return w.Bytes()
}

func (w *goWriter) writeInterfaceNames() {
	w.Linef("\n// interfaceName returns the name of the object's interface, followed by a NUL.")
	w.Linef("func interfaceName(object core.Object) string {\nswitch object.(type) {")
	for _, i := range w.ABI.Interfaces {
		w.Linef("case *core.%s:\nreturn %q", i.Name, i.Name+"\x00")
	}
	w.Linef("}\nreturn %q\n}", "Object\x00")
}

func (w *goWriter) writeInlines() {
	w.Linef("\n// inlineOf returns the object's [NisoInline] attribute and the number of its getter, or 0.")
	w.Linef("func inlineOf(object core.Object) (getter int32, bytes []byte) {")
	for _, i := range slices.Backward(w.ABI.Interfaces) {
		for _, f := range i.Functions {
			if method := w.Core.Functions[f]; f.Inline > 0 {
				w.Linef("if self, ok := object.(%s); ok {\nreturn %d, %s()\n}", gocore.Spell(method.Receiver), f.Inline, selector("self", method))
			}
		}
	}
	w.Linef("return 0, nil\n}")
}

func selector(receiver string, method *gocore.Method) string {
	if method.Upcast != "" {
		receiver += "." + method.Upcast + "()"
	}
	return receiver + "." + method.Name
}

// goParam prefixes a C parameter, which keeps it clear of Go's keywords and of the export's own variables.
func goParam(p abi.Param) string { return "c" + names.Pascal(p.Name) }

func (w *goWriter) writeExport(f *abi.Function) {
	method := w.Core.Functions[f]
	params := emit.Join(f.Params(), ", ", func(p abi.Param) string { return goParam(p) + " " + wireType(p.Type) })
	if f.Member.Has(model.Cursor) {
		params += ", cStep uintptr"
	}
	w.Linef("\n//export %[1]s\nfunc %[1]s(thread uint64, %[2]s) (status int32) {", exportName(f), params)
	w.Linef("c := new(call)\ndefer c.reportTo(&status)()\nc.enter(thread, cDom)")

	receiver := "c.dom"
	if f.Self != nil {
		receiver = "self"
		w.Linef("self := %s", read(f.Self.Value, method.Receiver, "self", "cSelf"))
	}
	var arguments []string
	for i, input := range f.Inputs {
		arguments = append(arguments, "in"+names.Pascal(input.Name))
		w.Linef("%s := %s", arguments[i], read(input.Value, method.Params[i], input.Params[0].Name, gather(input)))
	}
	if f.Member.Has(model.Cursor) {
		w.writeCursor(f, selector(receiver, method), arguments)
		return
	}
	if f.Result != nil {
		w.writeOutChecks(f.Result)
	}
	w.Linef("if c.failed() {\nreturn\n}")

	call := selector(receiver, method) + "(" + strings.Join(arguments, ", ")
	if method.Variadic {
		call += "..."
	}
	call += ")"
	switch {
	case f.Result == nil && method.Fails:
		w.Linef("c.fail(%s)", call)
	case f.Result == nil:
		w.Linef("%s", call)
	case method.Fails:
		w.Linef("result, err := %s\nc.fail(err)\nif c.failed() {\nreturn\n}", call)
	default:
		w.Linef("result := %s", call)
	}
	if f.Result != nil {
		w.writeResult(f.Result, method)
	}
	w.Linef("return\n}")
}

// writeCursor ends an export whose calls the C wrapper makes. That also writes the result.
func (w *goWriter) writeCursor(f *abi.Function, begin string, arguments []string) {
	if f.Result != nil {
		w.Linef("outParam[%s](c, \"out\", cOut)", outType(f.Result.Value))
	}
	w.Linef("if c.failed() {\nreturn\n}\ncursor, err := %s(%s)", begin, strings.Join(arguments, ", "))
	w.Linef("c.follow(cursor, err, cStep)\nreturn\n}")
}

func (w *goWriter) writeOutChecks(result *abi.Result) {
	v := result.Value
	w.Linef("out := outParam[%s](c, \"out\", cOut)", outType(v))
	if len(result.Params) > 1 {
		w.Linef("present := outParam[bool](c, \"out_present\", cOutPresent)")
	}
	if v.Form == abi.FormHandle || v.Form == abi.FormList && v.Element.Form == abi.FormHandle {
		w.Linef("c.needHandles()")
	}
}

func (w *goWriter) writeResult(result *abi.Result, method *gocore.Method) {
	switch v := result.Value; {
	case result.Lent:
		w.Linef("*out = c.lend(self, result)")
	case v.Form == abi.FormScalar && v.Nullable:
		w.Linef("*out, *present = %s(valueOf(result)), result != nil", gocore.Scalar(v))
	default:
		w.Linef("*out = %s", give(v, method.Result, "result"))
	}
}

// gather puts an input's parameters together, as the value would be stored in a struct.
func gather(input *abi.Input) string {
	params := emit.Join(input.Params, ", ", goParam)
	switch input.Value.Form {
	case abi.FormString, abi.FormBytes, abi.FormList:
		return "span{" + params + "}"
	case abi.FormCallback:
		if len(input.Params) == 2 {
			params += ", 0"
		}
		return "callback{c.dom, " + params + "}"
	default:
		return params
	}
}

func (w *goWriter) writeStruct(s *abi.Struct) {
	raw := "raw" + s.Name
	w.Linef("\nfunc read%[1]sStruct(c *call, name string, address uintptr) (value core.%[1]s) {", s.Name)
	assign := "raw :="
	if len(s.Fields) == 0 {
		assign = "_ ="
	}
	w.Linef("%s readStruct(c, name, address, *(*%s)(unsafe.Pointer(&C.%s)))", assign, raw, defaultsName(s))
	for _, field := range s.Fields {
		target := w.Core.Fields[field]
		w.Linef("value.%s = %s", target.Name(), read(field.Value, target.Type(), s.CName+"."+field.CName, "raw."+names.Pascal(field.Name)))
	}
	w.Linef("return value\n}")
}

func (w *goWriter) writeCallback(c *abi.Callback) {
	method, adapter := w.Core.Callbacks[c], "foreign"+c.Name
	w.Linef("\ntype %s struct{ callback }\n", adapter)
	w.Linef("func read%[1]sCallback(c *call, name string, raw callback, nullable bool) core.%[1]s {", c.Name)
	w.Linef("if !c.checkCallback(name, raw, nullable) {\nreturn nil\n}\nreturn &%s{raw}\n}\n", adapter)

	var params, before []string
	arguments := []string{"C.uintptr_t(f.fn)", "C.uintptr_t(f.userdata)", "C.uintptr_t(f.dom.id)"}
	for i, input := range c.Inputs {
		name := "in" + names.Pascal(input.Name)
		params = append(params, name+" "+gocore.Spell(method.Params[i]))
		switch input.Value.Form {
		case abi.FormHandle:
			handle := goParam(input.Params[0])
			before = append(before, fmt.Sprintf("%s := lendObject(f.dom, %s)\ndefer f.dom.Handles().EndLoan(%[1]s)", handle, name))
			arguments = append(arguments, "C.niso_handle("+handle+")")
		case abi.FormString:
			arguments = append(arguments, "cChars(string("+name+"))", "C.size_t(len("+name+"))")
		case abi.FormBytes:
			arguments = append(arguments, "cBytes("+name+")", "C.size_t(len("+name+"))")
		default:
			arguments = append(arguments, "C."+input.Value.Scalar()+"("+name+")")
		}
	}
	call, result := "C."+trampolineName(c)+"("+strings.Join(arguments, ", ")+")", ""
	if method.Result != nil {
		result = gocore.Spell(method.Result)
		call = "return " + result + "(" + call + ")"
	}
	w.Linef("func (f *%s) %s(%s) %s {", adapter, method.Name, strings.Join(params, ", "), result)
	w.Linef("%s\n}", strings.Join(append(before, call), "\n"))
}
