package nisosobek

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/grafana/sobek"
)

func unitsOf(value sobek.Value) []uint16 {
	text := value.ToString().(sobek.String)
	units := make([]uint16, text.Length())
	for i := range units {
		units[i] = text.CharAt(i)
	}
	return units
}

// toWTF8 keeps lone surrogates, for which Go's own conversion writes U+FFFD. https://wtf-8.codeberg.page/
func toWTF8(value sobek.Value) string {
	var text []byte
	for units := unitsOf(value); len(units) > 0; units = units[1:] {
		point := rune(units[0])
		if len(units) > 1 && utf16.DecodeRune(point, rune(units[1])) != utf8.RuneError {
			point, units = utf16.DecodeRune(point, rune(units[1])), units[1:]
		}
		if utf16.IsSurrogate(point) {
			text = append(text, 0xe0|byte(point>>12), 0x80|byte(point>>6)&0x3f, 0x80|byte(point)&0x3f)
		} else {
			text = utf8.AppendRune(text, point)
		}
	}
	return string(text)
}

func (h *Host) fromWTF8(text string) sobek.Value {
	if utf8.ValidString(text) {
		return h.vm.ToValue(text)
	}
	var units []uint16
	for len(text) > 0 {
		if len(text) >= 3 && text[0] == 0xed && text[1]&0xe0 == 0xa0 && text[2]&0xc0 == 0x80 {
			units, text = append(units, 0xd000|uint16(text[1]&0x3f)<<6|uint16(text[2]&0x3f)), text[3:]
			continue
		}
		point, size := utf8.DecodeRuneInString(text)
		units, text = utf16.AppendRune(units, point), text[size:]
	}
	return sobek.StringFromUTF16(units)
}

// encodeUnits writes each in one byte, or in two with the low one first.
func encodeUnits(units []uint16, width int, out []byte) {
	for i, unit := range units {
		if width == 1 {
			out[i] = byte(unit)
		} else {
			binary.LittleEndian.PutUint16(out[2*i:], unit)
		}
	}
}

func decodeUnits(in []byte, width int) sobek.Value {
	units := make([]uint16, len(in)/width)
	for i := range units {
		if width == 1 {
			units[i] = uint16(in[i])
		} else {
			units[i] = binary.LittleEndian.Uint16(in[2*i:])
		}
	}
	return sobek.StringFromUTF16(units)
}
