//go:build !libniso

package clone

import (
	"cmp"
	"encoding"
	"math/big"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// maxSteps bounds recursion over Go values, where pointers and interfaces add steps to each level.
const maxSteps = 4 * MaxDepth

// Marshal serializes a Go value:
//
//	nil, nil pointer             null
//	bool, string, float          the same; a string must be UTF-8 or WTF-8
//	integer                      a number within ±(2^53-1), and a BigInt beyond
//	*big.Int                     BigInt
//	time.Time                    Date, of its whole milliseconds
//	[]byte                       Uint8Array
//	other slice, array           array; a nil slice is an empty one. [ViewOf] makes a typed array
//	map with string keys         object, with its keys sorted
//	other map                    Map
//	struct                       object
//	error                        Error, with its text as the message
//	[Marshaler]                  what that gives
//	encoding.TextMarshaler       its text, if it cannot be marshaled by the rules above
//	this package's types         what each says
//
// A struct's exported fields are its properties, with those of the structs it embeds by value. The tag
// `clone:"name"` renames a field, `clone:"name,omitzero"` also leaves it out while it is zero, and
// `clone:"-"` always does. A map, slice or pointer to a struct that appears twice arrives as one object,
// so cycles are kept. [Options] can follow `json` tags too.
func Marshal(value any) ([]byte, error) { return Options{}.Marshal(value) }

// MarshalSegments is [Marshal] for SendSegments. Each []byte, [Buffer] or [View] of at least [MinSegment] bytes is a
// segment, and is not copied.
func MarshalSegments(value any) ([][]byte, error) { return Options{}.MarshalSegments(value) }

type marshaler struct {
	Options
	ids   map[identity]uint32
	steps int
}

type identity struct {
	goType  reflect.Type
	address unsafe.Pointer
	length  int
}

// jsTypeOf gives the JS type of a struct type.
func jsTypeOf(structType reflect.Type) Type {
	switch structType {
	case reflect.TypeFor[Undefined]():
		return TypeUndefined
	case reflect.TypeFor[big.Int]():
		return TypeBigInt
	case reflect.TypeFor[time.Time]():
		return TypeDate
	case reflect.TypeFor[RegExp]():
		return TypeRegExp
	case reflect.TypeFor[View]():
		return TypeView
	case reflect.TypeFor[SharedView]():
		return TypeSlice
	case reflect.TypeFor[NDArray](), reflect.TypeFor[HostObject]():
		return TypeHostObject
	case reflect.TypeFor[Error]():
		return TypeError
	case reflect.TypeFor[DOMException]():
		return TypeDOMException
	}
	return TypeObject
}

// identityOf leaves out what is empty, since Go gives unrelated empty things one address.
func identityOf(v reflect.Value) (key identity, ok bool) {
	switch v.Kind() {
	case reflect.Map:
		ok = !v.IsNil()
	case reflect.Slice:
		key.length = v.Len()
		ok = key.length > 0 && v.Type().Elem().Size() > 0
	case reflect.Pointer:
		target := v.Type().Elem()
		isObject := target.Kind() == reflect.Array || target.Kind() == reflect.Struct && !jsTypeOf(target).isPrimitive()
		ok = isObject && !v.IsNil() && target.Size() > 0
	}
	if ok {
		key.goType, key.address = v.Type(), v.UnsafePointer()
	}
	return key, ok
}

func (m *marshaler) value(v reflect.Value) (Value, *Failure) {
	m.steps++
	if m.steps > maxSteps {
		return Value{}, tooDeep()
	}
	defer func() { m.steps-- }()
	replacement, replaced, failure := m.replace(v)
	if failure != nil {
		return Value{}, failure
	}
	if replaced {
		return m.value(reflect.ValueOf(replacement))
	}
	if text, hasText := textMethodOf(v); hasText {
		return m.valueOrText(v, text)
	}
	return m.shared(v)
}

// shared converts a value, or refers to it if that has been done.
func (m *marshaler) shared(v reflect.Value) (Value, *Failure) {
	key, shareable := identityOf(v)
	if !shareable {
		return m.convert(v)
	}
	if id, seen := m.ids[key]; seen {
		return Value{Type: TypeReference, Number: float64(id)}, nil
	}
	if m.ids == nil {
		m.ids = map[identity]uint32{}
	}
	id := uint32(len(m.ids) + 1)
	m.ids[key] = id
	result, failure := m.convert(v)
	result.ID = id
	return result, failure
}

func (m *marshaler) convert(v reflect.Value) (Value, *Failure) {
	kind := v.Kind()
	if !v.IsValid() || (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil() {
		return Value{Type: TypeNull}, nil
	}
	if kind == reflect.Interface {
		return m.value(v.Elem())
	}
	if v.Type().PkgPath() != "" || kind == reflect.Pointer {
		if result, ok, failure := m.special(v.Interface()); ok {
			return result, failure
		}
	}
	switch {
	case kind == reflect.Pointer:
		return m.value(v.Elem())
	case kind == reflect.Bool:
		return booleanValue(v.Bool()), nil
	case kind == reflect.String:
		return stringValue(bytesOf(v.String())), nil
	case v.CanFloat():
		return numberValue(v.Float()), nil
	case v.CanInt() && v.Int() >= -maxSafeInteger && v.Int() <= maxSafeInteger:
		return numberValue(float64(v.Int())), nil
	case v.CanInt():
		return bigIntValue(big.NewInt(v.Int())), nil
	case v.CanUint() && v.Uint() <= maxSafeInteger:
		return numberValue(float64(v.Uint())), nil
	case v.CanUint():
		return bigIntValue(new(big.Int).SetUint64(v.Uint())), nil
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return Value{Type: TypeView, Bytes: v.Bytes()}, nil
	case kind == reflect.Slice || kind == reflect.Array:
		return m.list(TypeArray, v.Len(), v.Index)
	case kind == reflect.Map:
		return m.goMap(v)
	case kind == reflect.Struct:
		return m.goStruct(v)
	}
	return Value{}, uncloneable("is a %v, which cannot be cloned", v.Type())
}

// special converts the named types that do not go by their kind.
func (m *marshaler) special(value any) (result Value, ok bool, failure *Failure) {
	switch v := value.(type) {
	case Undefined:
	case Port:
		result = Value{Type: TypePort, Number: float64(v)}
	case Buffer:
		result = Value{Type: TypeBuffer, Bytes: v}
	case View:
		result = v.tree()
	case SharedBuffer:
		result = v.tree()
	case SharedView:
		result = v.tree()
	case Descriptor:
		result = v.tree()
	case NDArray:
		result = v.tree()
	case HostObject:
		result, failure = m.list(TypeHostObject, 2, func(i int) reflect.Value { return reflect.ValueOf(&v).Elem().Field(i) })
	case big.Int:
		result = bigIntValue(&v)
	case time.Time:
		result, failure = dateValue(v)
	case RegExp:
		bits, valid := regExpBits(v.Flags)
		result = (Value{Type: TypeRegExp, Subtype: bits, Bytes: bytesOf(v.Source)})
		if !valid {
			failure = malformed("is a RegExp with the invalid flags %q", v.Flags)
		}
	case Set:
		result, failure = m.list(TypeSet, len(v), reflect.ValueOf(v).Index)
	case Map:
		result, failure = m.list(TypeMap, 2*len(v), func(i int) reflect.Value { return reflect.ValueOf(&v[i/2]).Elem().Field(i % 2) })
	case Error:
		result, failure = m.jsError(v)
	case DOMException:
		items := []Value{stringValue(bytesOf(v.Name)), stringValue(bytesOf(v.Message)), optionalString(v.Stack)}
		result = Value{Type: TypeDOMException, Items: items}
	case *Error, *DOMException:
		return result, false, nil
	case error:
		result, failure = m.jsError(Error{Message: v.Error()})
	default:
		return result, false, nil
	}
	return result, true, failure
}

func bigIntValue(integer *big.Int) Value {
	result := Value{Type: TypeBigInt, Bytes: integer.Bytes()}
	slices.Reverse(result.Bytes)
	if integer.Sign() < 0 {
		result.Subtype = 1
	}
	return result
}

func dateValue(moment time.Time) (Value, *Failure) {
	if moment.Before(time.UnixMilli(-maxTime)) || moment.After(time.UnixMilli(maxTime)) {
		return Value{}, uncloneable("is a time beyond the range of a Date")
	}
	return Value{Type: TypeDate, Number: float64(moment.UnixMilli())}, nil
}

func optionalString(text string) Value {
	if text == "" {
		return Value{}
	}
	return stringValue(bytesOf(text))
}

func (m *marshaler) jsError(e Error) (Value, *Failure) {
	items := []Value{stringValue(bytesOf(cmp.Or(e.Name, "Error"))), optionalString(e.Message), optionalString(e.Stack)}
	if e.Cause == nil && !e.NullCause {
		return Value{Type: TypeError, Items: items}, nil
	}
	cause, failure := m.value(reflect.ValueOf(e.Cause))
	return Value{Type: TypeError, Items: append(items, cause)}, failure.in(".cause")
}

func (m *marshaler) list(kind Type, count int, item func(int) reflect.Value) (Value, *Failure) {
	items := make([]Value, count)
	for i := range items {
		var failure *Failure
		items[i], failure = m.value(item(i))
		if failure != nil {
			return Value{}, failure.inItem(kind, items, i)
		}
	}
	return Value{Type: kind, Items: items}, nil
}

func (m *marshaler) goMap(v reflect.Value) (Value, *Failure) {
	entries := make([][2]reflect.Value, 0, v.Len())
	for entry := v.MapRange(); entry.Next(); {
		entries = append(entries, [2]reflect.Value{entry.Key(), entry.Value()})
	}
	kind := TypeMap
	if v.Type().Key().Kind() == reflect.String {
		kind = TypeObject
	} else if m.JSONTags && v.Type().Key().Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		kind = TypeObject
		if failure := keysToText(entries); failure != nil {
			return Value{}, failure
		}
	}
	slices.SortFunc(entries, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0]) })
	return m.list(kind, 2*len(entries), func(i int) reflect.Value { return entries[i/2][i%2] })
}

// compareKeys orders the keys that Go can order, so that equal maps give equal bytes.
func compareKeys(a, b reflect.Value) int {
	switch {
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	return 0
}

func (m *marshaler) goStruct(v reflect.Value) (Value, *Failure) {
	layout, failure := layoutOf(v.Type(), m.JSONTags)
	if failure != nil {
		return Value{}, failure
	}
	items := make([]Value, 0, 2*len(layout.fields))
	for _, f := range layout.fields {
		member, err := v.FieldByIndexErr(f.index)
		if err != nil || f.omits(member) { // the error is for an embedded pointer that is nil
			continue
		}
		if f.isQuoted {
			member = quote(member)
		}
		value, failure := m.value(member)
		if failure != nil {
			return Value{}, failure.inProperty(bytesOf(f.name))
		}
		items = append(items, stringValue(bytesOf(f.name)), value)
	}
	return Value{Type: TypeObject, Items: items}, nil
}
