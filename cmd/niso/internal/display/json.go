package display

import (
	"encoding/hex"
	"math"
	"strings"
	"unicode/utf8"

	"niso/core/clone"
)

// JSON returns a message as one line of JSON. A part that JSON cannot hold becomes {"$js": ...}, with what [Readable] would show.
// Bytes that are no value become {"$text": ...} or, if they are not UTF-8, {"$hex": ...}.
func JSON(message []byte) string {
	if text, err := clone.ToJSON(message); err == nil {
		return Safe(string(text)) // what is unsafe can only be in a string, where an escape means the same
	}
	var out strings.Builder
	switch err := clone.Inspect(message, func(value *clone.Value) { writeJSON(&out, value) }); {
	case err == nil:
		return out.String()
	case utf8.Valid(message):
		return `{"$text":` + quote(message) + "}"
	}
	return `{"$hex":"` + hex.EncodeToString(message) + `"}`
}

func writeJSON(out *strings.Builder, v *clone.Value) {
	switch {
	case v.Type == clone.TypeArray && v.ID == 0:
		writeItems(out, v.Items, "[,,]")
	case v.Type == clone.TypeObject && v.ID == 0:
		writeItems(out, v.Items, "{,:}")
	case v.Type == clone.TypeNull || v.Type == clone.TypeBoolean || v.Type == clone.TypeString ||
		v.Type == clone.TypeNumber && !math.IsNaN(v.Number) && !math.IsInf(v.Number, 0):
		out.WriteString(primitive(v))
	default:
		var p printer
		p.value(v)
		out.WriteString(`{"$js":` + quote([]byte(p.String())) + "}")
	}
}

// writeItems takes four marks: the opening one, those before even and before odd items, and the closing one.
func writeItems(out *strings.Builder, items []clone.Value, marks string) {
	out.WriteByte(marks[0])
	for i := range items {
		if i > 0 {
			out.WriteByte(marks[1+i%2])
		}
		writeJSON(out, &items[i])
	}
	out.WriteByte(marks[3])
}
