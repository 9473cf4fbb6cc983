// Package cdecl resolves the files of idl/c: the part of the ABI that no web standard has, such as
// statuses, limits, doms and trees of values. Those files spell out each C parameter and field, where
// package abi derives them from a web interface. Types are C's, written as package abi writes them.
package cdecl

import (
	"strings"

	"niso/gen/abi"
	"niso/gen/model"
	"niso/gen/webidl"
)

// Folder holds the files, from the root of the repository.
const Folder = "idl/c"

// A Model has the declarations in the order of their files.
type Model struct {
	Sections []*Section
	Names    []string // every name that the declarations take in C
}

// A Section is one file.
type Section struct {
	Name         string // "basic-types", for 3-basic-types.webidl
	Declarations []Declaration
}

// Title returns the section's heading, such as "Basic types".
func (s *Section) Title() string {
	return strings.ToUpper(s.Name[:1]) + strings.ReplaceAll(s.Name[1:], "-", " ")
}

// A Declaration is an [Opaque], [Alias], [Callback], [Struct] or [Group].
type Declaration interface{ Common() *Named }

// Named is what every declaration and member has.
type Named struct {
	Pos   webidl.Pos
	Name  string // in the IDL
	CName string
	Doc   model.Doc
}

// Common returns the name and the comment.
func (n *Named) Common() *Named { return n }

// An Opaque is a struct that callers only hold pointers to.
type Opaque struct{ Named }

// An Alias is another name for a boolean or a number.
type Alias struct {
	Named
	Type string
}

// A Signature has the result and the parameters of a function or a callback.
type Signature struct {
	Result string
	Params []abi.Param
}

// A Callback is a function pointer type.
type Callback struct {
	Named
	Signature
}

// A Struct is a struct or a union.
type Struct struct {
	Named
	Fields []*Field
	// Union means that the fields overlap. C writes a union without a name, inside the struct that has it.
	Union bool
	// Defaults names the initializer of a struct that can grow, whose first field is then its size.
	Defaults string
	// Announce lists the structs that this one points to before they are defined.
	Announce []*Struct
	// Announced means that the struct is in the Announce of itself or an earlier one.
	Announced bool
}

// IsSpan reports whether the struct is a pointer and a length, like niso_bytes.
func (s *Struct) IsSpan() bool {
	return !s.Union && len(s.Fields) == 2 && s.Fields[0].CName == "ptr" && strings.HasSuffix(s.Fields[0].Type, "*") &&
		s.Fields[1].CName == "len" && s.Fields[1].Type == "size_t"
}

// A Field is a member of a struct.
type Field struct {
	Named
	Type   string
	Length int     // of an array of Type; 0 for a single value
	Struct *Struct // nil unless the field holds one by value
}

// A Group is a namespace, which leaves no name in C.
type Group struct {
	Named
	Enum      bool // the constants are enumerators in C, and not macros
	Constants []*Constant
	Functions []*Function
}

// A Constant is an integer or a string.
type Constant struct {
	Named
	Type     string // [StringType] for a string
	Value    string // in decimal, or the string itself
	IsStatus bool
	Go       string // the Go constant that must have the same value, such as "core.MaxTransfer", or ""
}

// StringType is the type of text that ends in a NUL.
const StringType = "const char*"

// IsLargestSize reports whether the constant is what C calls SIZE_MAX.
func (c *Constant) IsLargestSize() bool {
	return c.Type == "size_t" && c.Value == "18446744073709551615"
}

// A Forwarding says how a function's C wrapper comes about.
type Forwarding int

// The kinds of forwarding.
const (
	// NotForwarded is for a function that capi defines in C.
	NotForwarded Forwarding = iota
	// Forwarded is for one whose generated wrapper calls a Go export with the same arguments.
	Forwarded
	// ForwardedUnlessWaking is the same, but the wrapper refuses a call from a wake callback.
	ForwardedUnlessWaking
)

// A Function is a public C function.
type Function struct {
	Named
	Signature
	ReturnsStatus bool
	Forwarding    Forwarding
}

// Prototype returns the function's C declaration, without the semicolon.
func (f *Function) Prototype() string { return f.Result + " " + f.CName + abi.Declare(f.Params) }

// All returns the declarations of one kind.
func All[Kind Declaration](m *Model) (found []Kind) {
	for _, section := range m.Sections {
		for _, declaration := range section.Declarations {
			if typed, ok := declaration.(Kind); ok {
				found = append(found, typed)
			}
		}
	}
	return found
}

// Constants returns those of every group.
func (m *Model) Constants() (constants []*Constant) {
	for _, group := range All[*Group](m) {
		constants = append(constants, group.Constants...)
	}
	return constants
}

// Functions returns those of every group.
func (m *Model) Functions() (functions []*Function) {
	for _, group := range All[*Group](m) {
		functions = append(functions, group.Functions...)
	}
	return functions
}

// Statuses returns the constants of the type Status.
func (m *Model) Statuses() (statuses []*Constant) {
	for _, constant := range m.Constants() {
		if constant.IsStatus {
			statuses = append(statuses, constant)
		}
	}
	return statuses
}
