//go:build !amd64

package ring

func copyAcross(to, from []byte) int { return copy(to, from) }
