// Package emit holds what the emitters share. Each lives in a package below this one.
package emit

import (
	"bytes"
	"fmt"
	"strings"

	"niso/gen/abi"
	"niso/gen/cdecl"
	"niso/gen/gocore"
	"niso/gen/model"
)

// Notice marks a generated file, inside that language's comment.
const Notice = "Code generated from the IDL by `make generate`. DO NOT EDIT."

// Input is the checked IDL, at each level that an emitter may need.
type Input struct {
	Model *model.Model
	ABI   *abi.ABI
	C     *cdecl.Model // the declarations of idl/c
	Core  *gocore.Bindings
	Root  string // of the repository, for an emitter that reads more than the IDL
}

// Files maps paths, from the root of the repository, to contents.
type Files map[string][]byte

// An Emitter makes one kind of output. It writes nothing itself, so a failure leaves every file as it was.
type Emitter func(*Input) (Files, error)

// A Writer builds a file line by line.
type Writer struct{ bytes.Buffer }

// Linef writes a formatted line.
func (w *Writer) Linef(format string, args ...any) {
	fmt.Fprintf(&w.Buffer, format, args...)
	w.WriteByte('\n')
}

// Wrap breaks a text into lines of at most width columns, where its words allow.
func Wrap(text string, width int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Failures words the ways in which a function fails, with each status between two quotes. It returns "" for none.
func Failures(failures []model.Throw, quote string) string {
	if len(failures) == 0 {
		return ""
	}
	return "Fails with " + Join(failures, " With ", func(failure model.Throw) string {
		return quote + cdecl.Macro(failure.Status) + quote + ": " + failure.Reason
	})
}

// Join formats each item and joins the results.
func Join[Item any](items []Item, separator string, format func(Item) string) string {
	formatted := make([]string, len(items))
	for i, item := range items {
		formatted[i] = format(item)
	}
	return strings.Join(formatted, separator)
}
