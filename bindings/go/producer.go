package niso

import (
	"cmp"
	"context"
	"reflect"
	"sync/atomic"

	"niso/core/clone"
)

// A sequence calls yield with each value until that returns false or the context ends, and returns why it has failed.
type sequence func(ctx context.Context, yield func(any) bool) error

var errorType = reflect.TypeFor[error]()

// sequenceOf returns nil unless the value is an iterator or a channel to receive from.
func sequenceOf(value any) sequence {
	v := reflect.ValueOf(value)
	switch t := v.Type(); {
	case t.Kind() == reflect.Chan && t.ChanDir()&reflect.RecvDir != 0:
		return channelValues(v)
	case t.Kind() != reflect.Func:
		return nil
	case t.CanSeq():
		return func(_ context.Context, yield func(any) bool) error {
			v.Seq()(func(each reflect.Value) bool { return yield(each.Interface()) })
			return nil
		}
	case t.CanSeq2() && t.In(0).In(1) == errorType:
		return func(_ context.Context, yield func(any) bool) (err error) {
			v.Seq2()(func(each, failure reflect.Value) bool {
				err, _ = failure.Interface().(error)
				return err == nil && yield(each.Interface())
			})
			return err
		}
	}
	return nil
}

func channelValues(channel reflect.Value) sequence {
	return func(ctx context.Context, yield func(any) bool) error {
		cases := []reflect.SelectCase{{Dir: reflect.SelectRecv, Chan: channel}, {Dir: reflect.SelectRecv, Chan: reflect.ValueOf(ctx.Done())}}
		for {
			_, each, ok := reflect.Select(cases)
			if !ok || !yield(each.Interface()) {
				return nil
			}
		}
	}
}

// produce answers the pulls on a port. It calls ended as soon as the reader has gone, even if the sequence is still waiting.
func produce(values sequence, port *Port, ended func()) {
	defer port.discard()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	context.AfterFunc(ctx, ended)
	pulls := hearPulls(ctx, cancel, port)
	if !pulls.take(ctx) {
		return
	}
	var failure error
	err := recovering(func() error {
		return values(ctx, func(value any) bool {
			failure = port.Send(ctx, streamMessage[any]{"chunk", value})
			return failure == nil && pulls.take(ctx)
		})
	})
	last := streamMessage[any]{"close", clone.Undefined{}}
	if err := cmp.Or(failure, err); err != nil {
		thrown := describe(err)
		last = streamMessage[any]{"error", clone.DOMException{Name: thrown.Name, Message: thrown.Message, Stack: thrown.Stack}}
	}
	_ = port.Send(ctx, last) // the reader may have gone
}

// pulls counts those that have no answer yet.
type pulls struct {
	count   atomic.Int64
	arrived chan struct{}
}

// hearPulls cancels at anything but a pull.
func hearPulls(ctx context.Context, cancel func(), port *Port) *pulls {
	p := &pulls{arrived: make(chan struct{}, 1)}
	go func() {
		defer cancel()
		for message, err := range As[any, streamMessage[undecoded]](port).All(ctx) {
			if err != nil || message.Type != "pull" {
				return
			}
			p.count.Add(1)
			select {
			case p.arrived <- struct{}{}:
			default:
			}
		}
	}()
	return p
}

// take waits for a pull, and returns false if the context ends first.
func (p *pulls) take(ctx context.Context) bool {
	for p.count.Load() == 0 && ctx.Err() == nil {
		select {
		case <-p.arrived:
		case <-ctx.Done():
		}
	}
	p.count.Add(-1)
	return ctx.Err() == nil
}
