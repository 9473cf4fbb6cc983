package webidl

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

type tokenKind int

const (
	endToken tokenKind = iota
	identifierToken
	keywordToken
	integerToken
	decimalToken
	stringToken
	punctuationToken
)

// A token's text is exactly as written, quotes and underscore included, so
// comparing the text is enough to recognise a keyword or punctuation.
type token struct {
	kind tokenKind
	text string
	pos  Pos
	doc  string // of the /// comments between the previous token and this one
}

// String describes the token for an error message.
func (t token) String() string {
	switch t.kind {
	case endToken:
		return "the end of the file"
	case keywordToken:
		return fmt.Sprintf("keyword %q", t.text)
	case stringToken:
		return fmt.Sprintf("string %q", t.unquoted())
	default:
		return fmt.Sprintf("%q", t.text)
	}
}

func (t token) unquoted() string { return strings.Trim(t.text, `"`) }

func (t token) isWord() bool { return t.kind == identifierToken || t.kind == keywordToken }

// tokenPatterns follow https://webidl.spec.whatwg.org/#idl-grammar. The first
// match wins, so decimals come before the integers that they start with.
var tokenPatterns = []struct {
	kind    tokenKind
	pattern *regexp.Regexp
}{
	{punctuationToken, regexp.MustCompile(`^(?:[(){}\[\]<>,;:=?*]|\.\.\.)`)},
	{identifierToken, regexp.MustCompile(`^[_-]?[A-Za-z][0-9A-Z_a-z-]*`)},
	{decimalToken, regexp.MustCompile(`^-?(?:(?:\d+\.\d*|\.\d+)(?:[Ee][+-]?\d+)?|\d+[Ee][+-]?\d+)`)},
	{integerToken, regexp.MustCompile(`^-?(?:[1-9]\d*|0[Xx][0-9A-Fa-f]+|0[0-7]*)`)},
}

const byteOrderMark = "\uFEFF"

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// lookalikes names the characters that come along with text pasted from a web
// page and that are hard to spot in an editor.
var lookalikes = map[rune]string{
	'\u00A0': "no-break space",
	'\u200B': "zero-width space",
	'\u2013': "en dash",
	'\u2018': "curly quote",
	'\u2019': "curly quote",
	'\u201C': "curly quote",
	'\u201D': "curly quote",
	'\u2026': "ellipsis",
	'\u2212': "minus sign",
	'\uFEFF': "byte order mark",
}

type lexer struct {
	rest          string // the source still to read
	pos           Pos    // where rest starts
	lastTokenLine int    // the line on which the previous token ended
}

// tokenize splits source into tokens, the last of which is an endToken.
func tokenize(filename string, source []byte) ([]token, *Error) {
	text, start := string(source), Pos{File: filename, Line: 1, Column: 1}
	if strings.HasPrefix(text, "\xFF\xFE") || strings.HasPrefix(text, "\xFE\xFF") {
		return nil, Errorf(start, "the file is encoded as UTF-16; save it as UTF-8")
	}
	l := lexer{rest: lineEndings.Replace(strings.TrimPrefix(text, byteOrderMark)), pos: start}

	var tokens []token
	for {
		doc, err := l.skipSpaceAndComments()
		if err != nil {
			return nil, err
		}
		if l.rest == "" {
			return append(tokens, token{kind: endToken, pos: l.pos}), nil
		}
		next := token{pos: l.pos, doc: doc}
		next.kind, next.text, err = l.scanToken()
		if err != nil {
			return nil, err
		}
		tokens = append(tokens, next)
		l.lastTokenLine = l.pos.Line
	}
}

// take consumes and returns the next length bytes.
func (l *lexer) take(length int) string {
	text := l.rest[:length]
	l.rest = l.rest[length:]
	for _, char := range text {
		if char == '\n' {
			l.pos.Line++
			l.pos.Column = 1
		} else {
			l.pos.Column++
		}
	}
	return text
}

// skipSpaceAndComments moves to the next token and returns its documentation.
func (l *lexer) skipSpaceAndComments() (string, *Error) {
	var docLines []string
	for {
		l.take(len(l.rest) - len(strings.TrimLeft(l.rest, " \t\n")))
		switch {
		case strings.HasPrefix(l.rest, "//"):
			comment, _, _ := strings.Cut(l.rest, "\n")
			if line, isDoc := docLine(comment); isDoc && l.pos.Line != l.lastTokenLine {
				docLines = append(docLines, line)
			}
			l.take(len(comment))
		case strings.HasPrefix(l.rest, "/*"):
			body, _, closed := strings.Cut(l.rest[len("/*"):], "*/")
			if !closed {
				return "", Errorf(l.pos, `unterminated comment: no closing "*/"`)
			}
			l.take(len("/*") + len(body) + len("*/"))
		default:
			return strings.Join(docLines, "\n"), nil
		}
	}
}

// docLine returns the text of a /// comment. More slashes make a ruler, which
// documents nothing.
func docLine(comment string) (line string, isDoc bool) {
	line, isDoc = strings.CutPrefix(comment, "///")
	if !isDoc || strings.HasPrefix(line, "/") {
		return "", false
	}
	// A comment may hold any bytes, but documentation ends up in other files.
	return strings.ToValidUTF8(strings.TrimPrefix(line, " "), "\uFFFD"), true
}

func (l *lexer) scanToken() (tokenKind, string, *Error) {
	if l.rest[0] == '"' {
		text, err := l.scanString()
		return stringToken, text, err
	}
	for _, candidate := range tokenPatterns {
		text := l.take(len(candidate.pattern.FindString(l.rest)))
		if keywords[text] {
			return keywordToken, text, nil
		}
		if text != "" {
			return candidate.kind, text, nil
		}
	}
	return endToken, "", l.strayCharacter()
}

// scanString reads up to the next quote: WebIDL strings have no escapes, and
// may span lines.
func (l *lexer) scanString() (string, *Error) {
	body, _, closed := strings.Cut(l.rest[1:], `"`)
	if !closed {
		return "", Errorf(l.pos, "unterminated string: no closing quote")
	}
	for offset := range body {
		if startsWithInvalidUTF8(body[offset:]) {
			l.take(1 + offset)
			return "", l.strayCharacter()
		}
	}
	return l.take(1 + len(body) + 1), nil
}

// strayCharacter explains why the next character cannot be read.
func (l *lexer) strayCharacter() *Error {
	if startsWithInvalidUTF8(l.rest) {
		return Errorf(l.pos, "invalid UTF-8 (byte 0x%02X); save the file as UTF-8", l.rest[0])
	}
	char, _ := utf8.DecodeRuneInString(l.rest)
	if name, known := lookalikes[char]; known {
		return Errorf(l.pos, "unexpected character %#U (%s)", char, name)
	}
	return Errorf(l.pos, "unexpected character %#U", char)
}

func startsWithInvalidUTF8(text string) bool {
	char, size := utf8.DecodeRuneInString(text)
	return char == utf8.RuneError && size == 1
}
