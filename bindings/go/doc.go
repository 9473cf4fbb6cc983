// Package niso sends values between goroutines and processes, over the ports that JS, Python, Rust, C and C++ programs use too.
//
// [Pipe] makes two connected ports. [Listen], [Dial], [Start] and [Parent] give a port to another process. [Port.Send] and
// [Port.Receive] take ordinary values, with the `json` tags that they have, and [As] fixes their types. [Expose] and [Wrap]
// make calls over a port. Everything is safe from any goroutine.
//
// Values convert as [clone.Marshal] and [clone.Unmarshal] say. These can be anywhere in a value too:
//
//	*Port                        moves to the receiver, with the messages that wait for it
//	*os.File                     arrives as a file of the receiver's own
//	*SharedBuffer                arrives as the same memory
//	iter.Seq[T], <-chan T        arrives as a [Stream], which JS sees as a ReadableStream
//	iter.Seq2[T, error]          the same, and an error ends it
//
// The package niso/core, on which this one is built, has the web's own objects, for those who embed a script engine.
package niso
