package core

import (
	"maps"
	"sync"
	"weak"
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
	id  WindowID
	end *end // nil if the window is gone
}

var windows = struct {
	sync.Mutex
	issued WindowID
	ends   map[WindowID]*end
}{ends: map[WindowID]*end{}}

// CreateWindow makes a window this dom's global scope.
func (d *Dom) CreateWindow() (*Window, error) {
	if err := d.checkNoGlobal(); err != nil {
		return nil, err
	}
	w := new(Window)
	w.becomeGlobal(d, w, new(end).init(nil))
	windows.Lock()
	windows.issued++
	if w.address = (windowAddress{windows.issued, w.end}); !d.closed {
		windows.ends[w.address.id] = w.end
	}
	windows.Unlock()
	w.start()
	return w, nil
}

func (w *Window) retire() {
	windows.Lock()
	defer windows.Unlock()
	delete(windows.ends, w.address.id)
}

// ID returns what another dom passes to [Dom.FindWindow].
func (w *Window) ID() WindowID { return w.address.id }

// Send queues a message from the window to itself. See [WindowProxy.Send].
func (w *Window) Send(message []byte, targetOrigin string, transfer ...*MessagePort) error {
	return w.dom.sendToWindow(w.address, message, targetOrigin, transfer, nil)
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
	return d.proxyFor(windowAddress{id, windows.ends[id]}), nil
}

// A proxyTable has a dom's one proxy for each window. It holds them weakly, because a Go program never
// says that it is done with one.
type proxyTable struct {
	byID    map[WindowID]weak.Pointer[WindowProxy]
	sweepAt int
}

func (t *proxyTable) add(proxy *WindowProxy) {
	if t.byID == nil {
		t.byID = map[WindowID]weak.Pointer[WindowProxy]{}
	}
	if len(t.byID) >= t.sweepAt {
		maps.DeleteFunc(t.byID, func(_ WindowID, p weak.Pointer[WindowProxy]) bool { return p.Value() == nil })
		t.sweepAt = 2 * len(t.byID)
	}
	t.byID[proxy.address.id] = weak.Make(proxy)
}

func (d *Dom) proxyFor(address windowAddress) *WindowProxy {
	proxy := d.proxies.byID[address.id].Value()
	if proxy == nil {
		proxy = &WindowProxy{address: address}
		proxy.init(d, proxy)
		d.proxies.add(proxy)
	}
	return proxy
}

func (p *WindowProxy) dispose() {
	if byID := p.dom.proxies.byID; byID[p.address.id].Value() == p {
		delete(byID, p.address.id)
	}
}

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
	return p.dom.sendToWindow(p.address, message, targetOrigin, transfer, attachments)
}

// CheckTargetOrigin fails as Send would for this origin. A binding calls it before it serializes.
func (p *WindowProxy) CheckTargetOrigin(targetOrigin string) error {
	_, err := p.dom.newLetter(targetOrigin)
	return err
}

// A letter is the envelope of a message to a window.
type letter struct {
	from, to  origin
	anyOrigin bool
	source    windowAddress // zero if the sender has no window
}

// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
func (d *Dom) sendToWindow(to windowAddress, message []byte, targetOrigin string, transfer []*MessagePort, attachments []Attachment) error {
	l, err := d.newLetter(targetOrigin)
	if err != nil {
		return err
	}
	if d.closed {
		to.end = nil
	}
	return d.send(to.end, message, transfer, attachments, l)
}

// newLetter is steps 3 to 5.
func (d *Dom) newLetter(targetOrigin string) (*letter, error) {
	l := &letter{from: d.origin, to: d.origin, anyOrigin: targetOrigin == "*"}
	if targetOrigin != "*" && targetOrigin != "/" {
		var ok bool
		if l.to, ok = parseOrigin(targetOrigin); !ok {
			return nil, SyntaxError.Errorf("the target origin %.200q is not \"*\", \"/\" or a valid absolute URL", targetOrigin)
		}
	}
	if window, ok := d.globalObject().(*Window); ok {
		l.source = window.address
	}
	return l, nil
}

// open is steps 8.1 to 8.3.
func (l *letter) open(window *endpoint, event *MessageEvent) bool {
	if !l.anyOrigin && l.to != window.dom.origin {
		return false
	}
	if event.origin = l.from.String(); l.source.id != 0 {
		event.source = window.dom.proxyFor(l.source)
		event.source.base().hold()
	}
	return true
}
