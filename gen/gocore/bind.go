package gocore

import (
	"go/types"
	"slices"
	"strings"

	"niso/gen/abi"
	"niso/gen/cdecl"
	"niso/gen/model"
	"niso/gen/names"
	"niso/gen/webidl"
)

// Bindings say what in the core stands behind each part of the ABI.
type Bindings struct {
	*Package
	Functions map[*abi.Function]*Method
	Callbacks map[*abi.Callback]*Method
	Fields    map[*abi.StructField]*types.Var
}

// A Method is a Go method whose signature fits its IDL.
type Method struct {
	Name     string
	Receiver types.Type // what self's object is asserted to be; nil for a method of the dom
	Upcast   string     // the method that leads from there to the real receiver, if any
	Params   []types.Type
	Variadic bool
	Result   types.Type // nil if there is none
	Fails    bool       // its last result is an error
}

type binder struct {
	model.Problems
	*Bindings
	abi *abi.ABI
}

// Bind finds a method for each function, or reports at the IDL what the core lacks.
// Names are matched without regard to case, so that Go can keep its own spelling.
func (p *Package) Bind(layout *abi.ABI, declared *cdecl.Model) (*Bindings, error) {
	if err := p.checkConstants(declared); err != nil {
		return nil, err
	}
	b := &binder{abi: layout, Bindings: &Bindings{
		Package:   p,
		Functions: map[*abi.Function]*Method{},
		Callbacks: map[*abi.Callback]*Method{},
		Fields:    map[*abi.StructField]*types.Var{},
	}}
	for _, i := range layout.Interfaces {
		b.checkInterface(i.Interface)
	}
	if err := b.Err(); err != nil {
		return nil, err // every signature that names a missing type would repeat this
	}
	for _, s := range layout.Structs {
		b.bindStruct(s)
	}
	for _, c := range layout.Callbacks {
		b.bindCallback(c)
	}
	for _, i := range layout.Interfaces {
		for _, f := range i.Functions {
			declared.CheckThrows(&b.Problems, f.Member.Pos, f.Member.Doc)
			b.bindFunction(f)
		}
	}
	return b.Bindings, b.Err()
}

// Named returns the core's type of this name, or nil.
func (p *Package) Named(name string) types.Type {
	if found, ok := p.Types.Scope().Lookup(name).(*types.TypeName); ok && found.Exported() {
		return found.Type()
	}
	return nil
}

func (p *Package) pointerTo(name string) types.Type { return types.NewPointer(p.Named(name)) }

func (b *binder) checkInterface(i *model.Interface) {
	switch {
	case b.Named(i.Name) == nil:
		b.Addf(i.Pos, "the core has no type %s", i.Name)
	case !types.AssignableTo(b.pointerTo(i.Name), b.Named("Object")):
		b.Addf(i.Pos, "*core.%s is not a core.Object: embed object, or its parent's type", i.Name)
	case len(i.Children) > 0 && (b.Named("Any"+i.Name) == nil || findMethod(b.Named("Any"+i.Name), "As"+i.Name) == nil):
		b.Addf(i.Pos, "%[1]s has subclasses, so the core needs: type Any%[1]s interface { Object; As%[1]s() *%[1]s }", i.Name)
	case i.Parent != nil && findMethod(b.pointerTo(i.Name), "As"+i.Parent.Name) == nil:
		b.Addf(i.Pos, "core.%s does not embed %s", i.Name, i.Parent.Name)
	}
}

func (b *binder) bindFunction(f *abi.Function) {
	owner, name := f.Member.Owner.Name, names.Pascal(f.Member.Name)
	candidates := []string{name}
	if f.Self == nil {
		candidates = []string{owner + name, name}
	}
	for i := range candidates {
		switch f.Role {
		case abi.Setter:
			candidates[i] = "Set" + candidates[i]
		case abi.Constructor:
			candidates[i] = "New" + owner
		}
	}
	receiver := "Dom"
	if f.Self != nil {
		receiver = owner
	}
	var result *abi.Value
	if f.Result != nil {
		result = f.Result.Value
	}
	method := b.bindMethod(f.Member.Pos, b.pointerTo(receiver), candidates, f.Inputs, result, f.Role == abi.Constructor)
	if method != nil && f.Self != nil {
		method.Receiver = b.pointerTo(owner)
		if len(f.Member.Owner.Children) > 0 {
			method.Receiver, method.Upcast = b.Named("Any"+owner), "As"+owner
		}
	}
	if method != nil && f.Member.Has(model.Cursor) {
		b.bindCursor(f, receiver, method)
	}
	if method != nil && method.Fails && f.Inline > 0 {
		b.Addf(f.Member.Pos, "%s is [%s], so it cannot return an error", method.Name, model.Inline)
	}
	b.Functions[f] = method
}

// bindCursor replaces the method, which a Go program calls, by the one that begins its cursor.
func (b *binder) bindCursor(f *abi.Function, receiver string, method *Method) {
	method.Name = "Begin" + method.Name
	found := findMethod(b.pointerTo(receiver), method.Name)
	if found == nil || !describe(found).Fails || !slices.EqualFunc(describe(found).Params, method.Params, types.Identical) {
		b.Addf(f.Member.Pos, "%s is [%s], so the core needs (*core.%s).%s, with the same parameters, which returns a cursor and an error",
			f.Member.Name, model.Cursor, receiver, method.Name)
	}
}

func (b *binder) bindCallback(c *abi.Callback) {
	var methods *types.Interface
	if named := b.Named(c.Name); named != nil {
		methods, _ = named.Underlying().(*types.Interface)
	}
	if methods == nil || methods.NumMethods() != 1 {
		b.Addf(c.Pos, "the core needs an interface %s with one method", c.Name)
		return
	}
	method := b.bindMethod(c.Pos, b.Named(c.Name), []string{methods.Method(0).Name()}, c.Inputs, c.Result, false)
	if method != nil && method.Fails {
		b.Addf(c.Pos, "%s.%s cannot return an error, since a C callback has none", c.Name, method.Name)
	}
	b.Callbacks[c] = method
}

func (b *binder) bindStruct(s *abi.Struct) {
	named := b.Named(s.Name)
	if named == nil {
		b.Addf(s.Pos, "the core has no struct %s", s.Name)
		return
	}
	for _, field := range s.Fields {
		switch found := findField(named, names.Pascal(field.Name)); {
		case found == nil:
			b.Addf(field.Pos, "core.%s lacks the field %s %s", s.Name, names.Pascal(field.Name), b.expected(field.Value))
		case !b.conforms(field.Value, found.Type()):
			b.Addf(field.Pos, "core.%s.%s is %s, but the IDL asks for %s", s.Name, found.Name(), b.spell(found.Type()), b.expected(field.Value))
		default:
			b.Fields[field] = found
		}
	}
}

func (b *binder) bindMethod(pos webidl.Pos, receiver types.Type, candidates []string, inputs []*abi.Input, result *abi.Value, exact bool) *Method {
	wanted := b.expectedSignature(inputs, result, exact)
	for _, candidate := range candidates {
		found := findMethod(receiver, candidate)
		if found == nil {
			continue
		}
		method := describe(found)
		if !b.fits(method, found.Signature(), inputs, result, exact) {
			has := strings.TrimPrefix(b.spell(found.Signature()), "func")
			b.Addf(pos, "the core's (%s).%s is %s, but the IDL asks for %s", b.spell(receiver), found.Name(), has, wanted)
			return nil
		}
		return method
	}
	b.Addf(pos, "the core lacks the method (%s).%s%s", b.spell(receiver), candidates[len(candidates)-1], wanted)
	return nil
}

func describe(found *types.Func) *Method {
	signature := found.Signature()
	method := &Method{Name: found.Name(), Variadic: signature.Variadic()}
	for param := range signature.Params().Variables() {
		method.Params = append(method.Params, param.Type())
	}
	results := slices.Collect(signature.Results().Variables())
	if last := len(results) - 1; last >= 0 && results[last].Type().String() == "error" {
		method.Fails, results = true, results[:last]
	}
	if len(results) > 0 {
		method.Result = results[0].Type()
	}
	return method
}

func findMethod(receiver types.Type, name string) *types.Func {
	for selection := range types.NewMethodSet(receiver).Methods() {
		if method := selection.Obj(); method.Exported() && strings.EqualFold(method.Name(), name) {
			return method.(*types.Func)
		}
	}
	return nil
}

// findField also looks in embedded structs.
func findField(t types.Type, name string) *types.Var {
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	for field := range fields.Fields() {
		if field.Exported() && strings.EqualFold(field.Name(), name) {
			return field
		}
		if promoted := findField(field.Type(), name); field.Embedded() && promoted != nil {
			return promoted
		}
	}
	return nil
}
