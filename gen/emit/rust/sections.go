package rust

import (
	"fmt"
	"slices"
	"strings"

	"niso/gen/abi"
	"niso/gen/cdecl"
	"niso/gen/emit"
)

// sections returns the declarations that come from idl/c.
func sections(declared *cdecl.Model) []byte {
	w := newWriter()
	for _, section := range declared.Sections {
		w.Linef("\n// ---- %s ----", section.Title())
		for _, declaration := range section.Declarations {
			if group, ok := declaration.(*cdecl.Group); ok {
				w.writeGroup(group)
			} else {
				w.writeType(declaration)
			}
		}
	}
	return w.Bytes()
}

func (w *writer) writeType(declaration cdecl.Declaration) {
	w.Linef("")
	w.doc("", declaration.Common().Doc.Text)
	switch d := declaration.(type) {
	case *cdecl.Opaque: // The marker keeps it from being Send, Sync or Unpin.
		w.Linef("#[repr(C)]\npub struct %s {\n    _opaque: [u8; 0],", d.CName)
		w.Linef("    _foreign: core::marker::PhantomData<(*mut u8, core::marker::PhantomPinned)>,\n}")
	case *cdecl.Alias:
		w.Linef("pub type %s = %s;", d.CName, typeOf(d.Type))
	case *cdecl.Callback:
		w.writeCallback(d.CName, d.Params, d.Result)
	case *cdecl.Struct:
		w.writePlainStruct(d)
	}
}

// hasUnion reports whether the struct is or holds a union, for which Rust cannot derive Debug.
func hasUnion(s *cdecl.Struct) bool {
	return s != nil && (s.Union || slices.ContainsFunc(s.Fields, func(field *cdecl.Field) bool { return hasUnion(field.Struct) }))
}

func (w *writer) writePlainStruct(s *cdecl.Struct) {
	attributes, keyword := structAttributes, "struct"
	if hasUnion(s) {
		attributes = "#[repr(C)]\n#[derive(Clone, Copy)]"
	}
	if s.Union {
		keyword = "union"
	}
	w.Linef("%s\npub %s %s {", attributes, keyword, s.CName)
	for _, field := range s.Fields {
		fieldType := typeOf(field.Type)
		if field.Length > 0 {
			fieldType = fmt.Sprintf("[%s; %d]", fieldType, field.Length)
		}
		w.doc("    ", field.Doc.Text)
		w.Linef("    pub %s: %s,", identifier(field.CName), fieldType)
	}
	w.Linef("}")
	if s.Defaults != "" {
		w.openDefaults(s.Defaults, s.CName)
		for _, field := range s.Fields[1:] {
			w.Linef("    %s: %s,", identifier(field.CName), zero(field))
		}
		w.Linef("};")
	}
}

func zero(field *cdecl.Field) string {
	switch rustType := typeOf(field.Type); {
	case field.Struct != nil:
		return fmt.Sprintf("%s { ptr: %s, len: 0 }", rustType, zero(field.Struct.Fields[0]))
	case field.Length > 0:
		return fmt.Sprintf("[0; %d]", field.Length)
	case strings.HasPrefix(rustType, "*const"):
		return "core::ptr::null()"
	case strings.HasPrefix(rustType, "*mut"):
		return "core::ptr::null_mut()"
	case abi.IsAddress(field.Type):
		return "None"
	default:
		return literal(rustType, "0")
	}
}

// writeGroup repeats the group's comment at each member, since Rust has no item to put it on.
func (w *writer) writeGroup(group *cdecl.Group) {
	for _, constant := range group.Constants {
		w.Linef("")
		w.doc("", constant.Doc.Text, group.Doc.Text)
		switch {
		case constant.Type == cdecl.StringType:
			w.Linef("pub const %s: &str = %s;", constant.CName, quote(constant.Value))
		case constant.IsLargestSize():
			w.Linef("pub const %s: usize = usize::MAX;", constant.CName)
		default:
			w.Linef("pub const %s: %s = %s;", constant.CName, typeOf(constant.Type), constant.Value)
		}
	}
	if len(group.Functions) == 0 {
		return
	}
	w.WriteString("\nunsafe extern \"C\" {")
	for _, f := range group.Functions {
		w.Linef("")
		w.doc("    ", f.Doc.Text, emit.Failures(f.Doc.Throws, "`"), group.Doc.Text)
		w.Linef("    pub fn %s%s;", f.CName, signature(f.Params, f.Result))
	}
	w.Linef("}")
}
