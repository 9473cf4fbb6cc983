package clone_test

import (
	"io"
	"math"
	"math/big"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/clone"
)

func roundTrip[T any](t *testing.T, value any) (result T) {
	t.Helper()
	require.NoError(t, clone.Unmarshal(marshal(t, value), &result))
	return result
}

func TestNaturalTypesSurviveInAnAny(t *testing.T) {
	for _, value := range []any{
		nil, clone.Undefined{}, true, 1.5, math.Inf(1), "é😀\xed\xa0\x80", big.NewInt(-258), time.UnixMilli(-1).UTC(),
		[]any{1.0, nil}, map[string]any{"a": []any{}, "7": "b"}, []byte{1}, clone.Buffer{2}, clone.Port(3),
		clone.View{Kind: clone.Float16Array, Bytes: []byte{0, 60}}, clone.RegExp{Source: "a+", Flags: "dgimsuy"},
		clone.Map{{Key: nil, Value: 1.0}, {Key: []any{}, Value: nil}}, clone.Set{"a", nil},
		&clone.Error{Name: "TypeError", Message: "m", Stack: "s", Cause: &clone.Error{Name: "Error", NullCause: true}},
		&clone.DOMException{Name: "AbortError", Message: "m"},
	} {
		assert.Equal(t, value, roundTrip[any](t, value))
	}
}

func TestOtherGoTypesBecomeTheirNearestJSType(t *testing.T) {
	for _, pair := range [][2]any{
		{int64(1<<53 - 1), float64(1<<53 - 1)},
		{int64(1 << 53), big.NewInt(1 << 53)},
		{int64(math.MinInt64), big.NewInt(math.MinInt64)},
		{uint64(math.MaxUint64), new(big.Int).SetUint64(math.MaxUint64)},
		{[]int(nil), []any{}},
		{[2]bool{true}, []any{true, false}},
		{(*int)(nil), nil},
		{new("a"), "a"},
		{map[int]string{2: "b", 1: "a"}, clone.Map{{Key: 1.0, Value: "a"}, {Key: 2.0, Value: "b"}}},
		{io.EOF, &clone.Error{Name: "Error", Message: "EOF"}},
	} {
		assert.Equal(t, pair[1], roundTrip[any](t, pair[0]))
	}
}

type header struct {
	ID   uint64 `clone:"id"`
	Name string
}

type request struct {
	header
	Name    string
	When    time.Time `clone:"when,omitzero"`
	Weights map[int8]float32
	Reply   *clone.Port `clone:"reply"`
	Failure error       `clone:",omitzero"`
	Secret  string      `clone:"-"`
}

func TestStructs(t *testing.T) {
	assert.Equal(t, map[string]any{"id": 1.0, "Name": "outer", "Weights": clone.Map{}, "reply": nil},
		roundTrip[any](t, request{header: header{1, "inner"}, Name: "outer", Secret: "s"}))

	full := request{
		header: header{ID: math.MaxUint64}, When: time.UnixMilli(5).UTC(), Weights: map[int8]float32{-1: 0.1},
		Reply: new(clone.Port(2)), Failure: &clone.Error{Name: "RangeError"},
	}
	assert.Equal(t, full, roundTrip[request](t, &full))

	kept := header{ID: 1, Name: "kept"}
	require.NoError(t, clone.Unmarshal(marshal(t, map[string]any{"id": 2, "Name": clone.Undefined{}, "other": 3}), &kept))
	assert.Equal(t, header{ID: 2, Name: "kept"}, kept)
}

func TestTypedTargets(t *testing.T) {
	assert.Equal(t, []int16{1, -1}, roundTrip[[]int16](t, clone.View{Kind: clone.Int16Array, Bytes: []byte{1, 0, 255, 255}}))
	assert.Equal(t, []byte{1}, roundTrip[[]byte](t, clone.Buffer{1}))
	assert.Equal(t, []string{"a"}, roundTrip[[]string](t, clone.Set{"a"}))
	assert.Equal(t, big.NewInt(7), roundTrip[*big.Int](t, 7))
	assert.Equal(t, int8(-7), roundTrip[int8](t, big.NewInt(-7)))

	var shown []byte
	require.NoError(t, clone.Unmarshal(encode(t, slice(clone.Uint8Array, buffer(1, 2, 3), 1, number(1))), &shown))
	assert.Equal(t, []byte{2}, shown)
}

func TestSharingAndCyclesAreKept(t *testing.T) {
	type link struct{ Next, Same *link }
	first := &link{Next: &link{}}
	first.Same, first.Next.Next = first.Next, first
	var ring link
	require.NoError(t, clone.Unmarshal(marshal(t, first), &ring))
	assert.Same(t, ring.Next, ring.Same)
	assert.Same(t, &ring, ring.Next.Next)

	list, table := make([]any, 2), map[string]any{}
	list[0], list[1], table["self"] = list, table, table
	list = roundTrip[any](t, list).([]any)
	assert.Same(t, &list[0], &list[0].([]any)[0])
	table = list[1].(map[string]any)
	assert.Equal(t, reflect.ValueOf(table).Pointer(), reflect.ValueOf(table["self"]).Pointer())
}

func TestMarshalRefusesWhatJSCannotHold(t *testing.T) {
	var loop any
	loop = &loop
	for sentence, value := range map[string]any{
		"value.items[0].run is a func(), which cannot be cloned": map[string]any{"items": []any{map[string]any{"run": func() {}}}},
		"value is a time beyond the range":                       time.Unix(1<<50, 0),
		"value.values()[0] is a complex128":                      clone.Set{1i},
		"sync.Mutex, which has no exported fields":               new(sync.Mutex),
		"nested more than 10000 levels deep":                     loop,
	} {
		_, err := clone.Marshal(value)
		assertFailure(t, err, clone.ErrDataClone, sentence)
	}
	for sentence, value := range map[string]any{
		`invalid flags "gg"`:    clone.RegExp{Flags: "gg"},
		"value[0] has text":     []string{"\xff"},
		"for Encode and Decode": null,
		`two fields named "A"`: struct {
			A int
			B int `clone:"A"`
		}{},
	} {
		_, err := clone.Marshal(value)
		assertFailure(t, err, clone.ErrType, sentence)
	}
}

func TestUnmarshalRefusesToChangeAValue(t *testing.T) {
	for _, c := range []struct {
		tree     clone.Value
		target   any
		sentence string
	}{
		{object(text("id"), text("1")), new(header), "value.id is a string, which does not fit a Go uint64"},
		{array(number(0.5)), new([]int), "value[0] is a number that a Go int cannot hold exactly"},
		{number(128), new(int8), "cannot hold exactly"},
		{number(-1), new(uint), "cannot hold exactly"},
		{number(math.NaN()), new(int), "cannot hold exactly"},
		{number(math.Inf(1)), new(int), "cannot hold exactly"},
		{number(1e300), new(float32), "too large for a Go float32"},
		{number(0.5), new(big.Int), "not whole"},
		{number(0), new(clone.Port), "does not fit a Go clone.Port"},
		{null, new(int), "is null, which does not fit"},
		{array(yes), new([2]bool), "has 1 elements"},
		{clone.Value{Type: clone.TypeView, Subtype: uint16(clone.Int8Array)}, new([]byte), "does not fit a Go []uint8"},
		{of(clone.TypeMap, array(), null), new(map[any]any), "value.keys()[0] cannot be a key"},
		{of(clone.TypeMap, object(), null, object(), null), new(map[header]any), "value.keys()[1] cannot be a key"},
		{clone.Value{Type: clone.TypeDate, Number: math.NaN()}, new(any), "is an invalid Date"},
		{array(of(clone.TypeBox, yes)), new(any), "value[0] is a boxed primitive, which only Decode can hold"},
		{text("a"), new(error), "does not fit a Go error"},
	} {
		assertFailure(t, clone.Unmarshal(encode(t, c.tree), c.target), clone.ErrDataClone, c.sentence)
	}
	assertFailure(t, clone.Unmarshal(encode(t, null), 1), clone.ErrType, "needs a pointer")
}
