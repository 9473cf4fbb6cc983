package clone

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"niso/core/internal/phrase"
)

// FromJSON serializes the value that JSON text describes. It refuses a number that overflows a double,
// and an integer that a double would change.
func FromJSON(text []byte) ([]byte, error) {
	d := decoders.Get().(*decoder)
	defer d.release()
	p := jsonParser{scratch: &d.scratch, input: text}
	value, failure := p.value(0)
	p.skipSpace()
	if failure == nil && p.at < len(text) {
		failure = p.expected("the end")
	}
	if failure != nil {
		return nil, failure
	}
	return Encode(value)
}

// A jsonParser stands in for encoding/json, which loses lone surrogates and would add much to libniso.
type jsonParser struct {
	*scratch
	input []byte
	at    int
}

//go:noinline
func (p *jsonParser) expected(what string) *Failure {
	return &Failure{kind: ErrSyntax, problem: phrase.Sprintf("is not JSON: expected %s at byte %d", what, p.at)}
}

func (p *jsonParser) skipSpace() {
	for p.at < len(p.input) && strings.IndexByte(" \n\t\r", p.input[p.at]) >= 0 {
		p.at++
	}
}

//go:noinline
func (p *jsonParser) accept(token string) bool {
	if len(p.input)-p.at < len(token) || string(p.input[p.at:p.at+len(token)]) != token {
		return false
	}
	p.at += len(token)
	return true
}

func (p *jsonParser) punctuation(token string) bool {
	p.skipSpace()
	return p.accept(token)
}

func (p *jsonParser) value(depth int) (Value, *Failure) {
	p.skipSpace()
	switch {
	case p.accept(`"`):
		return p.text()
	case p.accept("{"):
		return p.container(TypeObject, "}", depth+1)
	case p.accept("["):
		return p.container(TypeArray, "]", depth+1)
	case p.accept("true"):
		return booleanValue(true), nil
	case p.accept("false"):
		return booleanValue(false), nil
	case p.accept("null"):
		return Value{Type: TypeNull}, nil
	}
	return p.number()
}

func (p *jsonParser) container(kind Type, closer string, depth int) (Value, *Failure) {
	if depth > MaxDepth {
		return Value{}, tooDeep()
	}
	start := len(p.pending)
	for count := 0; !p.punctuation(closer); count++ {
		if count > 0 && !p.accept(",") {
			return Value{}, p.expected("a comma or " + closer)
		}
		if kind == TypeObject {
			if failure := p.property(depth); failure != nil {
				return Value{}, failure
			}
			continue
		}
		element, failure := p.value(depth)
		if failure != nil {
			return Value{}, failure.inElement(count)
		}
		p.push(element)
	}
	return Value{Type: kind, Items: p.popFrom(start)}, nil
}

func (p *jsonParser) property(depth int) *Failure {
	if !p.punctuation(`"`) {
		return p.expected("a key")
	}
	key, failure := p.text()
	if failure != nil {
		return failure
	}
	if !p.punctuation(":") {
		return p.expected("a colon")
	}
	value, failure := p.value(depth)
	if failure != nil {
		return failure.inProperty(key.Bytes)
	}
	p.pending = append(p.pending, key, value)
	return nil
}

// text reads what follows the opening quote. It leaves the halves of an escaped surrogate pair apart,
// as they join when they are written as UTF-16.
func (p *jsonParser) text() (Value, *Failure) {
	start := len(p.chars)
	for {
		run := p.at
		for p.at < len(p.input) && p.input[p.at] >= ' ' && p.input[p.at] != '"' && p.input[p.at] != '\\' {
			p.at++
		}
		if !utf8.Valid(p.input[run:p.at]) {
			p.at = run
			return Value{}, p.expected("UTF-8")
		}
		p.chars = append(p.chars, p.input[run:p.at]...)
		switch {
		case p.accept(`"`):
			return stringValue(p.charsFrom(start)), nil
		case !p.accept(`\`):
			return Value{}, p.expected("a closing quote")
		case !p.escape():
			return Value{}, p.expected("an escape")
		}
	}
}

// Each of jsonEscapes stands for the one of jsonEscaped at its position.
const jsonEscapes, jsonEscaped = `"\bfnrt/`, "\"\\\b\f\n\r\t/"

func (p *jsonParser) escape() bool {
	rest := p.input[p.at:]
	if len(rest) >= 5 && rest[0] == 'u' {
		unit, err := strconv.ParseUint(string(rest[1:5]), 16, 16)
		if err == nil {
			p.chars, p.at = appendPoint(p.chars, rune(unit)), p.at+5
		}
		return err == nil
	}
	for i := range len(jsonEscapes) {
		if p.accept(jsonEscapes[i : i+1]) {
			p.chars = append(p.chars, jsonEscaped[i])
			return true
		}
	}
	return false
}

func (p *jsonParser) digits() bool {
	start := p.at
	for p.at < len(p.input) && p.input[p.at] >= '0' && p.input[p.at] <= '9' {
		p.at++
	}
	return p.at > start
}

func (p *jsonParser) number() (Value, *Failure) {
	start := p.at
	p.accept("-")
	if !p.accept("0") && !p.digits() {
		return Value{}, p.expected("a value")
	}
	integerEnd := p.at
	if p.accept(".") && !p.digits() {
		return Value{}, p.expected("a digit")
	}
	if p.accept("e") || p.accept("E") {
		if !p.accept("+") {
			p.accept("-")
		}
		if !p.digits() {
			return Value{}, p.expected("a digit")
		}
	}
	literal := p.input[start:p.at]
	number, err := strconv.ParseFloat(string(literal), 64)
	if err != nil || p.at == integerEnd && !keepsInteger(number, literal) {
		return Value{}, uncloneable("is %.60s, which a JS number cannot hold", string(literal))
	}
	return numberValue(number), nil
}

// keepsInteger accepts a double's exact digits, and those that JS prints for it.
func keepsInteger(number float64, literal []byte) bool {
	return math.Abs(number) <= maxSafeInteger ||
		strconv.FormatFloat(number, 'f', 0, 64) == string(literal) ||
		strconv.FormatFloat(number, 'f', -1, 64) == string(literal)
}
