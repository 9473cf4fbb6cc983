// Package abi lays a model out in C: the exact symbols, signatures and structs. The header, the
// library and every binding are emitted from this one layout, so they cannot disagree.
package abi

import (
	"strings"

	"niso/gen/model"
)

// An ABI is everything that the web's interfaces add to niso.h. Package cdecl has the rest.
type ABI struct {
	Interfaces []*Interface
	Structs    []*Struct // each after those that it points to
	Callbacks  []*Callback
	Enums      []*Enum
	Lists      []*List
}

// An Interface has the functions and constants of an IDL interface.
type Interface struct {
	*model.Interface
	Functions []*Function
	Constants []*Constant
}

// A Role says which part of a member a function is.
type Role int

// The roles.
const (
	Operation Role = iota
	Constructor
	Getter
	Setter
)

// A Function returns a status. Its parameters are the dom, self unless it is static, those of its
// inputs, and those of its result.
type Function struct {
	Symbol string
	Role   Role
	Member *model.Member
	Self   *Input // nil if static
	Inputs []*Input
	Result *Result // nil if undefined
	Inline int     // tells apart the getters that are marked model.Inline; 0 for the rest
}

// A Param is one parameter of a C function.
type Param struct{ Type, Name string }

// IsAddress reports whether a C type points to data or to a function.
func IsAddress(cType string) bool {
	return strings.HasSuffix(cType, "*") || strings.HasSuffix(cType, "_fn")
}

// An Input is one IDL argument, and the parameters that carry it.
type Input struct {
	*model.Field
	Value  *Value
	Params []Param
}

// A Result is what a function writes to its out parameters.
type Result struct {
	Value  *Value
	Params []Param
	Lent   bool // bytes that stay the object's; all else is the caller's to free or release
}

// A Struct is a dictionary. It starts with its own size.
type Struct struct {
	*model.Dictionary
	CName  string
	Macro  string // an initializer with every default
	Fields []*StructField
}

// Reserved returns how many bytes follow the last field. They are named and zeroed, since a field
// added there would not change the size by which an older caller's struct is told.
func (s *Struct) Reserved() int {
	const alignment = 8
	end := 0
	for _, field := range s.Fields {
		size := alignment
		if v := field.Value; v.Form == FormScalar && !v.Nullable {
			size = max(v.Type.Number().Bits/8, 1)
		}
		end = (end+size-1)/size*size + size
	}
	return (alignment - end%alignment) % alignment
}

// A StructField is a member of a dictionary.
type StructField struct {
	*model.Field
	CName   string
	Value   *Value
	Initial string // the default, as a C initializer
}

// A Callback is a function pointer type. Its parameters are the userdata, the dom, and those of its inputs.
type Callback struct {
	*model.Callback
	CName  string
	Inputs []*Input
	Result *Value // nil if undefined or any
}

// An Enum is a set of strings, with a macro for each.
type Enum struct {
	*model.Enum
	Macros []string
}

// A List is the struct, a pointer and a length, for sequences of one kind of element.
type List struct {
	CName   string
	Element string
}

// A Constant is a macro.
type Constant struct {
	Member       *model.Member
	Macro, Value string
}

// Params returns all of the function's parameters.
func (f *Function) Params() []Param {
	params := []Param{{"niso_dom*", "dom"}}
	if f.Self != nil {
		params = append(params, f.Self.Params...)
	}
	params = appendParams(params, f.Inputs)
	if f.Result != nil {
		params = append(params, f.Result.Params...)
	}
	return params
}

// Prototype returns the function's C declaration, without the semicolon.
func (f *Function) Prototype() string { return "int32_t " + f.Symbol + Declare(f.Params()) }

// Params returns all of the callback's parameters.
func (c *Callback) Params() []Param {
	return appendParams([]Param{{"void*", "userdata"}, {"niso_dom*", "dom"}}, c.Inputs)
}

// ResultType returns the C type that the callback returns.
func (c *Callback) ResultType() string {
	if c.Result == nil {
		return "void"
	}
	return c.Result.CType()
}

// Typedef returns the callback's C declaration.
func (c *Callback) Typedef() string {
	return "typedef " + c.ResultType() + " (*" + c.CName + ")" + Declare(c.Params()) + ";"
}

func appendParams(params []Param, inputs []*Input) []Param {
	for _, input := range inputs {
		params = append(params, input.Params...)
	}
	return params
}

// Declare returns a C parameter list, in parentheses.
func Declare(params []Param) string {
	if len(params) == 0 {
		return "(void)"
	}
	declared := make([]string, len(params))
	for i, param := range params {
		declared[i] = strings.TrimSpace(param.Type + " " + param.Name)
	}
	return "(" + strings.Join(declared, ", ") + ")"
}
