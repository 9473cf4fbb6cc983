package abi

import (
	"fmt"
	"strings"

	"niso/gen/model"
)

// Ownership returns a sentence for each thing that the function borrows, takes over or hands out.
func (f *Function) Ownership() (sentences []string) {
	var borrowed []string
	for _, input := range f.Inputs {
		switch first, last := input.Params[0].Name, input.Params[len(input.Params)-1].Name; {
		case input.Value.Form == FormCallback && input.Has(model.Borrowed):
			sentences = append(sentences, fmt.Sprintf("`%s` and `%s` are only compared.", first, last))
		case input.Value.Form == FormCallback:
			sentences = append(sentences, fmt.Sprintf("Takes over the userdata: `%s`, unless NULL, runs once, also if the call fails.", last))
		case input.Value.HasAttachments():
			sentences = append(sentences, fmt.Sprintf("Takes over each of `%s`: its drop runs once, on any thread, also if the call fails.", first))
		case input.Value.Form != FormScalar:
			borrowed = append(borrowed, "`"+first+"`")
		}
	}
	if len(borrowed) > 0 {
		sentences = append(sentences, "Borrows "+enumerate(borrowed)+" until it returns.")
	}
	if f.Result != nil {
		sentences = append(sentences, f.Result.ownership()...)
	}
	if len(sentences) == 0 {
		return []string{"Nothing changes hands."}
	}
	return sentences
}

func (r *Result) ownership() []string {
	v := r.Value
	free := fmt.Sprintf("Free `*out` with `%s_free`.", v.CType())
	switch {
	case r.Lent:
		return []string{"`*out` is lent for as long as `self` is valid."}
	case v.Form == FormHandle && v.Nullable:
		return []string{"Release `*out` unless it is 0."}
	case v.Form == FormHandle:
		return []string{"Release `*out`."}
	case v.Form == FormCallback:
		return []string{"`*out` is the callback's userdata, or NULL; it stays niso's to drop."}
	case v.Form == FormList && v.Element.Form == FormHandle:
		return []string{"Release each handle in `*out`.", free}
	case v.HasAttachments():
		return []string{free, "The userdata in it stays niso's to drop."}
	case v.Form == FormScalar:
		return nil
	default:
		return []string{free}
	}
}

// Absent returns a sentence for each input and result that can be left out.
func (f *Function) Absent() (sentences []string) {
	for _, input := range f.Inputs {
		switch name := input.Params[0].Name; {
		case input.Value.Form == FormStruct && !input.Value.Nullable:
			sentences = append(sentences, fmt.Sprintf("`%s` may be NULL, for the defaults.", name))
		case input.Value.Nullable && input.Value.Form == FormHandle:
			sentences = append(sentences, fmt.Sprintf("`%s` may be 0.", name))
		case input.Value.Nullable:
			sentences = append(sentences, fmt.Sprintf("`%s` may be NULL.", name))
		}
	}
	switch r := f.Result; {
	case r == nil || !r.Value.Nullable:
	case r.Value.Form == FormScalar:
		sentences = append(sentences, "`*out_present` is false for null.")
	case r.Value.Form == FormString:
		sentences = append(sentences, "`out->ptr` is NULL for null.")
	}
	return sentences
}

// Failures returns the function's own failures, and then the one that it shares with all others.
func (f *Function) Failures() []model.Throw {
	general := model.Throw{Status: "TypeError", Reason: "A pointer or handle is not valid."}
	if f.Role == Getter && !f.Member.Readonly {
		return []model.Throw{general} // what the comment lists is the setter's
	}
	return append(f.Member.Doc.Throws[:len(f.Member.Doc.Throws):len(f.Member.Doc.Throws)], general)
}

func enumerate(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
