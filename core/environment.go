//go:build !libniso

package core

import "os"

// libniso's runtime does not see its host's environment, so that library brings its own way to read it.
func init() { SetEnvironment(os.Getenv) }
