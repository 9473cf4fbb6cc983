package weburl

import (
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestIPv6AgreesWithNetip(t *testing.T) {
	pieces := []string{"0", "0", "0", "0", "00", "1", "1", "aB", "ffff", "ffff", "0001", ""}
	oddities := []string{"", "", "1.2.3.4", "1.2.3.4", "1.2.3", "1.2.3.4.5", "01.2.3.4", "1.2.3.256", "1..3.4", "00001", "g", "+1", "1_0", "1%eth0"}
	random, valid := rand.New(rand.NewPCG(1, 2)), 0
	for range 100_000 {
		parts := make([]string, 1+random.IntN(10))
		for i := range parts {
			parts[i] = pieces[random.IntN(len(pieces))]
		}
		for range random.IntN(3) {
			parts[random.IntN(len(parts))] = oddities[random.IntN(len(oddities))]
		}
		text := strings.Join(parts, ":")

		want, err := netip.ParseAddr(text)
		got, ok := parseIPv6(text)
		require.Equal(t, err == nil && want.Is6() && want.Zone() == "", ok, text)
		if !ok {
			continue
		}
		valid++
		require.Equal(t, want, netip.MustParseAddr(strings.Trim(got.serialize(), "[]")), text)
		if !want.Is4In6() { // netip writes that tail with dots
			require.Equal(t, "["+want.String()+"]", got.serialize(), text)
		}
	}
	require.Greater(t, valid, 5_000)
}
