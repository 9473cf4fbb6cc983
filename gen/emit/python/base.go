package python

import (
	"fmt"
	"slices"
	"strconv"

	"niso/gen/cdecl"
)

// constantsModule serves the package's own modules, which must not wait for the raw layer to be imported.
func constantsModule(declared *cdecl.Model) []byte {
	w := newModule("The statuses, limits and other constants of niso.h, under the same names.")
	w.Linef("")
	for _, constant := range declared.Constants() {
		if constant.Type == cdecl.StringType {
			w.Linef("%s = %s", constant.CName, strconv.Quote(constant.Value))
		} else {
			w.Linef("%s = %s", constant.CName, constant.Value)
		}
	}
	return w.Bytes()
}

// baseModule declares everything that comes from idl/c.
func baseModule(declared *cdecl.Model) []byte {
	w := newModule("The part of niso.h that no web standard describes, under the same names.")
	w.Linef("\nimport ctypes\n\nfrom .._constants import *  # noqa: F403\nfrom . import _declaring")
	for _, name := range []string{"Dictionary", "Function", "Procedure"} {
		w.Linef("from ._declaring import %[1]s as %[1]s", name)
	}
	w.Linef("")
	for _, alias := range cdecl.All[*cdecl.Alias](declared) {
		w.Linef("%s = %s", alias.CName, w.ctype(alias.Type))
	}
	structs := cdecl.All[*cdecl.Struct](declared)
	for _, s := range structs {
		w.Linef("\n\nclass %s(%s):\n    %q", s.CName, baseClass(s), s.Doc.Text)
	}
	// The fields come after every class has its name, since a struct may point to a later one.
	w.Linef("\n")
	for _, s := range structs {
		w.writeFields(s)
	}
	for _, callback := range cdecl.All[*cdecl.Callback](declared) {
		w.writeCallback(callback.CName, callback.Result, callback.Params)
	}
	w.Linef("\n\nclass Library(_declaring.Library):\n    \"\"\"The functions for doms, handles, batches and values.\"\"\"\n")
	for _, f := range declared.Functions() {
		switch {
		case f.ReturnsStatus:
			w.writeFunction(f.CName, "Function", f.Params)
		case f.Result == "void":
			w.writeFunction(f.CName, "Procedure", f.Params)
		case f.Result == cdecl.StringType:
			w.writeFunction(f.CName, "_declaring.Query", f.Params, "ctypes.c_char_p")
		default:
			w.writeFunction(f.CName, "_declaring.Query", f.Params, w.ctype(f.Result))
		}
	}
	return w.Bytes()
}

// holdsBytes reports whether the struct is one that the class Span has the fields of.
func holdsBytes(s *cdecl.Struct) bool {
	return s.IsSpan() && slices.Contains([]string{cdecl.StringType, "const uint8_t*"}, s.Fields[0].Type)
}

func baseClass(s *cdecl.Struct) string {
	switch {
	case s.Union:
		return "ctypes.Union"
	case s.Defaults != "":
		return "Dictionary"
	case holdsBytes(s):
		return "_declaring.Span"
	default:
		return "ctypes.Structure"
	}
}

func (w *writer) writeFields(s *cdecl.Struct) {
	if holdsBytes(s) {
		return
	}
	w.Linef("%s._fields_ = [", s.CName)
	for _, field := range s.Fields {
		fieldType := w.ctype(field.Type)
		if field.Length > 0 {
			fieldType = fmt.Sprintf("%s * %d", fieldType, field.Length)
		}
		w.Linef("    (%q, %s),", identifier(field.CName), fieldType)
	}
	w.Linef("]")
}
