// Package link carries channels to other processes, by the protocol in docs/protocol.md. It stands on package queue
// and on a [transport.Transport], and knows nothing of events. Package core is its only user.
//
// A [Link] joins one end to one connection, and while that is busy to a ring each way, and a [Server] accepts connections. Both are members of a [Hub], whose
// pump serves them while no dom does. All work on a member happens in a turn, on whichever goroutine is awake: a
// sender writes its own message, a dom that spins reads, and the pump does the rest. docs/glossary.md defines these terms.
//
// # One link never holds up another
//
//   - Each member has its own lock, and the locks that members share are never held over a copy.
//   - A turn does a bounded amount of work. Queued bytes are written from where they lie, and a large frame is
//     allocated or unpacked on a goroutine of its own.
//   - The host's code runs after a turn has released its locks, and never while the pump is needed elsewhere.
//
// # Locks
//
// In the order in which they may be taken, and all before those of package queue:
//
//   - member.mu guards one link or server. A turn waits for only one. It may try for more, to move ends or to reunite
//     them, and if that fails it tries again later. So no order among them is needed.
//   - Hub.mu guards the hub's tables, its timer and its pump.
//   - budget.mu guards the count of descriptors, and dropQueue.mu a list. No other lock is taken under either.
package link
