//go:build unix

package clone_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/clone"
	"niso/internal/testkit"
)

// Go leaves to the receiver what only a realm can know: its ports, its types, and what its engine can make.
var onlyJSCanTell = regexp.MustCompile(`without its port|no type named|view that this realm lacks|Invalid regular expression|allocation failed`)

// FuzzCodecsAgree gives the same bytes to both codecs. The JS one throws nothing but DataCloneError, both
// refuse or both read, and each reads what the other writes as the same value. Go's coverage leads the search.
func FuzzCodecsAgree(f *testing.F) {
	for _, vector := range sharedVectors(f) {
		f.Add(fromHex(f, vector.Hex))
	}
	for _, digits := range []string{"ff0f 5301ff", "ff0f 5303efbfbd", "ff0f 420100 5642000001", "ff0f 7e00 8080808010"} {
		f.Add(fromHex(f, digits))
	}
	askJS := startJSCodec(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) > 2000 {
			return // describing a value in JS recurses
		}
		var rewritten []byte
		tree, err := clone.Decode(data)
		if err == nil {
			rewritten = encode(t, tree)
		}
		switch verdict, detail := askJS(t, data, rewritten); {
		case verdict == "read":
			require.NoError(t, err, "only JS reads %x", data)
			decode(t, fromHex(t, detail))
		case verdict != "refused":
			t.Fatalf("%x: %s", data, detail)
		case err == nil:
			require.Regexp(t, onlyJSCanTell, detail, "only Go reads %x", data)
		}
	})
}

func startJSCodec(f *testing.F) func(t *testing.T, data, rewritten []byte) (verdict, detail string) {
	testkit.Addon(f)
	testkit.Watch(f, "core/clone/testdata")
	node := exec.Command(testkit.Need(f, "node"), "--max-old-space-size=256", "testdata/reread.mjs")
	node.Stderr = os.Stderr
	questions, err := node.StdinPipe()
	require.NoError(f, err)
	output, err := node.StdoutPipe()
	require.NoError(f, err)
	require.NoError(f, node.Start())
	f.Cleanup(func() {
		assert.NoError(f, questions.Close())
		assert.NoError(f, node.Wait())
	})
	answers := bufio.NewReader(output)
	return func(t *testing.T, data, rewritten []byte) (verdict, detail string) {
		_, err := fmt.Fprintf(questions, "%x %x\n", data, rewritten)
		require.NoError(t, err)
		line, err := answers.ReadString('\n')
		require.NoError(t, err, "Node ended on %x", data)
		verdict, detail, _ = strings.Cut(strings.TrimSpace(line), " ")
		return verdict, detail
	}
}
