package core

import (
	"time"

	"niso/core/internal/draft"
	"niso/core/internal/queue"
)

// SendBatch is [MessagePort.Send] for each message in turn, at a fraction of the cost. If it fails, none is sent.
func (p *MessagePort) SendBatch(messages [][]byte) error {
	var weight uint64
	for _, message := range messages {
		if err := draft.CheckSize(len(message)); err != nil {
			return err
		}
		weight += queue.Weight(len(message))
	}
	to := p.destination()
	if to == nil || len(messages) == 0 {
		return nil
	}
	if err := p.dom.checkRoom(to, weight); err != nil {
		return err
	}
	if err := checkMemory(int(weight)); err != nil {
		return err
	}
	p.dom.noteSending(to)
	for len(messages) > 0 {
		var alarm queue.Alarm
		alarm, messages = to.AddSome(messages)
		alarm.Ring()
	}
	return nil
}

// ReceiveBatch takes the oldest messages without firing them, as many as fit into the list, and returns their number.
// It stops short of one that has ports or attachments. The bytes are lent until the dom next runs or receives.
//
// If there are none and the port is started, it first waits as [Dom.Run] does, until the dom has any task. So after
// a result of zero, run the dom: that fires whatever is next.
func (p *MessagePort) ReceiveBatch(into [][]byte, timeout time.Duration) (int, error) {
	d := p.dom
	if timeout != 0 {
		if err := d.checkIdle("waited for"); err != nil {
			return 0, err
		}
	}
	d.batchLoan.End()
	if timeout != 0 && p.mode == started && !d.inert() && !p.end().HasMessage() {
		d.wait(timeout)
		d.spinner.Woke()
	}
	if !p.canReceive() {
		return 0, nil
	}
	count := 0
	d.batchLoan.IsForeign = d.options.Counted
	for count < len(into) {
		taken := p.end().TakePlain(into[count:], &d.batchLoan, HasMemory)
		if taken == 0 {
			break
		}
		count += taken
	}
	if count > 0 {
		p.afterTakingOutOfTurn(count)
	}
	return count, nil
}
