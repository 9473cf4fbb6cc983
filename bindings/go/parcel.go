package niso

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync/atomic"

	"niso/core"
	"niso/core/clone"
)

// A parcel is a value on its way out, with all that it refers to.
type parcel struct {
	segments    [][]byte
	ports       []*Port
	attachments []core.Attachment
	files       []*core.Descriptor // the parcel's own duplicates
	services    []service
	// afterStreams, unless nil, is called once none of the parcel's streams is being read.
	afterStreams func()
	streams      atomic.Int32
}

// A service answers on the port that stays behind, once the other has been sent.
type service struct {
	near, far *Port
	run       func(*Port)
}

// pack leaves nothing to finish if it fails.
func (p *parcel) pack(value any) (err error) {
	p.segments, err = clone.Options{JSONTags: true, Replace: p.replace}.MarshalSegments(value)
	if err != nil {
		p.finish(err)
	}
	return err
}

func (p *parcel) isPlain() bool {
	return len(p.segments) == 1 && len(p.ports)+len(p.attachments) == 0 && p.afterStreams == nil
}

func (p *parcel) replace(value any) (replacement any, replaced bool, err error) {
	switch value := value.(type) {
	case *Port:
		return clone.Port(p.addPort(value)), true, nil
	case *SharedBuffer:
		return clone.SharedBuffer(p.attach(value)), true, nil
	case *os.File:
		index, err := p.addFile(value)
		return clone.Descriptor(index), true, err
	case *proxy:
		return clone.Port(p.addService(func(port *Port) { _ = serve(context.Background(), value.object, port) })), true, nil
	case anyStream:
		if value.state().hasPulled.Load() {
			return nil, false, errors.New("is a Stream that is being read")
		}
		return clone.HostObject{Name: streamName, Data: p.addPort(value.state().port)}, true, nil
	}
	if values := sequenceOf(value); values != nil {
		return clone.HostObject{Name: streamName, Data: p.addStream(values)}, true, nil
	}
	return nil, false, nil
}

func (p *parcel) addPort(port *Port) int {
	if index := slices.Index(p.ports, port); index >= 0 {
		return index
	}
	p.ports = append(p.ports, port)
	return len(p.ports) - 1
}

func (p *parcel) attach(resource any) int {
	if index := slices.IndexFunc(p.attachments, func(each core.Attachment) bool { return each.Value == resource }); index >= 0 {
		return index
	}
	p.attachments = append(p.attachments, core.Attachment{Value: resource})
	return len(p.attachments) - 1
}

// addFile does not call Fd, which would make the file blocking.
func (p *parcel) addFile(file *os.File) (index int, _ error) {
	var descriptor *core.Descriptor
	raw, err := file.SyscallConn()
	if err == nil {
		failure := raw.Control(func(fd uintptr) { descriptor, err = core.NewDescriptor(int(fd)) })
		err = errors.Join(failure, err)
	}
	if err != nil {
		return 0, fmt.Errorf("is a file that cannot be sent: %w", err)
	}
	p.files = append(p.files, descriptor)
	return p.attach(descriptor), nil
}

func (p *parcel) addService(run func(*Port)) int {
	near, far := Pipe()
	p.services = append(p.services, service{near, far, run})
	return p.addPort(far)
}

func (p *parcel) addStream(values sequence) int {
	p.streams.Add(1)
	return p.addService(func(port *Port) { produce(values, port, p.endStream) })
}

func (p *parcel) endStream() {
	if p.streams.Add(-1) == 0 && p.afterStreams != nil {
		p.afterStreams()
	}
}

// finish follows the attempt to send.
func (p *parcel) finish(failure error) {
	for _, file := range p.files {
		file.Release()
	}
	if p.afterStreams != nil && (failure != nil || p.streams.Load() == 0) {
		p.afterStreams()
	}
	for _, s := range p.services {
		if failure == nil {
			go s.run(s.near)
		} else {
			s.near.discard()
			s.far.discard()
		}
	}
}
