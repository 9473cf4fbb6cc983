package display

import (
	"encoding/hex"
	"encoding/json"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/clone"
)

func marshal(t *testing.T, value any) []byte {
	data, err := clone.Marshal(value)
	require.NoError(t, err)
	return data
}

func TestEachKindOfValueIsReadable(t *testing.T) {
	cycle := map[string]any{}
	cycle["self"] = cycle
	for want, value := range map[string]any{
		`[undefined, null, true, -0, 1.5]`:                       []any{clone.Undefined{}, nil, true, math.Copysign(0, -1), 1.5},
		`[NaN, -Infinity, 1e+21, 1e-7]`:                          []any{math.NaN(), math.Inf(-1), 1e21, 1e-7},
		`-18446744073709551616n`:                                 new(big.Int).Lsh(big.NewInt(-1), 64),
		`Date(2026-01-02T03:04:05.006Z)`:                         time.Date(2026, 1, 2, 3, 4, 5, 6e6, time.UTC),
		`/a+/gi`:                                                 clone.RegExp{Source: "a+", Flags: "gi"},
		`Map(1) {1 => Set(1) {"a"}}`:                             clone.Map{{Key: 1, Value: clone.Set{"a"}}},
		`{"a b": 1, plain: "\"\\"}`:                              map[string]any{"plain": `"\`, "a b": 1},
		`Uint8Array(2) [1, 255]`:                                 []byte{1, 255},
		`Int16Array(1) [-2]`:                                     clone.ViewOf([]int16{-2}),
		`Float32Array(1) [0.1]`:                                  clone.ViewOf([]float32{0.1}),
		`Float16Array(3) [1, -Infinity, 5.9604645e-8]`:           clone.View{Kind: clone.Float16Array, Bytes: []byte{0, 0x3c, 0, 0xfc, 1, 0}},
		`ArrayBuffer(2) <01 ff>`:                                 clone.Buffer{1, 255},
		`Error {name: "TypeError", message: "no"}`:               &clone.Error{Name: "TypeError", Message: "no"},
		`<ref *1> {self: [ref *1]}`:                              cycle,
		`MessagePort(0)`:                                         clone.Port(0),
		`app.Point([1, 2])`:                                      clone.HostObject{Name: "app.Point", Data: []int{1, 2}},
		"[\n  \"" + strings.Repeat("x", 80) + "\",\n  [1, 2]\n]": []any{strings.Repeat("x", 80), []int{1, 2}},
	} {
		text, err := Readable(marshal(t, value))
		require.NoError(t, err)
		assert.Equal(t, want, text)
	}
}

func TestJSONMarksWhatItCannotHold(t *testing.T) {
	for want, message := range map[string][]byte{
		`{"a":[1,"b",null]}`: marshal(t, map[string]any{"a": []any{1, "b", nil}}),
		`{"a":[1,{"$js":"undefined"}],"b":{"$js":"Set(1) {\"x\"}"}}`: marshal(t, map[string]any{"a": []any{1, clone.Undefined{}}, "b": clone.Set{"x"}}),
		`{"$text":"hello\n"}`: []byte("hello\n"),
		`{"$text":""}`:        {},
		`{"$hex":"00ff"}`:     {0, 255},
	} {
		assert.Equal(t, want, JSON(message))
	}
}

func requireSafe(t *testing.T, text string) {
	require.False(t, strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && isUnsafe(r) }), "%q", text)
	require.Equal(t, strings.ToValidUTF8(text, ""), text)
}

func TestNoTextOfAPeerActsOnATerminal(t *testing.T) {
	const hostile = "\x1b[2J\u009b1m\x7f\a\r\n\u202e\u2028"
	assert.Equal(t, `\u001b[2J\u009b1m\u007f\u0007\r\n\u202e\u2028`+"\ufffd", Safe(hostile+"\x9b"))
	for _, value := range []any{hostile, map[string]any{hostile: clone.Undefined{}}, clone.RegExp{Source: hostile}, &clone.Error{Message: hostile},
		clone.HostObject{Name: hostile}, "lone \xed\xa0\x80"} {
		data := marshal(t, value)
		text, err := Readable(data)
		require.NoError(t, err)
		requireSafe(t, text+JSON(data)+JSON([]byte(hostile)))
		assert.NotContains(t, JSON(data), "\n")
	}
	var back string
	require.NoError(t, json.Unmarshal([]byte(JSON(marshal(t, hostile))), &back))
	assert.Equal(t, hostile, back)
}

// The seeds are the vectors of the codecs, which have every kind of value.
func FuzzAnyBytesGiveSafeJSON(f *testing.F) {
	var vectors []struct{ Hex string }
	text, err := os.ReadFile("../../../../testdata/clone-vectors.json")
	require.NoError(f, err)
	require.NoError(f, json.Unmarshal(text, &vectors))
	for _, vector := range vectors {
		data, err := hex.DecodeString(vector.Hex)
		require.NoError(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, _ := Readable(data)
		line := JSON(data)
		requireSafe(t, text+line)
		require.True(t, json.Valid([]byte(line)), line)
	})
}
