// Package tests checks the C ABI from outside, with programs in C, C++, Python and Rust.
//
// The C cases are in testdata/suite, one topic to a file. Each runs in a process of its own, as the
// subtest TestSuite/LIBRARY/FILE/CASE, where LIBRARY is shared, static or sanitized:
//
//	go test ./capi/tests -run TestSuite/shared/threads
package tests
