package webidl

import (
	"slices"
	"strings"
)

// String returns the definition as canonical IDL, one member or enumeration
// value to a line, without comments.
func (d *Definition) String() string {
	switch d.Kind {
	case Callback, Typedef, Includes:
		return d.Header() + ";"
	case Enum:
		return d.Header() + block(join(d.Values, ",\n  ", func(v EnumValue) string { return quote(v.Value) }))
	default:
		return d.Header() + block(join(d.Members, "\n  ", (*Member).String))
	}
}

func block(body string) string {
	if body == "" {
		return " {};"
	}
	return " {\n  " + body + "\n};"
}

// Header returns the definition up to its opening brace or, if it has no body,
// up to its semicolon: "[Exposed=Window] interface Node : EventTarget".
func (d *Definition) Header() string {
	attributes, name := d.Attributes.String(), escape(d.Name)
	switch d.Kind {
	case Callback:
		return words(attributes, "callback", name, "=", d.Type.String(), argumentList(d.Arguments))
	case Typedef:
		return words(attributes, "typedef", d.Type.String(), name)
	case Includes:
		return words(attributes, name, "includes", escape(d.Parent))
	default:
		inheritance := when(d.Parent != "", ": "+escape(d.Parent))
		return words(attributes, when(d.Partial, "partial"), d.Kind.String(), name, inheritance)
	}
}

// String returns the member as one line of canonical IDL, with its extended
// attributes and its semicolon.
func (m *Member) String() string {
	return words(
		m.Attributes.String(),
		when(m.Static, "static"),
		m.Special,
		when(m.Inherit, "inherit"),
		when(m.Readonly, "readonly"),
		when(m.Required, "required"),
		m.afterModifiers(),
	) + ";"
}

func (m *Member) afterModifiers() string {
	switch m.Kind {
	case Constant:
		return words("const", m.Type.String(), escape(m.Name), assignment(m.Value))
	case Attribute:
		return words("attribute", m.Type.String(), escape(m.Name, attributeNameKeywords...))
	case Operation:
		return words(m.Type.String(), escape(m.Name, operationNameKeywords...)+argumentList(m.Arguments))
	case Constructor:
		return "constructor" + argumentList(m.Arguments)
	case Field:
		return words(m.Type.String(), escape(m.Name), assignment(m.Value))
	case Stringifier:
		return when(m.Special == "", "stringifier")
	default:
		return m.Kind.String() + typeList(m.TypeArguments) + when(m.Arguments != nil, argumentList(m.Arguments))
	}
}

// String returns the argument as canonical IDL.
func (a *Argument) String() string {
	return words(
		a.Attributes.String(),
		when(a.Optional, "optional"),
		a.Type.String()+when(a.Variadic, "..."),
		escape(a.Name, argumentNameKeywords...),
		assignment(a.Default),
	)
}

// String returns the type as canonical IDL, with its extended attributes.
func (t *Type) String() string {
	var text string
	switch {
	case t.Name == "":
		text = "(" + join(t.Elements, " or ", (*Type).String) + ")"
	case t.Builtin:
		text = t.Name + typeList(t.Elements)
	default:
		text = escape(t.Name)
	}
	return words(t.Attributes.String(), text+when(t.Nullable, "?"))
}

// String returns the literal as it is written in IDL, with any quotes.
func (l *Literal) String() string {
	if l.Kind == StringLiteral {
		return quote(l.Text)
	}
	return l.Text
}

// String returns the list in square brackets, or "" if it is empty.
func (list ExtendedAttributes) String() string {
	return when(len(list) > 0, "["+join(list, ", ", (*ExtendedAttribute).String)+"]")
}

// String returns the extended attribute without square brackets.
func (a *ExtendedAttribute) String() string {
	values := strings.Join(a.Values, ",")
	if a.Quoted {
		values = join(a.Values, ",", quote)
	}
	if a.Parenthesized || len(a.Values) > 1 {
		values = "(" + values + ")"
	}
	return a.Name + when(len(a.Values) > 0, "="+values) + when(a.Arguments != nil, argumentList(a.Arguments))
}

func argumentList(arguments []*Argument) string {
	return "(" + join(arguments, ", ", (*Argument).String) + ")"
}

func typeList(types []*Type) string {
	return when(len(types) > 0, "<"+join(types, ", ", (*Type).String)+">")
}

func assignment(value *Literal) string {
	if value == nil {
		return ""
	}
	return "= " + value.String()
}

// quote escapes nothing, because WebIDL strings have no escapes.
func quote(text string) string { return `"` + text + `"` }

// words joins the parts that are not empty with spaces.
func words(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func join[Item any](items []Item, separator string, format func(Item) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return strings.Join(texts, separator)
}
