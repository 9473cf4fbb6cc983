package clone_test

import (
	"bytes"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/clone"
)

func TestBadBytesAreRefusedWithTheirReason(t *testing.T) {
	for digits, sentence := range map[string]string{
		"":                            "value cannot be read: it ends too early",
		"68656c6c6f":                  "it is not a serialized value",
		"ff0c 30":                     "its format version is 12",
		"ff11 30":                     "its format version is 17",
		"ff0f 30 30":                  "bytes follow it",
		"ff0f 6f 220161 4102 30 21":   "value.a[1] cannot be read: it has the unknown tag 0x21",
		"ff0f 2d":                     "unknown tag 0x2d",
		"ff0f 6f 7b01":                "a count in it is wrong",
		"ff0f 4100 240001":            "a count in it is wrong",
		"ff0f 6f 30 30 7b01":          "a string is missing",
		"ff0f 3b 30 3a01":             "a Map has a key without a value",
		"ff0f 6101 4902 30 400101":    "an element past its end",
		"ff0f 5e00":                   "an object that does not exist",
		"ff0f 5c54 220154 5e00":       "an object that does not exist",
		"ff0f 49 ffffffff7f":          "too large",
		"ff0f 6301 00":                "odd size",
		"ff0f 5301 ff":                "a UTF-8 string is invalid",
		"ff0f 52 2200 40":             "invalid flags",
		"ff0f 72 6330 6330 2e":        "two causes",
		"ff0f 72 21 2e":               "unknown field",
		"ff0f 5c21":                   "unknown kind of host object",
		"ff0f 7e0201 0000":            "longer than its maxByteLength",
		"ff0f 420100 5642 000200":     "ends past its buffer",
		"ff0f 420100 5621 000100":     "unknown kind",
		"ff0f 4101 5e00 5642 000000":  "not a buffer",
		"ff0f 42020000 5657 01 00 00": "within an element",
	} {
		_, err := clone.Decode(fromHex(t, digits))
		assertFailure(t, err, clone.ErrDataClone, sentence)
	}
}

func TestTruncationIsRefused(t *testing.T) {
	for _, vector := range sharedVectors(t) {
		data := bytes.TrimSuffix(fromHex(t, vector.Hex), []byte{0})
		for size := range len(data) {
			// A view that is cut off leaves its buffer, which is a whole value.
			if _, err := clone.Decode(data[:size]); data[size] != 'V' {
				assert.ErrorIs(t, err, clone.ErrDataClone, "%s, cut to %d bytes", vector.Name, size)
			}
		}
	}
}

func TestClaimedSizesAllocateLittle(t *testing.T) {
	for _, digits := range []string{
		"ff0f 41ffffffff0f", "ff0f 42ffffffff07", "ff0f 22ffffffff07", "ff0f 5afeffffff0f",
		"ff0f 61ffffffff0f 4000ffffffff0f",
		"ff0f" + strings.Repeat("41e807", 500),
	} {
		data := fromHex(t, digits)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = clone.Decode(data)
		runtime.ReadMemStats(&after)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(16<<10+100*len(data)), "%.40s", digits)
	}
}

// checkAnyBytes holds for every input: it is refused, or it is a tree that can be written and read back.
func checkAnyBytes(t *testing.T, data []byte) {
	var target any
	unmarshalErr := clone.Unmarshal(data, &target)
	json, jsonErr := clone.ToJSON(data)
	tree, err := clone.Decode(data)
	if err != nil {
		require.ErrorIs(t, err, clone.ErrDataClone)
		require.Equal(t, err, unmarshalErr)
		require.Equal(t, err, jsonErr)
		return
	}
	written, err := clone.Encode(tree)
	require.NoError(t, err, "%x", data)
	require.Equal(t, written, encode(t, decode(t, written)), "%x", data)
	if jsonErr == nil {
		_, err = clone.FromJSON(json)
		require.NoError(t, err, "%x", data)
	}
}

func TestCorruptionIsRefusedOrReadsAsAnotherValue(t *testing.T) {
	for _, vector := range sharedVectors(t) {
		for position := range len(vector.Hex) / 2 {
			data := fromHex(t, vector.Hex)
			for replacement := range 256 {
				data[position] = byte(replacement)
				checkAnyBytes(t, data)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, vector := range sharedVectors(f) {
		f.Add(fromHex(f, vector.Hex))
	}
	f.Fuzz(checkAnyBytes)
}
