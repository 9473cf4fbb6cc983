package clone

import (
	"math"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// maxRepeatedJSON bounds the text that shared objects add, which a short message can double at each level.
const maxRepeatedJSON = 64 << 20

// ToJSON writes a serialized value as JSON. An object that appears twice is written twice, up to 64 MiB
// of such repeats. It refuses a cycle, and anything but null, booleans, finite numbers, strings, arrays and objects.
func ToJSON(data []byte) ([]byte, error) {
	p := jsonPrinter{out: make([]byte, 0, len(data)+len(data)/2)}
	var failure *Failure
	if err := Inspect(data, func(root *Value) { failure = p.value(root) }); err != nil {
		return nil, err
	}
	if failure != nil {
		return nil, failure
	}
	return p.out, nil
}

type jsonPrinter struct {
	out []byte
	// finished says where in out each shared object is.
	finished map[uint32][2]int
	repeated int
}

func (p *jsonPrinter) value(v *Value) *Failure {
	switch v.Type {
	case TypeNull:
		p.out = append(p.out, "null"...)
	case TypeBoolean:
		if v.Number != 0 {
			p.out = append(p.out, "true"...)
		} else {
			p.out = append(p.out, "false"...)
		}
	case TypeNumber:
		return p.number(v.Number)
	case TypeString:
		p.text(v.Bytes)
	case TypeArray, TypeObject:
		return p.container(v)
	case TypeReference:
		return p.repeat(uint32(v.Number))
	default:
		return uncloneable("is %v, which JSON cannot hold", v.Type)
	}
	return nil
}

func (p *jsonPrinter) number(number float64) *Failure {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return uncloneable("is %s, which JSON cannot hold", appendNumber(nil, number))
	}
	if number == 0 && math.Signbit(number) {
		p.out = append(p.out, '-')
	}
	p.out = appendNumber(p.out, number)
	return nil
}

func (p *jsonPrinter) container(v *Value) *Failure {
	start, isArray := len(p.out), v.Type == TypeArray
	p.out = append(p.out, choose(isArray, '[', '{'))
	for i := range v.Items {
		if i > 0 {
			p.out = append(p.out, choose(isArray || i%2 == 0, ',', ':'))
		}
		if failure := p.value(&v.Items[i]); failure != nil {
			return failure.inItem(v.Type, v.Items, i)
		}
	}
	p.out = append(p.out, choose(isArray, ']', '}'))
	if v.ID != 0 {
		if p.finished == nil {
			p.finished = map[uint32][2]int{}
		}
		p.finished[v.ID] = [2]int{start, len(p.out)}
	}
	return nil
}

func (p *jsonPrinter) repeat(id uint32) *Failure {
	span, finished := p.finished[id]
	if !finished {
		return uncloneable("is an object that contains it, which JSON cannot hold")
	}
	p.repeated += span[1] - span[0]
	if p.repeated > maxRepeatedJSON {
		return uncloneable("is a shared object, and repeating those takes more than %d MiB of JSON", maxRepeatedJSON>>20)
	}
	p.out = append(p.out, p.out[span[0]:span[1]]...)
	return nil
}

func (p *jsonPrinter) text(text []byte) {
	const hex = "0123456789abcdef"
	out := append(p.out, '"')
	for len(text) > 0 {
		point, size := rune(text[0]), 1
		if point >= utf8.RuneSelf {
			point, size = firstPoint(text)
		}
		if point >= ' ' && point != '"' && point != '\\' && !utf16.IsSurrogate(point) {
			out = append(out, text[:size]...)
		} else if i := strings.IndexByte(jsonEscaped, text[0]); i >= 0 {
			out = append(out, '\\', jsonEscapes[i])
		} else {
			out = append(out, '\\', 'u', hex[point>>12], hex[point>>8&15], hex[point>>4&15], hex[point&15])
		}
		text = text[size:]
	}
	p.out = append(out, '"')
}
