// Package model tests the C ABI against a second statement of the rules in docs/ports.md.
//
// rules_test.go is that model. program_test.go plays a random program on it, which yields a transcript of commands
// and of what they must be seen to do. testdata/interpreter.c plays the commands on libniso, and has to print the same.
// testdata/crowd.c checks the rules that still hold when threads and processes race. The command in plant shows that
// these tests notice faults.
package model
