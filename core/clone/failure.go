package clone

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"niso/core/internal/phrase"
)

// The kinds of [Failure], to be matched with [errors.Is].
var (
	// ErrDataClone means that bytes are not a serialized value, or that a value has no faithful mapping.
	ErrDataClone = errors.New("DataCloneError")
	// ErrType means that a tree or an argument breaks its rules.
	ErrType = errors.New("TypeError")
	// ErrSyntax means that text is not JSON.
	ErrSyntax = errors.New("SyntaxError")
)

// A Failure says what could not be converted, and where in the value it is.
type Failure struct {
	kind    error
	problem string
	cause   error // of a method or a hook of the program's
	// steps is the path, innermost first: a failure gathers it on the way out, so success pays nothing.
	steps []string
}

// Error returns a sentence that starts with the path.
func (f *Failure) Error() string { return f.Path() + " " + f.problem }

// Unwrap returns [ErrDataClone], [ErrType] or [ErrSyntax].
func (f *Failure) Unwrap() error { return f.kind }

// Is matches what a method such as MarshalText has returned, if that is why the conversion failed.
func (f *Failure) Is(target error) bool { return f.cause != nil && errors.Is(f.cause, target) }

// Path names the place, as in "value.items[3].when". A long one loses its middle.
func (f *Failure) Path() string {
	const shownAtEachEnd = 12
	steps := slices.Clone(f.steps)
	slices.Reverse(steps)
	if len(steps) > 2*shownAtEachEnd {
		steps = []string{strings.Join(steps[:shownAtEachEnd], ""), " ... ", strings.Join(steps[len(steps)-shownAtEachEnd:], "")}
	}
	return "value" + strings.Join(steps, "")
}

// Failures are rare and their call sites many, so inlining them would only make libniso larger.
//
//go:noinline
func uncloneable(format string, args ...any) *Failure {
	return &Failure{kind: ErrDataClone, problem: phrase.Sprintf(format, args...)}
}

//go:noinline
func malformed(format string, args ...any) *Failure {
	return &Failure{kind: ErrType, problem: phrase.Sprintf(format, args...)}
}

func tooDeep() *Failure { return uncloneable("is nested more than %d levels deep", MaxDepth) }

// asError keeps a nil pointer from becoming an error that is not nil.
func (f *Failure) asError() error {
	if f == nil {
		return nil
	}
	return f
}

// in adds a step to the path. It accepts nil.
//
//go:noinline
func (f *Failure) in(step string) *Failure {
	if f != nil {
		f.steps = append(f.steps, step)
	}
	return f
}

//go:noinline
func (f *Failure) inElement(index int) *Failure { return f.in("[" + strconv.Itoa(index) + "]") }

// inMember takes the position among a Map's or a Set's items.
func (f *Failure) inMember(collection Type, position int) *Failure {
	switch {
	case collection == TypeSet:
		return f.inElement(position).in(".values()")
	case position%2 == 0:
		return f.inElement(position / 2).in(".keys()")
	}
	return f.inElement(position / 2).in(".values()")
}

func (f *Failure) inHostData(name []byte) *Failure {
	if f == nil {
		return nil
	}
	return f.in(phrase.Sprintf(".<%.60s data>", name))
}

func (f *Failure) inProperty(key []byte) *Failure {
	const shownLength = 60
	if len(key) > shownLength {
		key = append(key[:shownLength:shownLength], "..."...)
	}
	if _, isIndex := arrayIndex(key); isIndex {
		return f.in("[" + string(key) + "]")
	}
	if isIdentifier(key) {
		return f.in("." + string(key))
	}
	return f.in("[" + strconv.Quote(string(key)) + "]")
}

func isIdentifier(key []byte) bool {
	for i, c := range key {
		isLetter := c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c == '$'
		if !isLetter && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return len(key) > 0
}

// inItem takes the position among the items of an array, object, Map or Set.
func (f *Failure) inItem(container Type, items []Value, position int) *Failure {
	switch {
	case container == TypeArray:
		return f.inElement(position)
	case container == TypeHostObject:
		return f.inHostData(items[0].Bytes)
	case container == TypeObject && position%2 == 1:
		return f.inProperty(items[position-1].Bytes)
	}
	return f.inMember(container, position)
}
