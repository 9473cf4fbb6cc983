package cdecl

import (
	"math"

	"niso/gen/model"
	"niso/gen/webidl"
)

func (r *resolver) defineGroup(group *Group, d *webidl.Definition) {
	r.allow(d.Attributes, enum)
	group.Enum = d.Attributes.Has(enum)
	for _, m := range d.Members {
		if group.Enum && !fitsEnum(m) {
			r.Addf(m.Pos, "%s is [%s], so %s must be a constant that fits a C int", d.Name, enum, m.Name)
		}
		switch m.Kind {
		case webidl.Constant:
			group.Constants = append(group.Constants, r.integerConstant(m))
		case webidl.Attribute:
			group.Constants = append(group.Constants, r.stringConstant(m))
		default:
			group.Functions = append(group.Functions, r.function(m))
		}
	}
	if len(d.Members) == 0 {
		r.Addf(d.Pos, "namespace %s declares nothing", d.Name)
	}
}

func fitsEnum(m *webidl.Member) bool {
	if m.Kind != webidl.Constant || m.Value.Kind != webidl.IntegerLiteral {
		return false
	}
	value := model.Integer(m.Value)
	return value.IsInt64() && math.MinInt32 <= value.Int64() && value.Int64() <= math.MaxInt32
}

func (r *resolver) integerConstant(m *webidl.Member) *Constant {
	r.allow(m.Attributes, goName)
	constant := &Constant{Named: r.claim(m.Node, Macro(m.Name)), IsStatus: m.Type.Name == statusType, Go: valueOf(m.Attributes, goName)}
	constant.Type, _ = r.baseType(m.Type)
	if constant.IsStatus && constant.Go == "" {
		constant.Go = "core." + m.Name
	}
	switch scalar := scalarOf(m.Type); {
	case scalar == nil || scalar.Kind != model.KindNumber || scalar.Number().Float:
		r.Addf(m.Type.Pos, "the constant %s must be an integer, Size or Status", m.Name)
	case !scalar.Allows(m.Value):
		r.Addf(m.Value.Pos, "%s is not a value of type %s", m.Value, m.Type)
	default:
		constant.Value = model.Integer(m.Value).String()
	}
	return constant
}

// stringConstant reads an attribute, since WebIDL's constants cannot be strings.
func (r *resolver) stringConstant(m *webidl.Member) *Constant {
	r.allow(m.Attributes, text, goName)
	if m.Type.String() != "DOMString" || !m.Attributes.Has(text) {
		r.Addf(m.Pos, "the attribute %s must be a DOMString with a [%s]: C has no attributes, only constants", m.Name, text)
	}
	return &Constant{Named: r.claim(m.Node, Macro(m.Name)), Type: StringType, Value: valueOf(m.Attributes, text), Go: valueOf(m.Attributes, goName)}
}

func (r *resolver) function(m *webidl.Member) *Function {
	r.allow(m.Attributes, forward)
	f := &Function{Named: r.claim(m.Node, cName(m.Name)), Signature: r.signature(m.Type, m.Arguments), ReturnsStatus: m.Type.Name == statusType}
	switch value := valueOf(m.Attributes, forward); {
	case !m.Attributes.Has(forward):
	case !f.ReturnsStatus || len(f.Params) == 0:
		r.Addf(m.Pos, "[%s] needs a function that has a parameter and returns a Status", forward)
	case value == "":
		f.Forwarding = Forwarded
	case value == "UnlessWaking":
		f.Forwarding = ForwardedUnlessWaking
	default:
		r.Addf(m.Attributes.Get(forward).Pos, "[%s] takes no value, or UnlessWaking", forward)
	}
	return f
}

// checkStatuses makes sure that a number names one status, and that a comment names no other.
func (r *resolver) checkStatuses() {
	numbers := r.NewScope()
	for _, status := range r.model.Statuses() {
		numbers.Claim(status.Pos, "the status number", status.Value)
	}
	for _, f := range r.model.Functions() {
		r.model.CheckThrows(&r.Problems, f.Pos, f.Doc)
	}
}

// CheckThrows reports each @throws of a comment that names no status.
func (m *Model) CheckThrows(problems *model.Problems, pos webidl.Pos, doc model.Doc) {
	known := map[string]bool{}
	for _, status := range m.Statuses() {
		known[status.Name] = true
	}
	for _, throw := range doc.Throws {
		if !known[throw.Status] {
			problems.Addf(pos, "@throws names %s, which is not a status", throw.Status)
		}
	}
}
