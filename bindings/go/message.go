package niso

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"sync"

	"niso/core"
	"niso/core/clone"
)

// A SharedBuffer is memory that every goroutine and process which holds it sees. Its method Bytes returns that.
// Whoever makes or receives one calls its method Release when done with it.
type SharedBuffer = core.SharedBuffer

// NewSharedBuffer returns zeroed memory.
func NewSharedBuffer(size int) (*SharedBuffer, error) { return core.NewSharedBuffer(size) }

// A Message has been received and not yet decoded.
type Message struct {
	data  []byte
	cargo *cargo // nil if nothing came with it
	// isOwned says that nothing else has the data, so a value can be made of it without a copy.
	isOwned bool
}

// cargo is what came with a message.
type cargo struct {
	mu          sync.Mutex
	ports       []*Port
	isHandedOut []bool
	attachments []core.Attachment
	cleanup     runtime.Cleanup
	failure     error
}

// messageOf needs the lock of the event's dom.
func messageOf(event *core.MessageEvent) Message {
	ends, attachments, isWhole := event.Ports(), event.Attachments(), event.Type() == "message"
	if len(ends)+len(attachments) == 0 && isWhole {
		return Message{data: event.Data()}
	}
	c := &cargo{attachments: attachments, isHandedOut: make([]bool, len(ends))}
	for _, end := range ends {
		c.ports = append(c.ports, adopt(end))
	}
	data := event.Data()
	if !isWhole {
		c.failure, data = errors.New(cmp.Or(string(data), "the message held an object that cannot leave its process")), nil
	}
	c.cleanup = runtime.AddCleanup(c, drop, attachments)
	return Message{data: data, cargo: c}
}

func drop(attachments []core.Attachment) {
	for _, attachment := range attachments {
		if attachment.Drop != nil {
			attachment.Drop()
		}
	}
}

// release gives up what the program has not been handed. It accepts nil.
func (c *cargo) release() {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, port := range c.ports {
		if !c.isHandedOut[i] {
			port.discard()
		}
	}
	c.cleanup.Stop()
	drop(c.attachments)
	c.attachments = nil
}

// Bytes returns the message as it was sent. Do not change it.
func (m Message) Bytes() []byte { return m.data }

// Err returns why the message has no bytes: it held something that could not come here, or it stands for broadcasts that
// are missing. It is nil for any other message.
func (m Message) Err() error {
	if m.cargo == nil {
		return nil
	}
	return m.cargo.failure
}

// Ports returns all the ports that came with the message, also those that JS has listed without putting them in the value.
func (m Message) Ports() (ports []*Port) {
	for i := 0; m.cargo != nil && i < len(m.cargo.ports); i++ {
		port, _ := m.cargo.port(i)
		ports = append(ports, port)
	}
	return ports
}

// Decode fills in what target points to. It can be called again, with another type.
func (m Message) Decode(target any) error {
	if err := m.Err(); err != nil {
		return err
	}
	return clone.Options{JSONTags: true, Revive: m.cargo.revive}.Unmarshal(m.data, target)
}

// deliver is for a message that nobody else has.
func (m Message) deliver(target any) error {
	err := m.decodeOrKeep(target)
	if _, isRaw := target.(*Message); err == nil && !isRaw {
		m.cargo.release()
	}
	return err
}

func (m Message) decodeOrKeep(target any) error {
	if raw, isRaw := target.(*Message); isRaw && raw != nil {
		*raw = m
		return nil
	}
	if err := m.decodeOnce(target); err != nil {
		return &DecodeError{m, err}
	}
	return nil
}

func (m Message) decodeOnce(target any) error {
	if !m.isOwned {
		return m.Decode(target)
	}
	if slice, isBytes := target.(*[]byte); isBytes && slice != nil && len(m.data) < clone.MinSegment {
		isDone := false
		err := clone.Inspect(m.data, func(value *clone.Value) {
			isDone = value.Type == clone.TypeView && clone.ViewKind(value.Subtype) == clone.Uint8Array
			if isDone {
				*slice = append(m.data[:0], value.Bytes...)
			}
		})
		if isDone || err != nil {
			return err
		}
	}
	return clone.Options{JSONTags: true, Revive: m.cargo.revive}.UnmarshalInPlace(m.data, target)
}

// revive puts what came with the message where the value refers to it. It accepts nil.
func (c *cargo) revive(standIn any, target reflect.Value) (done bool, err error) {
	var made any
	switch standIn := standIn.(type) {
	case clone.Port:
		if !takes[*Port](target) {
			return false, nil
		}
		made, err = c.port(int(standIn))
	case clone.Descriptor:
		if !takes[*os.File](target) {
			return false, nil
		}
		made, err = useAttachment(c, int(standIn), openFile)
	case clone.SharedBuffer:
		if !takes[*SharedBuffer](target) {
			return false, nil
		}
		made, err = useAttachment(c, int(standIn), retain)
	case clone.HostObject:
		made, err = c.stream(standIn, target)
		if made == nil {
			return false, nil
		}
	}
	if err == nil {
		target.Set(reflect.ValueOf(made))
	}
	return true, err
}

func takes[T any](target reflect.Value) bool { return reflect.TypeFor[T]().AssignableTo(target.Type()) }

func retain(buffer *SharedBuffer) (*SharedBuffer, error) {
	buffer.Retain()
	return buffer, nil
}

func (c *cargo) port(index int) (*Port, error) {
	if c == nil || index < 0 || index >= len(c.ports) {
		return nil, errors.New("is a port that did not come with the message")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.isHandedOut[index] = true
	return c.ports[index], nil
}

func useAttachment[T, Made any](c *cargo, index int, use func(T) (Made, error)) (none Made, _ error) {
	if c != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if index < len(c.attachments) {
			if attached, ok := c.attachments[index].Value.(T); ok {
				return use(attached)
			}
		}
	}
	return none, fmt.Errorf("is a %T that did not come with the message", none)
}

// stream returns nil unless the object is a stream, and the target can hold one.
func (c *cargo) stream(object clone.HostObject, target reflect.Value) (any, error) {
	var stream anyStream
	index, isIndex := object.Data.(float64)
	switch {
	case object.Name != streamName || !isIndex:
		return nil, nil
	case takes[*Stream[any]](target):
		stream = new(Stream[any])
	case target.Kind() == reflect.Pointer && target.Type().Implements(reflect.TypeFor[anyStream]()):
		stream = reflect.New(target.Type().Elem()).Interface().(anyStream)
	default:
		return nil, nil
	}
	port, err := c.port(int(index))
	stream.state().port = port
	return stream, err
}
