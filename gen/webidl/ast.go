package webidl

import "fmt"

// Node holds what definitions, members and arguments have in common.
type Node struct {
	// Pos is where the name is or, without a name, where the construct starts
	// after its extended attributes.
	Pos Pos
	// Name lacks the leading underscore of an escaped identifier.
	Name string
	// Doc is the text of the /// comments before a definition or member.
	Doc        string
	Attributes ExtendedAttributes
}

// Definition is a top-level declaration.
// See https://webidl.spec.whatwg.org/#dfn-definition.
type Definition struct {
	Node
	Kind    DefinitionKind
	Partial bool
	// Parent is the inherited interface or dictionary, or the included mixin.
	Parent    string
	ParentPos Pos
	Members   []*Member
	Values    []EnumValue
	// Type is the type of a typedef or the result of a callback.
	Type *Type
	// Arguments are those of a callback.
	Arguments []*Argument
}

// DefinitionKind tells what a [Definition] declares.
type DefinitionKind int

// The kinds of definition.
const (
	Interface DefinitionKind = iota
	Mixin
	CallbackInterface
	Namespace
	Dictionary
	Enum
	Callback
	Typedef
	Includes // Name includes Parent;
)

var definitionKindNames = []string{
	Interface:         "interface",
	Mixin:             "interface mixin",
	CallbackInterface: "callback interface",
	Namespace:         "namespace",
	Dictionary:        "dictionary",
	Enum:              "enum",
	Callback:          "callback",
	Typedef:           "typedef",
	Includes:          "includes",
}

// String returns the keywords that mark the kind, such as "interface mixin".
func (k DefinitionKind) String() string { return kindName(definitionKindNames, k) }

// EnumValue is one string of an enumeration, without its quotes.
type EnumValue struct {
	Pos   Pos
	Value string
}

// Member is a declaration between the braces of a definition.
// See https://webidl.spec.whatwg.org/#idl-members.
type Member struct {
	Node
	Kind MemberKind
	// Type is that of a constant, attribute or field, or an operation's result.
	Type *Type
	// Arguments is nil exactly when no parentheses were written.
	Arguments                           []*Argument
	Static, Readonly, Required, Inherit bool
	// Special is "getter", "setter" or "deleter" on a special operation, and
	// "stringifier" on a stringifier, be it bare or an attribute.
	Special string
	// Value is the value of a constant or the default of a field.
	Value *Literal
	// TypeArguments belong to an iterable, async iterable, maplike or setlike.
	TypeArguments []*Type
}

// MemberKind tells what a [Member] declares.
type MemberKind int

// The kinds of member.
const (
	Constant MemberKind = iota
	Attribute
	Operation
	Constructor
	Field       // a member of a dictionary
	Stringifier // the bare "stringifier;"
	Iterable
	AsyncIterable
	Maplike
	Setlike
)

var memberKindNames = []string{
	Constant:      "constant",
	Attribute:     "attribute",
	Operation:     "operation",
	Constructor:   "constructor",
	Field:         "field",
	Stringifier:   "stringifier",
	Iterable:      "iterable",
	AsyncIterable: "async_iterable",
	Maplike:       "maplike",
	Setlike:       "setlike",
}

// String names the kind, such as "operation" or "async_iterable".
func (k MemberKind) String() string { return kindName(memberKindNames, k) }

func kindName[Kind ~int](names []string, kind Kind) string {
	if kind < 0 || int(kind) >= len(names) {
		return fmt.Sprintf("%T(%d)", kind, int(kind))
	}
	return names[kind]
}

// Argument is one entry of an argument list. Extended attributes written after
// "optional" are on Type; those that open the argument are on the Node.
type Argument struct {
	Node
	Type               *Type
	Optional, Variadic bool
	Default            *Literal
}

// Type is a type as written. See https://webidl.spec.whatwg.org/#idl-types.
type Type struct {
	Pos Pos
	// Name is, say, "unsigned long long", "sequence" or "Foo"; "" for a union.
	Name string
	// Builtin tells that Name is made of keywords rather than an identifier.
	Builtin bool
	// Elements are the parameters of a generic type or the members of a union.
	Elements   []*Type
	Nullable   bool
	Attributes ExtendedAttributes
}

// Literal is the value of a constant or a default value.
type Literal struct {
	Pos  Pos
	Kind LiteralKind
	// Text is the literal as written, such as "0xFF" or "[]", less any quotes.
	Text string
}

// LiteralKind tells what sort of value a [Literal] is.
type LiteralKind int

// The kinds of literal.
const (
	BooleanLiteral LiteralKind = iota
	IntegerLiteral
	DecimalLiteral // also Infinity, -Infinity and NaN
	StringLiteral
	NullLiteral
	UndefinedLiteral
	EmptySequenceLiteral
	EmptyDictionaryLiteral
)

// ExtendedAttribute is one annotation of a list in square brackets.
// See https://webidl.spec.whatwg.org/#idl-extended-attributes.
type ExtendedAttribute struct {
	Pos  Pos
	Name string
	// Values follow the equals sign: =A, =(A,B), =*, =1 or ="s" (less quotes).
	Values []string
	// Quoted tells that the values are strings.
	Quoted bool
	// Parenthesized tells =(A) from =A.
	Parenthesized bool
	// Arguments is nil exactly when no argument list was written.
	Arguments []*Argument
}

// ExtendedAttributes is a list of extended attributes in source order.
type ExtendedAttributes []*ExtendedAttribute

// Has reports whether the list holds an extended attribute of that name.
func (list ExtendedAttributes) Has(name string) bool {
	return list.Get(name) != nil
}

// Get returns the first extended attribute of that name, or nil.
func (list ExtendedAttributes) Get(name string) *ExtendedAttribute {
	for _, attribute := range list {
		if attribute.Name == name {
			return attribute
		}
	}
	return nil
}
