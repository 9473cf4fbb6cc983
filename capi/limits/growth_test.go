package limits

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Ten times the size costs ten times as much if growth is linear, and a hundred times if it is quadratic. The
// bounds leave room for caches and the collector.
func TestCostsGrowLinearly(t *testing.T) {
	soakOnly(t)
	program := compile(t, "growth")
	for name, size := range map[string]int{
		"message_size": 16 * mib, "transfer_list": 50_000, "nesting": 1000, "ports_within_ports": 20_000,
		"handles": 50_000, "queue": 500_000, "doms": 20_000, "listeners": 20_000, "drain_waiters": 20_000,
	} {
		t.Run(name, func(t *testing.T) {
			leastCost := func(size int) (time, memory float64) {
				time, memory = math.Inf(1), math.Inf(1)
				for range 3 {
					cost := numbersIn(t, runCapped(t, 4096*mib, program, name, strconv.Itoa(size)))
					require.Len(t, cost, 2)
					time, memory = min(time, cost[0]), min(memory, cost[1])
				}
				return time, memory
			}
			time, memory := leastCost(size)
			moreTime, moreMemory := leastCost(10 * size)
			t.Logf("from %d to %d: %.1f times the time, %.1f times the memory", size, 10*size, moreTime/time, moreMemory/memory)
			assert.Less(t, moreTime/time, 30.0)
			assert.Less(t, moreMemory/memory, 20.0)
		})
	}
}

// growthOverASoak returns by how many KiB the last three readings are all above the first three.
func growthOverASoak(t *testing.T, arguments ...string) float64 {
	resident := numbersIn(t, runCapped(t, 1024*mib, append([]string{compile(t, "soak")}, arguments...)...))
	require.Len(t, resident, 10)
	t.Log("resident KiB after each tenth:", resident)
	return slices.Min(resident[7:]) - slices.Max(resident[:3])
}

// flat is a few bytes for each channel of the long soak.
const flat = 2048.0

func TestMemoryStaysFlatOverAHundredMillionMessages(t *testing.T) {
	soakOnly(t)
	assert.Less(t, growthOverASoak(t, "1000000"), flat)
}

func TestTheSoakNoticesALeak_Matrix(t *testing.T) {
	assert.Greater(t, growthOverASoak(t, "50000", "leak"), flat)
}
