package model

import (
	"strings"
	"unicode"
)

// A Doc is a `///` comment, with its lines joined.
type Doc struct {
	Text   string
	Throws []Throw
}

// A Throw is an "@throws Status Reason." line, with any lines that continue it.
type Throw struct{ Status, Reason string }

// ParseDoc splits a comment into its text and its @throws.
func ParseDoc(comment string) Doc {
	sections := strings.Split(comment, "@throws")
	doc := Doc{Text: oneLine(sections[0])}
	for _, section := range sections[1:] {
		status, reason, _ := strings.Cut(oneLine(section), " ")
		doc.Throws = append(doc.Throws, Throw{status, reason})
	}
	return doc
}

// oneLine also takes out control characters, which would end up in C and Markdown.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
