package webidl

// annotatedType parses https://webidl.spec.whatwg.org/#prod-TypeWithExtendedAttributes.
func (p *parser) annotatedType() *Type {
	attributes := p.extendedAttributes()
	t := p.plainType()
	t.Attributes = attributes
	return t
}

// plainType parses https://webidl.spec.whatwg.org/#prod-Type.
func (p *parser) plainType() *Type {
	p.enter()
	defer p.leave()

	t := p.nonNullableType()
	if p.at("?") && !isDistinguishable(t) {
		panic(syntaxError(p.peek().pos, "%s cannot be nullable", t.Name))
	}
	t.Nullable = p.accept("?")
	return t
}

// isDistinguishable reports whether t may be nullable or a member of a union.
func isDistinguishable(t *Type) bool {
	return !t.Builtin || t.Name != "any" && t.Name != "Promise"
}

func (p *parser) nonNullableType() *Type {
	first := p.peek()
	t := &Type{Pos: first.pos, Name: unescape(first.text), Builtin: first.kind == keywordToken}
	switch {
	case first.kind == identifierToken, p.at("any"), p.at(oneWordTypes...):
		p.next()
	case p.at(primitiveTypes...):
		t.Name = p.primitiveTypeName()
	case p.at(listTypes...):
		p.next()
		t.Elements = p.typeArguments(1, 1)
	case p.accept("Promise"):
		p.expect("<")
		t.Elements = []*Type{p.plainType()}
		p.expect(">")
	case p.accept("record"):
		t.Elements = p.recordTypeArguments()
	case p.accept("("):
		t.Name = ""
		t.Elements = p.unionMembers()
	default:
		panic(p.expected("a type"))
	}
	return t
}

// constantType parses https://webidl.spec.whatwg.org/#prod-ConstType.
func (p *parser) constantType() *Type {
	if p.peek().kind != identifierToken && !p.at(primitiveTypes...) {
		panic(p.expected("a boolean or numeric type"))
	}
	return p.nonNullableType()
}

// primitiveTypeName joins the words of a name such as "unsigned long long".
func (p *parser) primitiveTypeName() string {
	switch word := p.next().text; {
	case word == "unsigned":
		if !p.at("short", "long") {
			panic(p.expected(`"short" or "long"`))
		}
		return "unsigned " + p.primitiveTypeName()
	case word == "unrestricted":
		if !p.at("float", "double") {
			panic(p.expected(`"float" or "double"`))
		}
		return "unrestricted " + p.next().text
	case word == "long" && p.accept("long"):
		return "long long"
	default:
		return word
	}
}

// typeArguments parses from fewest to most types in angle brackets.
func (p *parser) typeArguments(fewest, most int) []*Type {
	p.expect("<")
	types := []*Type{p.annotatedType()}
	for len(types) < fewest || len(types) < most && p.at(",") {
		p.expect(",")
		types = append(types, p.annotatedType())
	}
	p.expect(">")
	return types
}

func (p *parser) recordTypeArguments() []*Type {
	p.expect("<")
	if !p.at(stringTypes...) {
		panic(p.expected("ByteString, DOMString or USVString as the key type"))
	}
	key := p.nonNullableType()
	p.expect(",")
	value := p.annotatedType()
	p.expect(">")
	return []*Type{key, value}
}

// unionMembers parses the rest of a union after its opening parenthesis.
func (p *parser) unionMembers() []*Type {
	members := separated(p, "or", p.unionMember)
	if len(members) < 2 {
		panic(p.expected(`"or" and a second member of the union`))
	}
	p.closeList("or", ")")
	return members
}

// unionMember parses https://webidl.spec.whatwg.org/#prod-UnionMemberType.
func (p *parser) unionMember() *Type {
	t := p.annotatedType()
	if !isDistinguishable(t) {
		panic(syntaxError(t.Pos, "%s cannot be a member of a union", t.Name))
	}
	if t.Name == "" && len(t.Attributes) > 0 {
		panic(syntaxError(t.Attributes[0].Pos, "a union within a union cannot have extended attributes"))
	}
	return t
}
