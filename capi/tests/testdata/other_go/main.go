// Command other_go is an ordinary Go library, which needs its signal handlers.
package main

import "C"

import (
	"runtime"
	"sync/atomic"
)

//export other_work
func other_work() (recovered bool) {
	var stop atomic.Bool
	started := make(chan struct{})
	go func() {
		close(started)
		for !stop.Load() { // only a signal can stop this loop for the collector
		}
	}()
	<-started
	runtime.GC()
	stop.Store(true)

	defer func() { recovered = recover() != nil }()
	var missing *bool
	return *missing
}

func main() {}
