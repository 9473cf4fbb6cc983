package clone_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/clone"
)

func vectorTrees() map[string]clone.Value {
	box := func(primitive clone.Value) clone.Value { return of(clone.TypeBox, primitive) }
	resizable := func(bytes ...byte) clone.Value { return of(clone.TypeResizableBuffer, buffer(bytes...), number(8)) }
	caused := of(clone.TypeError, text("TypeError"), text("m"), text("s"), number(1))
	port := clone.Value{Type: clone.TypePort, Number: 1}
	return map[string]clone.Value{
		"undefined":                    undefined,
		"null":                         null,
		"true":                         yes,
		"false":                        {Type: clone.TypeBoolean},
		"zero":                         number(0),
		"negative zero":                number(math.Copysign(0, -1)),
		"negative integer":             number(-65),
		"greatest int32":               number(math.MaxInt32),
		"least int32":                  number(math.MinInt32),
		"past int32":                   number(1 << 31),
		"fraction":                     number(1.5),
		"zero bigint":                  {Type: clone.TypeBigInt},
		"bigint":                       {Type: clone.TypeBigInt, Bytes: []byte{2, 1}},
		"negative bigint of two words": {Type: clone.TypeBigInt, Subtype: 1, Bytes: []byte{8: 1}},
		"empty string":                 text(""),
		"Latin-1 string":               text("hé"),
		"UTF-16 string":                text("\u1234"),
		"lone surrogate":               text("\xed\xa0\x80"),
		"padded UTF-16 string":         array(null, text("\u1234")),
		"empty object":                 object(),
		"object":                       object(text("7"), yes, text("a"), number(1)),
		"dense array":                  array(number(1), text("a")),
		"array with a name":            of(clone.TypeSparseArray, number(1), text("0"), number(1), text("a"), number(2)),
		"sparse array":                 of(clone.TypeSparseArray, number(3), text("0"), number(1), text("2"), number(2)),
		"cycle":                        withID(1, array(reference(1))),
		"shared object":                array(withID(2, object()), reference(2)),
		"Date":                         {Type: clone.TypeDate, Number: 1},
		"RegExp":                       {Type: clone.TypeRegExp, Subtype: 0b110101111, Bytes: []byte("a")},
		"Map":                          of(clone.TypeMap, number(1), text("a")),
		"Set":                          of(clone.TypeSet, number(1)),
		"boxes": array(box(yes), box(clone.Value{Type: clone.TypeBoolean}), box(number(1)),
			box(clone.Value{Type: clone.TypeBigInt}), box(text("a"))),
		"ArrayBuffer":           buffer(1, 2),
		"resizable ArrayBuffer": resizable(0),
		"typed array":           slice(clone.Uint16Array, buffer(1, 0, 2, 0), 2, number(2)),
		"two views of one buffer": array(slice(clone.DataView, withID(2, buffer(0)), 0, number(1)),
			slice(clone.Int8Array, reference(2), 0, number(1))),
		"length-tracking view":             slice(clone.Uint16Array, resizable(0, 0, 0, 0), 0, undefined),
		"fixed view of a resizable buffer": slice(clone.Uint16Array, resizable(0, 0, 0, 0), 0, number(4)),
		"Error":                            of(clone.TypeError, text("Error"), undefined, undefined),
		"error with a cause":               caused,
		"DOMException":                     of(clone.TypeDOMException, text("n"), text("m"), text("s")),
		"DOMException without a stack":     of(clone.TypeDOMException, text("n"), text("m"), undefined),
		"second port, twice":               array(port, port),
		"registered type":                  of(clone.TypeHostObject, text("Point"), array(number(1), number(2))),
		"version 16":                       {Type: clone.TypeView, Bytes: []byte{7}},
		"version 13":                       array(clone.Value{Type: clone.TypeView, Bytes: []byte{7}}, number(1)),
		"version 14":                       {Type: clone.TypeView, Bytes: []byte{7}},
		"Node's Buffer, twice":             array(withID(2, clone.Value{Type: clone.TypeView, Bytes: []byte{9, 8}}), reference(2)),
		"Node's typed arrays": array(clone.Value{Type: clone.TypeView, Subtype: uint16(clone.Int16Array), Bytes: []byte{1, 0}},
			clone.Value{Type: clone.TypeView, Subtype: uint16(clone.DataView)}),
		"cause before stack":       caused,
		"UTF-8 string":             text("é"),
		"uint32":                   number(math.MaxUint32),
		"hole in a dense array":    of(clone.TypeSparseArray, number(2), text("1"), number(1)),
		"padding and object count": null,
		"index as a string key":    object(text("7"), yes),
	}
}

func TestSharedVectors(t *testing.T) {
	trees := vectorTrees()
	for _, vector := range sharedVectors(t) {
		t.Run(vector.Name, func(t *testing.T) {
			require.Contains(t, trees, vector.Name)
			data, tree := fromHex(t, vector.Hex), trees[vector.Name]
			assert.Equal(t, normalized(tree), normalized(decode(t, data)))
			if !vector.ReadOnly {
				assert.Equal(t, data, encode(t, tree))
				assert.Equal(t, data, encode(t, decode(t, data)))
			}
		})
	}
}

func TestDecodingSimplifiesWhatTheFormatSpellsInSeveralWays(t *testing.T) {
	for digits, want := range map[string]clone.Value{
		"ff0f 6102 4900 54 4902 30 400202":   array(yes, null),
		"ff0f 6f 4e000000000000f83f 54 7b01": object(text("1.5"), yes),
		"ff0f 5a11 0000000000000000":         {Type: clone.TypeBigInt},
		"ff0f 44 000000000000f83f":           {Type: clone.TypeDate, Number: 1},
		"ff0f 6304 3dd800de":                 text("😀"),
	} {
		assert.Equal(t, normalized(want), normalized(decode(t, fromHex(t, digits))), digits)
	}
}

func TestDecodedTreeDoesNotPointIntoTheBytes(t *testing.T) {
	data := encode(t, text("kept"))
	value := decode(t, data)
	clear(data)
	assert.Equal(t, "kept", string(value.Bytes))
}
