// Package core implements the web's messaging layer: message channels and their ports, broadcast
// channels, workers, windows, and the events that they fire.
//
// A [Dom] is one global scope with its task queue. It owns the objects made from it, and one
// goroutine at a time uses it and them. Events fire only while that goroutine runs the dom.
// Ports move between doms inside messages, or by [Ticket], and then connect goroutines.
//
// A message is opaque bytes. A Go program closes the ports it is done with, or their dom, and
// leaves memory to the collector. [Options.Counted], [Handles] and [Dom.Enter] serve hosts in
// other languages, which name objects by number and count their references.
//
// This package has the web's objects. The queues behind them are in internal/queue, and channels to other processes in
// internal/link. docs/architecture.md says what the other internal packages do, and lists every lock.
//
// Comments that start with "Departure:" mark where the code differs from a standard, and say why.
package core
