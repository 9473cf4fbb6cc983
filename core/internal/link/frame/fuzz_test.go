package frame_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"niso/core/internal/link/frame"
	"niso/core/internal/link/frame/frametest"
)

func writeParcel(message []byte, ports ...frame.Port) (body []byte, descriptors int) {
	bytes := frametest.Parcel(string(message), ports...)
	return bytes[frame.HeaderSize:], frame.ReadHeader(bytes).Descriptors
}

// A body that its header admits is refused, or can be written again and read back the same.
func FuzzBody(f *testing.F) {
	f.Add(frame.AppendGreeting(nil, frame.Token{1})[frame.HeaderSize:], 0)
	busy := frame.Port{Sockets: 2, Greeted: true, Outstanding: 9, Unsent: []byte("abc"), Unread: frame.AppendDetour(nil), UnreadDescriptors: 1}
	for _, ports := range [][]frame.Port{nil, {{Spent: true}, busy}} {
		body, descriptors := writeParcel([]byte("message"), ports...)
		f.Add(body, descriptors)
	}
	f.Fuzz(func(t *testing.T, body []byte, descriptors int) {
		if (frame.Header{Kind: frame.Greeting, Size: len(body), Descriptors: descriptors}).Check() == nil {
			if token, err := frame.ReadGreeting(body); err == nil {
				require.Equal(t, body, frame.AppendGreeting(nil, token)[frame.HeaderSize:])
			}
		}
		if (frame.Header{Kind: frame.Parcel, Size: len(body), Descriptors: descriptors}).Check() != nil {
			return
		}
		message, ports, err := frame.ReadParcel(body, descriptors, 100)
		if err != nil {
			return
		}
		written, count := writeParcel(message, ports...)
		require.Len(t, written, len(body))
		require.Equal(t, descriptors, count)
		messageAgain, portsAgain, err := frame.ReadParcel(written, count, 100)
		require.NoError(t, err)
		require.Equal(t, message, messageAgain)
		require.Equal(t, ports, portsAgain)
	})
}
