//go:build unix

package nisosobek_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	nisosobek "niso/bindings/js/sobek"
	"niso/core"
	"niso/core/relay"
)

type deafTap struct{}

func (deafTap) Hear(*relay.Record)            {}
func (deafTap) Miss(func(relay.TopicID) bool) {}
func (deafTap) Rest()                         {}

func TestAGapInAGroupSaysWhy(t *testing.T) {
	group := fmt.Sprint("sobek-", os.Getpid())
	other, err := relay.Join(group, deafTap{})
	require.NoError(t, err)
	require.NoError(t, core.JoinGroup(group))
	f := install(t, nisosobek.Options{})
	f.eval(`const channel = new BroadcastChannel("news"); channel.onmessageerror = ({ data }) => { see(data.message); channel.close(); }`)
	require.NoError(t, other.ReportGap(0, "some are missing"))
	assert.Equal(t, []string{"some are missing"}, f.play(""))
	assert.NoError(t, core.JoinGroup(""))
	assert.NoError(t, other.Leave(0))
}
