// Package nisosobek gives a [sobek.Runtime] the web's messaging: MessageChannel, BroadcastChannel, structuredClone, EventTarget,
// AbortController and Worker. It needs no cgo.
//
// [Install] defines the classes and returns a [Host], which the runtime's event loop then runs. Workers run on goroutines. Go code
// and scripts can hand each other ports. docs/sobek.md is the guide.
//
// The classes are those of the JS binding, whose modules run on sobek as they are. They call package core through glue that is
// generated from the IDL, in place of the C ABI.
package nisosobek
