//go:build unix && (!linux || niso_portable)

package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASharedBufferNamesTheFolderThatItCannotBeMadeIn(t *testing.T) {
	missing := t.TempDir() + "/missing"
	t.Setenv("TMPDIR", missing)
	_, err := NewSharedBuffer(1)
	assert.ErrorContains(t, err, "the temporary folder "+missing+": no such file")
}
