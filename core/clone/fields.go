//go:build !libniso

package clone

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A field is a struct's field as a property.
type field struct {
	name     string
	index    []int
	omitZero bool
}

var fieldsByType sync.Map

// fieldsOf refuses a struct whose state is all hidden, which would otherwise pass for an empty object.
func fieldsOf(structType reflect.Type) ([]field, *Failure) {
	if known, ok := fieldsByType.Load(structType); ok {
		return known.([]field), nil
	}
	if structType == reflect.TypeFor[Value]() {
		return nil, malformed("is a clone.Value, which is for Encode and Decode")
	}
	all := listFields(structType, nil)
	if len(all) == 0 && structType.NumField() > 0 {
		return nil, uncloneable("is a %v, which has no exported fields", structType)
	}
	var fields []field
	for _, candidate := range all {
		// As in Go, a field hides deeper ones of its name.
		if !slices.ContainsFunc(all, func(f field) bool { return f.name == candidate.name && len(f.index) < len(candidate.index) }) {
			if slices.ContainsFunc(fields, func(f field) bool { return f.name == candidate.name }) {
				return nil, malformed("is a %v, which has two fields named %q", structType, candidate.name)
			}
			fields = append(fields, candidate)
		}
	}
	fieldsByType.Store(structType, fields)
	return fields, nil
}

func listFields(structType reflect.Type, outer []int) (fields []field) {
	for i := range structType.NumField() {
		declared, index := structType.Field(i), append(slices.Clip(outer), i)
		tag := declared.Tag.Get("clone")
		name, option, _ := strings.Cut(tag, ",")
		switch {
		case tag == "-":
		case declared.Anonymous && name == "" && isPlainStruct(declared.Type):
			fields = append(fields, listFields(declared.Type, index)...)
		case declared.IsExported():
			fields = append(fields, field{cmp.Or(name, declared.Name), index, option == "omitzero"})
		}
	}
	return fields
}

func isPlainStruct(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && jsTypeOf(t) == TypeObject
}
