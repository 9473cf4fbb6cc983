package model

import "strings"

// A Doc is a `///` comment, with its lines joined.
type Doc struct {
	Text   string
	Throws []Throw
}

// A Throw is an "@throws Status Reason." line, with any lines that continue it.
type Throw struct{ Status, Reason string }

func parseDoc(comment string) Doc {
	sections := strings.Split(comment, "@throws")
	doc := Doc{Text: strings.Join(strings.Fields(sections[0]), " ")}
	for _, section := range sections[1:] {
		status, reason, _ := strings.Cut(strings.Join(strings.Fields(section), " "), " ")
		doc.Throws = append(doc.Throws, Throw{status, reason})
	}
	return doc
}
