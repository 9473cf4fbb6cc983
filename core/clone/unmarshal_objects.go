//go:build !libniso

package clone

import (
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"time"
)

func (u *unmarshaler) intoList(v *Value, target reflect.Value) *Failure {
	count, isEntries := len(v.Items), v.Type == TypeMap && target.Type() == reflect.TypeFor[Map]()
	switch {
	case v.Type == TypeBuffer || v.Type == TypeView || v.Type == TypeSlice:
		return u.intoElements(v, target)
	case isEntries:
		count /= 2
	case v.Type != TypeArray && v.Type != TypeSet:
		return mismatch(v, target)
	}
	if target.Kind() == reflect.Slice {
		target.Set(u.share(v, reflect.MakeSlice(target.Type(), count, count)))
	} else if target.Len() != count {
		return uncloneable("has %d elements, which do not fit a Go %v", count, target.Type())
	}
	for i := range v.Items {
		var slot reflect.Value
		if isEntries {
			slot = target.Index(i / 2).Field(i % 2)
		} else {
			slot = target.Index(i)
		}
		if failure := u.into(&v.Items[i], slot); failure != nil {
			return failure.inItem(v.Type, v.Items, i)
		}
	}
	return nil
}

// shownBytes gives a buffer's contents, or the part of them that a view shows.
func (u *unmarshaler) shownBytes(v *Value) ([]byte, *Failure) {
	if v.Type != TypeSlice {
		return v.Bytes, nil
	}
	if _, isShared := u.sharedView(v); isShared {
		return nil, uncloneable("is a view of a shared buffer, which takes a clone.SharedView")
	}
	buffer := u.resolve(&v.Items[0])
	if buffer.Type != TypeBuffer {
		return nil, uncloneable("is %v, which only Decode can hold", buffer.Type).in(".buffer")
	}
	return slices.Clip(buffer.Bytes[int(v.Items[1].Number):][:int(v.Items[2].Number)]), nil
}

func (u *unmarshaler) intoElements(v *Value, target reflect.Value) *Failure {
	element := target.Type().Elem()
	if target.Kind() != reflect.Slice || element.Kind() != elementKinds[v.Subtype] || isLargeType(element) {
		return mismatch(v, target)
	}
	shown, failure := u.shownBytes(v)
	if failure != nil {
		return failure
	}
	if element.Kind() == reflect.Uint8 {
		target.SetBytes(shown)
		return nil
	}
	target.Set(u.share(v, castElements(shown, element, u.inPlace).Convert(target.Type())))
	return nil
}

func (u *unmarshaler) intoMap(v *Value, target reflect.Value) *Failure {
	if v.Type != TypeObject && v.Type != TypeMap {
		return mismatch(v, target)
	}
	target.Set(u.share(v, reflect.MakeMapWithSize(target.Type(), len(v.Items)/2)))
	for i := 0; i < len(v.Items); i += 2 {
		key, value := reflect.New(target.Type().Key()).Elem(), reflect.New(target.Type().Elem()).Elem()
		var failure *Failure
		if v.Type == TypeObject {
			failure = u.intoQuoted(&v.Items[i], key)
		} else {
			failure = u.into(&v.Items[i], key)
		}
		if failure == nil && (!key.Comparable() || v.Type == TypeMap && target.MapIndex(key).IsValid()) {
			failure = uncloneable("cannot be a key of its own in a Go %v", target.Type())
		}
		if failure != nil {
			return failure.inItem(v.Type, v.Items, i)
		}
		if failure := u.into(&v.Items[i+1], value); failure != nil {
			return failure.inItem(v.Type, v.Items, i+1)
		}
		target.SetMapIndex(key, value)
	}
	return nil
}

func (u *unmarshaler) intoStruct(v *Value, target reflect.Value) (failure *Failure) {
	want := jsTypeOf(target.Type())
	if v.Type != want && (want != TypeView || v.Type != TypeSlice) && (want != TypeBigInt || v.Type != TypeNumber) {
		return mismatch(v, target)
	}
	if want == TypeObject {
		return u.intoFields(v, target)
	}
	switch to := target.Addr().Interface().(type) {
	case *big.Int:
		number := exactly(v)
		if number == nil || !number.IsInt() {
			return uncloneable("is a number that is not whole, which does not fit a Go big.Int")
		}
		number.Int(to)
	case *time.Time:
		if math.IsNaN(v.Number) {
			return uncloneable("is an invalid Date, which only Decode can hold")
		}
		*to = time.UnixMilli(int64(v.Number)).UTC()
	case *HostObject:
		failure = u.intoHostObject(v, to)
	case *RegExp:
		*to = RegExp{string(v.Bytes), regExpFlags(v.Subtype)}
	case *View:
		to.Kind = ViewKind(v.Subtype)
		to.Bytes, failure = u.shownBytes(v)
	case *DOMException:
		*to = DOMException{string(v.Items[0].Bytes), string(v.Items[1].Bytes), string(v.Items[2].Bytes)}
	case *Error:
		*to = Error{Name: string(v.Items[0].Bytes), Message: string(v.Items[1].Bytes), Stack: string(v.Items[2].Bytes)}
		if len(v.Items) > 3 {
			to.NullCause = v.Items[3].Type == TypeNull
			failure = u.into(&v.Items[3], reflect.ValueOf(&to.Cause).Elem()).in(".cause")
		}
	}
	return failure
}

func (u *unmarshaler) intoFields(v *Value, target reflect.Value) *Failure {
	layout, failure := layoutOf(target.Type(), u.JSONTags)
	if failure != nil {
		return failure
	}
	for i := 0; i < len(v.Items); i += 2 {
		key, value := v.Items[i].Bytes, &v.Items[i+1]
		f := layout.find(string(key), v)
		if f == nil {
			continue
		}
		switch slot := f.slot(target); {
		case value.Type == TypeUndefined && slot.Kind() != reflect.Interface: // JS uses it for an optional property that is not given
		case value.Type == TypeNull && !isNillable(slot.Kind()): // as in encoding/json
		case f.isQuoted:
			failure = u.intoQuoted(value, slot)
		default:
			failure = u.into(value, slot)
		}
		if failure != nil {
			return failure.inProperty(key)
		}
	}
	return nil
}

func isNillable(kind reflect.Kind) bool {
	return kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice || kind == reflect.Interface
}

// intoQuoted also takes a number or a boolean that is spelled in a string, as an object's keys are.
func (u *unmarshaler) intoQuoted(v *Value, target reflect.Value) *Failure {
	failure := u.into(v, target)
	if failure == nil || v.Type != TypeString {
		return failure
	}
	var spelled Value
	if integer, isInteger := new(big.Int).SetString(string(v.Bytes[:min(len(v.Bytes), 64)]), 10); isInteger {
		spelled = bigIntValue(integer)
	} else if number, err := strconv.ParseFloat(string(v.Bytes), 64); err == nil {
		spelled = numberValue(number)
	} else if text := string(v.Bytes); text == "true" || text == "false" {
		spelled = booleanValue(text == "true")
	} else {
		return failure
	}
	if u.into(&spelled, target) != nil {
		return failure
	}
	return nil
}
