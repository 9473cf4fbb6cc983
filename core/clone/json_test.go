package clone_test

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/clone"
)

func throughBytes(t *testing.T, source string) string {
	data, err := clone.FromJSON([]byte(source))
	require.NoError(t, err, source)
	printed, err := clone.ToJSON(data)
	require.NoError(t, err, source)
	return string(printed)
}

func TestJSONSurvives(t *testing.T) {
	for _, source := range []string{
		callJSON, `null`, `[true,false,[],{}]`, `{"7":1,"":2,"__proto__":3}`, `"é\"\\\b\f\n\r\t\u0000😀"`, `"\ud800 \udc00"`,
		`[0,-0,0.1,-1.5,1e+21,1e-7,1.5e-10,5e-324,9007199254740991,9007199254740992,1152921504606847000]`,
		strings.Repeat("[", clone.MaxDepth) + strings.Repeat("]", clone.MaxDepth),
	} {
		assert.Equal(t, source, throughBytes(t, source))
	}
}

func TestJSONIsPrintedAsJSPrintsIt(t *testing.T) {
	assert.Equal(t, `{"a":[100,"/A😀",1152921504606847000]}`, throughBytes(t, " {\n\"a\" :\t[ 1E2 , \"\\/\\u0041\\ud83d\\uDE00\", 1152921504606846976 ] }\r\n"))
}

func TestTextThatIsNotJSONIsASyntaxError(t *testing.T) {
	for _, source := range []string{
		``, `nul`, `[1,]`, `[,1]`, `[1 2]`, `{"a":1,}`, `{a:1}`, `{"a" 1}`, `01`, `1.`, `.5`, `+1`, `-`, `1e`, `NaN`,
		`"a`, "\"\n\"", `"\x"`, `"\u12"`, `"\u+123"`, "\"\xff\"", `1 1`, `[`,
	} {
		_, err := clone.FromJSON([]byte(source))
		assert.ErrorIs(t, err, clone.ErrSyntax, source)
	}
	_, err := clone.FromJSON([]byte(`{"a":[1,?]}`))
	assert.EqualError(t, err, "value.a[1] is not JSON: expected a value at byte 8")
}

func TestJSONThatJSWouldChangeIsRefused(t *testing.T) {
	for source, sentence := range map[string]string{
		`{"id":9007199254740993}`:             "value.id is 9007199254740993, which a JS number cannot hold",
		`[1e999]`:                             "value[0] is 1e999",
		strings.Repeat("[", clone.MaxDepth+1): "nested more than 10000 levels deep",
	} {
		_, err := clone.FromJSON([]byte(source))
		assertFailure(t, err, clone.ErrDataClone, sentence)
	}
}

func TestWhatJSONCannotHoldIsRefused(t *testing.T) {
	for name, tree := range map[string]clone.Value{
		"undefined":                  undefined,
		"NaN":                        number(math.NaN()),
		"-Infinity":                  number(math.Inf(-1)),
		"a BigInt":                   {Type: clone.TypeBigInt},
		"a Date":                     {Type: clone.TypeDate},
		"a Map":                      of(clone.TypeMap),
		"a MessagePort":              {Type: clone.TypePort},
		"an ArrayBuffer":             buffer(),
		"a boxed primitive":          of(clone.TypeBox, yes),
		"an object that contains it": reference(1),

		"an array with holes or named properties": of(clone.TypeSparseArray, number(1)),
	} {
		_, err := clone.ToJSON(encode(t, withID(1, object(text("items"), array(null, tree)))))
		assertFailure(t, err, clone.ErrDataClone, "value.items[1] is "+name+", which JSON cannot hold")
	}
}

func TestSharedObjectsAreRepeatedWithinALimit(t *testing.T) {
	doubled := func(times uint32) []byte {
		tree := array()
		for id := uint32(1); id <= times; id++ {
			tree = array(withID(id, tree), reference(float64(id)))
		}
		return encode(t, tree)
	}
	printed, err := clone.ToJSON(doubled(2))
	require.NoError(t, err)
	assert.Equal(t, "[[[],[]],[[],[]]]", string(printed))

	_, err = clone.ToJSON(doubled(60))
	assertFailure(t, err, clone.ErrDataClone, "more than 64 MiB")
}

func FuzzFromJSON(f *testing.F) {
	f.Add([]byte(callJSON))
	f.Add([]byte(` [-0.5e+3, "\u00e9\n", null, {}] `))
	f.Fuzz(func(t *testing.T, source []byte) {
		if _, err := clone.FromJSON(source); !errors.Is(err, clone.ErrDataClone) {
			require.Equal(t, json.Valid(source) && utf8.Valid(source), err == nil, "%q: %v", source, err)
		}
	})
}
