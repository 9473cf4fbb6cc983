// Command floor times cgo alone: a call from a C thread into Go, and a call from there back to C.
package main

// void measure(void);
// void do_nothing(void);
import "C"

//export enter
func enter() {}

//export callBack
func callBack(count int32) {
	for range count {
		C.do_nothing()
	}
}

func main() { C.measure() }
