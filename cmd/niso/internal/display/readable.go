package display

import (
	"fmt"
	"regexp"
	"strings"

	"niso/core/clone"
)

// Readable returns a serialized value much as JS would be written, with a line for each item of what is too large for one.
func Readable(data []byte) (string, error) {
	p := printer{breaksLines: true}
	err := clone.Inspect(data, p.value)
	return p.String(), err
}

type printer struct {
	strings.Builder
	breaksLines bool
	depth       int
}

const (
	// lineWidth is about how much fits on one line.
	lineWidth = 72
	// deepestIndent keeps the text of a deeply nested value in proportion to its bytes.
	deepestIndent = 40
)

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }

func (p *printer) value(v *clone.Value) {
	if v.ID != 0 {
		p.printf("<ref *%d> ", v.ID)
	}
	switch v.Type {
	case clone.TypeArray:
		p.list("[", "]", v, len(v.Items), func(i int) { p.value(&v.Items[i]) })
	case clone.TypeSet:
		p.list(fmt.Sprintf("Set(%d) {", len(v.Items)), "}", v, len(v.Items), func(i int) { p.value(&v.Items[i]) })
	case clone.TypeObject:
		p.properties("{", "}", v, v.Items)
	case clone.TypeSparseArray:
		p.properties(fmt.Sprintf("Array(%s) {", primitive(&v.Items[0])), "}", v, v.Items[1:])
	case clone.TypeMap:
		p.list(fmt.Sprintf("Map(%d) {", len(v.Items)/2), "}", v, len(v.Items)/2, func(i int) {
			p.value(&v.Items[2*i])
			p.WriteString(" => ")
			p.value(&v.Items[2*i+1])
		})
	case clone.TypeError, clone.TypeDOMException:
		p.fields(kindOfError(v), v, "name", "message", "stack", "cause")
	case clone.TypeResizableBuffer:
		p.fields("ArrayBuffer", v, "contents", "maxByteLength")
	case clone.TypeSlice:
		p.fields(viewNames[v.Subtype], v, "buffer", "byteOffset", "byteLength")
	case clone.TypeBox:
		p.printf("Object(%s)", primitive(&v.Items[0]))
	case clone.TypeHostObject:
		p.printf("%s(", Safe(string(v.Items[0].Bytes)))
		p.value(&v.Items[1])
		p.WriteString(")")
	default:
		p.WriteString(leaf(v))
	}
}

func kindOfError(v *clone.Value) string {
	if v.Type == clone.TypeDOMException {
		return "DOMException"
	}
	return "Error"
}

// fields shows the items of a node under their names, without those that are undefined.
func (p *printer) fields(class string, v *clone.Value, names ...string) {
	var pairs []clone.Value
	for i, item := range v.Items {
		if item.Type != clone.TypeUndefined {
			pairs = append(pairs, clone.Value{Type: clone.TypeString, Bytes: []byte(names[i])}, item)
		}
	}
	p.properties(class+" {", "}", v, pairs)
}

var plainKey = regexp.MustCompile(`^([A-Za-z_$][\w$]*|\d+)$`)

func (p *printer) properties(opening, closing string, v *clone.Value, pairs []clone.Value) {
	p.list(opening, closing, v, len(pairs)/2, func(i int) {
		if key := &pairs[2*i]; plainKey.Match(key.Bytes) {
			p.Write(key.Bytes)
		} else {
			p.value(key)
		}
		p.WriteString(": ")
		p.value(&pairs[2*i+1])
	})
}

func (p *printer) list(opening, closing string, v *clone.Value, count int, item func(int)) {
	isBroken := p.breaksLines && count > 0 && roomAfter(v, lineWidth) < 0
	p.WriteString(opening)
	p.depth++
	for i := range count {
		switch {
		case isBroken:
			p.newLine()
		case i > 0:
			p.WriteString(" ")
		}
		item(i)
		if i < count-1 {
			p.WriteString(",")
		}
	}
	p.depth--
	if isBroken {
		p.newLine()
	}
	p.WriteString(closing)
}

func (p *printer) newLine() { p.WriteString("\n" + strings.Repeat("  ", min(p.depth, deepestIndent))) }

// roomAfter guesses what a value leaves of a line. It stops counting once that is nothing.
func roomAfter(v *clone.Value, room int) int {
	switch v.Type {
	case clone.TypeString, clone.TypeRegExp:
		room -= 3 + len(v.Bytes)
	case clone.TypeDate:
		room -= 30
	default:
		room -= 5 + 4*len(v.Bytes)
	}
	for i := 0; i < len(v.Items) && room >= 0; i++ {
		room = roomAfter(&v.Items[i], room)
	}
	return room
}
