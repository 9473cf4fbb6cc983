package model

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

var crowds = flag.Int("crowds", 2, "how many seeds to run each crowd with")

func TestCrowdLosesNothing(t *testing.T) { runCrowds(t, compile(t, "crowd", *library)) }

// Each transport is a library with other rules for rings. With the last, a ring ends whenever its channel is quiet for a moment.
func TestCrowdLosesNothingOnEachTransport_Matrix(t *testing.T) {
	for name, rules := range map[string]string{"sockets": "1 << 40, 1e12", "rings": "0, 1e12", "switching": "0, 200e3"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			source := filepath.Join(dir, "rules.go")
			require.NoError(t, os.WriteFile(source, []byte("package link\n\nfunc init() { Rules = RingRules{"+rules+"} }\n"), 0o644))
			overlay := fmt.Sprintf("NISO_OVERLAY=%q: %q,", "core/internal/link/test_rules.go", source)
			testkit.Run(t, testkit.Root(), "env", overlay, "sh", "capi/build.sh", "shared", filepath.Join(dir, "libniso.so.0"))
			require.NoError(t, os.Symlink("libniso.so.0", filepath.Join(dir, "libniso.so")))
			runCrowds(t, compile(t, "crowd", dir))
		})
	}
}

func runCrowds(t *testing.T, crowd string) {
	for _, size := range []struct{ processes, threads int }{{1, 4}, {2, 1}, {3, 2}} {
		t.Run(fmt.Sprintf("%d processes of %d threads", size.processes, size.threads), func(t *testing.T) {
			for seed := range *crowds {
				totals := testkit.Run(t, "", crowd, strconv.Itoa(size.processes), strconv.Itoa(size.threads), strconv.Itoa(seed))
				t.Log(strings.TrimSpace(totals))
			}
		})
	}
}
