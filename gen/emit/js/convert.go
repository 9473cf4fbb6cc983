package js

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"niso/gen/emit"
	"niso/gen/model"
	"niso/gen/webidl"
)

// A converter writes WebIDL's conversions from script values.
//
// https://webidl.spec.whatwg.org/#js-type-mapping
type converter struct {
	*model.Problems
	dictionaries emit.Writer
	written      []*model.Dictionary
}

// field converts an argument or a dictionary member, which may be missing.
func (c *converter) field(field *model.Field, value, where string) string {
	converted := c.convert(field.Type, slices.Concat(field.Attributes, field.Type.Attributes), value, where)
	switch {
	case !field.Optional || field.Default != nil && field.Default.Kind == webidl.EmptyDictionaryLiteral:
		return converted
	case field.Default == nil:
		return fmt.Sprintf("%s === undefined ? undefined : %s", value, converted)
	case field.Default.Kind == webidl.EmptySequenceLiteral:
		return fmt.Sprintf("%s === undefined ? idl.NONE : %s", value, converted)
	default:
		return fmt.Sprintf("%s === undefined ? %s : %s", value, literal(field.Default), converted)
	}
}

func (c *converter) convert(t *model.Type, attributes webidl.ExtendedAttributes, value, where string) string {
	switch {
	case t.Kind == model.KindCallback && t.Callback.Has("LegacyTreatNonObjectAsNull"):
		return "idl.isObject(" + value + ") ? " + value + " : null"
	case t.Nullable:
		return value + " == null ? null : " + c.convertPresent(t, attributes, value, where)
	default:
		return c.convertPresent(t, attributes, value, where)
	}
}

func (c *converter) convertPresent(t *model.Type, attributes webidl.ExtendedAttributes, value, where string) string {
	call := func(function string, extra ...any) string {
		return fmt.Sprintf("%s(realm, %s, %q%s)", function, value, where, emit.Join(extra, "", func(a any) string { return fmt.Sprint(", ", a) }))
	}
	if dictionary, field := t.Shorthand(); dictionary != nil {
		value = fmt.Sprintf("%[1]s == null || idl.isObject(%[1]s) ? %[1]s : { __proto__: null, %s: %[1]s }", value, identifier(field.Name))
		t = dictionary
	}
	if allowed := t.Interfaces(); allowed != nil && attributes.Has(model.Binding) {
		// A field that stays in the binding may also be of the runtime's own class of that name.
		return call("idl.toRealmObject", strconv.Quote(allowed[0].Name))
	} else if allowed != nil {
		return call("idl.toPlatformObject", emit.Join(allowed, ", ", func(i *model.Interface) string { return "kinds." + i.Name }))
	}
	switch number := t.Number(); {
	case t.Kind == model.KindAny:
		return value
	case t.Kind == model.KindBoolean:
		return "!!(" + value + ")"
	case t.Kind == model.KindNumber && number.Float:
		return call("idl.toFloat", number.Bits, t.Unrestricted())
	case t.Kind == model.KindNumber:
		mode := map[bool]string{true: "clamp", false: "wrap"}[attributes.Has("Clamp")]
		if attributes.Has("EnforceRange") {
			mode = "enforce"
		}
		return call("idl.toInteger", number.Bits, number.Unsigned, strconv.Quote(mode))
	case t.Kind == model.KindString:
		return call("idl.to" + t.Name)
	case t.Kind == model.KindEnum:
		return call("idl.toEnum", "["+emit.Join(t.Enum.Values, ", ", strconv.Quote)+"]")
	case t.Kind == model.KindBuffer:
		return call("idl.toBytes")
	case t.Kind == model.KindObject || t.Kind == model.KindCallback && t.Callback.Operation != "":
		return call("idl.toObject")
	case t.Kind == model.KindCallback:
		return call("idl.toFunction")
	case t.Kind == model.KindSequence:
		return c.sequence(t, value, where, "")
	case t.Kind == model.KindDictionary:
		c.writeDictionary(t.Dictionary)
		return call("to" + t.Name)
	default:
		c.Addf(t.Pos, "the JS binding cannot convert a script's value to %s", t)
		return value
	}
}

func (c *converter) sequence(t *model.Type, value, where, method string) string {
	element := c.convert(t.Element(), t.Element().Attributes, "element", "an element of "+where)
	return fmt.Sprintf("idl.toSequence(realm, %s, %q, (element) => %s%s)", value, where, element, method)
}

// https://webidl.spec.whatwg.org/#js-dictionary
func (c *converter) writeDictionary(d *model.Dictionary) {
	if slices.Contains(c.written, d) {
		return
	}
	c.written = append(c.written, d)
	var w emit.Writer
	w.Linef("\n/** @param {Realm} realm @param {any} value @param {string} where */\nfunction to%s(realm, value, where) {", d.Name)
	w.Linef("  value = idl.toDictionary(realm, value, where);")
	for _, field := range inReadingOrder(d) {
		name, where := variable(field.Name)+"Member", d.Name+"."+field.Name
		w.Linef("  let %s = value[%q];", name, field.Name)
		if !field.Optional {
			w.Linef("  if (%s === undefined) throw realm.typeError(%q);", name, where+" is required")
		}
		w.Linef("  %s = %s;", name, c.field(field, name, where))
	}
	w.Linef("  return { %s };\n}", emit.Join(d.Fields, ", ", func(field *model.Field) string {
		return identifier(field.Name) + ": " + variable(field.Name) + "Member"
	}))
	c.dictionaries.Write(w.Bytes())
}

// inReadingOrder sorts by name within each generation.
func inReadingOrder(d *model.Dictionary) []*model.Field {
	var inherited []*model.Field
	if d.Parent != nil {
		inherited = inReadingOrder(d.Parent)
	}
	byName := func(a, b *model.Field) int { return cmp.Compare(a.Name, b.Name) }
	return append(inherited, slices.SortedFunc(slices.Values(d.Fields[len(inherited):]), byName)...)
}
