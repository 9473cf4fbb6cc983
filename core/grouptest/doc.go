// Package grouptest tests broadcast groups with real processes, through core's public API. The test is one member, and each
// other is a copy of the test binary that plays a role. They meet under a root of the test's own.
package grouptest
