package webidl

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func mustParse(t *testing.T, source string) []*Definition {
	t.Helper()
	definitions, err := Parse("a.idl", []byte(source))
	require.NoError(t, err)
	return definitions
}

func printAll(definitions []*Definition) string {
	return join(definitions, "\n", (*Definition).String)
}

func position(line, column int) Pos { return Pos{File: "a.idl", Line: line, Column: column} }

func TestDefinitions(t *testing.T) {
	for _, test := range []struct {
		header, body string
		kind         DefinitionKind
	}{
		{"[Exposed=(Window,Worker)] interface A : B", " {};", Interface},
		{"partial interface A", " {\n  constructor();\n};", Interface},
		{"partial interface mixin A", " {\n  stringifier;\n  attribute long a;\n};", Mixin},
		{"callback interface A", " {\n  const long B = 1;\n  any f();\n};", CallbackInterface},
		{"partial namespace A", " {\n  readonly attribute long a;\n};", Namespace},
		{"dictionary A : _enum", " {\n  required [Clamp] long a;\n  long _or = 1;\n};", Dictionary},
		{"enum A", " {\n  \"\",\n  \"\\é//\"\n};", Enum},
		{"callback A = undefined (long a)", ";", Callback},
		{"typedef [Clamp] long A", ";", Typedef},
		{"A includes B", ";", Includes},
	} {
		t.Run(test.header, func(t *testing.T) {
			d := mustParse(t, test.header+test.body)[0]
			assert.Equal(t, test.kind, d.Kind)
			assert.Equal(t, "A", d.Name)
			assert.Equal(t, test.header, d.Header())
			assert.Equal(t, test.header+test.body, d.String())
		})
	}
}

func TestMembers(t *testing.T) {
	for _, test := range []struct {
		source string
		kind   MemberKind
		name   string
	}{
		{"const unsigned long long A = 0xFF;", Constant, "A"},
		{"static readonly attribute [Clamp] long required;", Attribute, "required"},
		{"inherit attribute long async;", Attribute, "async"},
		{"stringifier attribute DOMString -webkit-a;", Attribute, "-webkit-a"},
		{"[NewObject] static A _any(long... interface);", Operation, "any"},
		{"boolean includes([A] optional [B] long _long = 1);", Operation, "includes"},
		{"getter any (DOMString name);", Operation, ""},
		{"deleter undefined remove(DOMString name);", Operation, "remove"},
		{"constructor(long a, long b);", Constructor, ""},
		{"stringifier;", Stringifier, ""},
		{"iterable<long, A?>;", Iterable, ""},
		{"async_iterable<long>;", AsyncIterable, ""},
		{"async_iterable<long>(optional A a = {});", AsyncIterable, ""},
		{"readonly maplike<A, B>;", Maplike, ""},
		{"setlike<A>;", Setlike, ""},
	} {
		t.Run(test.source, func(t *testing.T) {
			m := mustParse(t, "interface I {"+test.source+"};")[0].Members[0]
			assert.Equal(t, test.kind, m.Kind)
			assert.Equal(t, test.name, m.Name)
			assert.Equal(t, test.source, m.String())
		})
	}
}

func TestTypes(t *testing.T) {
	for _, test := range []struct {
		source, name string
		builtin      bool
		elements     int
	}{
		{"long long?", "long long", true, 0},
		{"unrestricted double", "unrestricted double", true, 0},
		{"Float16Array", "Float16Array", true, 0},
		{"_any?", "any", false, 0},
		{"Promise<any>", "Promise", true, 1},
		{"async_sequence<sequence<[Clamp] octet>>?", "async_sequence", true, 1},
		{"record<USVString, any>", "record", true, 2},
		{"([Clamp] long or (A or B)? or undefined)?", "", false, 3},
	} {
		t.Run(test.source, func(t *testing.T) {
			parsed := mustParse(t, "typedef "+test.source+" T;")[0].Type
			assert.Equal(t, test.name, parsed.Name)
			assert.Equal(t, test.builtin, parsed.Builtin)
			assert.Len(t, parsed.Elements, test.elements)
			assert.Equal(t, test.source, parsed.String())
		})
	}
}

func TestLiterals(t *testing.T) {
	for kind, sources := range map[LiteralKind]string{
		BooleanLiteral:         "true false",
		IntegerLiteral:         "0 -12 017 0X1f",
		DecimalLiteral:         "1. -.5 1e3 1.5E-3 Infinity -Infinity NaN",
		StringLiteral:          `"" "null"`,
		NullLiteral:            "null",
		UndefinedLiteral:       "undefined",
		EmptySequenceLiteral:   "[]",
		EmptyDictionaryLiteral: "{}",
	} {
		for source := range strings.FieldsSeq(sources) {
			value := mustParse(t, "dictionary D { any a = "+source+"; };")[0].Members[0].Value
			assert.Equal(t, &Literal{Pos: position(1, 24), Kind: kind, Text: strings.Trim(source, `"`)}, value)
			assert.Equal(t, source, value.String())
		}
	}
}

func TestExtendedAttributes(t *testing.T) {
	const source = `[A, B=b, C=(c), D=*, E="e", F=(1,2.5), G(), H=Image(long width), I=("a","b")]`
	list := mustParse(t, source+" interface I {};")[0].Attributes
	assert.Equal(t, source, list.String())
	for name, values := range map[string][]string{
		"A": nil, "B": {"b"}, "C": {"c"}, "D": {"*"}, "E": {"e"}, "F": {"1", "2.5"}, "H": {"Image"},
	} {
		assert.Equal(t, values, list.Get(name).Values, name)
	}
	assert.Equal(t, "width", list.Get("H").Arguments[0].Name)
	assert.True(t, list.Has("G"))
	assert.False(t, list.Has("Z"))
}

func TestCanonicalSpelling(t *testing.T) {
	for source, canonical := range map[string]string{
		"":                                      "",
		"// nothing":                            "",
		`enum _E{"a",};`:                        "enum E {\n  \"a\"\n};",
		"interface A{async iterable<long>();};": "interface A {\n  async_iterable<long>();\n};",
	} {
		assert.Equal(t, canonical, printAll(mustParse(t, source)))
	}
}

const documented = `/// First.
// ignored
///
///  Indented.
////////
[Exposed=*] /// trailing
interface /*é*/ A : B {
  /* ignored */ ///Tight.
  long f(
    /// not a member
    long a); /// trailing
  [X]
  /// too late
  stringifier;
  /// before nothing
};
enum E { "a" };`

func TestDocAndPositions(t *testing.T) {
	definitions := mustParse(t, documented)
	a, e := definitions[0], definitions[1]
	assert.Equal(t, "First.\n\n Indented.", a.Doc)
	assert.Equal(t, position(7, 17), a.Pos)
	assert.Equal(t, position(7, 21), a.ParentPos)
	assert.Equal(t, position(6, 2), a.Attributes[0].Pos)
	assert.Equal(t, Node{Pos: position(9, 8), Name: "f", Doc: "Tight."}, a.Members[0].Node)
	assert.Equal(t, Node{Pos: position(11, 10), Name: "a"}, a.Members[0].Arguments[0].Node)
	assert.Equal(t, position(14, 3), a.Members[1].Pos)
	assert.Empty(t, a.Members[1].Doc)
	assert.Empty(t, e.Doc)
	assert.Equal(t, []EnumValue{{Pos: position(17, 10), Value: "a"}}, e.Values)

	for _, lineEnding := range []string{"\r\n", "\r"} {
		assert.Equal(t, definitions, mustParse(t, byteOrderMark+strings.ReplaceAll(documented, "\n", lineEnding)))
	}
}

func TestCommentsMayHoldInvalidUTF8(t *testing.T) {
	assert.Equal(t, "caf\uFFFD", mustParse(t, "/*\xE9*/ //\xE9\n/// caf\xE9\nA includes B;")[0].Doc)
}

func TestErrors(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"\xFF\xFEa\x00", `1:1: the file is encoded as UTF-16; save it as UTF-8`},
		{"\xFE\xFF\x00a", `1:1: the file is encoded as UTF-16; save it as UTF-8`},
		{"enum \xE9", `1:6: invalid UTF-8 (byte 0xE9); save the file as UTF-8`},
		{"enum E {\"é\xE9\"};", `1:11: invalid UTF-8 (byte 0xE9); save the file as UTF-8`},
		{"\n /*/", `2:2: unterminated comment: no closing "*/"`},
		{`enum E {"a};`, `1:9: unterminated string: no closing quote`},
		{"enum\u00A0E", `1:5: unexpected character U+00A0 (no-break space)`},
		{"enum E {“a”};", `1:9: unexpected character U+201C '“' (curly quote)`},
		{"#include", `1:1: unexpected character U+0023 '#'`},

		{"interfac A {};", `1:1: expected a definition, found "interfac"`},
		{"interface A {}", `1:15: expected ";", found the end of the file`},
		{"interface A {", `1:14: expected a member or "}", found the end of the file`},
		{"interface long {};", `1:11: expected a name for the interface, found keyword "long"`},
		{"partial enum E {};", `1:9: expected "interface", "dictionary" or "namespace", found keyword "enum"`},
		{"partial interface A : B {};", `1:21: expected "{", found ":"`},
		{"interface mixin A : B {};", `1:19: expected "{", found ":"`},
		{"enum E {};", `1:9: expected a string, found "}"`},
		{`enum E {"a" "b"};`, `1:13: expected "," or "}", found string "b"`},

		{"interface mixin A { constructor(); };", `1:21: interface mixin A cannot have a constructor`},
		{"interface mixin A { static A f(); };", `1:21: interface mixin A cannot have a static operation`},
		{"interface mixin A { iterable<A>; };", `1:21: interface mixin A cannot have an iterable`},
		{"namespace A { attribute A a; };", `1:15: namespace A cannot have a writable attribute`},
		{"namespace A { getter A (); };", `1:15: namespace A cannot have a getter`},
		{"callback interface A { readonly attribute A a; };", `1:24: callback interface A cannot have an attribute`},
		{"dictionary A { attribute A a; };", `1:16: expected a type, found keyword "attribute"`},
		{"dictionary A { required A a = 1; };", `1:29: a required field cannot have a default value`},
		{"dictionary A { A a = b; };", `1:22: expected a default value, found "b"`},

		{"interface A { close(); };", `1:20: expected an operation name after the return type, found "("`},
		{"interface A { attribute A enum; };", `1:27: expected an attribute name, found keyword "enum"`},
		{"interface A { inherit readonly attribute A a; };", `1:23: expected "attribute", found keyword "readonly"`},
		{"interface A { readonly A a; };", `1:24: expected "attribute", "maplike" or "setlike", found "A"`},
		{"interface A { stringifier A f(); };", `1:27: expected ";" or an attribute, found "A"`},
		{"interface A { const DOMString B = 1; };", `1:21: expected a boolean or numeric type, found keyword "DOMString"`},
		{"interface A { const long B = null; };", `1:30: expected a boolean or a number, found keyword "null"`},
		{"interface A { maplike<A>; };", `1:24: expected ",", found ">"`},
		{"interface A { setlike<A, B>; };", `1:24: expected ">", found ","`},
		{"callback A = A (A a = 1);", `1:21: only an optional argument can have a default value`},
		{"callback A = A (optional A... a);", `1:27: expected an argument name, found "..."`},
		{"callback A = A (A a,);", `1:21: expected a type, found ")"`},

		{"typedef any? T;", `1:12: any cannot be nullable`},
		{"typedef Promise<A>? T;", `1:19: Promise cannot be nullable`},
		{"typedef (A) T;", `1:11: expected "or" and a second member of the union, found ")"`},
		{"typedef (A or any) T;", `1:15: any cannot be a member of a union`},
		{"typedef (A or [X] (B or C)) T;", `1:16: a union within a union cannot have extended attributes`},
		{"typedef unsigned float T;", `1:18: expected "short" or "long", found keyword "float"`},
		{"typedef unrestricted long T;", `1:22: expected "float" or "double", found keyword "long"`},
		{"typedef record<A, B> T;", `1:16: expected ByteString, DOMString or USVString as the key type, found "A"`},

		{"[] interface A {};", `1:2: expected the name of an extended attribute, found "]"`},
		{"[A=] interface A {};", `1:4: expected an identifier or a number, found "]"`},
		{"[A=*()] interface A {};", `1:5: expected "," or "]", found "("`},

		{"typedef " + strings.Repeat("(", 1000), `1:109: nesting is deeper than 100 levels`},
		{strings.Repeat("[A(", 1000), `1:301: nesting is deeper than 100 levels`},
	} {
		t.Run(test.want, func(t *testing.T) {
			definitions, err := Parse("a.idl", []byte(test.source))
			var located *Error
			require.ErrorAs(t, err, &located)
			assert.EqualError(t, located, "a.idl:"+test.want)
			assert.Nil(t, definitions)
		})
	}
}

func FuzzParse(f *testing.F) {
	f.Add(documented)
	f.Add(`[A=(b,"c"), D=E(long f)] partial dictionary D { required record<DOMString, (A or B)?> a; };`)
	f.Add(`interface A { const float B = -.5e3; async iterable<_any>(optional A a = {}); getter A (A... enum); };`)
	f.Add(`callback C = Promise<any> (); typedef unsigned long long T; A includes B;`)
	f.Fuzz(func(t *testing.T, source string) {
		definitions, err := Parse("a.idl", []byte(source))
		if err != nil {
			var located *Error
			require.ErrorAs(t, err, &located)
			require.Positive(t, located.Pos.Line)
			require.Positive(t, located.Pos.Column)
			return
		}
		printed := printAll(definitions)
		require.Equal(t, printed, printAll(mustParse(t, printed)))
	})
}
