package core

import (
	"context"
	"math"
	"time"
)

// Forever is the timeout of a run that waits without end.
const Forever time.Duration = -1

// Run waits up to timeout for a first task, runs the tasks that are ready then, and returns their
// number. Tasks that arrive meanwhile wait for the next run, so a flood cannot keep it from
// returning. A closed dom does not wait. Run fails inside one of the dom's callbacks.
func (d *Dom) Run(timeout time.Duration) (int, error) { return followRun(d.BeginRun(timeout)) }

func followRun(c *Cursor, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	return c.follow(), nil
}

// BeginRun is [Dom.Run] for a host that makes the calls itself. It does the waiting.
func (d *Dom) BeginRun(timeout time.Duration) (*Cursor, error) {
	if err := d.checkIdle("run"); err != nil {
		return nil, err
	}
	d.batchLoan.EndIfOwned()
	d.wait(timeout)
	return d.beginRun(math.MaxInt), nil
}

func (d *Dom) wait(timeout time.Duration) {
	var start time.Duration
	if timeout > 0 {
		start = d.now()
	}
	d.hub.WriteDue()
	if timeout == 0 {
		d.rest()
	}
	for left := timeout; d.shouldWait() && left != 0; left = d.timeLeft(start, timeout) {
		roused := d.spin()
		if !roused {
			d.counters.Sleeps++
			d.spinner.Sleep(&d.inbox, d.hub, left)
		}
	}
}

// RunContext is [Dom.Run] with a context in place of the timeout. It parks the goroutine, not its
// thread, and returns the context's error if that is what ended the wait.
func (d *Dom) RunContext(ctx context.Context) (int, error) {
	if err := d.checkIdle("run"); err != nil {
		return 0, err
	}
	d.batchLoan.EndIfOwned()
	for ctx.Err() == nil {
		idle := d.shouldWait()
		if !idle {
			return d.beginRun(math.MaxInt).follow(), nil
		}
		d.hub.WriteDue()
		roused := d.spin()
		if !roused {
			d.rest()
			d.counters.Sleeps++
			d.inbox.SleepGoroutine(ctx)
		}
	}
	return 0, ctx.Err()
}

// RunOne runs at most one task, without waiting, and returns how many it ran.
func (d *Dom) RunOne() (int, error) { return followRun(d.BeginRunOne()) }

// BeginRunOne is [Dom.RunOne] for a host that makes the calls itself.
func (d *Dom) BeginRunOne() (*Cursor, error) {
	if err := d.checkIdle("run"); err != nil {
		return nil, err
	}
	d.batchLoan.EndIfOwned()
	if !d.tasks.HasItem() {
		d.rest()
		d.settle()
	}
	return d.beginRun(1), nil
}

// shouldWait brings the task list up to date, and uses up an interrupt.
func (d *Dom) shouldWait() bool {
	interrupted := d.inbox.TakeInterrupt()
	return !d.inbox.EmptyInto(&d.tasks) && !interrupted && !d.closed
}

// settle brings the task list, and with it the descriptor, up to date. During a run the list must
// not grow, and the run does this when it ends.
func (d *Dom) settle() {
	if !d.running {
		d.inbox.EmptyInto(&d.tasks)
	}
}

// A run is the routine that goes through the tasks which were ready when it began. An agent has one at a time.
type run struct {
	cursor     Cursor
	series     Series
	dom        *Dom
	ran, limit int
	step       runStep
}

type runStep uint8

const (
	beforeTasks runStep = iota
	inTask
	inAfterTask
)

func (d *Dom) beginRun(limit int) *Cursor {
	r := &d.run
	r.cursor.Result = 0
	if d.tasks.Ready() {
		r.dom, r.ran, r.limit, r.step = d, 0, limit, beforeTasks
		d.running, d.runStamp = true, unstamped
		d.spinner.Woke()
		r.cursor.begin(r)
	}
	return &r.cursor
}

func (r *run) resume(c *Cursor) {
	d := r.dom
	// A task that asks for nothing is over at once.
	for depth := c.depth; c.depth == depth && c.Call.Kind == 0; {
		if r.step == inTask && d.wants(CallAfterTask) {
			r.step, c.Call.Kind = inAfterTask, CallAfterTask
			return
		}
		if r.step == inAfterTask && !c.Call.Verdict || r.ran >= r.limit {
			return
		}
		found := r.beginTask(c)
		if !found {
			return
		}
	}
}

// beginTask returns false if there is none left.
func (r *run) beginTask(c *Cursor) bool {
	d, isFirst := r.dom, r.step == beforeTasks
	r.step = inTask
	cleanupDue := isFirst && d.tasks.TakeCleanup()
	if cleanupDue {
		r.ran++
		d.cleanUp()
		return true
	}
	job := d.tasks.TakeJob()
	if job != nil {
		r.ran++
		job.RunJob()
		return true
	}
	reader := d.tasks.TakeItem()
	if reader == nil {
		return false
	}
	r.ran++
	begun := d.wants(CallSeries) && r.beginSeries(reader)
	if !begun {
		c.beginDelivery(endpointOf(reader))
	}
	return true
}

// cleanUp catches up with what other threads have released or closed.
func (d *Dom) cleanUp() {
	d.handles.collectReleased()
	d.closeClosing()
	d.inbox.EmptyInto(&d.tasks) // close events that the releases caused belong to this run
}

func (r *run) end() {
	d := r.dom
	r.dom, r.cursor.Result = nil, r.ran
	d.counters.Runs++
	d.counters.Tasks += uint64(r.ran)
	defer func() { d.running = false }()
	// Only this thread makes an inbox watched, and one that is not has nobody to tell before the next run.
	if !d.inbox.Watched() {
		return
	}
	tasksLeft := d.inbox.EmptyInto(&d.tasks)
	if tasksLeft {
		d.remind()
	}
}

// remind wakes a host whose run left tasks behind, since it waits for a wake before the next.
func (d *Dom) remind() {
	if d.options.Wake != nil {
		d.inbox.WakeAgain()
		d.inbox.EmptyInto(&d.tasks) // the callback may have taken the tasks away
	}
}
