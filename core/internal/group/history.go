package group

import (
	"time"

	"niso/core/internal/sys"
)

// A history has the latest number of each source. So a broadcast that comes by two relays is delivered once, and one that
// comes by none is noticed.
type history struct {
	// When recent is full it replaces older, so the sources that are forgotten are those that have been silent longest.
	recent, older map[Source]latest
}

// The latest broadcast of a source has come on one connection, at some time.
type latest struct {
	number, connection uint64
	at                 time.Duration
}

const (
	sourcesPerGeneration = 1 << 14
	// longestLag is how long a relay that has brought a source's broadcasts is waited for, when another is ahead of it.
	longestLag = 250 * time.Millisecond
)

// judge reports whether a record from a connection tells of a broadcast that is to be passed on, and whether it shows that some are missing.
func (h *history) judge(r *Record, connection uint64) (isNew, showsGap bool) {
	if r.Number == 0 {
		return r.Kind == Gap, false
	}
	last, isKnown := h.recent[r.Source]
	if !isKnown {
		last, isKnown = h.older[r.Source]
	}
	if r.Number <= last.number || !isKnown && r.Kind == Mark {
		return false, false
	}
	skips := isKnown && (r.Kind == Mark || r.Kind == Gap || r.Number > last.number+1)
	if skips && connection != last.connection && sys.Now()-last.at < longestLag {
		return false, false // if the other relay does not catch up, a later record or mark shows that
	}
	return true, skips && r.Kind != Gap
}

// note follows the passing on of a source's broadcasts up to that number, or of the news that they are missing.
func (h *history) note(source Source, number, connection uint64) {
	if number == 0 {
		return
	}
	if h.recent == nil || len(h.recent) >= sourcesPerGeneration {
		h.recent, h.older = map[Source]latest{}, h.recent
	}
	h.recent[source] = latest{number, connection, sys.Now()}
}
