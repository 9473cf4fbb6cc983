// Package js holds the JS binding's modules for the host that loads them from Go: package nisosobek.
package js

import "embed"

// Sources has the modules under their paths from this folder.
//
//go:embed src embedded sobek/*.js
var Sources embed.FS
