package guard

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAReleaseDoesNotWaitForAnotherThreadsDrop(t *testing.T) {
	var g Guard
	require.True(t, g.Enter(1))
	g.Leave()
	// As if another thread had entered and begun a release, just after this one read the state.
	g.release.Lock()
	assert.False(t, g.EnterToRelease(1))
	g.release.Unlock()
	assert.True(t, g.EnterToRelease(1))
}
