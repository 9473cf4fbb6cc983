package model

import "strconv"

// The rules of docs/windows.md. The model parses no URL: two tables say what each text that programs use must mean.

// Two origins are the same if they are equal.
type origin struct {
	shown  string // as event.origin has it
	opaque string // tells apart those that show as "null"
}

var (
	shop     = origin{shown: "https://shop.example"}
	shopPort = origin{shown: "https://shop.example:8443"}
	shopHTTP = origin{shown: "http://shop.example"}
)

// originOptions maps the option of a dom to its origin. "null" is missing, since it means another each time.
var originOptions = map[string]origin{
	"":                              {},
	"app":                           {shown: "app"},
	"null:a":                        {"null", "a"},
	"null:b":                        {"null", "b"},
	"https://shop.example":          shop,
	"https://SHOP.example:443/cart": shop,
	"blob:https://shop.example/1":   shop,
	"https://shop.example:8443":     shopPort,
	"http://shop.example":           shopHTTP,
}

// absoluteURLs maps each valid target origin, other than "*" and "/", to the origin that it asks for.
var absoluteURLs = map[string]origin{
	"https://shop.example/pay?now": shop,
	"https://shop.example:8443":    shopPort,
	"http://shop.example:80":       shopHTTP,
	"data:text/plain,a":            {"null", "no dom's"},
}

func originOf(option string, domID int) origin {
	if option == "null" {
		return origin{"null", strconv.Itoa(domID)}
	}
	return originOptions[option]
}

// A proxy is equal to another if the two have one handle.
type proxy struct {
	dom    *dom
	window *target
}

// An address is what a message to a window says of its sender and its receiver.
type address struct {
	source *target // the sender's window, or nil
	wanted *origin // nil for any
}

func (a *address) admits(d *dom) bool { return a.wanted == nil || *a.wanted == d.origin }

func (w *world) createWindow(d *dom, id int) (*target, status) {
	if d.global != nil {
		return nil, invalidState
	}
	window := w.newGlobal(windowKind, d, new(end))
	window.windowID = id
	w.start(window)
	return window, ok
}

func (w *world) sendToWindow(via proxy, targetOrigin string, m *message, transfer ...*target) status {
	from := via.dom
	m.origin, m.address = from.origin.shown, new(address)
	switch wanted, valid := absoluteURLs[targetOrigin]; {
	case valid:
		m.address.wanted = &wanted
	case targetOrigin == "/":
		m.address.wanted = &from.origin
	case targetOrigin != "*":
		w.saw(len(transfer) > 0, "window: a bad target origin moves no port")
		w.discard(m)
		return badOrigin
	}
	if from.global != nil && from.global.kind == windowKind {
		m.address.source = from.global
	}

	to := via.window.end
	if to.closed || from.closed {
		w.saw(to.closed, "window: a message goes to one that is gone")
		w.saw(!to.closed, "window: a closed dom sends nothing")
		to = nil
	}
	result := w.sendTo(from, to, m, transfer)
	w.saw(result == queueFull, "Window: a send meets the limit")
	if result == ok && to != nil {
		admitted := m.address.admits(via.window.dom)
		w.saw(admitted && targetOrigin == "/" && from != via.window.dom, "window: / matches another dom")
		w.saw(admitted && len(targetOrigin) > 1, "window: a URL matches")
		w.saw(!admitted && targetOrigin == "/", "window: / does not match")
		w.saw(!admitted && len(targetOrigin) > 1, "window: a URL does not match")
	}
	return result
}
