// Package model resolves parsed WebIDL into interfaces, dictionaries, enumerations and callbacks.
// Partials and mixins are merged, typedefs are replaced, and every name points to what it means.
package model

import "niso/gen/webidl"

// The extended attributes that steer the generator.
const (
	// Internal marks a member or interface that is in the C ABI and hidden from scripts.
	Internal = "NisoInternal"
	// Binding marks something that a binding implements, and that is not in the C ABI.
	Binding = "NisoBinding"
	// Borrowed marks a callback argument that is only compared, and so takes no drop function.
	Borrowed = "NisoBorrowed"
	// Shorthand marks the dictionary member that the other half of a union stands for.
	Shorthand = "NisoShorthand"
	// Inline marks bytes that do not change during a callback, and so can be read without entering Go.
	Inline = "NisoInline"
	// Lane marks the operation that sends on a port, which the C wrapper first tries to do without entering Go.
	Lane = "NisoLane"
	// Cursor marks an operation that calls listeners. The core has a method for it that begins a cursor, which the C wrapper follows.
	Cursor = "NisoCursor"
	// Event names the interface of the events that a handler attribute gets, for typed bindings.
	Event = "NisoEvent"
)

// A Model lists definitions in the order of their files, except that parents precede children.
type Model struct {
	Interfaces   []*Interface
	Dictionaries []*Dictionary
	Enums        []*Enum
	Callbacks    []*Callback
}

// Named is what every part of the model has.
type Named struct {
	Pos        webidl.Pos
	Name       string
	Doc        Doc
	Attributes webidl.ExtendedAttributes
}

// Has reports whether an extended attribute is present.
func (n *Named) Has(attribute string) bool { return n.Attributes.Has(attribute) }

// An Interface has its own members, those of its partials and those of its mixins.
type Interface struct {
	Named
	Header   string // its first line of IDL
	Parent   *Interface
	Children []*Interface
	Members  []*Member
}

// Is reports whether the interface is other or inherits from it.
func (i *Interface) Is(other *Interface) bool {
	return i != nil && (i == other || i.Parent.Is(other))
}

// A Member is a constant, attribute, operation or constructor.
type Member struct {
	Named
	IDL       string
	Owner     *Interface
	Kind      webidl.MemberKind
	Static    bool
	Readonly  bool
	Type      *Type // for a constructor, its interface
	Arguments []*Field
	Value     *webidl.Literal // of a constant
}

// A Field is an argument, or a member of a dictionary.
type Field struct {
	Named
	IDL      string
	Type     *Type
	Optional bool
	Default  *webidl.Literal
	Variadic bool // it takes all further arguments
}

// A Dictionary has its ancestors' fields, and then its own.
type Dictionary struct {
	Named
	Parent *Dictionary
	Fields []*Field
}

// An Enum is a set of strings.
type Enum struct {
	Named
	Values []string
}

// A Callback is a callback function, or a callback interface with its one operation.
type Callback struct {
	Named
	IDL       string
	Operation string // empty for a function
	Result    *Type
	Arguments []*Field
}
