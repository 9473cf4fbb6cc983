// Package names converts IDL names to the spelling of other languages.
package names

import (
	"strings"
	"unicode"
)

// Snake turns MessagePort, lastEventId and innerHTML into message_port, last_event_id and inner_html.
func Snake(name string) string {
	var out strings.Builder
	letters := []rune(strings.ReplaceAll(name, "-", "_"))
	for i, letter := range letters {
		if i > 0 && unicode.IsUpper(letter) && letters[i-1] != '_' {
			endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if !unicode.IsUpper(letters[i-1]) || endsAcronym {
				out.WriteByte('_')
			}
		}
		out.WriteRune(unicode.ToLower(letter))
	}
	return out.String()
}

// Shout is the spelling of a C macro. What cannot be in a name becomes an underscore.
func Shout(name string) string {
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return unicode.ToUpper(r)
		}
		return '_'
	}, Snake(name))
}

// Pascal turns transferHere and last_event_id into TransferHere and LastEventId.
func Pascal(name string) string {
	var out strings.Builder
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' }) {
		out.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return out.String()
}
