package model

import (
	"math"
	"slices"
)

// An action is one of the things that a host can do. It writes its command, applies it to the model, and writes what it shows.
type action struct {
	weight int
	do     func()
}

// A mix says how much a program does in each area. Most programs keep to one or two, so that their steps meet.
type mix struct {
	ports, flow, workers, windows, broadcasts int
	longestQuiet                              int
}

var mixes = []mix{
	{ports: 3, longestQuiet: 400},
	{ports: 3, longestQuiet: 400},
	{ports: 3, flow: 3, longestQuiet: 400},
	{ports: 2, flow: 4, longestQuiet: 100},
	{ports: 1, workers: 4, longestQuiet: 10},
	{ports: 1, windows: 4, longestQuiet: 10},
	{ports: 1, broadcasts: 4, workers: 1, longestQuiet: 100},
	{ports: 1, flow: 1, workers: 2, windows: 1, broadcasts: 1, longestQuiet: 30},
}

func (p *player) act() {
	var actions []action
	total := 0
	for _, area := range []struct {
		weight  int
		actions func() []action
	}{
		{3, p.commonActions},
		{p.mix.ports, p.portActions},
		{p.mix.flow, p.flowActions},
		{p.mix.workers, p.workerActions},
		{p.mix.windows, p.windowActions},
		{p.mix.broadcasts, p.broadcastActions},
	} {
		for _, a := range area.actions() {
			actions = append(actions, action{a.weight * area.weight, a.do})
			total += a.weight * area.weight
		}
	}
	choice := p.IntN(total)
	for _, a := range actions {
		choice -= a.weight
		if choice < 0 {
			a.do()
			return
		}
	}
}

// on makes an action for a target of one of the kinds. It does nothing if there is none.
func (p *player) on(do func(named[*target]), kinds ...targetKind) func() {
	return func() {
		if options := p.handlesOf(kinds...); len(options) > 0 {
			do(p.pickHandle(options))
		}
	}
}

func (p *player) commonActions() []action {
	onAny := func(do func(named[*target])) func() { return func() { do(p.pickHandle(p.handles)) } }
	return []action{
		{1, func() { p.newDom() }},
		{6, onAny(p.releaseHandle)},
		{6, onAny(func(h named[*target]) { p.handle(h, p.pickKind(h.it), p.newID()) })},
		{2, onAny(func(h named[*target]) { p.handle(h, p.pickKind(h.it), 0) })},
		{3, onAny(p.addListener)},
		{2, onAny(p.removeListener)},
		{6, p.useEvent},
		{2, p.forgetEvent},
		{2, p.rereadEvents},
		{12, func() { p.quiet = p.pickQuiet(); p.runDom(p.pickBusyDom(), "run") }},
		{3, func() { p.runDom(p.pickBusyDom(), "run_one") }},
		{3, func() { p.poll(pick(p, p.doms)) }},
		{1, func() { p.tearDown(pick(p, p.doms)) }},
		{1, func() { p.setLimit(pick(p, p.doms)) }},
	}
}

// ---- Doms

// Most origins are one of the first two, so that broadcasts and windows find each other.
var originsToPick = [][]string{
	{"https://shop.example"},
	{"https://shop.example", "https://SHOP.example:443/cart", "blob:https://shop.example/1", ""},
	{"", "app", "null", "null", "null:a", "null:a", "null:b", "https://shop.example:8443", "http://shop.example"},
}

func (p *player) pickLimit() int { return pick(p, []int{0, 0, 0, 0, 200, 2000, 40000, 100000}) }

// newDom sometimes makes a frame. A loop has at most one, since the order in which several close is left to chance.
func (p *player) newDom() *dom {
	option := pick(p, pick(p, originsToPick))
	d := &dom{id: p.newID(), noCloseEvents: p.oneIn(8)}
	d.origin = originOf(option, d.id)
	if parents := filter(p.doms, func(d *dom) bool { return d.loop.frame == nil }); len(parents) > 0 && p.oneIn(5) {
		d.loop = pick(p, parents).loop
		d.loop.frame = d
		p.command("frame", d.id, d.loop.first.id, quote(option), digit(d.noCloseEvents))
	} else {
		l := &loop{first: d, hooks: p.oneIn(3), reportsErrors: !p.oneIn(4), limit: p.pickLimit()}
		d.loop = l
		p.command("dom", d.id, quote(option), digit(d.noCloseEvents), digit(l.hooks), digit(l.reportsErrors), l.limit)
	}
	p.doms = append(p.doms, d)
	return d
}

// pickDom makes a new one while there are few.
func (p *player) pickDom() *dom {
	if len(p.doms) < 4 && p.oneIn(len(p.doms)+1) {
		return p.newDom()
	}
	return favour(p, p.doms, func(d *dom) bool { return !d.ending() })
}

func (p *player) pickBusyDom() *dom {
	return favour(p, p.doms, func(d *dom) bool {
		return !d.loop.running && (len(d.loop.tasks) > 0 || d.loop.closingTask || p.drains.uncounted[d.loop])
	})
}

func (p *player) setLimit(d *dom) {
	d.loop.limit = p.pickLimit()
	p.command("limit", d.id, d.loop.limit)
}

func (p *player) runDom(d *dom, how string) {
	p.rereadLoan(d.loop)
	switch l := d.loop; {
	case l.inCallback():
		p.command(how, d.id)
		p.see(invalidState)
	case p.drains.uncounted[l]:
		p.runUncounted(d)
	case how == "run_one" && !l.closingTask: // whether that task or an older one would come first is left open
		p.command("run_one", d.id)
		p.see("ran", p.run(l, 1))
	default:
		p.command("run", d.id)
		p.see("ran", p.run(l, math.MaxInt))
	}
}

func (p *player) poll(d *dom) {
	if l := d.loop; !l.running && !p.drains.uncounted[l] {
		p.command("poll", d.id)
		p.see("readable", digit(len(l.tasks) > 0 || l.closingTask))
	}
}

func (p *player) tearDown(d *dom) {
	if !d.loop.inCallback() && (d.closed || p.oneIn(2)) {
		p.free(d)
	} else if p.oneIn(2) {
		p.command("close_dom", d.id)
		p.closeDom(d)
	}
}

func (p *player) free(d *dom) {
	l := d.loop
	if d == l.frame {
		p.command("free", d.id)
		p.saw(true, "frame: is freed before the first dom")
		p.freeFrame(d)
		p.doms = without(p.doms, d)
		return
	}
	kept := filter(p.kept, func(e named[*event]) bool { return e.it.target.dom.loop == l })
	for _, e := range kept {
		p.reread(e)
	}
	p.command("free", d.id)
	p.freeLoop(l)
	for _, e := range kept {
		p.releaseEvent(e.it)
	}
	p.doms = filter(p.doms, func(d *dom) bool { return d.loop != l })
	p.kept = filter(p.kept, func(e named[*event]) bool { return !slices.Contains(kept, e) })
	p.handles = filter(p.handles, func(h named[*target]) bool { return h.it.dom.loop != l })
	p.proxies = filter(p.proxies, func(h named[proxy]) bool { return h.it.dom.loop != l })
}

// ---- Handles

// name takes over a reference. The interpreter counts ids in the same way, from the one that a command gives it.
func (p *player) name(it *target) named[*target] {
	h := named[*target]{p.newID(), it}
	p.handles = append(p.handles, h)
	return h
}

func (p *player) hasHandle(t *target) bool {
	return slices.ContainsFunc(p.handles, func(h named[*target]) bool { return h.it == t })
}

func (p *player) releaseHandle(h named[*target]) {
	if slices.Contains(p.pinned, h.it) || p.drainsTogether(h.it) {
		return
	}
	p.command("release", h.id)
	p.handles = without(p.handles, h)
	p.release(h.it)
}
