package contract

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each codec's own tests read the vectors. This one keeps a codec from changing along with them.
func TestValueVectorsAreOnlyEverAppended(t *testing.T) {
	const released, digest = 50, "3e252931652b18129e53f2108c962e67b6d62538e257d1c34289331ead4e2781"
	var vectors []struct{ JS, Hex string }
	require.NoError(t, json.Unmarshal([]byte(read(t, "testdata/clone-vectors.json")), &vectors))
	require.GreaterOrEqual(t, len(vectors), released)
	assert.Equal(t, digest, fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, vectors[:released]))))
}
