package sys

import "syscall"

// Package syscall lacks these. Every process has kernel32 loaded, so no folder is searched for it.
var (
	kernel         = syscall.NewLazyDLL("kernel32.dll")
	createEvent    = kernel.NewProc("CreateEventW")
	setEvent       = kernel.NewProc("SetEvent")
	resetEvent     = kernel.NewProc("ResetEvent")
	switchToThread = kernel.NewProc("SwitchToThread")
)

// Yield lets another thread have this core, if one is waiting for it.
// libniso stops a goroutine only at a call, so a loop that waits with this needs it to remain one.
//
//go:noinline
func Yield() { _, _, _ = switchToThread.Call() }
