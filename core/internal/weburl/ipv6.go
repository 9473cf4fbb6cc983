package weburl

import (
	"strconv"
	"strings"
)

// An ipv6 is an address. net/netip has one too, but would bring package unique into libniso.
type ipv6 [8]uint16

// https://url.spec.whatwg.org/#concept-ipv6-parser
func parseIPv6(text string) (address ipv6, ok bool) {
	before, after, compressed := strings.Cut(text, "::")
	head, headOK := parsePieces(before, !compressed)
	tail, tailOK := parsePieces(after, true)
	omitted := len(address) - len(head) - len(tail)
	if !headOK || !tailOK || omitted < 0 || compressed != (omitted > 0) {
		return address, false
	}
	copy(address[:], head)
	copy(address[len(head)+omitted:], tail)
	return address, true
}

// parsePieces reads one side of a "::". The last two pieces of an address may be written as IPv4.
func parsePieces(text string, endsAddress bool) (pieces []uint16, ok bool) {
	for more := text != ""; more; {
		var part string
		part, text, more = strings.Cut(text, ":")
		if endsAddress && !more && strings.Contains(part, ".") {
			number, ok := parseDottedQuad(part)
			return append(pieces, uint16(number>>16), uint16(number)), ok
		}
		piece, err := strconv.ParseUint(part, 16, 16)
		if err != nil || len(part) > 4 {
			return nil, false
		}
		pieces = append(pieces, uint16(piece))
	}
	return pieces, true
}

// parseDottedQuad is stricter than parseIPv4: it takes four decimal numbers without leading zeros.
func parseDottedQuad(text string) (number uint32, ok bool) {
	parts := strings.Split(text, ".")
	for _, part := range parts {
		octet, err := strconv.ParseUint(part, 10, 8)
		if err != nil || len(part) > 1 && part[0] == '0' {
			return 0, false
		}
		number = number<<8 | uint32(octet)
	}
	return number, len(parts) == 4
}

// https://url.spec.whatwg.org/#concept-ipv6-serializer
func (a ipv6) serialize() string {
	start, end, zeros := 0, 0, 0 // of the first of the longest runs of zeros
	pieces := make([]string, len(a))
	for i, piece := range a {
		pieces[i] = strconv.FormatUint(uint64(piece), 16)
		zeros++
		if piece != 0 {
			zeros = 0
		} else if zeros > end-start {
			start, end = i+1-zeros, i+1
		}
	}
	if end-start < 2 {
		return "[" + strings.Join(pieces, ":") + "]"
	}
	return "[" + strings.Join(pieces[:start], ":") + "::" + strings.Join(pieces[end:], ":") + "]"
}
