package webidl

// definition parses https://webidl.spec.whatwg.org/#prod-Definition.
func (p *parser) definition() *Definition {
	d := &Definition{Node: p.preamble()}
	d.Partial = p.accept("partial")
	if d.Partial && !p.at("interface", "dictionary", "namespace") {
		panic(p.expected(`"interface", "dictionary" or "namespace"`))
	}
	d.Kind = p.definitionKind()
	if d.Kind == Typedef {
		d.Type = p.annotatedType()
	}
	d.Name, d.Pos = p.name("a name for the " + d.Kind.String())

	switch d.Kind {
	case Interface, Dictionary:
		if !d.Partial && p.accept(":") {
			d.Parent, d.ParentPos = p.name("the name of the inherited " + d.Kind.String())
		}
		d.Members = p.members(d)
	case Mixin, CallbackInterface, Namespace:
		d.Members = p.members(d)
	case Enum:
		d.Values = p.enumValues()
	case Callback:
		p.expect("=")
		d.Type = p.plainType()
		d.Arguments = p.arguments()
	case Includes:
		p.expect("includes")
		d.Parent, d.ParentPos = p.name("the name of a mixin")
	}
	p.expect(";")
	return d
}

// definitionKind consumes the keywords, if any, that open a definition.
func (p *parser) definitionKind() DefinitionKind {
	switch {
	case p.accept("interface"):
		if p.accept("mixin") {
			return Mixin
		}
		return Interface
	case p.accept("callback"):
		if p.accept("interface") {
			return CallbackInterface
		}
		return Callback
	case p.accept("namespace"):
		return Namespace
	case p.accept("dictionary"):
		return Dictionary
	case p.accept("enum"):
		return Enum
	case p.accept("typedef"):
		return Typedef
	case p.peek().kind == identifierToken && p.peekSecond().text == "includes":
		// Looking ahead keeps the blame on a misspelt keyword, not on its successor.
		return Includes
	default:
		panic(p.expected("a definition"))
	}
}

// enumValues parses one or more strings in braces; a trailing comma is allowed.
func (p *parser) enumValues() []EnumValue {
	p.expect("{")
	var values []EnumValue
	for {
		pos := p.peek().pos
		values = append(values, EnumValue{Pos: pos, Value: p.quotedValue()})
		if !p.accept(",") || p.at("}") {
			p.closeList(",", "}")
			return values
		}
	}
}
