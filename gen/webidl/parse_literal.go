package webidl

// constantValue parses https://webidl.spec.whatwg.org/#prod-ConstValue. Failing
// that, it reports that what was expected.
func (p *parser) constantValue(what string) *Literal {
	value := p.peek()
	literal := &Literal{Pos: value.pos, Text: value.text}
	switch {
	case p.at("true", "false"):
		literal.Kind = BooleanLiteral
	case value.kind == integerToken:
		literal.Kind = IntegerLiteral
	case value.kind == decimalToken, p.at("Infinity", "-Infinity", "NaN"):
		literal.Kind = DecimalLiteral
	default:
		panic(p.expected(what))
	}
	p.next()
	return literal
}

// optionalDefault parses https://webidl.spec.whatwg.org/#prod-Default, and
// returns nil if there is none.
func (p *parser) optionalDefault() *Literal {
	if !p.accept("=") {
		return nil
	}
	pos := p.peek().pos
	switch {
	case p.peek().kind == stringToken:
		return &Literal{Pos: pos, Kind: StringLiteral, Text: p.next().unquoted()}
	case p.accept("null"):
		return &Literal{Pos: pos, Kind: NullLiteral, Text: "null"}
	case p.accept("undefined"):
		return &Literal{Pos: pos, Kind: UndefinedLiteral, Text: "undefined"}
	case p.accept("["):
		p.expect("]")
		return &Literal{Pos: pos, Kind: EmptySequenceLiteral, Text: "[]"}
	case p.accept("{"):
		p.expect("}")
		return &Literal{Pos: pos, Kind: EmptyDictionaryLiteral, Text: "{}"}
	default:
		return p.constantValue("a default value")
	}
}

// quotedValue consumes a string and returns what is between its quotes.
func (p *parser) quotedValue() string {
	if p.peek().kind != stringToken {
		panic(p.expected("a string"))
	}
	return p.next().unquoted()
}
