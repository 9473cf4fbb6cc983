package clone_test

import (
	"encoding/json"
	"errors"
	"log/slog"
	"math"
	"math/big"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/core/clone"
)

var withTags = clone.Options{JSONTags: true}

func jsonOf(t *testing.T, options clone.Options, value any) string {
	data, err := options.Marshal(value)
	require.NoError(t, err)
	text, err := clone.ToJSON(data)
	require.NoError(t, err)
	return string(text)
}

func bytesOfJSON(t *testing.T, text string) []byte {
	data, err := clone.FromJSON([]byte(text))
	require.NoError(t, err)
	return data
}

type Audit struct {
	By      string `json:"by,omitempty"`
	Version int
}

type rival struct{ Version int }

type account struct {
	*Audit
	ID       int64
	UserID   int                `json:"user_id"`
	Secret   string             `json:"-"`
	Balance  int64              `json:"balance,string"`
	Ratio    *float64           `json:"ratio,string"`
	Tags     []string           `json:"tags,omitempty"`
	Address  netip.Addr         `json:"address,omitzero"`
	Level    slog.Level         `json:"level"`
	Hits     map[netip.Addr]int `json:"hits,omitempty"`
	Limit    *big.Rat           `json:"limit,omitempty"`
	Dash     bool               `json:"-,"` //nolint:staticcheck // it is how encoding/json names a field "-"
	internal int
}

func TestWithJSONTagsAStructIsWhatEncodingJSONMakesOfIt(t *testing.T) {
	address, limit := netip.MustParseAddr("10.0.0.1"), big.NewRat(1, 3)
	for _, value := range []any{
		account{},
		account{&Audit{"me", 2}, 1, 2, "s", math.MaxInt64, new(0.5), []string{"a"}, address, slog.LevelWarn, map[netip.Addr]int{address: 1}, limit, true, 3},
		struct {
			Audit
			rival
		}{Audit{"me", 1}, rival{2}},
		[]any{net.IPv4(10, 0, 0, 1), limit, limit},
	} {
		want, err := json.Marshal(value)
		require.NoError(t, err)
		assert.Equal(t, string(want), jsonOf(t, withTags, value))
	}
}

func TestUnmarshalFillsAStructAsEncodingJSONDoes(t *testing.T) {
	for _, text := range []string{
		`{"id":5,"user_id":7,"by":"me","VERSION":2,"secret":"s","balance":"9223372036854775807","ratio":"0.5"}`,
		`{"ID":null,"tags":null,"address":"10.0.0.1","level":"WARN","hits":{"::1":2},"limit":"1/3","-":true,"internal":1}`,
	} {
		for _, options := range []clone.Options{{}, withTags} {
			var want, got account
			require.NoError(t, json.Unmarshal([]byte(text), &want))
			require.NoError(t, options.Unmarshal(bytesOfJSON(t, text), &got))
			assert.Equal(t, want, got)
		}
	}
	var byNumber map[int]time.Time
	require.NoError(t, clone.Unmarshal(bytesOfJSON(t, `{"7":"1970-01-01T00:00:01Z"}`), &byNumber))
	assert.Equal(t, map[int]time.Time{7: time.Unix(1, 0).UTC()}, byNumber)
}

func TestWhatMarshalCouldSendKeepsItsForm(t *testing.T) {
	value := struct {
		UserID int `json:"user_id,omitempty"`
		Level  slog.Level
	}{0, slog.LevelWarn}
	assert.Equal(t, `{"UserID":0,"Level":4}`, jsonOf(t, clone.Options{}, value))
	require.NoError(t, clone.Unmarshal(bytesOfJSON(t, `{"UserID":1,"userid":2,"user_id":3}`), &value))
	assert.Equal(t, 1, value.UserID)

	limit := big.NewRat(1, 3)
	assert.Equal(t, `["10.0.0.1","1/3","1/3"]`, jsonOf(t, clone.Options{}, []any{netip.MustParseAddr("10.0.0.1"), limit, limit}))
}

type point struct{ x, y int }

var errNoPoint = errors.New("no point")

func (p point) MarshalClone() (any, error) {
	if p.x < 0 {
		return nil, errNoPoint
	}
	return clone.HostObject{Name: "Point", Data: []int{p.x, p.y}}, nil
}

func (p *point) UnmarshalClone(unmarshal func(any) error) error {
	var object clone.HostObject
	if err := unmarshal(&object); err != nil {
		return err
	}
	pair, _ := object.Data.([]any)
	if len(pair) != 2 {
		return errNoPoint
	}
	*p = point{int(pair[0].(float64)), int(pair[1].(float64))}
	return nil
}

func TestATypeCanConvertItself(t *testing.T) {
	data, err := clone.Marshal(map[string]any{"at": point{1, 2}, "to": &point{3, 4}})
	require.NoError(t, err)
	var got map[string]*point
	require.NoError(t, clone.Unmarshal(data, &got))
	assert.Equal(t, map[string]*point{"at": {1, 2}, "to": {3, 4}}, got)

	_, err = clone.Marshal([]point{{-1, 0}})
	assert.EqualError(t, err, "value[0] is refused by its MarshalClone: no point")
	assert.ErrorIs(t, err, errNoPoint)
	assert.ErrorIs(t, err, clone.ErrDataClone)
	assert.EqualError(t, clone.Unmarshal(bytesOfJSON(t, `{"at":1}`), &got), "value.at is a number, which does not fit a Go clone.HostObject")
	assert.ErrorContains(t, clone.Unmarshal(bytesOfJSON(t, `["x"]`), new([]netip.Addr)), "value[0] is refused by the UnmarshalText of netip.Addr")
}

func TestATimeIsItsWholeMilliseconds(t *testing.T) {
	for nanoseconds, want := range map[int64]int64{1_999_999: 1, -1: -1} {
		data, err := clone.Marshal(time.Unix(0, nanoseconds))
		require.NoError(t, err)
		var got time.Time
		require.NoError(t, clone.Unmarshal(data, &got))
		assert.Equal(t, want, got.UnixMilli())
	}
}

func TestANumberIsRoundedToAFloat32(t *testing.T) {
	var got []float32
	require.NoError(t, clone.Unmarshal(bytesOfJSON(t, `[0.1, 16777217, 1e-300]`), &got))
	assert.Equal(t, []float32{0.1, 16777216, 0}, got)
	assert.EqualError(t, clone.Unmarshal(bytesOfJSON(t, `[1e300]`), &got), "value[0] is a number that is too large for a Go float32")
}
