// Package python emits the Python binding's raw layer: the ABI as ctypes declarations.
package python

import (
	"fmt"
	"strings"

	"niso/gen/abi"
	"niso/gen/emit"
)

const path = "bindings/python/src/niso/raw/idl.py"

// Emit returns the module that declares every type, constant and function of the IDL.
func Emit(input *emit.Input) (emit.Files, error) {
	var w emit.Writer
	w.Linef("# %s", emit.Notice)
	w.Linef(`"""What the IDL adds to niso.h, under the same names."""`)
	w.Linef("\nimport ctypes\n\nfrom . import base\n")
	constants(&w, input.ABI)
	types(&w, input.ABI)
	functions(&w, input.ABI)
	return emit.Files{path: w.Bytes()}, nil
}

func constants(w *emit.Writer, layout *abi.ABI) {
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
func types(w *emit.Writer, layout *abi.ABI) {
	for _, s := range layout.Structs {
		w.Linef("\n\nclass %s(base.Dictionary):", s.CName)
		w.Linef("    defaults = {%s}", strings.Join(defaults(s), ", "))
	}
	for _, list := range layout.Lists {
		w.Linef("\n\nclass %s(ctypes.Structure):", list.CName)
		w.Linef(`    _fields_ = [("ptr", ctypes.POINTER(%s)), ("len", ctypes.c_size_t)]`, ctype(list.Element))
	}
	w.Linef("\n")
	for _, s := range layout.Structs {
		w.Linef("%s._fields_ = [", s.CName)
		w.Linef(`    ("struct_size", ctypes.c_size_t),`)
		for _, field := range s.Fields {
			w.Linef("    (%q, %s),", field.CName, ctype(field.Value.CType()))
		}
		w.Linef("]")
	}
	for _, callback := range layout.Callbacks {
		w.Linef("%s = ctypes.CFUNCTYPE(%s, %s)", callback.CName, ctype(callback.ResultType()), parameters(callback.Params()))
	}
}

// defaults leaves out the fields that start as zero, as ctypes makes them anyway.
func defaults(s *abi.Struct) (entries []string) {
	for _, field := range s.Fields {
		switch initial := field.Initial; {
		case initial == "0", initial == "false", initial == "NULL", initial == "{NULL, 0}":
		case field.Value.Form == abi.FormString:
			entries = append(entries, fmt.Sprintf("%q: (%s)", field.CName, bytesLiteral(initial[1:len(initial)-1])))
		default:
			entries = append(entries, fmt.Sprintf("%q: %s", field.CName, scalar(initial)))
		}
	}
	return entries
}

func functions(w *emit.Writer, layout *abi.ABI) {
	w.Linef("\n\nclass Library(base.Library):")
	w.Linef(`    """The functions of niso.h. One that fails raises the exception for its status."""`)
	for _, list := range layout.Lists {
		w.Linef("\n    %s_free = base.Procedure(ctypes.POINTER(%[1]s))", list.CName)
	}
	for _, i := range layout.Interfaces {
		w.Linef("\n    # ---- %s", i.Name)
		for _, f := range i.Functions {
			w.Linef("    # (%s)", emit.Join(f.Params(), ", ", func(p abi.Param) string { return p.Name }))
			w.Linef("    %s = base.Function(%s)", f.Symbol, parameters(f.Params()))
		}
	}
}

func parameters(params []abi.Param) string {
	return emit.Join(params, ", ", func(p abi.Param) string { return ctype(p.Type) })
}
