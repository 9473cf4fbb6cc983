// Package model tests the C ABI against a second statement of the rules in the docs on ports, backpressure, workers,
// windows and broadcast channels.
//
//   - The rules_* files are that model.
//   - program_test.go plays a random program on it, made of the actions in the actions_* files. That yields a transcript
//     of commands and of what they must be seen to do.
//   - testdata/interpreter plays the commands on libniso, and has to print the same.
//   - coverage_test.go fails if a command or an outcome never came up. The flags -v -tally show the counts.
//   - testdata/crowd checks the rules that still hold when threads and processes race.
//   - The command in plant shows that these tests notice faults. Its own test fails when the core's text has moved from under one.
package model
