package clone_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/clone"
)

type vector struct {
	Name, Hex string
	ReadOnly  bool
}

func sharedVectors(t testing.TB) (vectors []vector) {
	text, err := os.ReadFile("../../testdata/clone-vectors.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &vectors))
	require.NotEmpty(t, vectors)
	return vectors
}

func fromHex(t testing.TB, digits string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	require.NoError(t, err)
	return data
}

func encode(t testing.TB, value clone.Value) []byte {
	t.Helper()
	data, err := clone.Encode(value)
	require.NoError(t, err)
	return data
}

func decode(t testing.TB, data []byte) clone.Value {
	t.Helper()
	value, err := clone.Decode(data)
	require.NoError(t, err)
	return value
}

func marshal(t testing.TB, value any) []byte {
	t.Helper()
	data, err := clone.Marshal(value)
	require.NoError(t, err)
	return data
}

func assertFailure(t *testing.T, err, kind error, sentence string) {
	t.Helper()
	assert.ErrorIs(t, err, kind, sentence)
	assert.ErrorContains(t, err, sentence)
}

var undefined, null, yes = clone.Value{}, clone.Value{Type: clone.TypeNull}, clone.Value{Type: clone.TypeBoolean, Number: 1}

func number(n float64) clone.Value { return clone.Value{Type: clone.TypeNumber, Number: n} }

func text(s string) clone.Value { return clone.Value{Type: clone.TypeString, Bytes: []byte(s)} }

func buffer(bytes ...byte) clone.Value { return clone.Value{Type: clone.TypeBuffer, Bytes: bytes} }

func reference(id float64) clone.Value { return clone.Value{Type: clone.TypeReference, Number: id} }

func of(kind clone.Type, items ...clone.Value) clone.Value {
	return clone.Value{Type: kind, Items: items}
}

func array(items ...clone.Value) clone.Value { return of(clone.TypeArray, items...) }

func object(items ...clone.Value) clone.Value { return of(clone.TypeObject, items...) }

func slice(kind clone.ViewKind, over clone.Value, offset float64, length clone.Value) clone.Value {
	return clone.Value{Type: clone.TypeSlice, Subtype: uint16(kind), Items: []clone.Value{over, number(offset), length}}
}

func withID(id uint32, value clone.Value) clone.Value {
	value.ID = id
	return value
}

// normalized makes empty slices nil, so that trees compare.
func normalized(value clone.Value) clone.Value {
	items := value.Items
	value.Bytes, value.Items = append([]byte(nil), value.Bytes...), nil
	for _, item := range items {
		value.Items = append(value.Items, normalized(item))
	}
	return value
}
