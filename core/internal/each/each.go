// Package each goes through lists of work that calls the host's code.
package each

// Finish calls finish for every item, even if one call panics in the host's code. Nothing else remembers
// the items, so the rest would never be dropped.
func Finish[T any](items []T, finish func(T)) {
	defer func() {
		if len(items) > 0 {
			Finish(items, finish)
		}
	}()
	for len(items) > 0 {
		next := items[0]
		items = items[1:]
		finish(next)
	}
}
