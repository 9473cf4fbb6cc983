//go:build !libniso

package clone

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A field is a struct's field as a property.
type field struct {
	name     string
	index    []int
	isTagged bool
	// These are the options of its tag. The last two are only encoding/json's.
	omitZero, omitEmpty, isQuoted bool
}

// A layout has a struct's properties.
type layout struct {
	fields []field
	// asInJSON is for a key that is none of those. It has the fields that encoding/json would match.
	asInJSON []field
}

type layoutKey struct {
	structType reflect.Type
	jsonTags   bool
}

var layouts sync.Map

// layoutOf refuses a struct whose state is all hidden, which would otherwise pass for an empty object.
func layoutOf(structType reflect.Type, jsonTags bool) (*layout, *Failure) {
	key := layoutKey{structType, jsonTags}
	if known, ok := layouts.Load(key); ok {
		return known.(*layout), nil
	}
	if structType == reflect.TypeFor[Value]() {
		return nil, malformed("is a clone.Value, which is for Encode and Decode")
	}
	all, inJSON := listFields(structType, false, nil, nil), listFields(structType, true, nil, nil)
	if len(all) == 0 && structType.NumField() > 0 {
		return nil, uncloneable("is a %v, which has no exported fields", structType)
	}
	made := &layout{fields: shallowest(all), asInJSON: withoutRivals(shallowest(inJSON))}
	if jsonTags {
		made.fields = made.asInJSON
	}
	for i, f := range made.fields {
		if slices.ContainsFunc(made.fields[:i], func(other field) bool { return other.name == f.name }) {
			return nil, malformed("is a %v, which has two fields named %q", structType, f.name)
		}
	}
	layouts.Store(key, made)
	return made, nil
}

// shallowest leaves out the fields that, as in Go, a less deep one of their name hides.
func shallowest(all []field) []field {
	return slices.DeleteFunc(slices.Clone(all), func(f field) bool {
		return slices.ContainsFunc(all, func(other field) bool { return other.name == f.name && len(other.index) < len(f.index) })
	})
}

// withoutRivals follows encoding/json: of several fields with one name, only one that alone is tagged counts.
func withoutRivals(all []field) []field {
	return slices.DeleteFunc(slices.Clone(all), func(f field) bool {
		return slices.ContainsFunc(all, func(other field) bool {
			return other.name == f.name && !slices.Equal(other.index, f.index) && (other.isTagged || !f.isTagged)
		})
	})
}

// listFields also lists those of embedded structs. The enclosing types keep an embedded pointer from leading round in a circle.
func listFields(structType reflect.Type, jsonTags bool, outer []int, enclosing []reflect.Type) (fields []field) {
	enclosing = append(slices.Clip(enclosing), structType)
	for i := range structType.NumField() {
		declared, index := structType.Field(i), append(slices.Clip(outer), i)
		tag, isOwn := declared.Tag.Lookup("clone")
		embedded := declared.Type
		if jsonTags && !isOwn {
			tag = declared.Tag.Get("json")
		}
		if jsonTags && embedded.Kind() == reflect.Pointer && declared.IsExported() {
			embedded = embedded.Elem()
		}
		name, list, _ := strings.Cut(tag, ",")
		has := func(option string) bool { return slices.Contains(strings.Split(list, ","), option) }
		switch {
		case tag == "-":
		case declared.Anonymous && name == "" && isPlainStruct(embedded):
			if !slices.Contains(enclosing, embedded) {
				fields = append(fields, listFields(embedded, jsonTags, index, enclosing)...)
			}
		case declared.IsExported():
			fields = append(fields, field{cmp.Or(name, declared.Name), index, name != "", has("omitzero"), !isOwn && has("omitempty"), !isOwn && has("string")})
		}
	}
	return fields
}

func isPlainStruct(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && jsTypeOf(t) == TypeObject
}

func (f field) omits(member reflect.Value) bool {
	switch kind := member.Kind(); {
	case f.omitZero && member.IsZero():
		return true
	case !f.omitEmpty || kind == reflect.Struct:
		return false
	case kind == reflect.Map || kind == reflect.Slice || kind == reflect.Array:
		return member.Len() == 0
	}
	return member.IsZero()
}

// quote applies the option "string" to a number or a boolean.
func quote(member reflect.Value) reflect.Value {
	switch v := reflect.Indirect(member); {
	case v.CanInt():
		return reflect.ValueOf(fmt.Sprint(v.Int()))
	case v.CanUint():
		return reflect.ValueOf(fmt.Sprint(v.Uint()))
	case v.CanFloat():
		return reflect.ValueOf(string(appendNumber(nil, v.Float())))
	case v.Kind() == reflect.Bool:
		return reflect.ValueOf(fmt.Sprint(v.Bool()))
	}
	return member
}

// find returns the field for one of an object's keys, or nil. A key that only resembles a name gives way to one that is that name.
func (l *layout) find(key string, object *Value) *field {
	if i := slices.IndexFunc(l.fields, func(f field) bool { return f.name == key }); i >= 0 {
		return &l.fields[i]
	}
	i := slices.IndexFunc(l.asInJSON, func(f field) bool { return f.name == key })
	if i < 0 {
		i = slices.IndexFunc(l.asInJSON, func(f field) bool { return strings.EqualFold(f.name, key) })
	}
	if i < 0 {
		return nil
	}
	found := &l.asInJSON[i]
	own := slices.IndexFunc(l.fields, func(f field) bool { return slices.Equal(f.index, found.index) })
	if own >= 0 && hasKey(object, l.fields[own].name) || found.name != key && hasKey(object, found.name) {
		return nil
	}
	return found
}

// hasKey looks only at the start of a large object, which keeps the cost of one with many such keys in proportion.
func hasKey(object *Value, key string) bool {
	const mostItems = 512
	for i := 0; i < min(len(object.Items), mostItems); i += 2 {
		if string(object.Items[i].Bytes) == key {
			return true
		}
	}
	return false
}

// slot returns the field in a struct, and makes the embedded structs on the way that are nil.
func (f field) slot(target reflect.Value) reflect.Value {
	for _, i := range f.index {
		if target.Kind() == reflect.Pointer && target.IsNil() {
			target.Set(reflect.New(target.Type().Elem()))
		}
		target = reflect.Indirect(target).Field(i)
	}
	return target
}
