package core

import (
	"strconv"
	"strings"
	"sync/atomic"

	"niso/core/internal/weburl"
)

// An origin is equal to another if the two are the same origin. It is a tuple origin's serialization,
// "null:" and a name for an opaque one, or whatever other name the embedder gave.
//
// https://html.spec.whatwg.org/multipage/browsers.html#concept-origin
type origin string

const opaquePrefix = "null:"

var opaqueOrigins atomic.Uint64

func newOpaqueOrigin() origin {
	return origin(opaquePrefix + "\x00" + strconv.FormatUint(opaqueOrigins.Add(1), 10))
}

// newOrigin reads [Options.Origin].
func newOrigin(text string) origin {
	if text == "null" {
		return newOpaqueOrigin()
	}
	if tuple, _ := weburl.Origin(text); tuple != "" {
		return origin(tuple)
	}
	return origin(text)
}

// parseOrigin returns the origin of a URL, or false if it is not valid.
func parseOrigin(url string) (origin, bool) {
	tuple, ok := weburl.Origin(url)
	if tuple == "" {
		return newOpaqueOrigin(), ok
	}
	return origin(tuple), ok
}

// https://html.spec.whatwg.org/multipage/browsers.html#ascii-serialisation-of-an-origin
func (o origin) String() string {
	if strings.HasPrefix(string(o), opaquePrefix) {
		return "null"
	}
	return string(o)
}
