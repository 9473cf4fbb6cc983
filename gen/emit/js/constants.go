package js

import (
	"strconv"

	"niso/gen/abi"
	"niso/gen/cdecl"
	"niso/gen/emit"
	"niso/gen/model"
)

// constants returns those of idl/c, and those that interfaces keep from scripts, under their names in C. One of
// idl/c that a JS number cannot hold is a BigInt.
func constants(declared *cdecl.Model, layout *abi.ABI) []byte {
	var w emit.Writer
	w.Linef("// %s\n// The statuses, limits and other constants of niso.h.\n", emit.Notice)
	for _, constant := range declared.Constants() {
		value := constant.Value
		_, tooLarge := strconv.ParseInt(value, 10, 54)
		if constant.Type == cdecl.StringType {
			value = strconv.Quote(value)
		} else if tooLarge != nil {
			value += "n"
		}
		w.Linef("export const %s = %s;", constant.CName, value)
	}
	for _, i := range layout.Interfaces {
		for _, constant := range i.Constants {
			if constant.Member.Has(model.Internal) {
				w.Linef("export const %s = %s;", constant.Macro, literal(constant.Member.Value))
			}
		}
	}
	return w.Bytes()
}
