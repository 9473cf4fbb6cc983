package phrase_test

import (
	"fmt"
	"io"
	"math"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"niso/core/internal/phrase"
)

func TestSprintfAgreesWithFmt(t *testing.T) {
	type handle uint64
	type name string
	whole := []any{0, -1, int32(7), byte(255), int64(math.MinInt64), uint64(math.MaxUint64), uintptr(4096), handle(9)}
	texts := []any{"", "plain", "é\"\n😀 and more", "\xff\xfe\xfd\xfc", name("named"), []string{"one", "two"}, io.EOF, syscall.EMFILE, time.Second}
	floats := []any{0.0, 0.5, -2.5, 1e6, 8.64e15, 1e21, 1e-7, math.NaN(), math.Inf(1), math.Inf(-1)}
	for _, group := range []struct {
		formats []string
		values  []any
	}{
		{[]string{"%v", "%d", "%x", "%#x", "100%% of %d."}, whole},
		{[]string{"%d"}, []any{time.Second}},
		{[]string{"%v"}, append([]any{nil, true}, texts...)},
		{[]string{"%s", "%q", "%.0s", "%.3s", "%.4q", "%.100q"}, append([]any{[]byte("bytes")}, texts...)},
		{[]string{"%v", "%f", "%.0f", "%.2f"}, floats},
	} {
		for _, format := range group.formats {
			for _, value := range group.values {
				assert.Equal(t, fmt.Sprintf(format, value), phrase.Sprintf(format, value), "%s of %#v", format, value)
			}
		}
	}
}

func TestSprintfSurvivesMisuse(t *testing.T) {
	for format, want := range map[string]string{"%v and %d": "(struct) and (missing)", "ends in %": "ends in %", "%.1": "%"} {
		assert.Equal(t, want, phrase.Sprintf(format, struct{}{}))
	}
}
