// Package contract tests what every later version must keep: the C ABI in testdata/abi.txt, and the bytes of
// values and frames. Each record may grow, and never changes. A process of the release itself has to work with today's.
package contract
