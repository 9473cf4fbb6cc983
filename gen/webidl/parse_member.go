package webidl

// members parses the body of owner, braces included.
func (p *parser) members(owner *Definition) []*Member {
	p.expect("{")
	var members []*Member
	for !p.accept("}") {
		if p.peek().kind == endToken {
			panic(p.expected(`a member or "}"`))
		}
		m := &Member{Node: p.preamble()}
		start := m.Pos
		if owner.Kind == Dictionary {
			p.field(m)
		} else {
			p.interfaceMember(m)
		}
		if !mayHold(owner.Kind, m) {
			panic(syntaxError(start, "%s %s cannot have %s", owner.Kind, owner.Name, describe(m)))
		}
		p.expect(";")
		members = append(members, m)
	}
	return members
}

// mayHold narrows the members of an interface down to the productions
// MixinMember, NamespaceMember and CallbackInterfaceMember.
//
// The grammar also keeps constructors out of partial interfaces, but published
// specifications put them there, so that is let through.
func mayHold(owner DefinitionKind, m *Member) bool {
	regular := !m.Static && !m.Inherit && m.Special == ""
	allowedEverywhere := m.Kind == Constant || m.Kind == Operation && regular
	regularAttribute := m.Kind == Attribute && regular
	switch owner {
	case Mixin:
		return allowedEverywhere || regularAttribute || m.Special == "stringifier"
	case Namespace:
		return allowedEverywhere || regularAttribute && m.Readonly
	case CallbackInterface:
		return allowedEverywhere
	default:
		return true
	}
}

// describe names the trait for which mayHold refuses a member.
func describe(m *Member) string {
	switch {
	case m.Static:
		return "a static " + m.Kind.String()
	case m.Inherit:
		return "an inherited attribute"
	case m.Special != "":
		return "a " + m.Special
	case m.Kind == Attribute && m.Readonly:
		return "an attribute"
	case m.Kind == Attribute:
		return "a writable attribute"
	case m.Kind == Iterable, m.Kind == AsyncIterable:
		return "an " + m.Kind.String()
	default:
		return "a " + m.Kind.String()
	}
}

// field parses https://webidl.spec.whatwg.org/#prod-DictionaryMemberRest.
func (p *parser) field(m *Member) {
	m.Kind = Field
	m.Required = p.accept("required")
	if m.Required {
		m.Type = p.annotatedType()
	} else {
		m.Type = p.plainType()
	}
	m.Name, m.Pos = p.name("a field name")
	if m.Required && p.at("=") {
		panic(syntaxError(p.peek().pos, "a required field cannot have a default value"))
	}
	m.Value = p.optionalDefault()
}

// interfaceMember parses https://webidl.spec.whatwg.org/#prod-InterfaceMember.
func (p *parser) interfaceMember(m *Member) {
	switch {
	case p.accept("const"):
		p.constant(m)
	case p.accept("constructor"):
		m.Kind = Constructor
		m.Arguments = p.arguments()
	case p.accept("stringifier"):
		p.stringifier(m)
	case p.accept("static"):
		m.Static = true
		p.attributeOrOperation(m)
	case p.accept("inherit"):
		m.Inherit = true
		p.attribute(m)
	case p.at("getter", "setter", "deleter"):
		m.Special = p.next().text
		p.operation(m)
	case p.accept("iterable"):
		m.Kind = Iterable
		m.TypeArguments = p.typeArguments(1, 2)
	case p.acceptAsyncIterable():
		m.Kind = AsyncIterable
		m.TypeArguments = p.typeArguments(1, 2)
		if p.at("(") {
			m.Arguments = p.arguments()
		}
	case p.at("readonly", "attribute", "maplike", "setlike"):
		p.attributeOrCollection(m)
	default:
		p.operation(m)
	}
}

// acceptAsyncIterable takes "async_iterable" or the older "async iterable".
func (p *parser) acceptAsyncIterable() bool {
	if p.peekSecond().text == "iterable" && p.accept("async") {
		return p.accept("iterable")
	}
	return p.accept("async_iterable")
}

func (p *parser) constant(m *Member) {
	m.Kind = Constant
	m.Type = p.constantType()
	m.Name, m.Pos = p.name("a constant name")
	p.expect("=")
	m.Value = p.constantValue("a boolean or a number")
}

func (p *parser) stringifier(m *Member) {
	m.Special = "stringifier"
	switch {
	case p.at(";"):
		m.Kind = Stringifier
	case p.at("readonly", "attribute"):
		m.Readonly = p.accept("readonly")
		p.attribute(m)
	default:
		panic(p.expected(`";" or an attribute`))
	}
}

func (p *parser) attributeOrOperation(m *Member) {
	m.Readonly = p.accept("readonly")
	if m.Readonly || p.at("attribute") {
		p.attribute(m)
	} else {
		p.operation(m)
	}
}

func (p *parser) attributeOrCollection(m *Member) {
	m.Readonly = p.accept("readonly")
	switch {
	case p.accept("maplike"):
		m.Kind = Maplike
		m.TypeArguments = p.typeArguments(2, 2)
	case p.accept("setlike"):
		m.Kind = Setlike
		m.TypeArguments = p.typeArguments(1, 1)
	case p.at("attribute"):
		p.attribute(m)
	default:
		panic(p.expected(`"attribute", "maplike" or "setlike"`))
	}
}

func (p *parser) attribute(m *Member) {
	m.Kind = Attribute
	p.expect("attribute")
	m.Type = p.annotatedType()
	m.Name, m.Pos = p.name("an attribute name", attributeNameKeywords...)
}

func (p *parser) operation(m *Member) {
	m.Kind = Operation
	m.Type = p.plainType()
	// Only a special operation may lack a name. The specification says so in
	// prose; without the rule, "close();" would pass with "close" as its type.
	if m.Special == "" || !p.at("(") {
		m.Name, m.Pos = p.name("an operation name after the return type", operationNameKeywords...)
	}
	m.Arguments = p.arguments()
}

// arguments parses a list in parentheses. The result is never nil.
func (p *parser) arguments() []*Argument {
	p.expect("(")
	if p.accept(")") {
		return []*Argument{}
	}
	arguments := separated(p, ",", p.argument)
	p.closeList(",", ")")
	return arguments
}

// argument parses https://webidl.spec.whatwg.org/#prod-Argument.
func (p *parser) argument() *Argument {
	a := &Argument{Node: Node{Attributes: p.extendedAttributes()}}
	a.Optional = p.accept("optional")
	if a.Optional {
		a.Type = p.annotatedType()
	} else {
		a.Type = p.plainType()
		a.Variadic = p.accept("...")
	}
	a.Name, a.Pos = p.name("an argument name", argumentNameKeywords...)
	if !a.Optional && p.at("=") {
		panic(syntaxError(p.peek().pos, "only an optional argument can have a default value"))
	}
	a.Default = p.optionalDefault()
	return a
}
