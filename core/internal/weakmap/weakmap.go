// Package weakmap has a map that does not keep its values alive.
package weakmap

import (
	"maps"
	"weak"
)

// A Map forgets a value once the collector has freed it. The zero value is empty.
type Map[K comparable, V any] struct {
	values  map[K]weak.Pointer[V]
	sweepAt int
}

// Get returns nil if there is no value.
func (m *Map[K, V]) Get(key K) *V { return m.values[key].Value() }

// Put sets a key's value.
func (m *Map[K, V]) Put(key K, value *V) {
	if m.values == nil {
		m.values = map[K]weak.Pointer[V]{}
	}
	if len(m.values) >= m.sweepAt {
		maps.DeleteFunc(m.values, func(_ K, p weak.Pointer[V]) bool { return p.Value() == nil })
		m.sweepAt = 2 * len(m.values)
	}
	m.values[key] = weak.Make(value)
}

// Remove deletes the key if it has that value.
func (m *Map[K, V]) Remove(key K, value *V) {
	if m.Get(key) == value {
		delete(m.values, key)
	}
}

// Len counts values that have been freed too, until the next sweep.
func (m *Map[K, V]) Len() int { return len(m.values) }
