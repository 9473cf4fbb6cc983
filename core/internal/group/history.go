package group

// A history has the latest number of each source. So a broadcast that comes by two relays is delivered once, and one that
// comes by none is noticed.
type history struct {
	// When recent is full it replaces older, so the sources that are forgotten are those that have been silent longest.
	recent, older map[Source]uint64
}

const sourcesPerGeneration = 1 << 14

// judge reports whether the record tells of a broadcast that is new, and whether it shows that some are missing.
func (h *history) judge(r *Record) (isNew, showsGap bool) {
	if r.Number == 0 {
		return r.Kind == Gap, false
	}
	latest, isKnown := h.recent[r.Source]
	if !isKnown {
		latest, isKnown = h.older[r.Source]
	}
	if r.Number <= latest || !isKnown && r.Kind == Mark {
		return false, false
	}
	return true, r.Kind == Mark || isKnown && r.Kind != Gap && r.Number > latest+1
}

// note follows the passing on of a source's broadcasts up to that number, or of the news that they are missing.
func (h *history) note(source Source, number uint64) {
	if number == 0 {
		return
	}
	if h.recent == nil || len(h.recent) >= sourcesPerGeneration {
		h.recent, h.older = map[Source]uint64{}, h.recent
	}
	h.recent[source] = number
}
