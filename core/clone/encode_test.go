package clone_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/clone"
)

func TestMalformedTreesAreRefusedWithTheirPlace(t *testing.T) {
	bad := clone.Value{Type: 99}
	for sentence, tree := range map[string]clone.Value{
		"value.items[1].when is of the unknown type 99":  object(text("items"), array(null, object(text("when"), bad))),
		`value["a b"][7] is of`:                          object(text("a b"), object(text("7"), bad)),
		"value.keys()[0] is of":                          of(clone.TypeMap, bad, null),
		"value.values()[1] is of":                        of(clone.TypeMap, null, null, yes, bad),
		"value.values()[0] is of":                        of(clone.TypeSet, bad),
		"value.cause is of":                              of(clone.TypeError, text("Error"), undefined, undefined, bad),
		"value.<Point data> is of":                       of(clone.TypeHostObject, text("Point"), bad),
		"value has a key without a value":                object(text("a")),
		"value[0] has a key without a value":             array(of(clone.TypeMap, null)),
		"value.keys()[0] is a number, but must be a str": object(number(1), null),
		"not UTF-8 at byte 1":                            text("a\xff"),
		"is a string, which cannot have an id":           withID(1, text("")),
		"is a number, which cannot have a subtype":       {Type: clone.TypeNumber, Subtype: 1},
		"value[1] has the id 1, which an earlier":        array(withID(1, object()), withID(1, object())),
		"value[0] refers to the id 1, which no earlier":  array(reference(1), withID(1, object())),
		"subtype is neither 0 nor 1":                     {Type: clone.TypeBigInt, Subtype: 2},
		"is a Date of 0.5 ms":                            {Type: clone.TypeDate, Number: 0.5},
		"is a Date of 9e+15 ms":                          {Type: clone.TypeDate, Number: 9e15},
		"RegExp with invalid flags":                      {Type: clone.TypeRegExp, Subtype: 16 | 256},
		"is a port with the index -1":                    {Type: clone.TypePort, Number: -1},
		"is a box around null":                           of(clone.TypeBox, null),
		"wrong number of items, 0":                       of(clone.TypeError),
		`value.name is "KeyError"`:                       of(clone.TypeError, text("KeyError")),
		"value.message is null":                          of(clone.TypeError, text("Error"), null),
		"value.message is undefined":                     of(clone.TypeDOMException, text("AbortError"), undefined),
		"value.length is undefined":                      of(clone.TypeSparseArray),
		"value[2] cannot be a property":                  of(clone.TypeSparseArray, number(2), text("2"), null),
		"value.length cannot be a property":              of(clone.TypeSparseArray, number(2), text("length"), null),
		"longer than its maxByteLength":                  of(clone.TypeResizableBuffer, buffer(1, 2), number(1)),
		"view of an unknown kind":                        {Type: clone.TypeView, Subtype: 13},
		"starts or ends within an element":               {Type: clone.TypeView, Subtype: uint16(clone.Int16Array), Bytes: []byte{1}},
		"ends past its buffer":                           slice(clone.Uint8Array, buffer(1), 1, number(1)),
		"tracks the length of a fixed buffer":            slice(clone.Uint8Array, buffer(1), 0, undefined),
		"something that is not a buffer":                 slice(clone.Uint8Array, object(), 0, number(0)),
		"value.byteOffset is -1":                         slice(clone.Uint8Array, buffer(1), -1, number(0)),
	} {
		_, err := clone.Encode(tree)
		assertFailure(t, err, clone.ErrType, sentence)
	}
}

func TestHostObjectMayBeSharedButNotContainItself(t *testing.T) {
	shared := array(withID(2, of(clone.TypeHostObject, text("T"), null)), slice(clone.Int32Array, reference(2), 4, undefined))
	assert.Equal(t, normalized(shared), normalized(decode(t, encode(t, shared))))

	_, err := clone.Encode(withID(1, of(clone.TypeHostObject, text("T"), reference(1))))
	assertFailure(t, err, clone.ErrDataClone, "value.<T data> is the host object that contains it")
}

func TestDepthLimitIsTheSameBothWays(t *testing.T) {
	for name, wrap := range map[string]func(clone.Value) clone.Value{
		"array":  func(v clone.Value) clone.Value { return array(v) },
		"object": func(v clone.Value) clone.Value { return object(text("a"), v) },
		"sparse": func(v clone.Value) clone.Value { return of(clone.TypeSparseArray, number(2), text("1"), v) },
		"set":    func(v clone.Value) clone.Value { return of(clone.TypeSet, v) },
		"cause":  func(v clone.Value) clone.Value { return of(clone.TypeError, text("Error"), undefined, undefined, v) },
		"host":   func(v clone.Value) clone.Value { return of(clone.TypeHostObject, text("T"), v) },
	} {
		t.Run(name, func(t *testing.T) {
			tree := null
			for range clone.MaxDepth {
				tree = wrap(tree)
			}
			data := encode(t, tree)
			assert.Equal(t, data, encode(t, decode(t, data)))

			_, err := clone.Encode(wrap(tree))
			assertFailure(t, err, clone.ErrDataClone, "is nested more than 10000 levels deep")
			require.Less(t, len(err.Error()), 400)

			inOneMoreSet := append(append([]byte{0xff, 15, '\''}, data[2:]...), ',', 1)
			_, err = clone.Decode(inOneMoreSet)
			assertFailure(t, err, clone.ErrDataClone, "is nested more than 10000 levels deep")
		})
	}
}
