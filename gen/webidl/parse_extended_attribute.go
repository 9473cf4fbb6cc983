package webidl

// extendedAttributes parses a list in square brackets, if there is one.
func (p *parser) extendedAttributes() ExtendedAttributes {
	if !p.at("[") {
		return nil
	}
	p.enter()
	defer p.leave()

	p.next()
	list := separated(p, ",", p.extendedAttribute)
	p.closeList(",", "]")
	return list
}

// extendedAttribute parses the forms that have a meaning, listed at
// https://webidl.spec.whatwg.org/#idl-extended-attributes. The grammar itself
// takes any balanced run of tokens, which would let every typo through.
func (p *parser) extendedAttribute() *ExtendedAttribute {
	if !p.peek().isWord() {
		panic(p.expected("the name of an extended attribute"))
	}
	name := p.next()
	a := &ExtendedAttribute{Pos: name.pos, Name: unescape(name.text)}

	mayTakeArguments := true
	if p.accept("=") {
		mayTakeArguments = p.peek().isWord()
		p.extendedAttributeValues(a)
	}
	if mayTakeArguments && p.at("(") {
		a.Arguments = p.arguments()
	}
	return a
}

// extendedAttributeValues parses what follows the equals sign.
func (p *parser) extendedAttributeValues(a *ExtendedAttribute) {
	if p.accept("*") {
		a.Values = []string{"*"}
		return
	}
	a.Parenthesized = p.accept("(")
	a.Quoted = p.peek().kind == stringToken
	value := p.bareValue
	if a.Quoted {
		value = p.quotedValue
	}
	if !a.Parenthesized {
		a.Values = []string{value()}
		return
	}
	a.Values = separated(p, ",", value)
	p.closeList(",", ")")
}

func (p *parser) bareValue() string {
	if next := p.peek(); !next.isWord() && next.kind != integerToken && next.kind != decimalToken {
		panic(p.expected("an identifier or a number"))
	}
	return unescape(p.next().text)
}
