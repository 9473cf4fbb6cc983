package niso

import (
	"context"
	"errors"
	"io"
	"iter"
	"runtime"
	"slices"
)

// A receiver is what ports and broadcasts share.
type receiver struct {
	home
	source source
	// waiting is how many goroutines sleep until a message comes.
	waiting int
	// offers are the contexts of the calls of Chan that have taken a message which nobody has accepted yet.
	offers []*context.Context
	// returned has the messages that those have given back.
	returned []Message
}

// A source is a port or a broadcast channel of the core. Its home is locked for each call.
type source interface {
	// take returns an error if no message can come.
	take() (message Message, found bool, _ error)
	// settle makes sure that the next message rings the bell.
	settle()
}

// Receive waits for the next message, and decodes it into what target points to. A *[Message] gets it as it is.
//
// It returns [io.EOF] once the peer has closed and all its messages are taken, an error that matches [ErrClosed] if this
// end is closed or the channel broke, a *[DecodeError], or the context's error. Cancelling loses no message.
func (r *receiver) Receive(ctx context.Context, target any) error {
	message, err := r.next(ctx, nil)
	if err != nil {
		return err
	}
	return message.deliver(target)
}

// ReceiveBytes is Receive for a message that is not a value.
func (r *receiver) ReceiveBytes(ctx context.Context) ([]byte, error) {
	message, err := r.next(ctx, nil)
	message.cargo.release()
	if message.Err() != nil {
		return nil, &DecodeError{message, message.Err()}
	}
	return message.data, err
}

// All yields each message until the peer has closed. Any other end is yielded as a last error.
func (r *receiver) All(ctx context.Context) iter.Seq2[Message, error] { return all[Message](ctx, r) }

// Chan returns a channel for a select statement, which yields what All would, and is closed after that. Cancel the context
// when you stop reading. A message that it has not delivered by then goes to the next receive.
func (r *receiver) Chan(ctx context.Context) <-chan Result[Message] { return channel[Message](ctx, r) }

// A Result is a value that was received, or the reason why it was not.
type Result[T any] struct {
	Value T
	Err   error
}

func all[T any](ctx context.Context, r *receiver) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for {
			var value T
			err := r.Receive(ctx, &value)
			_, isDecodeError := errors.AsType[*DecodeError](err)
			if errors.Is(err, io.EOF) && !isDecodeError || !yield(value, err) || err != nil && !isDecodeError {
				return
			}
		}
	}
}

func channel[T any](ctx context.Context, r *receiver) <-chan Result[T] {
	results := make(chan Result[T])
	go func() {
		defer close(results)
		for offer(ctx, r, results) { //nolint:revive // each turn is all in its condition
		}
	}()
	return results
}

// offer passes one message on, and reports whether more may come.
func offer[T any](ctx context.Context, r *receiver, results chan<- Result[T]) bool {
	message, err := r.next(ctx, &ctx)
	if err != nil && (errors.Is(err, io.EOF) || ctx.Err() != nil) {
		return false
	}
	result := Result[T]{Err: err}
	if err == nil {
		message.isOwned = false // it may be given back
		result.Err = message.decodeOrKeep(&result.Value)
	}
	isAccepted := false
	select {
	case results <- result:
		isAccepted = true
	case <-ctx.Done():
	}
	if err == nil {
		r.endOffer(&ctx, message, isAccepted)
	}
	if _, isRaw := any(result.Value).(Message); isAccepted && result.Err == nil && !isRaw {
		message.cargo.release()
	}
	return isAccepted && err == nil
}

func (r *receiver) endOffer(offer *context.Context, message Message, isAccepted bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.offers = slices.DeleteFunc(r.offers, func(each *context.Context) bool { return each == offer })
	if !isAccepted {
		r.returned = append(r.returned, message)
	}
	r.bell.ring()
}

// next waits for a message. If offer is not nil, the caller has to end that with endOffer.
func (r *receiver) next(ctx context.Context, offer *context.Context) (Message, error) {
	if err := ctx.Err(); err != nil {
		return Message{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	message, found, err := r.poll()
	if !found && err == nil { // a sender that is at work gets ahead, and then need not wake this goroutine for each message
		r.mu.Unlock()
		runtime.Gosched()
		r.mu.Lock()
		message, found, err = r.poll()
	}
	for !found && err == nil {
		r.waiting++
		slept := r.sleep(ctx, func() bool {
			r.source.settle()
			message, found, err = r.poll()
			return found || err != nil
		})
		r.waiting--
		if !found && err == nil {
			if slept != nil {
				return Message{}, slept
			}
			message, found, err = r.poll()
		}
	}
	if found && offer != nil {
		r.offers = append(r.offers, offer)
	}
	return message, err
}

func (r *receiver) poll() (message Message, found bool, _ error) {
	if r.dom == nil {
		return message, false, ErrClosed
	}
	for _, offer := range r.offers {
		if (*offer).Err() != nil { // its message is about to come back, and is older than any other
			return message, false, nil
		}
	}
	if len(r.returned) > 0 {
		message, r.returned = r.returned[0], r.returned[1:]
		return message, true, nil
	}
	return r.source.take()
}
