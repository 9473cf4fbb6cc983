package core

import "niso/core/internal/queue"

// GiveBackMemory is called when much memory has lain unused for a moment. A host sets it before making a dom.
// The collector would find that only when the heap next grows, which in a guest library may be never.
var GiveBackMemory func()

// HasMemory says whether the heap can grow by so many bytes and some more. A host may set it before making a dom.
// Go aborts when the system refuses it memory, so a send asks first, each time the queues have grown by some megabytes.
var HasMemory func(bytes int) bool

// checkMemory comes before a message of that size is copied.
func checkMemory(size int) error { return queue.CheckMemory(size, HasMemory) }
