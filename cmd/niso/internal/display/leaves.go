package display

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"niso/core/clone"
)

// leaf returns the text of a value that has no other in it.
func leaf(v *clone.Value) string {
	switch v.Type {
	case clone.TypeDate:
		if math.IsNaN(v.Number) {
			return "Date(NaN)"
		}
		return "Date(" + time.UnixMilli(int64(v.Number)).UTC().Format("2006-01-02T15:04:05.000Z") + ")"
	case clone.TypeRegExp:
		var pattern clone.RegExp
		data, _ := clone.Encode(clone.Value{Type: v.Type, Subtype: v.Subtype, Bytes: v.Bytes}) // it has just been decoded
		_ = clone.Unmarshal(data, &pattern)
		return "/" + Safe(pattern.Source) + "/" + pattern.Flags
	case clone.TypeBuffer:
		return fmt.Sprintf("ArrayBuffer(%d) <% x>", len(v.Bytes), v.Bytes)
	case clone.TypeView:
		return view(clone.ViewKind(v.Subtype), v.Bytes)
	case clone.TypePort:
		return fmt.Sprintf("MessagePort(%.0f)", v.Number)
	case clone.TypeReference:
		return fmt.Sprintf("[ref *%.0f]", v.Number)
	}
	return primitive(v)
}

func primitive(v *clone.Value) string {
	switch v.Type {
	case clone.TypeNull:
		return "null"
	case clone.TypeBoolean:
		return strconv.FormatBool(v.Number != 0)
	case clone.TypeNumber:
		return number(v.Number, 64)
	case clone.TypeBigInt:
		return bigInt(v)
	case clone.TypeString:
		return quote(v.Bytes)
	}
	return "undefined"
}

// number returns the shortest text that gives the same number of that many bits.
func number(n float64, bits int) string {
	if size := math.Abs(n); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strings.NewReplacer("+Inf", "Infinity", "-Inf", "-Infinity", "e-0", "e-").Replace(strconv.FormatFloat(n, 'g', -1, bits))
	}
	return strconv.FormatFloat(n, 'f', -1, bits)
}

func bigInt(v *clone.Value) string {
	const mostInDecimal = 1 << 12 // bytes; decimal digits take more than linear time
	magnitude := slices.Clone(v.Bytes)
	slices.Reverse(magnitude)
	n := new(big.Int).SetBytes(magnitude)
	if v.Subtype == 1 {
		n.Neg(n)
	}
	if len(magnitude) > mostInDecimal {
		return fmt.Sprintf("%#xn", n)
	}
	return n.String() + "n"
}

var viewNames = [...]string{
	clone.Uint8Array: "Uint8Array", clone.Int8Array: "Int8Array", clone.Uint8ClampedArray: "Uint8ClampedArray",
	clone.Int16Array: "Int16Array", clone.Uint16Array: "Uint16Array", clone.Int32Array: "Int32Array", clone.Uint32Array: "Uint32Array",
	clone.Float16Array: "Float16Array", clone.Float32Array: "Float32Array", clone.Float64Array: "Float64Array",
	clone.BigInt64Array: "BigInt64Array", clone.BigUint64Array: "BigUint64Array", clone.DataView: "DataView",
}

func view(kind clone.ViewKind, bytes []byte) string {
	var texts []string
	switch kind {
	case clone.Int8Array:
		texts = elements(bytes, decimal[int8])
	case clone.Int16Array:
		texts = elements(bytes, decimal[int16])
	case clone.Uint16Array:
		texts = elements(bytes, decimal[uint16])
	case clone.Int32Array:
		texts = elements(bytes, decimal[int32])
	case clone.Uint32Array:
		texts = elements(bytes, decimal[uint32])
	case clone.BigInt64Array:
		texts = elements(bytes, decimal[int64])
	case clone.BigUint64Array:
		texts = elements(bytes, decimal[uint64])
	case clone.Float16Array:
		texts = elements(bytes, func(bits uint16) string { return number(fromHalf(bits), 32) })
	case clone.Float32Array:
		texts = elements(bytes, func(n float32) string { return number(float64(n), 32) })
	case clone.Float64Array:
		texts = elements(bytes, func(n float64) string { return number(n, 64) })
	default:
		texts = elements(bytes, decimal[uint8])
	}
	return fmt.Sprintf("%s(%d) [%s]", viewNames[kind], len(texts), strings.Join(texts, ", "))
}

func decimal[T any](n T) string { return fmt.Sprint(n) }

func elements[T any](bytes []byte, format func(T) string) (texts []string) {
	var one T
	all := make([]T, len(bytes)/binary.Size(one))
	_, _ = binary.Decode(bytes, binary.LittleEndian, all) // the length has been made to fit
	for _, element := range all {
		texts = append(texts, format(element))
	}
	return texts
}

// fromHalf reads IEEE 754's 16 bits: a sign, 5 of exponent and 10 of fraction.
func fromHalf(bits uint16) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}
