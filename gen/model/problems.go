package model

import (
	"cmp"
	"slices"

	"github.com/cockroachdb/errors"

	"niso/gen/webidl"
)

// Problems gathers located errors, so that one run reports them all.
type Problems struct{ list []*webidl.Error }

// Addf records a problem.
func (p *Problems) Addf(pos webidl.Pos, format string, args ...any) {
	p.list = append(p.list, webidl.Errorf(pos, format, args...))
}

// Err returns the problems in the order of the source, one to a line, or nil if there are none.
func (p *Problems) Err() error {
	slices.SortStableFunc(p.list, func(a, b *webidl.Error) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column)
	})
	var all []error
	for _, problem := range slices.CompactFunc(p.list, func(a, b *webidl.Error) bool { return *a == *b }) {
		all = append(all, problem)
	}
	return errors.Join(all...)
}

// A Scope finds names that are given twice.
type Scope struct {
	problems *Problems
	taken    map[string]string
}

// NewScope returns a scope with no names.
func (p *Problems) NewScope() *Scope { return &Scope{p, map[string]string{}} }

// Reserve keeps a name from being claimed.
func (s *Scope) Reserve(name string) { s.taken[name] = "reserved" }

// Claim takes a name, and reports whether it was free. What says which kind of name it is.
func (s *Scope) Claim(pos webidl.Pos, what, name string) bool {
	if previous, taken := s.taken[name]; taken {
		s.problems.Addf(pos, "name clash: %s %s is already %s", what, name, previous)
		return false
	}
	s.taken[name] = "declared at " + pos.String()
	return true
}
