package clone

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// WTF-8 is UTF-8 that also gives a lone surrogate its three bytes, so it can hold any JS string.

func isASCII(text []byte) bool {
	var seen uint64
	for ; len(text) >= 8; text = text[8:] {
		seen |= binary.LittleEndian.Uint64(text)
	}
	for _, c := range text {
		seen |= uint64(c)
	}
	return seen&0x8080808080808080 == 0
}

// firstPoint decodes one code point. Its size is 0 if the text does not start with one.
func firstPoint(text []byte) (point rune, size int) {
	point, size = utf8.DecodeRune(text)
	switch {
	case point != utf8.RuneError || size > 1:
		return point, size
	case len(text) >= 3 && text[0] == 0xed && text[1]&0xe0 == 0xa0 && text[2]&0xc0 == 0x80:
		return 0xd000 | rune(text[1]&0x3f)<<6 | rune(text[2]&0x3f), 3
	}
	return 0, 0
}

func appendPoint(text []byte, point rune) []byte {
	if utf16.IsSurrogate(point) {
		return append(text, 0xed, 0x80|byte(point>>6)&0x3f, 0x80|byte(point)&0x3f)
	}
	return utf8.AppendRune(text, point)
}

func appendFromUTF16(text, units []byte) []byte {
	for ; len(units) >= 2; units = units[2:] {
		point := rune(binary.LittleEndian.Uint16(units))
		if utf16.IsSurrogate(point) && len(units) >= 4 {
			if pair := utf16.DecodeRune(point, rune(binary.LittleEndian.Uint16(units[2:]))); pair != utf8.RuneError {
				point, units = pair, units[2:]
			}
		}
		text = appendPoint(text, point)
	}
	return text
}

// bytesOf does not copy, so the result must only be read.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }
