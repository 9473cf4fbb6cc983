// Package rust emits the crate's raw layer, niso::sys, and its Status type.
package rust

import (
	"strings"

	"niso/gen/abi"
	"niso/gen/cdecl"
	"niso/gen/emit"
)

// Emit is an [emit.Emitter].
func Emit(in *emit.Input) (emit.Files, error) {
	return emit.Files{
		"bindings/rust/src/sys/c.gen.rs":   sections(in.C),
		"bindings/rust/src/sys/idl.gen.rs": declarations(in.ABI),
		"bindings/rust/src/status.gen.rs":  statusEnum(in.C.Statuses()),
	}, nil
}

type writer struct{ emit.Writer }

func newWriter() *writer {
	w := new(writer)
	w.Linef("// %s", emit.Notice)
	return w
}

func statusEnum(statuses []*cdecl.Constant) []byte {
	w := newWriter()
	w.Linef("")
	w.doc("", "The kind of a failure, under the web's name where there is one.")
	w.Linef("#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]\n#[non_exhaustive]\npub enum Status {")
	var failures []string
	for _, status := range statuses {
		if status.Value != "0" {
			w.doc("    ", status.Doc.Text)
			w.Linef("    %s = %s,", status.Name, status.Value)
			failures = append(failures, "Status::"+status.Name)
		}
	}
	w.Linef("}\n\nconst STATUSES: &[Status] = &[\n    %s,\n];", strings.Join(failures, ",\n    "))
	return w.Bytes()
}

func declarations(layout *abi.ABI) []byte {
	w := newWriter()
	for _, list := range layout.Lists {
		w.writeList(list)
	}
	for _, enum := range layout.Enums {
		for i, value := range enum.Values {
			w.Linef("")
			w.doc("", "A value of `"+enum.Name+"`.", enum.Doc.Text)
			w.Linef("pub const %s: &str = %s;", enum.Macros[i], quote(value))
		}
	}
	for _, c := range layout.Callbacks {
		w.Linef("")
		w.doc("", "`"+c.IDL+"`", c.Doc.Text+" Its arguments are borrowed until it returns.")
		w.writeCallback(c.CName, c.Params(), c.ResultType())
	}
	for _, s := range layout.Structs {
		w.writeStruct(s)
	}
	for _, i := range layout.Interfaces {
		w.writeInterface(i)
	}
	return w.Bytes()
}

func (w *writer) writeCallback(name string, params []abi.Param, result string) {
	w.Linef(`pub type %s = Option<unsafe extern "C" fn%s>;`, name, signature(params, result))
}

const structAttributes = "#[repr(C)]\n#[derive(Clone, Copy, Debug)]"

func (w *writer) writeList(list *abi.List) {
	w.Linef("\n/// A list of `%s`.\n%s", list.Element, structAttributes)
	w.Linef("pub struct %s {\n    pub ptr: *mut %s,\n    pub len: usize,\n}\n", list.CName, typeOf(list.Element))
	w.Linef(`unsafe extern "C" {`)
	w.doc("    ", "Frees a list that niso wrote to an out parameter, with any strings or bytes in it, and empties it.")
	w.Linef("    pub fn %[1]s_free(list: *mut %[1]s);\n}", list.CName)
}

func (w *writer) writeStruct(s *abi.Struct) {
	w.Linef("")
	w.doc("", "`dictionary "+s.Name+"`", s.Doc.Text)
	w.Linef("%s\npub struct %s {\n    pub struct_size: usize,", structAttributes, s.CName)
	for _, field := range s.Fields {
		w.doc("    ", field.Doc.Text)
		w.Linef("    pub %s: %s,", identifier(field.CName), typeOf(field.Value.CType()))
	}
	if s.Reserved() > 0 {
		w.Linef("    pub reserved: [u8; %d],", s.Reserved())
	}
	w.Linef("}")
	w.openDefaults(s.Macro, s.CName)
	for _, field := range s.Fields {
		w.Linef("    %s: %s,", identifier(field.CName), initializer(field))
	}
	if s.Reserved() > 0 {
		w.Linef("    reserved: [0; %d],", s.Reserved())
	}
	w.Linef("};")
}

// openDefaults starts the constant with a struct's defaults, up to its first field after the size.
func (w *writer) openDefaults(constant, structName string) {
	w.Linef("\n/// A `%[1]s` with every default.\npub const %[2]s: %[1]s = %[1]s {", structName, constant)
	w.Linef("    struct_size: size_of::<%s>(),", structName)
}

func (w *writer) writeInterface(i *abi.Interface) {
	w.Linef("\n// ---- %s ----", i.Name)
	for _, constant := range i.Constants {
		scalar := typeOf((&abi.Value{Type: constant.Member.Type}).Scalar())
		w.Linef("")
		w.doc("", constant.Member.Doc.Text)
		w.Linef("pub const %s: %s = %s;", constant.Macro, scalar, literal(scalar, constant.Value))
	}
	if len(i.Functions) == 0 {
		return
	}
	w.WriteString("\nunsafe extern \"C\" {")
	for _, f := range i.Functions {
		w.Linef("")
		w.doc("    ", "`"+f.Member.IDL+"`",
			strings.Join(append([]string{f.Member.Doc.Text}, f.Absent()...), " "),
			"Ownership: "+strings.Join(f.Ownership(), " "),
			emit.Failures(f.Failures(), "`"))
		w.Linef("    pub fn %s%s;", f.Symbol, signature(f.Params(), "int32_t"))
	}
	w.Linef("}")
}

// doc writes a doc comment of the paragraphs that are not empty.
func (w *writer) doc(indent string, paragraphs ...string) {
	started := false
	for _, paragraph := range paragraphs {
		for n, line := range emit.Wrap(paragraph, 100) {
			if n == 0 && started {
				w.Linef("%s///", indent)
			}
			w.Linef("%s/// %s", indent, line)
			started = true
		}
	}
}
