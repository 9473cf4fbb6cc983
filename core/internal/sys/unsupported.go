//go:build !linux

package sys

// The compiler quotes this name, which is the only way to word a build error in Go.
var _ = niso_supports_only_Linux_so_far
