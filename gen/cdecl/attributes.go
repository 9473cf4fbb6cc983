package cdecl

import (
	"slices"
	"strings"

	"niso/gen/webidl"
)

// The extended attributes of idl/c. docs/generator.md says what each means.
const (
	in      = "NisoIn"
	pointer = "NisoPointer"
	out     = "NisoOut"
	array   = "NisoArray"
	sized   = "NisoSized"
	union   = "NisoUnion"
	enum    = "NisoEnum"
	text    = "NisoString"
	goName  = "NisoGo"
	forward = "NisoForward"
)

// valueExamples has the attributes that need a value.
var valueExamples = map[string]string{array: "2", text: `"text"`, goName: `"core.MaxTransfer"`}

// allow reports each attribute that is not among those allowed here, is repeated, or is written wrongly.
func (r *resolver) allow(attributes webidl.ExtendedAttributes, allowed ...string) {
	for _, a := range attributes {
		example, needsValue := valueExamples[a.Name]
		switch {
		case len(allowed) == 0:
			r.Addf(a.Pos, "[%s] has no meaning here, and nor has any other attribute", a.Name)
		case !slices.Contains(allowed, a.Name):
			r.Addf(a.Pos, "[%s] has no meaning here: use one of %s", a.Name, strings.Join(allowed, ", "))
		case attributes.Get(a.Name) != a:
			r.Addf(a.Pos, "[%s] is given twice", a.Name)
		case needsValue && (len(a.Values) != 1 || a.Quoted != strings.HasPrefix(example, `"`)):
			r.Addf(a.Pos, "[%[1]s] needs one value, as in [%[1]s=%s]", a.Name, example)
		case !needsValue && a.Name != forward && len(a.Values) > 0, a.Arguments != nil:
			r.Addf(a.Pos, "[%s] takes no value or arguments", a.Name)
		}
	}
}

// valueOf returns an attribute's value, or "" if it has none or is absent.
func valueOf(attributes webidl.ExtendedAttributes, name string) string {
	if !attributes.Has(name) {
		return ""
	}
	return strings.Join(attributes.Get(name).Values, ",")
}
