package queue

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// A sender still has the proxy for its peer between Forward and Join.
func TestAProxyThatForwardsIsDisconnectedOnlyWhenTheRealEndIs(t *testing.T) {
	proxy, actual := NewEnd(), NewEnd()
	proxy.BecomeProxy(nil).Forward(actual, nil)
	assert.False(t, proxy.Disconnected())
	actual.Close()
	assert.True(t, proxy.Disconnected())
}
