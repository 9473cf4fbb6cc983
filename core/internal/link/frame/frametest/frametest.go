// Package frametest makes whole frames, for tests that play the other process.
package frametest

import "niso/core/internal/link/frame"

// Greeting returns that of a process which is not this one.
func Greeting() []byte { return frame.AppendGreeting(nil, frame.Token{2}) }

// Message returns a message with no ports.
func Message(text string) []byte { return frame.Append(nil, frame.Message, []byte(text)) }

// Header returns the start of a frame, which need not be valid.
func Header(kind frame.Kind, size, descriptors int) []byte {
	header := make([]byte, frame.HeaderSize)
	frame.PutHeader(header, frame.Header{Kind: kind, Size: size, Descriptors: descriptors})
	return header
}

// Parcel returns a message with ports.
func Parcel(text string, ports ...frame.Port) []byte {
	bytes, descriptors := appendPadded(make([]byte, frame.ParcelHeadSize), []byte(text)), 0
	for _, port := range ports {
		var head [frame.PortSize]byte
		frame.PutPort(head[:], port, len(port.Unsent), len(port.Unread))
		bytes = appendPadded(appendPadded(append(bytes, head[:]...), port.Unsent), port.Unread)
		descriptors += port.Sockets + port.UnreadDescriptors
	}
	frame.PutParcelHead(bytes, len(bytes), descriptors, len(text), len(ports))
	return bytes
}

func appendPadded(to, bytes []byte) []byte {
	return append(append(to, bytes...), make([]byte, frame.Padded(len(bytes))-len(bytes))...)
}
