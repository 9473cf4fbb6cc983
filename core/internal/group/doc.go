// Package group carries broadcasts between the processes of one user that name the same group. It stands on package link,
// and knows nothing of doms or origins. Packages topic and relay use it. docs/protocol.md describes its files and its records.
//
// There is no leader, and nobody ever waits for an answer. A [Member] listens on a socket in its user's folder, and has an
// empty file there for each topic that it has open. A sender reads those files to find its receivers, and connects to each.
// It reads them again when a counter, which all members have mapped, says that they have changed.
//
// # Locks
//
// Member.mu guards the sending side, and is taken before the locks of package link. Member.routesMu guards one table, and no lock is
// taken under it. The receiving side needs none, since only one goroutine at a time has the bell of the member's inbox.
package group
