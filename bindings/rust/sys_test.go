package rust

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/capi/testkit"
)

var (
	comment   = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)
	function  = regexp.MustCompile(`pub fn (\w+)\(([^)]*)\)(?: -> ([^;]+))?;`)
	callback  = regexp.MustCompile(`pub type (\w+) =\s+Option<unsafe extern "C" fn\(([^)]*)\)(?: -> (\w+))?>;`)
	alias     = regexp.MustCompile(`pub type (\w+) = (\w+);`)
	constant  = regexp.MustCompile(`pub const (\w+): \w+ = (\d+|usize::MAX);`)
	aggregate = regexp.MustCompile(`#\[repr\(C\)\]\s+#\[derive.*\s+pub (struct|union) (\w+) \{([^}]*)\}`)
	member    = regexp.MustCompile(`(\w+?)_?: (\[u8; \d+\]|[*\w ]+)`)
	nisoName  = regexp.MustCompile(`\b(niso|NISO)_\w+`)
)

var cScalars = map[string]string{
	"": "void", "c_void": "void", "c_char": "char", "usize": "size_t", "f32": "float", "f64": "double",
	"i8": "int8_t", "i16": "int16_t", "i32": "int32_t", "i64": "int64_t",
	"u8": "uint8_t", "u16": "uint16_t", "u32": "uint32_t", "u64": "uint64_t",
}

func cType(rust string) string {
	if pointee, ok := strings.CutPrefix(rust, "*const "); ok {
		return cType(pointee) + " const*"
	}
	if pointee, ok := strings.CutPrefix(rust, "*mut "); ok {
		return cType(pointee) + "*"
	}
	if length, ok := strings.CutPrefix(rust, "[u8; "); ok {
		return "uint8_t[" + length
	}
	if scalar, ok := cScalars[rust]; ok {
		return scalar
	}
	return rust
}

func cFunctionType(parameters, result string) string {
	var types []string
	for _, parameter := range member.FindAllStringSubmatch(parameters, -1) {
		types = append(types, cType(parameter[2]))
	}
	if types == nil {
		types = []string{"void"}
	}
	return fmt.Sprintf("__typeof__(%s(%s))", cType(result), strings.Join(types, ", "))
}

// claims restates the Rust declarations as assertions that a C compiler checks against the header.
// A repr(C) type has the layout of the C type with the same members, which stands in for it.
func claims(rust string) string {
	var c strings.Builder
	c.WriteString("#include <niso.h>\ntypedef __typeof__(((niso_value*)0)->as) niso_value_as;\n")
	claim := func(format string, args ...any) {
		fmt.Fprintf(&c, "_Static_assert(%[1]s, %[1]q);\n", fmt.Sprintf(format, args...))
	}
	const sameType = "__builtin_types_compatible_p(__typeof__(%s), %s)"
	for _, m := range function.FindAllStringSubmatch(rust, -1) {
		claim(sameType, m[1], cFunctionType(m[2], m[3]))
	}
	for _, m := range callback.FindAllStringSubmatch(rust, -1) {
		claim(sameType, m[1], cFunctionType(m[2], m[3])+"*")
	}
	for _, m := range alias.FindAllStringSubmatch(rust, -1) {
		claim(sameType, m[1], cType(m[2]))
	}
	for _, m := range constant.FindAllStringSubmatch(rust, -1) {
		claim("%s == %s", m[1], strings.Replace(m[2], "usize::MAX", "SIZE_MAX", 1))
	}
	for _, m := range aggregate.FindAllStringSubmatch(rust, -1) {
		name, members := m[2], member.FindAllStringSubmatch(m[3], -1)
		fmt.Fprintf(&c, "typedef %s {\n", m[1])
		for _, field := range members {
			fmt.Fprintf(&c, "  __typeof__(%s) %s;\n", cType(field[2]), field[1])
		}
		fmt.Fprintf(&c, "} rust_%s;\n", name)
		claim("sizeof(%[1]s) == sizeof(rust_%[1]s) && _Alignof(%[1]s) == _Alignof(rust_%[1]s)", name)
		for _, field := range members {
			claim("offsetof(%[1]s, %[2]s) == offsetof(rust_%[1]s, %[2]s)", name, field[1])
			claim(sameType, "(("+name+"*)0)->"+field[1], cType(field[2]))
		}
	}
	return c.String()
}

func readCode(t *testing.T, paths ...string) string {
	t.Helper()
	var code strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		code.Write(comment.ReplaceAll(text, nil))
	}
	return code.String()
}

func TestSysAgreesWithTheHeader(t *testing.T) {
	paths, err := filepath.Glob("src/sys/*.rs")
	require.NoError(t, err)
	rust, checks := readCode(t, paths...), filepath.Join(t.TempDir(), "claims.c")
	c := claims(rust)
	require.NoError(t, os.WriteFile(checks, []byte(c), 0o666))
	testkit.Run(t, ".", testkit.Need(t, "cc"), "-fsyntax-only", "-I../../include", checks)

	covered := map[string]bool{"NISO_H": true}
	for _, name := range nisoName.FindAllString(c, -1) {
		covered[name] = true
	}
	for _, name := range nisoName.FindAllString(readCode(t, "../../include/niso.h"), -1) {
		// Initializers and the strings of enumerations are only looked for.
		declared := strings.Contains(rust, "pub const "+name+": niso_") || strings.Contains(rust, "pub const "+name+": &str")
		assert.True(t, covered[name] || declared, "niso::sys lacks %s", name)
	}
}
