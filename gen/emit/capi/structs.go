package capi

import (
	"fmt"
	"go/token"

	"niso/gen/abi"
	"niso/gen/cdecl"
	"niso/gen/emit"
	"niso/gen/names"
)

// A mirror is a Go struct through which the exports read or write a C struct.
type mirror struct {
	goName, cName string
	fields        []mirrorField
}

type mirrorField struct{ goName, goType, cName string }

// structsSource declares a mirror of each struct that can grow, and has the compiler check those and the spans.
func structsSource(in *emit.Input) []byte {
	var w emit.Writer
	w.Linef("// %s\n\npackage main\n\n// #include \"runtime.h\"\nimport \"C\"\n\nimport \"unsafe\"\n", emit.Notice)
	w.Linef("// Each assignment below compiles only if Go and C agree: on the size of a struct, or on the offset\n// and the size of a field.")
	for _, s := range cdecl.All[*cdecl.Struct](in.C) {
		if s.IsSpan() {
			spanMirror(s.CName).writeChecks(&w)
		} else if s.Defaults != "" {
			sizedMirror(s).write(&w)
		}
	}
	for _, list := range in.ABI.Lists {
		spanMirror(list.CName).writeChecks(&w)
	}
	for _, s := range in.ABI.Structs {
		dictionaryMirror(s).write(&w)
	}
	return w.Bytes()
}

// spanMirror describes the type span of capi/read.go.
func spanMirror(cName string) mirror {
	return mirror{"span", cName, []mirrorField{{goName: "address", cName: "ptr"}, {goName: "length", cName: "len"}}}
}

func sizedMirror(s *cdecl.Struct) mirror {
	m := mirror{goName: "raw" + s.Name, cName: s.CName}
	for _, field := range s.Fields {
		goType := wireType(field.Type)
		switch {
		case field.Struct != nil:
			goType = "span"
		case field.Length > 0:
			goType = fmt.Sprintf("[%d]%s", field.Length, goType)
		case abi.IsAddress(field.Type):
			goType = "C.uintptr_t" // it only ever goes back to C
		}
		m.fields = append(m.fields, mirrorField{names.Pascal(field.Name), goType, field.CName})
	}
	return m
}

func dictionaryMirror(s *abi.Struct) mirror {
	m := mirror{"raw" + s.Name, s.CName, []mirrorField{{"StructSize", "uintptr", "struct_size"}}}
	for _, field := range s.Fields {
		m.fields = append(m.fields, mirrorField{names.Pascal(field.Name), storedType(field.Value), field.CName})
	}
	return m
}

func (m mirror) write(w *emit.Writer) {
	w.Linef("\n// %s is %s, with numbers for its pointers.\ntype %[1]s struct {", m.goName, m.cName)
	for _, field := range m.fields {
		w.Linef("%s %s", field.goName, field.goType)
	}
	w.Linef("}")
	m.writeChecks(w)
}

func (m mirror) writeChecks(w *emit.Writer) {
	w.Linef("\nvar (\n_ [unsafe.Sizeof(%s{})]byte = [C.sizeof_%s]byte{}\n", m.goName, m.cName)
	for _, field := range m.fields {
		inC := field.cName
		if token.IsKeyword(inC) {
			inC = "_" + inC // as cgo renames it
		}
		w.Linef("_ [unsafe.Offsetof(%[1]s)][unsafe.Sizeof(%[1]s)]byte = [unsafe.Offsetof(%[2]s)][unsafe.Sizeof(%[2]s)]byte{}",
			m.goName+"{}."+field.goName, "C."+m.cName+"{}."+inC)
	}
	w.Linef(")")
}
