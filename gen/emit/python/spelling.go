package python

import (
	"regexp"
	"slices"
	"strings"
)

var number = regexp.MustCompile(`^(bool|float|double|size_t|u?int\d+_t)$`)

var keywords = strings.Fields(`and as assert async await break class continue def del elif else except finally for from
	global if import in is lambda nonlocal not or pass raise return try while with yield`)

// identifier adds an underscore to the name of a field that Python has taken.
func identifier(name string) string {
	if slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}

// ctype returns the ctypes expression for a C type.
func (w *writer) ctype(c string) string {
	c = strings.TrimPrefix(strings.ReplaceAll(c, " const*", "*"), "const ")
	switch c {
	case "void":
		return "None"
	case "void*", "niso_dom*", "char*", "uint8_t*": // c_void_p takes bytes too, and does not stop at a NUL
		return "ctypes.c_void_p"
	case "char**":
		return "ctypes.POINTER(ctypes.c_char_p)"
	case "size_t":
		return "ctypes.c_size_t"
	}
	switch {
	case strings.HasSuffix(c, "*"):
		return "ctypes.POINTER(" + w.ctype(strings.TrimSuffix(c, "*")) + ")"
	case strings.HasSuffix(c, "_fn"): // a CFUNCTYPE parameter would refuse None
		return "ctypes.c_void_p"
	case number.MatchString(c):
		return "ctypes.c_" + strings.TrimSuffix(c, "_t")
	case slices.Contains(w.fromBase, c):
		return "base." + c
	default:
		return c
	}
}

// scalar turns a C literal of a boolean or number into Python's.
var scalar = strings.NewReplacer(
	"true", "True", "false", "False", "INT64_MIN", "-(2**63)",
	`__builtin_nan("")`, `float("nan")`, "__builtin_inf()", `float("inf")`, "u", "",
).Replace

// bytesLiteral relies on abi.Quote using only octal escapes, which Python reads as C does.
func bytesLiteral(quoted string) string { return "b" + quoted }
