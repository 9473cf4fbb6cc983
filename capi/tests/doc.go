// Package tests checks the C ABI from outside, with programs in C, C++, Python and Rust.
//
// The C cases are in testdata/suite, one topic to a file. Each runs in a process of its own, as the
// subtest TestSuite/FILE/CASE on the shared library, and again on the static and the sanitized one:
//
//	go test ./capi/tests -run 'TestSuite$/threads'
//	go test ./capi/tests -run TestSuiteOnOtherBuilds/sanitized/threads
package tests
