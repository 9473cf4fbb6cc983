package model

import (
	"slices"
	"strings"

	"niso/gen/webidl"
)

type resolver struct {
	Problems
	model       Model
	definitions map[string]*webidl.Definition // all but partials and includes statements
	members     map[string][]*webidl.Member   // by definition, with what is merged into it
	types       map[string]Type
	done        map[string]bool // false while a definition's ancestors are being resolved
}

// Resolve builds the model of a set of files' definitions, or reports everything wrong with them.
func Resolve(definitions []*webidl.Definition) (*Model, error) {
	r := &resolver{
		definitions: map[string]*webidl.Definition{},
		members:     map[string][]*webidl.Member{},
		types:       map[string]Type{},
		done:        map[string]bool{},
	}
	declared := r.declare(definitions)
	r.mergePartials(definitions)
	r.mergeMixins(definitions)
	for _, definition := range declared {
		r.resolve(definition)
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return &r.model, nil
}

// declare makes an empty value for each type, so that definitions can refer to each other in any order.
func (r *resolver) declare(definitions []*webidl.Definition) (declared []*webidl.Definition) {
	scope := r.NewScope()
	for _, d := range definitions {
		if d.Partial || d.Kind == webidl.Includes || !scope.Claim(d.Pos, d.Kind.String(), d.Name) {
			continue
		}
		declared = append(declared, d)
		r.definitions[d.Name], r.members[d.Name] = d, slices.Clip(d.Members)
		switch named := r.named(d.Node); d.Kind {
		case webidl.Interface:
			r.types[d.Name] = Type{Kind: KindInterface, Name: d.Name, Interface: &Interface{Named: named, Header: d.Header()}}
		case webidl.Dictionary:
			r.types[d.Name] = Type{Kind: KindDictionary, Name: d.Name, Dictionary: &Dictionary{Named: named}}
		case webidl.Enum:
			r.types[d.Name] = Type{Kind: KindEnum, Name: d.Name, Enum: r.resolveEnum(d, named)}
		case webidl.Callback, webidl.CallbackInterface:
			r.types[d.Name] = Type{Kind: KindCallback, Name: d.Name, Callback: &Callback{Named: named}}
		case webidl.Namespace:
			r.Addf(d.Pos, "cannot map namespace %s: use an interface with static members", d.Name)
		}
	}
	return declared
}

func (r *resolver) mergePartials(definitions []*webidl.Definition) {
	for _, d := range definitions {
		if d.Partial && r.expect(d.Pos, d.Name, d.Kind) {
			r.members[d.Name] = append(r.members[d.Name], membersOf(d)...)
		}
	}
}

// membersOf hands a partial's [Internal] or [Binding] down, since the partial itself leaves no trace.
func membersOf(partial *webidl.Definition) (members []*webidl.Member) {
	for _, original := range partial.Members {
		member := *original
		for _, attribute := range partial.Attributes {
			if strings.HasPrefix(attribute.Name, "Niso") {
				member.Attributes = append(slices.Clip(member.Attributes), attribute)
			}
		}
		members = append(members, &member)
	}
	return members
}

func (r *resolver) mergeMixins(definitions []*webidl.Definition) {
	scope := r.NewScope()
	for _, d := range definitions {
		if d.Kind == webidl.Includes && r.expect(d.Pos, d.Name, webidl.Interface) &&
			r.expect(d.ParentPos, d.Parent, webidl.Mixin) && scope.Claim(d.Pos, "the statement", d.Header()) {
			r.members[d.Name] = append(r.members[d.Name], r.members[d.Parent]...)
		}
	}
}

// expect reports whether name is a definition of the given kind.
func (r *resolver) expect(pos webidl.Pos, name string, kind webidl.DefinitionKind) bool {
	switch found := r.definitions[name]; {
	case found == nil:
		r.Addf(pos, "unknown %s %s", kind, name)
	case found.Kind != kind:
		r.Addf(pos, "%s is declared as %s at %s, not as %s", name, found.Kind, found.Pos, kind)
	default:
		return true
	}
	return false
}

func (r *resolver) resolve(d *webidl.Definition) {
	if _, begun := r.done[d.Name]; begun {
		return
	}
	r.done[d.Name] = false
	parent := r.resolveParent(d)
	r.done[d.Name] = true
	switch t := r.types[d.Name]; d.Kind {
	case webidl.Interface:
		r.resolveInterface(t.Interface, parent.Interface)
	case webidl.Dictionary:
		r.resolveDictionary(t.Dictionary, parent.Dictionary)
	case webidl.Callback, webidl.CallbackInterface:
		r.resolveCallback(t.Callback, d)
	case webidl.Typedef:
		r.resolveType(d.Type, d.Name)
	case webidl.Mixin:
		r.resolveMembers(&Interface{Named: Named{Name: d.Name}}) // for its errors, even if nothing includes it
	}
}

func (r *resolver) resolveParent(d *webidl.Definition) Type {
	if d.Parent == "" || !r.expect(d.ParentPos, d.Parent, d.Kind) {
		return Type{}
	}
	r.resolve(r.definitions[d.Parent])
	if !r.done[d.Parent] {
		r.Addf(d.ParentPos, "%s inherits from itself", d.Name)
		return Type{}
	}
	return r.types[d.Parent]
}

var knownAttributes = []string{Internal, Binding, Borrowed, Shorthand, Inline, Lane, Cursor, Event}

func (r *resolver) named(node webidl.Node) Named {
	for _, attribute := range node.Attributes {
		if strings.HasPrefix(attribute.Name, "Niso") && !slices.Contains(knownAttributes, attribute.Name) {
			r.Addf(attribute.Pos, "unknown attribute %s: use one of %s", attribute.Name, strings.Join(knownAttributes, ", "))
		}
	}
	if node.Attributes.Has(Internal) && node.Attributes.Has(Binding) {
		r.Addf(node.Pos, "%s is both [%s] and [%s], so nobody could use it", node.Name, Internal, Binding)
	}
	return Named{Pos: node.Pos, Name: node.Name, Doc: ParseDoc(node.Doc), Attributes: node.Attributes}
}
