package abi

import (
	"fmt"
	"slices"
	"strings"

	"niso/gen/model"
	"niso/gen/webidl"
)

// The words of C and C++, and their common macros, that an IDL name can turn into.
var keywords = strings.Fields(`alignas alignof and and_eq asm auto bitand bitor bool break case catch char
	class compl concept const const_cast consteval constexpr constinit continue co_await co_return co_yield
	decltype default delete do double dynamic_cast else enum errno explicit export extern false float for
	friend goto if inline int linux long mutable namespace new noexcept not not_eq nullptr operator or or_eq
	private protected public register reinterpret_cast requires restrict return short signed sizeof static
	static_assert static_cast stderr stdin stdout struct switch template this thread_local throw true try
	typedef typeid typename typeof union unix unsigned using virtual void volatile while xor xor_eq`)

// SafeName adds an underscore to a word that C or C++ has taken.
func SafeName(name string) string {
	if slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}

// Quote returns a C string literal.
func Quote(text string) string {
	var out strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || strings.IndexByte(`"\?`, b) >= 0 {
			fmt.Fprintf(&out, `\%03o`, b)
		} else {
			out.WriteByte(b)
		}
	}
	return `"` + out.String() + `"`
}

// ScalarLiteral writes a boolean or a number in C.
func ScalarLiteral(literal *webidl.Literal) string {
	switch {
	case literal.Kind == webidl.IntegerLiteral:
		switch value := model.Integer(literal); {
		case value.Sign() < 0 && value.BitLen() == 64:
			return "INT64_MIN"
		case value.BitLen() == 64:
			return value.String() + "u"
		default:
			return value.String()
		}
	case literal.Text == "NaN":
		return `__builtin_nan("")`
	default:
		return strings.Replace(literal.Text, "Infinity", "__builtin_inf()", 1)
	}
}

// initializer returns a field's default in C, or false if C has no way to write it.
func initializer(v *Value, literal *webidl.Literal) (string, bool) {
	empty := literal == nil || literal.Kind == webidl.NullLiteral || literal.Kind == webidl.UndefinedLiteral ||
		literal.Kind == webidl.EmptySequenceLiteral || literal.Kind == webidl.EmptyDictionaryLiteral
	switch {
	case v.Form == FormScalar && !v.Nullable && !empty:
		return ScalarLiteral(literal), true
	case v.Form == FormString && !empty:
		return fmt.Sprintf("{%s, %d}", Quote(literal.Text), len(literal.Text)), true
	case v.Form == FormHandle || v.Form == FormScalar && !v.Nullable:
		return "0", empty
	case v.Form == FormScalar || v.Form == FormStruct:
		return "NULL", empty
	default:
		return "{NULL, 0}", empty
	}
}
