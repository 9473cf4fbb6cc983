//go:build 386 || arm || mips || mipsle

package sys

// Handles and the structs that C shares are laid out for 64 bits. The compiler quotes this name.
var _ = niso_needs_a_64_bit_target
