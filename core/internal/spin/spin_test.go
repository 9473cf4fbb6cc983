package spin

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"niso/core/internal/link"
	"niso/core/internal/link/unixsock"
	"niso/core/internal/queue"
	"niso/core/internal/sys"
)

var hub = link.NewHub(unixsock.Transport{})

func TestSpinningInVainBacksOff(t *testing.T) {
	var s Spinner
	var inbox queue.Inbox
	for range 100 {
		s.waiting, s.promising = false, true
		assert.False(t, s.Spin(&inbox, hub))
	}
	assert.Less(t, s.Spins, uint64(10))
	assert.Equal(t, cores > 1, s.Spins > 0)
}

type job struct{}

func (job) RunJob() {}

// The work comes just as the spin gives up, and must not fall between that and the sleep.
func TestWorkSurvivesTheEndOfASpin(t *testing.T) {
	var s Spinner
	var inbox queue.Inbox
	var tasks queue.Tasks
	for round := range 2000 {
		until := sys.Now() + spinBudget*time.Duration(90+round%20)/100
		go func() {
			for sys.Now() < until {
				runtime.Gosched()
			}
			inbox.Post(job{}).Ring()
		}()
		s.skip, s.waiting, s.promising = 0, false, true
		for s.Spin(&inbox, hub); !inbox.EmptyInto(&tasks); {
			inbox.SleepThread(-1)
		}
		assert.NotNil(t, tasks.TakeJob())
		assert.False(t, inbox.EmptyInto(&tasks))
	}
}
