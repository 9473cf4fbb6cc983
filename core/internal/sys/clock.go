package sys

import "time"

// A time.Time in a struct would link all of its formatting into the library.
var loaded = time.Now()

// Now returns the time since the library was loaded.
func Now() time.Duration { return time.Since(loaded) }
