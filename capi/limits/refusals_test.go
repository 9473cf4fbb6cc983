package limits

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

// A refusal is a case of a program in testdata, which prints so many lines that match a pattern.
type refusal struct {
	name    string
	memory  int
	lines   int
	pattern string
}

// small is what a process needs for its threads' stacks and its runtimes, and far less than any refused size.
const small = 384 * mib

const (
	tooDeep   = `^DataCloneError: .*10,?000 levels`
	truncated = `^DataCloneError: .*ends too early`
	tooLarge  = `^QuotaExceededError: .* bytes, above the limit of 1073741824`
	queueFull = `^QuotaExceededError: the queue is full`
)

func checkRefusals(t *testing.T, command []string, refusals []refusal) {
	for _, r := range refusals {
		t.Run(r.name, func(t *testing.T) {
			lines := slices.Collect(strings.Lines(runCapped(t, r.memory, append(command, r.name)...)))
			require.Len(t, lines, r.lines)
			for _, line := range lines {
				assert.Regexp(t, r.pattern, line)
				assert.Less(t, len(line), 400, "the reason is too long to read")
			}
		})
	}
}

func TestCIsRefusedPastEachLimit(t *testing.T) {
	checkRefusals(t, []string{compile(t, "refusals")}, []refusal{
		{"message_size", small, 3, tooLarge},
		{"list_length", small, 1, `^QuotaExceededError: transfer has 33554433 elements, above the limit of 33554432`},
		{"transfer_list", small, 2, `^QuotaExceededError: .* 1048577 (ports|attachments), above the limit of 1048576`},
		{"nesting", small, 3, tooDeep},
		{"claimed_size", small, 4, truncated},
		{"queue_of_large_messages", 3072 * mib, 1, queueFull},
	})
}

func TestCIsRefusedPastTheLimitsThatTakeLongToReach(t *testing.T) {
	soakOnly(t)
	checkRefusals(t, []string{compile(t, "refusals")}, []refusal{
		{"queue_of_empty_messages", 3072 * mib, 1, queueFull},
		{"queue_of_awkward_messages", 4096 * mib, 1, queueFull},
		{"handles", 4096 * mib, 1, `^QuotaExceededError: the dom has more than 31457279 live objects`},
		{"doms", 4096 * mib, 1, `^QuotaExceededError: the process has 1048576 doms already`},
	})
}

func TestJSIsRefusedPastEachLimit(t *testing.T) {
	testkit.Addon(t)
	checkRefusals(t, []string{testkit.Need(t, "node"), "--max-old-space-size=128", "refusals.mjs"}, []refusal{
		{"message_size", 3072*mib + small, 1, tooLarge},
		{"serialized_size", 2048*mib + small, 1, `^DataCloneError: .*2 GiB`},
		{"nesting", small, 3, tooDeep},
		{"claimed_size", small, 4, truncated},
		{"claimed_index", small, 3, truncated},
		{"long_bigint", small, 1, truncated},
	})
}
