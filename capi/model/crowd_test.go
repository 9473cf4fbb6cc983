package model

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"niso/capi/testkit"
)

var crowds = flag.Int("crowds", 2, "how many seeds to run each crowd with")

func TestCrowdLosesNothing(t *testing.T) {
	crowd := compile(t, "crowd")
	for _, size := range []struct{ processes, threads int }{{1, 4}, {2, 1}, {3, 2}} {
		t.Run(fmt.Sprintf("%d processes of %d threads", size.processes, size.threads), func(t *testing.T) {
			for seed := range *crowds {
				totals := testkit.Run(t, "", crowd, strconv.Itoa(size.processes), strconv.Itoa(size.threads), strconv.Itoa(seed))
				t.Log(strings.TrimSpace(totals))
			}
		})
	}
}
