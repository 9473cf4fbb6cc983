package nisosobek

import (
	"math/big"
	"reflect"
	"slices"

	"github.com/grafana/sobek"
)

// sobek gives these one class name, so they are told apart by the type that each would be exported as.
var kindsByExport = map[reflect.Type]string{
	reflect.TypeFor[map[string]any]():    "ordinary",
	reflect.TypeFor[[][2]any]():          "Map",
	reflect.TypeFor[[]any]():             "Set",
	reflect.TypeFor[*big.Int]():          "BigInt",
	reflect.TypeFor[sobek.ArrayBuffer](): "ArrayBuffer",
	reflect.TypeFor[sobek.Proxy]():       "Proxy",
}

// kindOf returns a Kind of ../types/host-type.d.ts, or "Proxy".
func kindOf(object *sobek.Object) string {
	exported := kindsByExport[object.ExportType()]
	if exported == "Proxy" {
		return exported
	}
	switch class := object.ClassName(); {
	case class == "Array":
		return "ordinary"
	case slices.Contains([]string{"Date", "RegExp", "Error", "Number", "String", "Boolean"}, class):
		return class
	case class == "Object" && exported != "":
		return exported
	}
	return "opaque"
}

func bufferArgument(call sobek.FunctionCall) sobek.ArrayBuffer {
	return call.Argument(0).Export().(sobek.ArrayBuffer)
}

// engineFunctions are what engine.js needs, and the language cannot do.
var engineFunctions = map[string]native{
	"kind_of": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(kindOf(call.Argument(0).ToObject(h.vm)))
	},
	"is_detached": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(bufferArgument(call).Detached())
	},
	"detach": returningNothing(func(_ *Host, call sobek.FunctionCall) { bufferArgument(call).Detach() }),
	"is_latin1": func(h *Host, call sobek.FunctionCall) sobek.Value {
		return h.vm.ToValue(!slices.ContainsFunc(unitsOf(call.Argument(0)), func(unit uint16) bool { return unit > 0xff }))
	},
	// write_units(text, bytes, start, width)
	"write_units": returningNothing(func(_ *Host, call sobek.FunctionCall) {
		encodeUnits(unitsOf(call.Argument(0)), int(call.Argument(3).ToInteger()), toBytes(call.Argument(1))[call.Argument(2).ToInteger():])
	}),
	// read_text(bytes, start, end, width) reads UTF-8 for a width of 0.
	"read_text": func(h *Host, call sobek.FunctionCall) sobek.Value {
		in, width := toBytes(call.Argument(0))[call.Argument(1).ToInteger():call.Argument(2).ToInteger()], int(call.Argument(3).ToInteger())
		if width == 0 {
			return h.vm.ToValue(string([]rune(string(in))))
		}
		return decodeUnits(in, width)
	},
}
