// Package origin compares the origins of doms, broadcasts and windows.
package origin

import (
	"strconv"
	"strings"
	"sync/atomic"

	"niso/core/internal/status"
	"niso/core/internal/weburl"
)

// An Origin is equal to another if the two are the same origin. It is a tuple origin's serialization,
// "null:" and a name for an opaque one, or whatever other name the embedder gave.
//
// https://html.spec.whatwg.org/multipage/browsers.html#concept-origin
type Origin string

const (
	opaquePrefix   = "null:"
	numberedPrefix = opaquePrefix + "\x00"
)

var opaqueOrigins atomic.Uint64

func newOpaqueOrigin() Origin {
	return Origin(numberedPrefix + strconv.FormatUint(opaqueOrigins.Add(1), 10))
}

// IsUnique reports whether it is an opaque origin without a name, which no dom of another process can have.
func (o Origin) IsUnique() bool { return strings.HasPrefix(string(o), numberedPrefix) }

// FromOption reads the origin in a dom's options.
func FromOption(text string) Origin {
	if text == "null" {
		return newOpaqueOrigin()
	}
	if tuple, _ := weburl.Origin(text); tuple != "" {
		return Origin(tuple)
	}
	return Origin(text)
}

// ofURL returns the origin of a URL, or false if it is not valid.
func ofURL(url string) (Origin, bool) {
	tuple, ok := weburl.Origin(url)
	if tuple == "" {
		return newOpaqueOrigin(), ok
	}
	return Origin(tuple), ok
}

// String returns what events show.
//
// https://html.spec.whatwg.org/multipage/browsers.html#ascii-serialisation-of-an-origin
func (o Origin) String() string {
	if strings.HasPrefix(string(o), opaquePrefix) {
		return "null"
	}
	return string(o)
}

// Targets reads the target origins of one sender. It remembers the latest URL, since parsing one costs more than the rest of a send.
type Targets struct {
	url   string
	ofURL Origin
}

// Matches reports whether a target origin admits the receiver.
func (t *Targets) Matches(target string, sender, receiver Origin) (bool, error) {
	switch {
	case target == "*":
		return true, nil
	case target == "/":
		return sender == receiver, nil
	case target != t.url || target == "":
		parsed, ok := ofURL(target)
		if !ok {
			return false, status.SyntaxError.Errorf("the target origin %.200q is not \"*\", \"/\" or a valid absolute URL", target)
		}
		t.url, t.ofURL = target, parsed
	}
	return t.ofURL == receiver, nil
}
