package abi

import (
	"slices"

	"niso/gen/model"
)

// A use is a place where a type can stand. Not every form fits every place.
type use string

const (
	asArgument         use = "an argument"
	asField            use = "a dictionary member"
	asResult           use = "a result"
	asAttribute        use = "an attribute"
	asCallbackArgument use = "a callback's argument"
	asCallbackResult   use = "a callback's result"
	asElement          use = "a sequence's element"
)

// field treats what is optional and has no default as nullable, since C cannot leave anything out.
func (b *builder) field(field *model.Field, use use) *Value {
	return b.value(field.Type, field.Type.Nullable || field.Optional && field.Default == nil, use)
}

func (b *builder) value(t *model.Type, nullable bool, use use) *Value {
	v := b.classify(t)
	if v != nil {
		v.Nullable = nullable
	}
	if v == nil || !v.fits(use) {
		b.Addf(t.Pos, "cannot map %s to C as %s; if only a binding needs it, mark the member [%s]", t, use, model.Binding)
		return &Value{Form: FormHandle, Type: t}
	}
	if v.Form == FormList && use != asArgument {
		b.addList(v)
	}
	return v
}

// classify returns nil for a type that has no form.
func (b *builder) classify(t *model.Type) *Value {
	if dictionary, _ := t.Shorthand(); dictionary != nil {
		t = dictionary
	}
	if allowed := t.Interfaces(); allowed != nil {
		if slices.ContainsFunc(allowed, func(i *model.Interface) bool { return i.Has(model.Binding) }) {
			return nil
		}
		return &Value{Form: FormHandle, Type: t}
	}
	switch t.Kind {
	case model.KindBoolean, model.KindNumber:
		return &Value{Form: FormScalar, Type: t}
	case model.KindString, model.KindEnum:
		return &Value{Form: FormString, Type: t}
	case model.KindBuffer, model.KindAny:
		return &Value{Form: FormBytes, Type: t}
	case model.KindObject:
		return &Value{Form: FormAttachment, Type: t}
	case model.KindSequence:
		return &Value{Form: FormList, Type: t, Element: b.value(t.Element(), t.Element().Nullable, asElement)}
	case model.KindDictionary:
		return &Value{Form: FormStruct, Type: t, Struct: b.structOf(t)}
	case model.KindCallback:
		return &Value{Form: FormCallback, Type: t, Callback: b.callbackOf(t.Callback)}
	default:
		return nil
	}
}

func (v *Value) fits(use use) bool {
	plain := v.Form == FormScalar && !v.Nullable
	switch use {
	case asArgument:
		return v.Form != FormAttachment
	case asField:
		// A refused call could not find callbacks and attachments inside a struct, to drop them.
		return v.Form != FormCallback && v.Form != FormAttachment && !v.HasAttachments()
	case asElement:
		return plain || v.Form != FormScalar && v.Form != FormList && v.Form != FormCallback
	case asCallbackArgument:
		return plain || v.Form == FormHandle || !v.Nullable && (v.Form == FormString || v.Form == FormBytes)
	case asCallbackResult:
		return plain
	}
	switch v.Form {
	case FormStruct, FormAttachment:
		return false
	case FormCallback:
		return use == asAttribute
	case FormList:
		return !v.Nullable && v.Element.Form != FormStruct
	default:
		return v.Form != FormBytes || !v.Nullable
	}
}
