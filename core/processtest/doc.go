// Package processtest tests ports across real processes, through core's public API. Each test runs on sockets, on rings,
// and with channels that keep switching between the two.
//
// A test directs a cast of puppets: copies of the test binary that obey commands from a pipe. Messages are
// numbered, and every one that is taken is checked. Every puppet that is still alive at the end of its test
// has to show that it leaked no descriptor or goroutine, and got no SIGPIPE.
package processtest
