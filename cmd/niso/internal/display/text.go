// Package display turns what a peer has sent into text that is safe to show on a terminal.
package display

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// isUnsafe reports whether a terminal may act on the character, or reorder or break the line for it.
func isUnsafe(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || utf16.IsSurrogate(r)
}

// Safe returns one line of the text, with an escape for each unsafe character, and U+FFFD for bytes that are no text.
func Safe(text string) string {
	var out strings.Builder
	for _, r := range text {
		writeRune(&out, r)
	}
	return out.String()
}

func writeRune(out *strings.Builder, r rune) {
	switch short := strings.IndexRune("\n\r\t", r); {
	case short >= 0:
		out.WriteString([]string{`\n`, `\r`, `\t`}[short])
	case isUnsafe(r):
		fmt.Fprintf(out, `\u%04x`, r)
	default:
		out.WriteRune(r)
	}
}

// quote returns a JSON string. The text is WTF-8, so it may have lone surrogates.
func quote(text []byte) string {
	var out strings.Builder
	out.WriteByte('"')
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && len(text) >= 3 && text[0] == 0xed {
			r, size = 0xd000|rune(text[1]&0x3f)<<6|rune(text[2]&0x3f), 3
		}
		if r == '"' || r == '\\' {
			out.WriteByte('\\')
		}
		writeRune(&out, r)
		text = text[size:]
	}
	out.WriteByte('"')
	return out.String()
}
