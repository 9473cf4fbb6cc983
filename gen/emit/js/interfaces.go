package js

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"niso/gen/abi"
	"niso/gen/emit"
	"niso/gen/model"
	"niso/gen/webidl"
)

type interfaceWriter struct {
	emit.Writer
	converter
}

func interfaces(m *model.Model, layout *abi.ABI, problems *model.Problems) []byte {
	w := &interfaceWriter{converter: converter{Problems: problems}}
	w.Linef("// %s", emit.Notice)
	w.Linef("import * as kinds from \"./kinds.gen.js\";\nimport * as members from \"./members.js\";\nimport * as idl from \"./webidl.js\";\n")
	w.Linef("/** @import { Description } from \"./interface.js\" */\n/** @import { Realm } from \"./realm.js\" */")
	var described []string
	for _, i := range m.Interfaces {
		w.writeInterface(i)
		described = append(described, fmt.Sprintf("  %s: describe%[1]s,\n", i.Name))
	}
	w.Write(w.dictionaries.Bytes())
	w.Linef("\n/** @type {Record<string, (realm: Realm) => Description>} */\nexport const describers = {\n%s};", strings.Join(described, ""))
	w.Linef("\n/** What the glue calls for each kind of callback, in its order. */\nexport const invokers = [%s];",
		emit.Join(layout.Callbacks, ", ", func(c *abi.Callback) string { return "members." + c.Name + "_invoke" }))
	return w.Bytes()
}

// Each realm gets functions of its own, so that an error can be made in the realm of the function called.
func (w *interfaceWriter) writeInterface(i *model.Interface) {
	w.Linef("\n/** @param {Realm} realm @returns {Description} */\nfunction describe%s(realm) {\n  return {", i.Name)
	w.Linef("    kind: kinds.%s,\n    isGlobal: %t,", i.Name, i.Has("Global"))
	sections := map[string][][]*model.Member{}
	for _, group := range overloadsOf(i) {
		sections[sectionOf(group[0])] = append(sections[sectionOf(group[0])], group)
	}
	w.writeConstructor(i, slices.Concat(sections["construct"]...))
	for _, section := range []string{"constants", "statics", "unforgeables", "members"} {
		if len(sections[section]) == 0 {
			continue
		}
		w.Linef("    %s: {", section)
		for _, group := range sections[section] {
			switch m := group[0]; m.Kind {
			case webidl.Constant:
				w.Linef("      %s: %s,", key(m), literal(m.Value))
			case webidl.Attribute:
				w.writeAttribute(m)
			default:
				w.writeOperation(group)
			}
		}
		w.Linef("    },")
	}
	w.Linef("  };\n}")
}

func sectionOf(m *model.Member) string {
	switch {
	case m.Kind == webidl.Constructor:
		return "construct"
	case m.Kind == webidl.Constant:
		return "constants"
	case m.Static:
		return "statics"
	case m.Has("LegacyUnforgeable"):
		return "unforgeables"
	default:
		return "members"
	}
}

func attributeValues(i *model.Interface, name string) string {
	var values []string
	if attribute := i.Attributes.Get(name); attribute != nil {
		values = attribute.Values
	}
	return "[" + emit.Join(values, ", ", strconv.Quote) + "]"
}

func key(m *model.Member) string {
	if identifier(m.Name) != m.Name {
		return strconv.Quote(m.Name)
	}
	return m.Name
}

func fullName(m *model.Member) string {
	if m.Kind == webidl.Constructor {
		return "new " + m.Owner.Name
	}
	return m.Owner.Name + "." + m.Name
}

// receiver returns the first argument of a member's implementation, after any brand check.
func receiver(m *model.Member) string {
	switch {
	case m.Kind == webidl.Constructor:
		return "realm, this"
	case m.Static:
		return "realm"
	case m.Owner.Has(model.Binding) && m.Owner.Has("Global"):
		return "realm.scope"
	default:
		return fmt.Sprintf("idl.toSelf(realm, this, %q, kinds.%s)", fullName(m), m.Owner.Name)
	}
}

// A function and not a class, since the engine would make the error for a missing `new` in the wrong realm.
func (w *interfaceWriter) writeConstructor(i *model.Interface, overloads []*model.Member) {
	if len(overloads) == 0 {
		w.Linef("    construct: function %s() {\n      throw realm.typeError(%q);\n    },", i.Name, "Illegal constructor: scripts cannot make an instance of "+i.Name)
		return
	}
	docs, params := signature(overloads)
	w.Linef("    /** @this {object}%s */\n    construct: function %s(%s) {", docs, i.Name, params)
	w.Linef("      if (!new.target) throw realm.typeError(%q);", i.Name+" must be called with new")
	w.writeDispatch("      ", overloads, receiver(overloads[0]))
	w.Linef("    },")
}

func (w *interfaceWriter) writeAttribute(m *model.Member) {
	w.Linef("      get %s() {\n        return members.%s(%s);\n      },", key(m), memberName(m, abi.Getter), receiver(m))
	switch {
	case m.Has("Replaceable"):
		w.Linef("      set %s(value) {\n        idl.replace(%s, %q, value);\n      },", key(m), receiver(m), m.Name)
	case !m.Readonly:
		w.Linef("      set %s(value) {\n        const self = %s;", key(m), receiver(m))
		w.Linef("        members.%s(self, %s);\n      },", memberName(m, abi.Setter), w.convert(m.Type, m.Type.Attributes, "value", fullName(m)))
	}
}

func (w *interfaceWriter) writeOperation(overloads []*model.Member) {
	docs, params := signature(overloads)
	if docs != "" {
		w.Linef("      /**%s */", docs)
	}
	w.Linef("      %s(%s) {\n        const self = %s;", key(overloads[0]), params, receiver(overloads[0]))
	w.writeDispatch("        ", overloads, "self")
	w.Linef("      },")
}

func required(m *model.Member) int {
	if index := slices.IndexFunc(m.Arguments, func(a *model.Field) bool { return a.Optional || a.Variadic }); index >= 0 {
		return index
	}
	return len(m.Arguments)
}

func fewestRequired(overloads []*model.Member) int {
	return required(slices.MinFunc(overloads, func(a, b *model.Member) int { return required(a) - required(b) }))
}

// parameters returns the names of the longest overload's arguments.
func parameters(overloads []*model.Member) (names []string) {
	for _, argument := range slices.MaxFunc(overloads, func(a, b *model.Member) int { return len(a.Arguments) - len(b.Arguments) }).Arguments {
		names = append(names, variable(argument.Name))
	}
	return names
}

// signature gives what is optional a default, which keeps it out of the function's length.
func signature(overloads []*model.Member) (docs, params string) {
	names := parameters(overloads)
	docs = emit.Join(names, "", func(name string) string { return " @param {any} " + name })
	for i := fewestRequired(overloads); i < len(names); i++ {
		names[i] += " = undefined"
	}
	if arguments := overloads[0].Arguments; len(arguments) > 0 && arguments[len(arguments)-1].Variadic {
		names[len(names)-1] = "..." + variable(arguments[len(arguments)-1].Name)
	}
	return docs, strings.Join(names, ", ")
}

// writeDispatch picks between two overloads by the number of arguments, and then by the first one
// that differs: a dictionary against a sequence or a string.
//
// https://webidl.spec.whatwg.org/#js-overloads
func (w *interfaceWriter) writeDispatch(indent string, overloads []*model.Member, self string) {
	first, names := overloads[0], parameters(overloads)
	if fewest := fewestRequired(overloads); fewest > 0 {
		w.Linef("%sif (arguments.length < %d) throw idl.tooFew(realm, %q, %[2]d, arguments.length);", indent, fewest, fullName(first))
	}
	if len(overloads) == 1 {
		w.Linef("%s%s;", indent, w.invocation(first, "", self, names, -1))
		return
	}
	at, plain, withDictionary := distinguish(overloads)
	if at < 0 {
		w.Addf(overloads[1].Pos, "the JS binding can tell only two overloads apart, and only by a dictionary against a sequence or a string")
		return
	}
	condition, iterated := fmt.Sprintf("%[1]s != null && !idl.isObject(%[1]s)", names[at]), -1
	if plain.Arguments[at].Type.Kind == model.KindSequence {
		w.Linef("%sconst method = idl.iteratorOf(%s);", indent, names[at])
		condition, iterated = "method !== undefined", at
	}
	if len(plain.Arguments) > len(withDictionary.Arguments) {
		condition = fmt.Sprintf("arguments.length > %d || (%s)", len(withDictionary.Arguments), condition)
	}
	w.Linef("%sif (%s) {\n%[1]s  %[3]s;\n%[1]s} else {\n%[1]s  %[4]s;\n%[1]s}", indent, condition,
		w.invocation(plain, "_"+plain.Arguments[at].Name, self, names, iterated),
		w.invocation(withDictionary, "_"+withDictionary.Arguments[at].Name, self, names, -1))
}

func distinguish(overloads []*model.Member) (at int, plain, withDictionary *model.Member) {
	plain, withDictionary = overloads[0], overloads[1]
	for at = 0; len(overloads) == 2 && at < min(len(plain.Arguments), len(withDictionary.Arguments)); at++ {
		a, b := plain.Arguments[at].Type, withDictionary.Arguments[at].Type
		if a.String() == b.String() {
			continue
		}
		if a.Kind == model.KindDictionary {
			plain, withDictionary, a, b = withDictionary, plain, b, a
		}
		if b.Kind == model.KindDictionary && (a.Kind == model.KindSequence || a.Kind == model.KindString) {
			return at, plain, withDictionary
		}
		break
	}
	return -1, nil, nil
}

// invocation converts the arguments and calls the implementation. The iterator method of the
// argument at index iterated has been read already.
func (w *interfaceWriter) invocation(m *model.Member, suffix, self string, names []string, iterated int) string {
	arguments := []string{self}
	for i, argument := range m.Arguments {
		where := fullName(m) + ": " + argument.Name
		switch {
		case i == iterated:
			arguments = append(arguments, w.sequence(argument.Type, names[i], where, ", method"))
		case argument.Variadic:
			arguments = append(arguments, names[i]+".map((/** @type {any} */ element) => "+w.field(argument, "element", where)+")")
		default:
			arguments = append(arguments, w.field(argument, names[i], where))
		}
	}
	role, prefix := abi.Operation, "return "
	if m.Kind == webidl.Constructor {
		role = abi.Constructor
	}
	if role == abi.Constructor || m.Type.Kind == model.KindUndefined {
		prefix = ""
	}
	return prefix + "members." + memberName(m, role) + suffix + "(" + strings.Join(arguments, ", ") + ")"
}
