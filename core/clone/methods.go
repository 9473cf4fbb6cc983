//go:build !libniso

package clone

import (
	"encoding"
	"maps"
	"reflect"
)

// This file is for types that convert themselves, and for the hooks of [Options].

func refusedBy(method string, err error) *Failure {
	failure := uncloneable("is refused by %s: %v", method, err)
	failure.cause = err
	return failure
}

// methodOf finds a method of a value that is not nil, or of its address. A value that has no address is copied for that.
func methodOf[Method any](v reflect.Value) (method Method, ok bool) {
	if !v.IsValid() || v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer && v.IsNil() {
		return method, false
	}
	if v.Kind() == reflect.Pointer {
		return reflect.TypeAssert[Method](v)
	}
	if v.Type().PkgPath() == "" || !reflect.PointerTo(v.Type()).Implements(reflect.TypeFor[Method]()) {
		return method, false
	}
	if !v.CanAddr() {
		duplicate := reflect.New(v.Type()).Elem()
		duplicate.Set(v)
		v = duplicate
	}
	return reflect.TypeAssert[Method](v.Addr())
}

// replace asks the hook, and then the value, for another to marshal.
func (m *marshaler) replace(v reflect.Value) (replacement any, replaced bool, _ *Failure) {
	if kind := v.Kind(); m.Replace != nil && (kind == reflect.Pointer || kind == reflect.Func || kind == reflect.Chan) && !v.IsNil() {
		replacement, replaced, err := m.Replace(v.Interface())
		if err != nil {
			return nil, false, &Failure{kind: ErrDataClone, problem: err.Error(), cause: err}
		}
		if replaced {
			return replacement, true, nil
		}
	}
	method, found := methodOf[Marshaler](v)
	if !found {
		return nil, false, nil
	}
	replacement, err := method.MarshalClone()
	if err != nil {
		return nil, false, refusedBy("its MarshalClone", err)
	}
	return replacement, true, nil
}

// textMethodOf passes over errors, and the structs that have a JS type of their own, such as time.Time.
func textMethodOf(v reflect.Value) (method encoding.TextMarshaler, ok bool) {
	method, ok = methodOf[encoding.TextMarshaler](v)
	if !ok {
		return nil, false
	}
	_, isError := v.Interface().(error)
	return method, !isError && jsTypeOf(reflect.Indirect(v).Type()) == TypeObject
}

// valueOrText keeps, without [Options.JSONTags], the form that a value had before its text was an option.
func (m *marshaler) valueOrText(v reflect.Value, method encoding.TextMarshaler) (Value, *Failure) {
	if !m.JSONTags {
		known := uint32(len(m.ids))
		result, failure := m.shared(v)
		if failure == nil && (v.Kind() != reflect.Pointer || result.Type != TypeString) {
			return result, nil
		}
		maps.DeleteFunc(m.ids, func(_ identity, id uint32) bool { return id > known })
		if failure == nil { // what it points to has become text, to which nothing can refer
			return stringValue(result.Bytes), nil
		}
	}
	text, err := method.MarshalText()
	if err != nil {
		return Value{}, refusedBy("its MarshalText", err)
	}
	return stringValue(text), nil
}

func keysToText(entries [][2]reflect.Value) *Failure {
	for i, entry := range entries {
		method, found := methodOf[encoding.TextMarshaler](reflect.ValueOf(entry[0].Interface()))
		if !found {
			return uncloneable("has a key that is nil")
		}
		text, err := method.MarshalText()
		if err != nil {
			return refusedBy("the MarshalText of a key", err)
		}
		entries[i][0] = reflect.ValueOf(string(text))
	}
	return nil
}

// revive asks the hook to fill in the target.
func (u *unmarshaler) revive(v *Value, target reflect.Value) (done bool, _ *Failure) {
	if u.Revive == nil || v.Type != TypePort && v.Type != TypeHostObject {
		return false, nil
	}
	var standIn any
	switch hostType(v) {
	case reflect.TypeFor[NDArray]():
		return false, nil
	case reflect.TypeFor[SharedBuffer]():
		standIn = SharedBuffer(v.Items[1].Number)
	case reflect.TypeFor[Descriptor]():
		standIn = Descriptor(v.Items[1].Number)
	default:
		if v.Type == TypePort {
			standIn = Port(v.Number)
			break
		}
		var object HostObject
		if u.intoHostObject(v, &object) != nil {
			return false, nil
		}
		standIn = object
	}
	done, err := u.Revive(standIn, target)
	if err != nil {
		return true, &Failure{kind: ErrDataClone, problem: err.Error(), cause: err}
	}
	return done, nil
}

func (u *unmarshaler) intoHostObject(v *Value, to *HostObject) *Failure {
	to.Name = string(v.Items[0].Bytes)
	return u.into(&v.Items[1], reflect.ValueOf(&to.Data).Elem()).inHostData(v.Items[0].Bytes)
}

// byMethod has the target fill itself in, if it can. A pointer gets its turn once it has been followed.
func (u *unmarshaler) byMethod(v *Value, target reflect.Value) (done bool, _ *Failure) {
	if target.Kind() == reflect.Pointer || !target.CanAddr() {
		return false, nil
	}
	if method, found := methodOf[Unmarshaler](target); found {
		err := method.UnmarshalClone(func(other any) error { return u.intoPointer(v, other) })
		if failure, isOwn := err.(*Failure); isOwn || err == nil { //nolint:errorlint // one that is wrapped has lost its place
			return true, failure
		}
		return true, refusedBy("the UnmarshalClone of "+target.Type().String(), err)
	}
	// Without JSONTags, a string type is marshaled as it is.
	if v.Type != TypeString || target.Kind() == reflect.String && !u.JSONTags {
		return false, nil
	}
	method, found := methodOf[encoding.TextUnmarshaler](target)
	if !found {
		return false, nil
	}
	if err := method.UnmarshalText(v.Bytes); err != nil {
		return true, refusedBy("the UnmarshalText of "+target.Type().String(), err)
	}
	return true, nil
}
