// Package python emits the Python binding's raw layer: the ABI as ctypes declarations.
package python

import (
	"fmt"
	"strings"

	"niso/gen/abi"
	"niso/gen/emit"
)

const (
	idlPath       = "bindings/python/src/niso/raw/idl.py"
	basePath      = "bindings/python/src/niso/raw/base.py"
	constantsPath = "bindings/python/src/niso/_constants.py"
)

// Emit is an [emit.Emitter].
func Emit(in *emit.Input) (emit.Files, error) {
	return emit.Files{idlPath: idlModule(in), basePath: baseModule(in.C), constantsPath: constantsModule(in.C)}, nil
}

// A writer builds one module.
type writer struct {
	emit.Writer
	fromBase []string // the names that the module reaches through base
}

func newModule(summary string) *writer {
	w := new(writer)
	w.Linef("# %s\n\"\"\"%s\"\"\"", emit.Notice, summary)
	return w
}

// idlModule declares every type, constant and function of the web's interfaces.
func idlModule(in *emit.Input) []byte {
	w := newModule("What the web's interfaces add to niso.h, under the same names.")
	w.fromBase = in.C.Names
	w.Linef("\nimport ctypes\n\nfrom . import base\n")
	constants(w, in.ABI)
	types(w, in.ABI)
	functions(w, in.ABI)
	return w.Bytes()
}

func constants(w *writer, layout *abi.ABI) {
	for _, i := range layout.Interfaces {
		for _, constant := range i.Constants {
			w.Linef("%s = %s", constant.Macro, scalar(constant.Value))
		}
	}
	for _, enum := range layout.Enums {
		for n, macro := range enum.Macros {
			w.Linef("%s = %s", macro, bytesLiteral(abi.Quote(enum.Values[n])))
		}
	}
}

// types names every struct before it gives any its fields, since a list may point to a later struct.
func types(w *writer, layout *abi.ABI) {
	for _, s := range layout.Structs {
		w.Linef("\n\nclass %s(base.Dictionary):", s.CName)
		w.Linef("    defaults = {%s}", strings.Join(defaults(s), ", "))
	}
	for _, list := range layout.Lists {
		w.Linef("\n\nclass %s(ctypes.Structure):", list.CName)
		w.Linef(`    _fields_ = [("ptr", ctypes.POINTER(%s)), ("len", ctypes.c_size_t)]`, w.ctype(list.Element))
	}
	w.Linef("\n")
	for _, s := range layout.Structs {
		w.Linef("%s._fields_ = [", s.CName)
		w.Linef(`    ("struct_size", ctypes.c_size_t),`)
		for _, field := range s.Fields {
			w.Linef("    (%q, %s),", identifier(field.CName), w.ctype(field.Value.CType()))
		}
		w.Linef("]")
	}
	for _, callback := range layout.Callbacks {
		w.writeCallback(callback.CName, callback.ResultType(), callback.Params())
	}
}

// defaults leaves out the fields that start as zero, as ctypes makes them anyway.
func defaults(s *abi.Struct) (entries []string) {
	for _, field := range s.Fields {
		switch initial := field.Initial; {
		case initial == "0", initial == "false", initial == "NULL", initial == "{NULL, 0}":
		case field.Value.Form == abi.FormString:
			entries = append(entries, fmt.Sprintf("%q: (%s)", identifier(field.CName), bytesLiteral(initial[1:len(initial)-1])))
		default:
			entries = append(entries, fmt.Sprintf("%q: %s", identifier(field.CName), scalar(initial)))
		}
	}
	return entries
}

func functions(w *writer, layout *abi.ABI) {
	w.Linef("\n\nclass Library(base.Library):")
	w.Linef(`    """The functions of niso.h. One that fails raises the exception for its status."""`)
	for _, list := range layout.Lists {
		w.Linef("\n    %s_free = base.Procedure(ctypes.POINTER(%[1]s))", list.CName)
	}
	for _, i := range layout.Interfaces {
		w.Linef("\n    # ---- %s", i.Name)
		for _, f := range i.Functions {
			w.writeFunction(f.Symbol, "base.Function", f.Params())
		}
	}
}

// writeFunction declares a method of a Library, under the names of its parameters. Any leading arguments go before their types.
func (w *writer) writeFunction(symbol, declarer string, params []abi.Param, leading ...string) {
	w.Linef("    # (%s)", emit.Join(params, ", ", func(p abi.Param) string { return p.Name }))
	w.Linef("    %s = %s(%s)", symbol, declarer, w.arguments(params, leading...))
}

func (w *writer) writeCallback(name, result string, params []abi.Param) {
	w.Linef("%s = ctypes.CFUNCTYPE(%s)", name, w.arguments(params, w.ctype(result)))
}

// arguments returns the leading ones, followed by the type of each parameter.
func (w *writer) arguments(params []abi.Param, leading ...string) string {
	for _, param := range params {
		leading = append(leading, w.ctype(param.Type))
	}
	return strings.Join(leading, ", ")
}
