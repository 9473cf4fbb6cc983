package frame

import "math/rand/v2"

// A Token is a name for one process's hold on one socket. It is random, except that it may start with a mark and a
// byte of [Abilities]. A process that knows of no mark takes that for random too.
type Token [16]byte

const mark = "niso+"

// Abilities say which additions to version 1 a process can read. One that cannot would close the channel.
type Abilities uint8

// The abilities, each of which is a bit.
const (
	// ReadsOutstanding is for frames of the kind [Outstanding].
	ReadsOutstanding Abilities = 1 << iota
	// ReadsContainers is for a [Container] in a parcel.
	ReadsContainers
	// OffersRings is for an invitation to offer one.
	OffersRings
	// ReadsFailures is for frames of the kind [Failure].
	ReadsFailures
	// IsBridge promises a further greeting, without this bit, before the stream ends as it should.
	IsBridge
)

// NewToken returns one that shows the abilities.
func NewToken(abilities Abilities) (t Token) {
	order.PutUint64(t[:], rand.Uint64())
	order.PutUint64(t[8:], rand.Uint64())
	t[copy(t[:], mark)] = byte(abilities)
	return t
}

// Shows reports whether the token's maker has the ability.
func (t Token) Shows(ability Abilities) bool {
	return string(t[:len(mark)]) == mark && Abilities(t[len(mark)])&ability != 0
}

// Without returns the token with an ability taken away.
func (t Token) Without(ability Abilities) Token {
	t[len(mark)] &^= byte(ability)
	return t
}

// A server that refuses a connection gives its reason as the token of its greeting.
var (
	RefusedUser      = Token{}
	RefusedAsTooMany = Token{1}
)
