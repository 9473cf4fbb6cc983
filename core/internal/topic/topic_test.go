package topic

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"niso/core/internal/queue"
)

func TestATopicDoesNotGrowWithChannelsThatHaveLeft(t *testing.T) {
	resident := Join(nil, "", "x", queue.NewEnd())
	defer resident.Leave()
	for range 1000 {
		Join(nil, "", "x", queue.NewEnd()).Leave()
	}
	assert.LessOrEqual(t, len(*resident.topic.subscriptions.Load()), 2)
}
