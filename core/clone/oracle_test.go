//go:build unix

package clone_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

func TestAgreesWithTheJSCodecAndV8OnRandomValues(t *testing.T) {
	const seeds = 1500
	node := testkit.Need(t, "node")
	testkit.Addon(t)
	testkit.Watch(t, "core/clone/testdata")

	var rewritten strings.Builder
	for seed, line := range strings.Split(strings.TrimSpace(testkit.Run(t, "testdata", node, "oracle.mjs", "write", strconv.Itoa(seeds))), "\n") {
		byJS, byV8, _ := strings.Cut(line, " ")
		fromJS, fromV8 := encode(t, decode(t, fromHex(t, byJS))), encode(t, decode(t, fromHex(t, byV8)))
		require.Equal(t, byJS, fmt.Sprintf("%x", fromJS), "the two codecs write seed %d differently", seed)
		fmt.Fprintf(&rewritten, "%x %x\n", fromJS, fromV8)
	}

	file := filepath.Join(t.TempDir(), "rewritten.txt")
	require.NoError(t, os.WriteFile(file, []byte(rewritten.String()), 0o644))
	assert.Equal(t, fmt.Sprintln(seeds, "agree"), testkit.Run(t, "testdata", node, "oracle.mjs", "check", file))
}
