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
func (d *Dom) Run(timeout time.Duration) (int, error) {
	if err := d.checkIdle("run"); err != nil {
		return 0, err
	}
	d.batchLoan.endIfOwned()
	d.wait(timeout)
	return d.runReady(math.MaxInt), nil
}

func (d *Dom) wait(timeout time.Duration) {
	var start time.Duration
	if timeout > 0 {
		start = d.now()
	}
	wire.writeDue()
	for left := timeout; d.shouldWait() && left != 0; {
		if !d.spin() {
			d.counters.Sleeps++
			d.inbox.sleepThread(left)
		}
		if timeout > 0 {
			left = max(timeout-(d.now()-start), 0)
		}
	}
}

// RunContext is [Dom.Run] with a context in place of the timeout. It parks the goroutine, not its
// thread, and returns the context's error if that is what ended the wait.
func (d *Dom) RunContext(ctx context.Context) (int, error) {
	if err := d.checkIdle("run"); err != nil {
		return 0, err
	}
	d.batchLoan.endIfOwned()
	for ctx.Err() == nil {
		if !d.shouldWait() {
			return d.runReady(math.MaxInt), nil
		}
		if wire.writeDue(); !d.spin() {
			d.counters.Sleeps++
			d.inbox.sleepGoroutine(ctx)
		}
	}
	return 0, ctx.Err()
}

// RunOne runs at most one task, without waiting, and returns how many it ran.
func (d *Dom) RunOne() (int, error) {
	if err := d.checkIdle("run"); err != nil {
		return 0, err
	}
	d.batchLoan.endIfOwned()
	if d.tasks.front() == nil {
		d.settle()
	}
	return d.runReady(1), nil
}

func (d *Dom) shouldWait() bool {
	interrupted := d.inbox.takeInterrupt()
	return !d.inbox.emptyInto(&d.tasks) && !interrupted && !d.closed
}

// settle brings the task list, and with it the descriptor, up to date. During a run the list must
// not grow, and the run does this when it ends.
func (d *Dom) settle() {
	if !d.running {
		d.inbox.emptyInto(&d.tasks)
	}
}

func (d *Dom) runReady(limit int) (ran int) {
	if !d.tasks.ready() {
		return 0
	}
	d.running, d.runStamp = true, unstamped
	d.spinner.woke(d.agent)
	defer func() { d.endRun(ran) }()
	if d.tasks.chores {
		d.tasks.chores = false
		d.handles.collectReleased()
		d.closeClosing()
		d.inbox.emptyInto(&d.tasks) // close events that the releases caused belong to this run
		if ran++; !d.afterTask() {
			return ran
		}
	}
	for ; ran < limit && len(d.tasks.drained) > 0; ran++ {
		w := d.tasks.drained[0]
		d.tasks.drained[0], d.tasks.drained = nil, d.tasks.drained[1:]
		if w.runTask(); !d.afterTask() {
			return ran + 1
		}
	}
	for ran < limit {
		next := d.tasks.front()
		if next == nil {
			break
		}
		next.count--
		folded, goOn, asked := d.runTask(next, limit-ran-1)
		if ran += 1 + folded; !asked {
			goOn = d.afterTask()
		}
		if !goOn {
			break
		}
	}
	return ran
}

func (d *Dom) afterTask() bool { return d.options.AfterTask == nil || d.options.AfterTask() }

// runTask returns how many of the burst's later tasks were folded into this one, and whether to go on, if
// the host has asked [Options.AfterTask] already.
func (d *Dom) runTask(next *burst, room int) (folded int, goOn, asked bool) {
	d.delivery.port, d.delivery.room = next.port, min(next.count, room)
	defer func() {
		folded = d.delivery.folded
		next.count -= folded
		goOn, asked = d.delivery.takeVerdict(AfterTaskHook)
		d.delivery = delivery{}
	}()
	next.port.runTask(&d.delivery.message)
	return
}

func (d *Dom) endRun(ran int) {
	d.counters.Runs++
	d.counters.Tasks += uint64(ran)
	defer func() { d.running = false }()
	// Only this thread makes an inbox watched, and one that is not has nobody to tell before the next run.
	if d.inbox.watched() && d.inbox.emptyInto(&d.tasks) {
		d.remind()
	}
}

// remind wakes a host whose run left tasks behind, since it waits for a wake before the next.
func (d *Dom) remind() {
	if d.options.Wake != nil {
		d.inbox.wakeAgain()
		d.inbox.emptyInto(&d.tasks) // the callback may have taken the tasks away
	}
}
