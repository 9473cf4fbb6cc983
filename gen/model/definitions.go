package model

import (
	"slices"
	"strings"

	"niso/gen/webidl"
)

func (r *resolver) resolveInterface(i, parent *Interface) {
	i.Parent = parent
	if parent != nil {
		parent.Children = append(parent.Children, i)
	}
	r.resolveMembers(i)
	r.model.Interfaces = append(r.model.Interfaces, i)
}

func (r *resolver) resolveMembers(owner *Interface) {
	scope := r.NewScope()
	for _, syntax := range r.members[owner.Name] {
		m := r.resolveMember(owner, syntax)
		if m == nil {
			continue
		}
		overloads := m.Kind != webidl.Attribute && m.Kind != webidl.Constant &&
			slices.ContainsFunc(owner.Members, func(other *Member) bool { return other.Name == m.Name && other.Kind == m.Kind })
		if overloads || scope.Claim(m.Pos, "member", m.Name) {
			owner.Members = append(owner.Members, m)
		}
		if syntax.Special == stringifier {
			owner.Members = append(owner.Members, toStringFor(m))
		}
	}
}

const stringifier = "stringifier"

// toStringFor returns the operation that a stringifier attribute implies. https://webidl.spec.whatwg.org/#js-stringifier
func toStringFor(attribute *Member) *Member {
	operation := *attribute
	operation.Name, operation.Kind, operation.Readonly = "toString", webidl.Operation, false
	return &operation
}

func (r *resolver) resolveMember(owner *Interface, syntax *webidl.Member) *Member {
	m := &Member{
		Named: r.named(syntax.Node), IDL: syntax.String(), Owner: owner, Kind: syntax.Kind,
		Static: syntax.Static, Readonly: syntax.Readonly, Value: syntax.Value,
	}
	isBindingsStringifier := syntax.Special == stringifier && m.Kind == webidl.Attribute && (m.Has(Binding) || owner.Has(Binding))
	switch {
	case syntax.Special != "" && !isBindingsStringifier:
		r.Addf(m.Pos, "cannot map a %s: use a named operation", syntax.Special)
		return nil
	case m.Kind == webidl.Constructor:
		m.Name, m.Type = "constructor", &Type{Pos: m.Pos, Kind: KindInterface, Name: owner.Name, Interface: owner}
	case m.Kind == webidl.Constant || m.Kind == webidl.Attribute || m.Kind == webidl.Operation:
		m.Type = r.resolveType(syntax.Type)
		r.checkLiteral(m.Value, m.Type)
	default:
		r.Addf(m.Pos, "cannot map the %s declaration: use an operation that returns a sequence", m.Kind)
		return nil
	}
	if event := m.Attributes.Get(Event); event != nil {
		r.expect(event.Pos, strings.Join(event.Values, ","), webidl.Interface)
	}
	m.Arguments = r.resolveArguments(syntax.Arguments, m.Has(Binding))
	return m
}

// Only what a binding implements can be variadic, since C has no such form.
func (r *resolver) resolveArguments(arguments []*webidl.Argument, mayBeVariadic bool) (fields []*Field) {
	scope := r.NewScope()
	for _, argument := range arguments {
		scope.Claim(argument.Pos, "argument", argument.Name)
		if argument.Variadic && !mayBeVariadic {
			r.Addf(argument.Pos, "cannot map the variadic argument %s: use a sequence", argument.Name)
		}
		field := r.resolveField(argument.Node, argument.String(), argument.Type, argument.Optional, argument.Default)
		field.Variadic = argument.Variadic
		fields = append(fields, field)
	}
	return fields
}

func (r *resolver) resolveField(node webidl.Node, idl string, t *webidl.Type, optional bool, value *webidl.Literal) *Field {
	field := &Field{Named: r.named(node), IDL: idl, Type: r.resolveType(t), Optional: optional, Default: value}
	r.checkLiteral(value, field.Type)
	return field
}

func (r *resolver) resolveDictionary(d, parent *Dictionary) {
	d.Parent = parent
	if parent != nil {
		d.Fields = slices.Clone(parent.Fields)
	}
	for _, m := range r.members[d.Name] {
		d.Fields = append(d.Fields, r.resolveField(m.Node, m.String(), m.Type, !m.Required, m.Value))
	}
	scope := r.NewScope()
	for _, field := range d.Fields {
		scope.Claim(field.Pos, "member", field.Name)
	}
	r.model.Dictionaries = append(r.model.Dictionaries, d)
}

func (r *resolver) resolveEnum(d *webidl.Definition, named Named) *Enum {
	enum, scope := &Enum{Named: named}, r.NewScope()
	for _, value := range d.Values {
		scope.Claim(value.Pos, "value", `"`+value.Value+`"`)
		enum.Values = append(enum.Values, value.Value)
	}
	r.model.Enums = append(r.model.Enums, enum)
	return enum
}

func (r *resolver) resolveCallback(c *Callback, d *webidl.Definition) {
	result, arguments := d.Type, d.Arguments
	c.IDL = d.String()
	if d.Kind == webidl.CallbackInterface {
		if len(d.Members) != 1 || d.Members[0].Kind != webidl.Operation {
			r.Addf(d.Pos, "cannot map callback interface %s: it must have one operation and nothing else", d.Name)
			return
		}
		operation := d.Members[0]
		c.IDL = d.Header() + " { " + operation.String() + " };"
		c.Operation, result, arguments = operation.Name, operation.Type, operation.Arguments
	}
	c.Result, c.Arguments = r.resolveType(result), r.resolveArguments(arguments, false)
	r.model.Callbacks = append(r.model.Callbacks, c)
}
