package limits

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAFullQueueTakesAtMostThreeTimesItsLimit(t *testing.T) {
	program := compile(t, "fill")
	// These are the smallest, and those just past where a message is stored in another way.
	sizes := []int{0, 513, 2049, 1<<16 + 1}
	for way, sizes := range map[string][]int{
		"port": append(sizes, 4<<20+1), "batch_of_one": sizes, "worker": {8}, "broadcast": sizes, "window": sizes,
		"two_senders": sizes, "two_ports": {0}, "attachment": sizes, "attachment_at_times": sizes,
		"broadcast_attachment": sizes, "hand_over": {0}, "transfer": sizes, "broadcast_to_many": {4097},
	} {
		for _, size := range sizes {
			t.Run(fmt.Sprint(way, " ", size), func(t *testing.T) {
				times := numbersIn(t, runCapped(t, 1024*mib, program, way, strconv.Itoa(size)))[0]
				t.Logf("%.2f times the limit", times)
				assert.Less(t, times, 3.0)
			})
		}
	}
}
