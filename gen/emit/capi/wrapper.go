package capi

import (
	"niso/gen/abi"
	"niso/gen/cdecl"
	"niso/gen/emit"
	"niso/gen/model"
)

func wrapperHeader(layout *abi.ABI) []byte {
	var w emit.Writer
	w.Linef("// %s\n#pragma once\n#include \"cursor.h\"\n", emit.Notice)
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
	for _, status := range in.C.Statuses() {
		w.Linef("    case %s: return %q;", status.CName, status.Name)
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
	for _, f := range in.C.Functions() {
		if macro, forwarded := callMacros[f.Forwarding]; forwarded {
			w.Linef("\n%s {\n  return %s;\n}", f.Prototype(), callGo(macro, hidden("nisogo", f.CName), f.Params))
		}
	}
	for _, i := range in.ABI.Interfaces {
		for _, f := range i.Functions {
			writeWrapper(&w, f)
		}
	}
	return w.Bytes()
}

// callMacros are defined in capi/runtime.h.
var callMacros = map[cdecl.Forwarding]string{cdecl.Forwarded: "NISO_CALL", cdecl.ForwardedUnlessWaking: "NISO_CALL_UNLESS_WAKING"}

// callGo returns an expression that passes a function's parameters on to a Go export.
func callGo(macro, export string, params []abi.Param) string {
	return macro + "(" + export + ", " + emit.Join(params, ", ", func(p abi.Param) string {
		if abi.IsAddress(p.Type) {
			return "(uintptr_t)" + p.Name
		}
		return p.Name
	}) + ")"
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
	return c.ResultType() + " " + trampolineName(c) + abi.Declare(params)
}

// A trampoline exists because Go cannot call a C function pointer.
func writeTrampoline(w *emit.Writer, c *abi.Callback) {
	w.Linef("\n%s {", trampolinePrototype(c))
	call := "((" + c.CName + ")niso_fn)((void*)userdata, (niso_dom*)dom" +
		emit.Join(c.Params()[2:], "", func(p abi.Param) string { return ", " + p.Name }) + ")"
	if c.Result != nil {
		call = "return " + call
	}
	w.Linef("  %s;\n}", call)
}

func writeWrapper(w *emit.Writer, f *abi.Function) {
	w.Linef("\n%s {", f.Prototype())
	if f.Inline > 0 {
		w.Linef("  if (nisort_inline_read(dom, self, %d, out)) return NISO_OK;", f.Inline)
	}
	if f.Member.Has(model.Lane) {
		w.Linef("  if (nisort_lane_send(%s)) return NISO_OK;", emit.Join(f.Params(), ", ", func(p abi.Param) string { return p.Name }))
	}
	if f.Member.Has(model.Cursor) {
		writeFollower(w, f)
		return
	}
	call := callGo("NISO_CALL", exportName(f), f.Params())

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

// writeFollower ends a wrapper that makes the calls of the cursor which its export begins.
func writeFollower(w *emit.Writer, f *abi.Function) {
	params := append(f.Params(), abi.Param{Type: "nisort_step*", Name: "&niso_step"})
	w.Linef("  NISO_STEP(niso_step, 1);\n  int32_t niso_status = nisort_follow(&niso_step, %s);", callGo("NISO_CALL", exportName(f), params))
	if f.Result != nil {
		w.Linef("  if (niso_status == NISO_OK) *out = niso_step.result;")
	}
	w.Linef("  return niso_status;\n}")
}
