package capi

import (
	"niso/gen/abi"
	"niso/gen/emit"
	"niso/gen/model"
)

func wrapperHeader(layout *abi.ABI) []byte {
	var w emit.Writer
	w.Linef("// %s\n#pragma once\n#include \"runtime.h\"\n", emit.Notice)
	for _, s := range layout.Structs {
		w.Linef("extern const %s %s;", s.CName, defaultsName(s))
	}
	for _, c := range layout.Callbacks {
		w.Linef("%s;", trampolinePrototype(c))
	}
	return w.Bytes()
}

func wrapperSource(in *emit.Input) []byte {
	var w emit.Writer
	w.Linef("// %s\n#include \"wrapper.gen.h\"\n\n#include <stdlib.h>\n\n#include \"_cgo_export.h\"\n", emit.Notice)
	w.Linef("const char* niso_status_name(int32_t status) {\n  switch (status) {")
	for _, status := range in.Core.Statuses {
		w.Linef("    case %d: return %q;", status.Number, status.Name)
	}
	w.Linef("    default: return \"UnknownError\";\n  }\n}\n")
	for _, s := range in.ABI.Structs {
		w.Linef("const %s %s = %s;", s.CName, defaultsName(s), s.Macro)
	}
	for _, list := range in.ABI.Lists {
		writeListFree(&w, list)
	}
	for _, c := range in.ABI.Callbacks {
		writeTrampoline(&w, c)
	}
	for _, i := range in.ABI.Interfaces {
		for _, f := range i.Functions {
			writeWrapper(&w, f)
		}
	}
	return w.Bytes()
}

func writeListFree(w *emit.Writer, list *abi.List) {
	w.Linef("\nvoid %[1]s_free(%[1]s* list) {\n  if (!list) return;", list.CName)
	if list.Element == "niso_string" || list.Element == "niso_bytes" {
		w.Linef("  for (size_t i = 0; i < list->len; i++) %s_free(&list->ptr[i]);", list.Element)
	}
	w.Linef("  free(list->ptr);\n  *list = (%s){NULL, 0};\n}", list.CName)
}

func trampolinePrototype(c *abi.Callback) string {
	params := []abi.Param{{Type: "uintptr_t", Name: "niso_fn"}, {Type: "uintptr_t", Name: "userdata"}, {Type: "uintptr_t", Name: "dom"}}
	params = append(params, c.Params()[2:]...)
	if inlineInput(c) != nil {
		params = append(params, abi.Param{Type: "NISO_INLINE_PARAMS"})
	}
	if takesSeries(c) {
		params = append(params, abi.Param{Type: "NISO_SERIES_PARAMS"})
	}
	return c.ResultType() + " " + trampolineName(c) + abi.Declare(params)
}

// A trampoline exists because Go cannot call a C function pointer.
func writeTrampoline(w *emit.Writer, c *abi.Callback) {
	w.Linef("\n%s {", trampolinePrototype(c))
	inline := inlineInput(c)
	if inline != nil {
		w.Linef("  NISO_INLINE_BEGIN(dom, %s);", inline.Params[0].Name)
	}
	call := "((" + c.CName + ")niso_fn)((void*)userdata, (niso_dom*)dom" +
		emit.Join(c.Params()[2:], "", func(p abi.Param) string { return ", " + p.Name }) + ")"
	if c.Result != nil {
		call = c.ResultType() + " niso_result = " + call
	}
	if takesSeries(c) {
		w.Linef("  NISO_FOR_SERIES ((%s)niso_fn)((void*)userdata, (niso_dom*)dom, niso_inner.self);", c.CName)
	} else {
		w.Linef("  %s;", call)
	}
	if inline != nil {
		w.Linef("  nisort_inline_end(niso_outer);")
	}
	if c.Result != nil {
		w.Linef("  return niso_result;")
	}
	w.Linef("}")
}

func writeWrapper(w *emit.Writer, f *abi.Function) {
	w.Linef("\n%s {", f.Prototype())
	if f.Inline > 0 {
		w.Linef("  if (nisort_inline_read(dom, self, %d, out)) return NISO_OK;", f.Inline)
	}
	if f.Member.Has(model.Lane) {
		w.Linef("  if (nisort_lane_send(%s)) return NISO_OK;", emit.Join(f.Params(), ", ", func(p abi.Param) string { return p.Name }))
	}
	call := "NISO_CALL(" + exportName(f) + ", " + emit.Join(f.Params(), ", ", func(p abi.Param) string {
		if isAddress(p.Type) {
			return "(uintptr_t)" + p.Name
		}
		return p.Name
	}) + ")"

	// What Go did not take over is dropped here, so that it is dropped even if Go is never entered.
	var drops emit.Writer
	for _, input := range f.Inputs {
		switch p := input.Params; {
		case input.Value.Form == abi.FormCallback && !input.Has(model.Borrowed):
			drops.Linef("  if (niso_status != NISO_OK || !%s) nisort_drop_refused(%s, %s);", p[0].Name, p[2].Name, p[1].Name)
		case input.Value.HasAttachments():
			drops.Linef("  if (niso_status != NISO_OK) nisort_drop_all_refused(%s, %s);", p[0].Name, p[1].Name)
		}
	}
	if drops.Len() == 0 {
		w.Linef("  return %s;\n}", call)
	} else {
		w.Linef("  int32_t niso_status = %s;\n%s  return niso_status;\n}", call, &drops)
	}
}
