// Package queue holds messages between their sender and their receiver, and counts what they cost. It knows
// nothing of events or sockets. Package core puts ports on its ends, and package link carries them to other processes.
//
// An [End] is a queue of incoming messages, stored in [Block]s. A started port is its end's [Reader], and each new
// item becomes a task in the [Inbox] of that port's dom. An end that has left the process stays behind as a [Proxy].
// docs/glossary.md defines these terms.
//
// # Bytes
//
// Bytes never change once they are queued, and their memory is reused only when the last holder of their block has
// let go: the queue, a [Message] that was taken from it, or a write in progress. [Block.Release] is the only place
// that reuses memory, or gives handed-over memory back to its owners.
//
// # Locks
//
// In the order in which they may be taken:
//
//   - cycleLock serializes the breaking of cycles of ends.
//   - End.ownLock guards the arriving side of an end that has no reader. Only [Proxy.Forward] holds two.
//   - Inbox.mu guards a dom's announced tasks, and the arriving side of every end that the dom reads, so that
//     a send takes one lock. That is why ends, inboxes and lanes are one package.
//   - Lane.Busy is a spin lock that the host's C code takes too.
//   - sharedReadiness guards which inboxes have been added to another's descriptor.
//
// largeList.mu and mappings.mu are each taken last.
//
// None is held while the host's code runs. A call that would have to run it returns an [Alarm] to ring, or [Cargo]
// to discard, unless its comment says that it does so itself.
package queue
