package abi

import (
	"slices"

	"niso/gen/model"
	"niso/gen/names"
	"niso/gen/webidl"
)

type builder struct {
	model.Problems
	abi       ABI
	symbols   *model.Scope
	structs   map[*model.Dictionary]*Struct // nil while one is being laid out
	callbacks map[*model.Callback]*Callback
	inlines   int
}

// Layout maps a model to C, or reports everything that it cannot map. Reserved lists the names that
// the declarations in idl/c take.
func Layout(m *model.Model, reserved []string) (*ABI, error) {
	b := &builder{structs: map[*model.Dictionary]*Struct{}, callbacks: map[*model.Callback]*Callback{}}
	b.symbols = b.NewScope()
	for _, name := range reserved {
		b.symbols.Reserve(name)
	}
	for _, enum := range m.Enums {
		if !enum.Has(model.Binding) {
			b.addEnum(enum)
		}
	}
	for _, i := range m.Interfaces {
		if !i.Has(model.Binding) {
			b.addInterface(i)
		}
	}
	if err := b.Err(); err != nil {
		return nil, err
	}
	return &b.abi, nil
}

func (b *builder) claim(pos webidl.Pos, symbol string) string {
	b.symbols.Claim(pos, "the C name", symbol)
	return symbol
}

func (b *builder) addEnum(enum *model.Enum) {
	laid := &Enum{Enum: enum}
	for _, value := range enum.Values {
		if value == "" {
			value = "empty"
		}
		laid.Macros = append(laid.Macros, b.claim(enum.Pos, "NISO_"+names.Shout(enum.Name)+"_"+names.Shout(value)))
	}
	b.abi.Enums = append(b.abi.Enums, laid)
}

func (b *builder) addInterface(i *model.Interface) {
	laid := &Interface{Interface: i}
	prefix := "niso_" + names.Snake(i.Name) + "_"
	for _, m := range i.Members {
		switch name := names.Snake(m.Name); {
		case m.Has(model.Binding):
		case m.Kind == webidl.Constant:
			macro := b.claim(m.Pos, names.Shout(prefix+name))
			laid.Constants = append(laid.Constants, &Constant{m, macro, ScalarLiteral(m.Value)})
		case m.Kind == webidl.Constructor:
			laid.Functions = append(laid.Functions, b.function(prefix+"new", Constructor, m))
		case m.Kind == webidl.Operation:
			laid.Functions = append(laid.Functions, b.function(prefix+name, Operation, m))
		default:
			laid.Functions = append(laid.Functions, b.function(prefix+"get_"+name, Getter, m))
			if !m.Readonly {
				laid.Functions = append(laid.Functions, b.function(prefix+"set_"+name, Setter, m))
			}
		}
	}
	b.abi.Interfaces = append(b.abi.Interfaces, laid)
}

func (b *builder) function(symbol string, role Role, m *model.Member) *Function {
	f := &Function{Symbol: b.claim(m.Pos, symbol), Role: role, Member: m}
	if !m.Static && role != Constructor {
		selfType := &model.Type{Pos: m.Pos, Kind: model.KindInterface, Name: m.Owner.Name, Interface: m.Owner}
		f.Self = b.input(&model.Field{Named: model.Named{Pos: m.Pos, Name: "self"}, Type: selfType}, asArgument)
	}
	arguments := m.Arguments
	if role == Setter {
		arguments = []*model.Field{{Named: model.Named{Pos: m.Pos, Name: "value"}, Type: m.Type}}
	} else if m.Type.Kind != model.KindUndefined {
		f.Result = b.result(f)
	}
	f.Inputs = b.inputs(arguments, asArgument, "dom", "self", "out", "out_present", "niso_status", "niso_caller")
	if m.Has(model.Inline) {
		if f.Result == nil || !f.Result.Lent || !m.Readonly {
			b.Addf(m.Pos, "[%s] needs a readonly attribute of type any or ArrayBuffer", model.Inline)
		}
		b.inlines++
		f.Inline = b.inlines
	}
	return f
}

func (b *builder) inputs(arguments []*model.Field, use use, reserved ...string) (inputs []*Input) {
	scope := b.NewScope()
	for _, name := range reserved {
		scope.Reserve(name)
	}
	for _, argument := range arguments {
		input := b.input(argument, use)
		for _, param := range input.Params {
			scope.Claim(argument.Pos, "the C parameter", param.Name)
		}
		inputs = append(inputs, input)
	}
	return inputs
}

func (b *builder) input(field *model.Field, use use) *Input {
	input := &Input{Field: field, Value: b.field(field, use)}
	input.Params = input.Value.params(names.Snake(field.Name))
	if field.Has(model.Borrowed) {
		if input.Value.Form != FormCallback {
			b.Addf(field.Pos, "[%s] needs a callback", model.Borrowed)
			return input
		}
		input.Params = input.Params[:2]
	}
	return input
}

func (b *builder) result(f *Function) *Result {
	use := asResult
	if f.Role == Getter {
		use = asAttribute
	}
	v := b.value(f.Member.Type, f.Member.Type.Nullable, use)
	result := &Result{Value: v, Lent: v.Form == FormBytes && f.Role == Getter && f.Self != nil}
	switch {
	case v.Form == FormCallback:
		result.Params = []Param{{"void**", "out"}}
	case v.Form == FormScalar && v.Nullable:
		result.Params = []Param{{v.Scalar() + "*", "out"}, {"bool*", "out_present"}}
	default:
		result.Params = []Param{{v.CType() + "*", "out"}}
	}
	return result
}

func (b *builder) structOf(t *model.Type) *Struct {
	d := t.Dictionary
	if laid, seen := b.structs[d]; seen {
		if laid == nil {
			b.Addf(t.Pos, "cannot map dictionary %s: it contains itself", d.Name)
			return &Struct{Dictionary: d}
		}
		return laid
	}
	b.structs[d] = nil
	laid := &Struct{Dictionary: d, CName: b.claim(d.Pos, "niso_"+names.Snake(d.Name))}
	laid.Macro = b.claim(d.Pos, names.Shout(laid.CName)+"_DEFAULTS")
	scope := b.NewScope()
	scope.Reserve("struct_size")
	scope.Reserve("reserved")
	for _, field := range d.Fields {
		if field.Has(model.Binding) {
			continue
		}
		member := &StructField{Field: field, CName: SafeName(names.Snake(field.Name)), Value: b.field(field, asField)}
		scope.Claim(field.Pos, "the C field", member.CName)
		var ok bool
		member.Initial, ok = initializer(member.Value, field.Default)
		if !ok {
			b.Addf(field.Default.Pos, "cannot map the default %s of a %s", field.Default, field.Type)
		}
		laid.Fields = append(laid.Fields, member)
	}
	b.structs[d] = laid
	b.abi.Structs = append(b.abi.Structs, laid)
	return laid
}

func (b *builder) callbackOf(c *model.Callback) *Callback {
	if laid := b.callbacks[c]; laid != nil {
		return laid
	}
	laid := &Callback{Callback: c, CName: b.claim(c.Pos, "niso_"+names.Snake(c.Name)+"_fn")}
	b.callbacks[c] = laid
	laid.Inputs = b.inputs(c.Arguments, asCallbackArgument, "userdata", "dom", "niso_fn", "niso_series", "niso_records", "niso_inner", "niso_outer", "niso_result")
	// What a callback returns as "any" has a meaning only to a script's binding.
	if kind := c.Result.Kind; kind != model.KindUndefined && kind != model.KindAny {
		laid.Result = b.value(c.Result, c.Result.Nullable, asCallbackResult)
	}
	b.abi.Callbacks = append(b.abi.Callbacks, laid)
	return laid
}

// addList declares a list's struct. Those of handles and attachments are in idl/c.
func (b *builder) addList(v *Value) {
	name := v.CType()
	if form := v.Element.Form; form != FormHandle && form != FormAttachment &&
		!slices.ContainsFunc(b.abi.Lists, func(list *List) bool { return list.CName == name }) {
		b.claim(v.Type.Pos, name+"_free")
		b.abi.Lists = append(b.abi.Lists, &List{b.claim(v.Type.Pos, name), v.Element.CType()})
	}
}
