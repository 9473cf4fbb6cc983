// Package sobek emits the glue between the JS binding and the core for sobek, an engine that is written in Go. It takes the same
// arguments and gives the same results as the glue in C, so the binding's JS cannot tell them apart.
package sobek

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/cockroachdb/errors"
	"golang.org/x/tools/imports"

	"niso/gen/abi"
	"niso/gen/emit"
	"niso/gen/gocore"
	"niso/gen/model"
)

const path = "bindings/js/sobek/glue.gen.go"

type writer struct {
	emit.Writer
	*emit.Input
}

// Emit is an [emit.Emitter].
func Emit(in *emit.Input) (emit.Files, error) {
	w := &writer{Input: in}
	w.Linef("// %s\n\npackage nisosobek\n\nimport (\n\"github.com/grafana/sobek\"\n\n%q\n)", emit.Notice, in.Core.Types.Path())
	w.writeConstants()
	w.Linef(optionals)
	w.writeInterfaceNames()
	for _, s := range in.ABI.Structs {
		w.writeStruct(s)
	}
	for index, c := range in.ABI.Callbacks {
		w.writeCallback(index, c)
	}
	w.Linef("\nvar idlFunctions = map[string]native{")
	for _, i := range in.ABI.Interfaces {
		for _, f := range i.Functions {
			w.writeFunction(f)
		}
	}
	w.Linef("}")
	formatted, err := imports.Process(path, w.Bytes(), &imports.Options{FormatOnly: true, Comments: true, TabIndent: true, TabWidth: 8})
	return emit.Files{path: formatted}, errors.Wrapf(err, "formatting %s", path)
}

func (w *writer) writeConstants() {
	for _, constant := range w.C.Constants() {
		switch constant.CName {
		case "NISO_VERSION":
			w.Linef("\nconst version = %q", constant.Value)
		case "NISO_REASON_QUEUE_FULL":
			w.Linef("\nconst reasonQueueFull = %s", constant.Value)
		}
	}
}

// optionals are here, and not among the host's other conversions, since the IDL need have no use for them.
const optionals = `
func toOptional[T any](value sobek.Value, convert func(sobek.Value) T) *T {
	if isNull(value) {
		return nil
	}
	return new(convert(value))
}

func fromOptional[T any](value *T, convert func(T) sobek.Value) sobek.Value {
	if value == nil {
		return sobek.Null()
	}
	return convert(*value)
}`

func (w *writer) writeInterfaceNames() {
	w.Linef("\nfunc interfaceName(object core.Object) string {\nswitch object.(type) {")
	for _, i := range w.ABI.Interfaces {
		w.Linef("case *core.%s:\nreturn %[1]q", i.Name)
	}
	w.Linef("}\nreturn \"Object\"\n}")
}

// A dictionary crosses as an array of its fields.
func (w *writer) writeStruct(s *abi.Struct) {
	w.Linef("\nfunc (h *Host) to%s(value sobek.Value) (fields core.%[1]s) {\nif isNull(value) {\nreturn fields\n}", s.Name)
	for i, field := range s.Fields {
		if target := w.Core.Fields[field]; field.Value.Type.Kind != model.KindAny {
			w.Linef("fields.%s = %s", target.Name(), toGo(field.Value, target.Type(), fmt.Sprintf("element(value, %d)", i)))
		}
	}
	w.Linef("return fields\n}")
}

func (w *writer) writeCallback(index int, c *abi.Callback) {
	method := w.Core.Callbacks[c]
	w.Linef("\ntype script%s struct{ callback }\n", c.Name)
	w.Linef("func (h *Host) to%s(value sobek.Value) core.%[1]s {\nif value.ToInteger() == 0 {\nreturn nil\n}", c.Name)
	w.Linef("return script%s{callback{h, value.ToInteger()}}\n}\n", c.Name)

	var params, loans []string
	arguments := []string{fmt.Sprintf("firstIDLCallback + %d", index), "h.vm.ToValue(f.id)"}
	for i, input := range c.Inputs {
		name := fmt.Sprintf("in%d", i)
		params = append(params, name+" "+gocore.Spell(method.Params[i]))
		if input.Value.Form == abi.FormHandle {
			loans = append(loans, fmt.Sprintf("handle%d := lend(h, %s)\ndefer h.dom.Handles().EndLoan(handle%[1]d)\n", i, name))
			arguments = append(arguments, fmt.Sprintf("h.fromHandle(handle%d)", i))
		} else {
			arguments = append(arguments, toJS(input.Value, method.Params[i], name))
		}
	}
	call, result := "h.callScript("+strings.Join(arguments, ", ")+")", ""
	if c.Result != nil {
		call, result = "return "+toGo(c.Result, method.Result, call), gocore.Spell(method.Result)
	}
	w.Linef("func (f script%s) %s(%s) %s {\nh := f.host\n%s%s\n}", c.Name, method.Name, strings.Join(params, ", "), result, strings.Join(loans, ""), call)
}

func (w *writer) writeFunction(f *abi.Function) {
	method := w.Core.Functions[f]
	receiver := "h.toDom(call.Argument(0))"
	if f.Self != nil {
		receiver = toGo(f.Self.Value, method.Receiver, "call.Argument(0)")
	}
	if method.Upcast != "" {
		receiver += "." + method.Upcast + "()"
	}
	arguments := make([]string, len(f.Inputs))
	for i, input := range f.Inputs {
		arguments[i] = toGo(input.Value, method.Params[i], fmt.Sprintf("call.Argument(%d)", i+1))
	}
	name, spread := method.Name, map[bool]string{true: "..."}[method.Variadic]
	if f.Member.Has(model.Cursor) { // in Go the core makes the calls itself
		name = strings.TrimPrefix(name, "Begin")
	}
	call := fmt.Sprintf("%s.%s(%s%s)", receiver, name, strings.Join(arguments, ", "), spread)

	w.Linef("%q: func(h *Host, call sobek.FunctionCall) sobek.Value {", strings.TrimPrefix(f.Symbol, "niso_"))
	switch {
	case f.Result == nil && method.Fails:
		w.Linef("h.check(%s)\nreturn sobek.Undefined()", call)
	case f.Result == nil:
		w.Linef("%s\nreturn sobek.Undefined()", call)
	case method.Fails:
		w.Linef("result, err := %s\nh.check(err)\nreturn %s", call, toJS(f.Result.Value, method.Result, "result"))
	default:
		w.Linef("return %s", toJS(f.Result.Value, method.Result, call))
	}
	w.Linef("},")
}

// toGo returns an expression that converts a script's value to the core's type t. It runs with a variable h.
func toGo(v *abi.Value, t types.Type, value string) string {
	if v.Type.Kind == model.KindAny { // the wrapper keeps it, since a script wants back the very object that it gave
		return "nil"
	}
	if gocore.Boxed(v) {
		plain := *v
		plain.Nullable = false
		return "toOptional(" + value + ", " + toGoFunction(&plain, gocore.Inside(t)) + ")"
	}
	switch goType := gocore.Spell(t); v.Form {
	case abi.FormScalar:
		switch {
		case v.Type.Kind == model.KindBoolean:
			return converted("bool", goType, value+".ToBoolean()")
		case v.Type.Number().Float:
			return converted("float64", goType, value+".ToFloat()")
		}
		return converted("int64", goType, value+".ToInteger()")
	case abi.FormString:
		return converted("string", goType, "toWTF8("+value+")")
	case abi.FormBytes:
		return "toBytes(" + value + ")"
	case abi.FormHandle:
		return fmt.Sprintf("toObject[%s](h, %s, %t)", goType, value, v.Nullable)
	case abi.FormList:
		return "toList(" + value + ", " + toGoFunction(v.Element, gocore.Inside(t)) + ")"
	case abi.FormStruct:
		return "h.to" + v.Struct.Name + "(" + value + ")"
	case abi.FormCallback:
		return "h.to" + v.Callback.Name + "(" + value + ")"
	default:
		return "toAttachment(" + value + ")"
	}
}

func toGoFunction(v *abi.Value, t types.Type) string {
	return fmt.Sprintf("func(each sobek.Value) %s { return %s }", gocore.Spell(t), toGo(v, t, "each"))
}

// toJS is the reverse, for a result.
func toJS(v *abi.Value, t types.Type, result string) string {
	if gocore.Boxed(v) {
		plain := *v
		plain.Nullable = false
		return "fromOptional(" + result + ", " + toJSFunction(&plain, gocore.Inside(t)) + ")"
	}
	switch v.Form {
	case abi.FormScalar:
		return "h.vm.ToValue(" + converted(gocore.Spell(t), gocore.Scalar(v), result) + ")"
	case abi.FormString:
		return "h.fromWTF8(" + converted(gocore.Spell(t), "string", result) + ")"
	case abi.FormBytes:
		return "h.copyBytes(" + result + ")"
	case abi.FormHandle:
		return "own(h, " + result + ")"
	case abi.FormList:
		return "fromList(h, " + result + ", " + toJSFunction(v.Element, gocore.Inside(t)) + ")"
	case abi.FormCallback:
		return "h.fromCallback(" + result + ")"
	default:
		return "h.fromAttachment(" + result + ")"
	}
}

func toJSFunction(v *abi.Value, t types.Type) string {
	return fmt.Sprintf("func(each %s) sobek.Value { return %s }", gocore.Spell(t), toJS(v, t, "each"))
}

func converted(from, to, expression string) string {
	if from == to {
		return expression
	}
	return to + "(" + expression + ")"
}
