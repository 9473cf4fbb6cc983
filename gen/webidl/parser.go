// Package webidl parses and prints the Web IDL language, following the grammar
// at https://webidl.spec.whatwg.org/#idl-grammar.
//
// It deals in syntax only: it resolves no names, merges no partial definitions
// and gives extended attributes no meaning.
//
// The /// comments before a definition or member are its documentation, except
// for one that trails other tokens on its line. All other comments are ignored.
package webidl

import "slices"

// maxDepth bounds the nesting of types and extended attributes, and with it
// the stack of whatever walks the tree. Real specifications stay below ten.
const maxDepth = 100

// Parse returns the definitions of a UTF-8 source file, in order. It stops at
// the first error, which is an [*Error]. The filename only labels positions.
func Parse(filename string, source []byte) (definitions []*Definition, err error) {
	tokens, lexicalError := tokenize(filename, source)
	if lexicalError != nil {
		return nil, lexicalError
	}
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case bailout:
			definitions, err = nil, recovered.err
		default:
			panic(recovered)
		}
	}()
	p := parser{tokens: tokens}
	for p.peek().kind != endToken {
		definitions = append(definitions, p.definition())
	}
	return definitions, nil
}

// bailout unwinds the parser up to Parse on a syntax error, as in go/parser,
// so that the productions read like the grammar.
type bailout struct{ err *Error }

type parser struct {
	tokens []token // still to read; the endToken is never consumed
	depth  int
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) peekSecond() token { return p.tokens[min(1, len(p.tokens)-1)] }

func (p *parser) next() token {
	current := p.peek()
	if current.kind != endToken {
		p.tokens = p.tokens[1:]
	}
	return current
}

// at reports whether the next token is one of texts.
func (p *parser) at(texts ...string) bool {
	return slices.Contains(texts, p.peek().text)
}

// accept consumes the next token if it is text.
func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		panic(p.expected(`"` + text + `"`))
	}
}

// closeList consumes the token that ends a list with the given separator.
func (p *parser) closeList(separator, closer string) {
	if !p.accept(closer) {
		panic(p.expected(`"` + separator + `" or "` + closer + `"`))
	}
}

// name consumes an identifier or one of the allowed keywords.
func (p *parser) name(what string, allowed ...string) (string, Pos) {
	if p.peek().kind != identifierToken && !p.at(allowed...) {
		panic(p.expected(what))
	}
	name := p.next()
	return unescape(name.text), name.pos
}

// enter descends one level of nesting; leave comes back up.
func (p *parser) enter() {
	p.depth++
	if p.depth > maxDepth {
		panic(syntaxError(p.peek().pos, "nesting is deeper than %d levels", maxDepth))
	}
}

func (p *parser) leave() { p.depth-- }

func (p *parser) expected(what string) bailout {
	return syntaxError(p.peek().pos, "expected %s, found %s", what, p.peek())
}

func syntaxError(pos Pos, format string, args ...any) bailout {
	return bailout{Errorf(pos, format, args...)}
}

// separated parses one or more items with a separator between them.
func separated[Item any](p *parser, separator string, item func() Item) []Item {
	items := []Item{item()}
	for p.accept(separator) {
		items = append(items, item())
	}
	return items
}

// preamble parses what may come before any definition or member.
func (p *parser) preamble() Node {
	node := Node{Doc: p.peek().doc}
	node.Attributes = p.extendedAttributes()
	node.Pos = p.peek().pos
	return node
}
