package core

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAReasonForClosingReachesThePeer(t *testing.T) {
	dom := NewDom(Options{})
	defer func() { assert.NoError(t, dom.Free()) }()
	channel := dom.NewMessageChannel()
	channel.Port1().CloseWithFailure(strings.Repeat("x", 1023) + "é")
	assert.Equal(t, strings.Repeat("x", 1023)+"\uFFFD", channel.Port2().Failure())
	assert.True(t, channel.Port2().Disconnected())
}
