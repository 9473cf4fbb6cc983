package frame

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func writeParcel(message []byte, ports ...Port) (body []byte, descriptors int) {
	bytes := BeginParcel(nil, message, len(ports))
	for _, port := range ports {
		start := len(bytes)
		bytes = EndPort(append(BeginPort(bytes, port), port.Unread...), start, port.UnreadDescriptors)
		descriptors += port.Sockets + port.UnreadDescriptors
	}
	return bytes[HeaderSize:], descriptors
}

// A body that its header admits is refused, or can be written again and read back the same.
func FuzzBody(f *testing.F) {
	f.Add(AppendGreeting(nil, Token{1})[HeaderSize:], 0)
	busy := Port{Sockets: 2, Greeted: true, Outstanding: 9, Unsent: []byte("abc"), Unread: AppendDetour(nil), UnreadDescriptors: 1}
	for _, ports := range [][]Port{nil, {{Spent: true}, busy}} {
		body, descriptors := writeParcel([]byte("message"), ports...)
		f.Add(body, descriptors)
	}
	f.Fuzz(func(t *testing.T, body []byte, descriptors int) {
		require.LessOrEqual(t, BeforeDescriptors(body), len(body))
		if (Header{Greeting, len(body), descriptors}).Check() == nil {
			if token, err := ReadGreeting(body); err == nil {
				require.Equal(t, body, AppendGreeting(nil, token)[HeaderSize:])
			}
		}
		if (Header{Parcel, len(body), descriptors}).Check() != nil {
			return
		}
		message, ports, err := ReadParcel(body, descriptors, 100)
		if err != nil {
			return
		}
		written, count := writeParcel(message, ports...)
		require.Len(t, written, len(body))
		require.Equal(t, descriptors, count)
		messageAgain, portsAgain, err := ReadParcel(written, count, 100)
		require.NoError(t, err)
		require.Equal(t, message, messageAgain)
		require.Equal(t, ports, portsAgain)
	})
}
