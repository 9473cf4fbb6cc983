package core

import (
	"sync"

	"niso/core/internal/origin"
	"niso/core/internal/queue"
)

// A WindowID names a window to every dom of the process. It is never reused, and fits a double.
type WindowID uint64

// A Window is the global object of a document. Any dom can send to it through a [WindowProxy].
//
// https://html.spec.whatwg.org/multipage/web-messaging.html#posting-messages
type Window struct {
	globalScope
	address windowAddress
}

type windowAddress struct {
	id     WindowID
	end    *queue.End // nil if the window is gone
	origin origin.Origin
}

var windows = struct {
	sync.Mutex
	issued WindowID
	open   map[WindowID]windowAddress
}{open: map[WindowID]windowAddress{}}

// CreateWindow makes a window this dom's global scope.
func (d *Dom) CreateWindow() (*Window, error) {
	if err := d.checkNoGlobal(); err != nil {
		return nil, err
	}
	w := new(Window)
	w.becomeGlobal(d, w, queue.NewEnd())
	windows.Lock()
	windows.issued++
	w.address = windowAddress{windows.issued, w.end(), d.origin}
	if !d.closed {
		windows.open[w.address.id] = w.address
	}
	windows.Unlock()
	w.start()
	return w, nil
}

func (w *Window) retire() {
	windows.Lock()
	defer windows.Unlock()
	delete(windows.open, w.address.id)
}

// ID returns what another dom passes to [Dom.FindWindow].
func (w *Window) ID() WindowID { return w.address.id }

// Send queues a message from the window to itself. See [WindowProxy.Send].
func (w *Window) Send(message []byte, targetOrigin string, transfer ...*MessagePort) error {
	return w.dom.sendToWindow(w.address, [][]byte{message}, targetOrigin, transfer, nil)
}

// A WindowProxy is how one dom refers to a window, which may be on any thread.
type WindowProxy struct {
	object
	address windowAddress
}

// FindWindow returns this dom's proxy for a window. Messages to a window that is gone are discarded.
func (d *Dom) FindWindow(id WindowID) (*WindowProxy, error) {
	windows.Lock()
	defer windows.Unlock()
	if id == 0 || id > windows.issued {
		return nil, TypeError.Errorf("no window has ever had the id %d", id)
	}
	address := windows.open[id]
	address.id = id
	return d.proxyFor(address), nil
}

// proxyFor returns the dom's one proxy for the window. The dom holds it weakly, because a Go program never says that it is done with one.
func (d *Dom) proxyFor(address windowAddress) *WindowProxy {
	proxy := d.proxies.Get(address.id)
	if proxy == nil {
		proxy = &WindowProxy{address: address}
		proxy.init(d, proxy)
		d.proxies.Put(address.id, proxy)
	}
	return proxy
}

func (p *WindowProxy) dispose() { p.dom.proxies.Remove(p.address.id, p) }

// ID returns the id of the window.
func (p *WindowProxy) ID() WindowID { return p.address.id }

// Send queues a copy of message for the window, from this proxy's dom. targetOrigin is "*" for any
// origin, "/" for the sender's, or a URL. If the window's origin is another, it never sees the
// message, and the listed ports are closed.
func (p *WindowProxy) Send(message []byte, targetOrigin string, transfer ...*MessagePort) error {
	return p.SendWithAttachments(message, targetOrigin, transfer, nil)
}

// SendWithAttachments is [WindowProxy.Send] with values that travel by reference.
func (p *WindowProxy) SendWithAttachments(message []byte, targetOrigin string, transfer []*MessagePort, attachments []Attachment) error {
	return p.SendSegments([][]byte{message}, targetOrigin, transfer, attachments)
}

// SendSegments is [WindowProxy.SendWithAttachments] for a message in pieces.
func (p *WindowProxy) SendSegments(segments [][]byte, targetOrigin string, transfer []*MessagePort, attachments []Attachment) error {
	return p.dom.sendToWindow(p.address, segments, targetOrigin, transfer, attachments)
}

// CheckTargetOrigin fails as Send would for this origin. A binding calls it before it serializes.
func (p *WindowProxy) CheckTargetOrigin(targetOrigin string) error {
	_, err := p.dom.letterFor(p.address, targetOrigin)
	return err
}
