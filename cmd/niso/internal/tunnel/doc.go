// Package tunnel carries ports between bridges. Of its carrier it knows only that it moves byte strings, and may lose or repeat them.
// docs/bridge-protocol.md describes the packets.
//
// Two bridges have a session, which numbers its packets and sends them again until they are acknowledged. In the packets are the frames of
// channels. A channel stands for one port at each bridge, and has a window of its own, so a receiver that stalls holds up no other.
//
// One lock guards a [Tunnel], with its dom and all of its sessions and channels. Packets are sent with that lock released.
package tunnel
