package clone_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"niso/core/clone"
)

const callJSON = `{"id":1,"method":"add","args":[1,2.5,"three"]}`

func BenchmarkEncode(b *testing.B) {
	data, err := clone.FromJSON([]byte(callJSON))
	require.NoError(b, err)
	value, err := clone.Decode(data)
	require.NoError(b, err)
	for b.Loop() {
		_, err = clone.Encode(value)
	}
	require.NoError(b, err)
}

func BenchmarkInspect(b *testing.B) {
	data, err := clone.FromJSON([]byte(callJSON))
	require.NoError(b, err)
	for b.Loop() {
		err = clone.Inspect(data, func(*clone.Value) {})
	}
	require.NoError(b, err)
}
