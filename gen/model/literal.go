package model

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"niso/gen/webidl"
)

// Integer returns the value of an integer literal, in any of WebIDL's bases.
func Integer(literal *webidl.Literal) *big.Int {
	value, _ := new(big.Int).SetString(literal.Text, 0)
	return value
}

// Allows reports whether a constant or a default can have this type.
func (t *Type) Allows(literal *webidl.Literal) bool {
	if t.Kind == KindAny || t.Kind == KindOther {
		return true
	}
	if literal.Kind == webidl.NullLiteral {
		return t.Nullable
	}
	if t.Kind == KindUnion {
		return slices.ContainsFunc(t.Elements, func(member *Type) bool { return member.Allows(literal) })
	}
	switch literal.Kind {
	case webidl.BooleanLiteral:
		return t.Kind == KindBoolean
	case webidl.IntegerLiteral:
		return t.Kind == KindNumber && (t.Number().Float || t.Number().holds(Integer(literal)))
	case webidl.DecimalLiteral:
		_, err := strconv.ParseFloat(literal.Text, t.Number().Bits)
		finite := !strings.HasSuffix(literal.Text, "Infinity") && literal.Text != "NaN"
		return t.Number().Float && err == nil && (finite || t.Unrestricted())
	case webidl.StringLiteral:
		return t.Kind == KindString || t.Kind == KindEnum && slices.Contains(t.Enum.Values, literal.Text)
	case webidl.EmptySequenceLiteral:
		return t.Kind == KindSequence
	case webidl.EmptyDictionaryLiteral:
		return t.Kind == KindDictionary
	default:
		return t.Kind == KindUndefined
	}
}

// Unrestricted reports whether a floating-point type has infinities and NaN.
func (t *Type) Unrestricted() bool { return strings.HasPrefix(t.Name, "unrestricted") }

func (n Number) holds(value *big.Int) bool {
	switch {
	case n.Unsigned:
		return value.Sign() >= 0 && value.BitLen() <= n.Bits
	case value.Sign() < 0:
		return new(big.Int).Not(value).BitLen() < n.Bits
	default:
		return value.BitLen() < n.Bits
	}
}

func (r *resolver) checkLiteral(literal *webidl.Literal, t *Type) {
	if literal != nil && !t.Allows(literal) {
		r.Addf(literal.Pos, "%s is not a value of type %s", literal, t)
	}
}
