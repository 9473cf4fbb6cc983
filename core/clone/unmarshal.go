//go:build !libniso

package clone

import (
	"math"
	"math/big"
	"reflect"
	"slices"
	"time"
)

// Unmarshal deserializes bytes into what target points to. It undoes [Marshal], and an `any` gets:
//
//	undefined, null              Undefined{}, nil
//	boolean, number, string      bool, float64, string (WTF-8)
//	BigInt, Date                 *big.Int, time.Time in UTC
//	array, object                []any, map[string]any
//	Uint8Array, other views      []byte, View; each has only the bytes that the view shows
//	ArrayBuffer                  Buffer
//	errors                       *Error, *DOMException
//	Map, Set, RegExp, port       Map, Set, RegExp, Port
//	SharedArrayBuffer, its views SharedBuffer, SharedView
//	descriptor, array of a rank  Descriptor, NDArray
//
// A number or BigInt goes into any numeric type that holds it exactly, and a number is rounded to fit a float32. A Set goes
// into a slice, a Map into a Go map, and a typed array into a slice of its element type. null and undefined make a pointer, map or
// slice nil. An [Unmarshaler] fills itself in, and so does an encoding.TextUnmarshaler from a string.
//
// A property goes into the field that Marshal would have made it of, or else into the one that encoding/json would choose: by its
// `json` tag, or by its name in any case. A struct ignores the properties it lacks, and keeps its value for those that are missing.
// A shared object is shared again wherever it goes into the same map, slice or pointer type.
//
// Boxes, invalid dates, arrays with holes or named properties and resizable buffers have no Go type: use [Decode]. Other host
// objects go only into a [HostObject]. After a failure, the target may be partly filled.
func Unmarshal(data []byte, target any) error { return Options{}.Unmarshal(data, target) }

// UnmarshalInPlace is [Unmarshal] without copying buffers: a []byte, a [Buffer], a [View] or a slice of numbers that comes
// of one points into the data. Only a slice of numbers that is not aligned there is copied.
func UnmarshalInPlace(data []byte, target any) error { return Options{}.UnmarshalInPlace(data, target) }

func (o Options) unmarshal(data []byte, target any, inPlace bool) error {
	root, err := DecodeInPlace(data)
	if err != nil {
		return err
	}
	u := unmarshaler{Options: o, byID: map[uint32]*Value{}, made: map[instance]reflect.Value{}, inPlace: inPlace}
	u.index(&root)
	return u.intoPointer(&root, target)
}

func (u *unmarshaler) intoPointer(v *Value, target any) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return malformed("needs a pointer to go into, but got %v", reflect.TypeOf(target))
	}
	u.share(v, pointer)
	return u.into(v, pointer.Elem()).asError()
}

type unmarshaler struct {
	Options
	byID  map[uint32]*Value
	made  map[instance]reflect.Value
	steps int
	// inPlace lets slices of numbers point into the data, as bytes always do.
	inPlace bool
}

// An instance is a shared object as one Go type.
type instance struct {
	id     uint32
	goType reflect.Type
}

func (u *unmarshaler) index(v *Value) {
	if v.ID != 0 {
		u.byID[v.ID] = v
	}
	for i := range v.Items {
		u.index(&v.Items[i])
	}
}

func (u *unmarshaler) resolve(v *Value) *Value {
	if v.Type == TypeReference {
		return u.byID[uint32(v.Number)]
	}
	return v
}

// share comes before filling, so that a cycle finds its start.
func (u *unmarshaler) share(v *Value, made reflect.Value) reflect.Value {
	if v.ID != 0 {
		u.made[instance{v.ID, made.Type()}] = made
	}
	return made
}

func mismatch(v *Value, target reflect.Value) *Failure {
	return uncloneable("is %v, which does not fit a Go %v", v.Type, target.Type())
}

func (u *unmarshaler) into(v *Value, target reflect.Value) *Failure {
	u.steps++
	if u.steps > maxSteps {
		return tooDeep()
	}
	defer func() { u.steps-- }()
	v = u.resolve(v)
	if made, ok := u.made[instance{v.ID, target.Type()}]; ok {
		target.Set(made)
		return nil
	}
	if done, failure := u.byMethod(v, target); done {
		return failure
	}
	if done, failure := u.revive(v, target); done {
		return failure
	}
	kind := target.Kind()
	switch {
	case kind == reflect.Interface:
		return u.intoInterface(v, target)
	case v.Type <= TypeNull && (kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice):
		target.SetZero()
	case kind == reflect.Pointer:
		target.Set(u.share(v, reflect.New(target.Type().Elem()).Convert(target.Type())))
		return u.into(v, target.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		return u.intoList(v, target)
	case kind == reflect.Map:
		return u.intoMap(v, target)
	case isLargeType(target.Type()):
		return u.intoLargeType(v, target)
	case kind == reflect.Struct:
		return u.intoStruct(v, target)
	case (v.Type == TypePort) != (target.Type() == reflect.TypeFor[Port]()):
		return mismatch(v, target)
	case v.Type == TypeBoolean && kind == reflect.Bool:
		target.SetBool(v.Number != 0)
	case v.Type == TypeString && kind == reflect.String:
		target.SetString(string(v.Bytes))
	default:
		return intoNumber(v, target)
	}
	return nil
}

func (u *unmarshaler) naturalType(v *Value) reflect.Type {
	switch v.Type {
	case TypeUndefined:
		return reflect.TypeFor[Undefined]()
	case TypeBoolean:
		return reflect.TypeFor[bool]()
	case TypeNumber:
		return reflect.TypeFor[float64]()
	case TypeBigInt:
		return reflect.TypeFor[*big.Int]()
	case TypeString:
		return reflect.TypeFor[string]()
	case TypeDate:
		return reflect.TypeFor[time.Time]()
	case TypeRegExp:
		return reflect.TypeFor[RegExp]()
	case TypeArray:
		return reflect.TypeFor[[]any]()
	case TypeObject:
		return reflect.TypeFor[map[string]any]()
	case TypeMap:
		return reflect.TypeFor[Map]()
	case TypeSet:
		return reflect.TypeFor[Set]()
	case TypeBuffer:
		return reflect.TypeFor[Buffer]()
	case TypeView, TypeSlice:
		if _, isShared := u.sharedView(v); isShared {
			return reflect.TypeFor[SharedView]()
		}
		if ViewKind(v.Subtype) == Uint8Array {
			return reflect.TypeFor[[]byte]()
		}
		return reflect.TypeFor[View]()
	case TypeError:
		return reflect.TypeFor[*Error]()
	case TypeDOMException:
		return reflect.TypeFor[*DOMException]()
	case TypePort:
		return reflect.TypeFor[Port]()
	}
	return hostType(v)
}

func (u *unmarshaler) intoInterface(v *Value, target reflect.Value) *Failure {
	natural := u.naturalType(v)
	switch {
	case v.Type == TypeNull:
		target.SetZero()
		return nil
	case natural == nil:
		return uncloneable("is %v, which only Decode can hold", v.Type)
	case !natural.Implements(target.Type()):
		return mismatch(v, target)
	}
	made := reflect.New(natural).Elem()
	failure := u.into(v, made)
	target.Set(made)
	return failure
}

// exactly gives a number or BigInt without loss, or nil for NaN.
func exactly(v *Value) *big.Float {
	if v.Type != TypeBigInt {
		if math.IsNaN(v.Number) {
			return nil
		}
		return big.NewFloat(v.Number)
	}
	return new(big.Float).SetInt(bigIntOf(v))
}

func bigIntOf(v *Value) *big.Int {
	magnitude := slices.Clone(v.Bytes)
	slices.Reverse(magnitude)
	integer := new(big.Int).SetBytes(magnitude)
	if v.Subtype != 0 {
		integer.Neg(integer)
	}
	return integer
}

func intoNumber(v *Value, target reflect.Value) *Failure {
	isNumeric := target.CanFloat() || target.CanInt() || target.CanUint()
	if !isNumeric || v.Type != TypeNumber && v.Type != TypeBigInt && v.Type != TypePort {
		return mismatch(v, target)
	}
	if v.Type == TypeNumber && target.CanFloat() {
		if target.Kind() == reflect.Float32 && math.IsInf(float64(float32(v.Number)), 0) && !math.IsInf(v.Number, 0) {
			return uncloneable("is a number that is too large for a Go %v", target.Type())
		}
		target.SetFloat(v.Number)
		return nil
	}
	if number := exactly(v); number == nil || !setExactly(target, number) {
		return uncloneable("is %v that a Go %v cannot hold exactly", v.Type, target.Type())
	}
	return nil
}

func setExactly(target reflect.Value, number *big.Float) bool {
	switch {
	case target.CanFloat():
		float, accuracy := number.Float64()
		target.SetFloat(float)
		return accuracy == big.Exact && target.Float() == float
	case !number.IsInt():
		return false
	case target.CanInt():
		integer, accuracy := number.Int64()
		target.SetInt(integer)
		return accuracy == big.Exact && target.Int() == integer
	}
	integer, accuracy := number.Uint64()
	target.SetUint(integer)
	return accuracy == big.Exact && target.Uint() == integer
}
