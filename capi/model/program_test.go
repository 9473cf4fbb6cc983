package model

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A program is a list of steps. Each seeds the choice of an action that is possible at that moment, and 0 does nothing,
// so that any program is valid and shrinks well. Callbacks take their steps from the same list. The first two choose the mix.
type program []uint64

// A player is the model's host. It writes the commands of testdata/interpreter, after "> ", and what they show.
type player struct {
	world
	*rand.Rand
	transcript strings.Builder

	mix           mix
	steps         program
	lastID        int
	doms          []*dom
	handles       []named[*target]
	tickets       []named[*end]
	workerTickets []named[*worker]
	windows       []*target // also those that are gone
	proxies       []named[proxy]
	kept          []named[*event]

	event     *event    // of the innermost callback
	pinned    []*target // those whose last task is still in its after_task hook
	callbacks int       // in progress
	inHooks   int
	quiet     int // callbacks that will do nothing, which lets a series go on
	drains    drainState
}

type named[T any] struct {
	id int
	it T
}

// play returns the transcript of a program, and adds what happened in it to the tally.
func play(steps program, outcomes tally) string {
	p := &player{Rand: rand.New(rand.NewPCG(steps[0], steps[1])), steps: steps[2:]}
	p.mix = pick(p, mixes)
	p.host, p.outcomes, p.drains.uncounted = p, outcomes, map[*loop]bool{}
	for len(p.steps) > 0 {
		p.step()
	}
	p.finish()
	return p.transcript.String()
}

func (p *player) step() {
	seed := p.steps[0]
	p.steps = p.steps[1:]
	if seed == 0 {
		return
	}
	p.Rand = rand.New(rand.NewPCG(seed, uint64(len(p.steps))))
	switch {
	case len(p.doms) == 0:
		p.newDom()
	case len(p.handlesOf(portKind)) < 2:
		p.connect()
	default:
		p.act()
	}
	p.collect()
}

// finish delivers what is left, and frees everything.
func (p *player) finish() {
	if len(p.doms) == 0 {
		p.newDom() // through which to discard the tickets
	}
	for _, h := range p.handles {
		p.handle(h, "message", p.newID())
		if h.it.kind == portKind {
			p.handle(h, "close", p.newID())
		}
	}
	for _, d := range p.doms {
		p.runDom(d, "run")
	}
	for len(p.tickets) > 0 {
		p.discardTicket(p.tickets[0])
	}
	for len(p.workerTickets) > 0 {
		p.discardWorkerTicket(p.workerTickets[0])
	}
	for len(p.doms) > 0 {
		p.runDom(p.doms[0], "run")
		p.free(p.doms[0])
	}
	p.command("census", 0)
	p.see("doms 0 ends 0 tickets 0")
}

// ---- The transcript

func (p *player) newID() int {
	p.lastID++
	return p.lastID
}

// see writes a line, after the drops since the last. A series ends its task only after the hooks, so drops wait for those.
func (p *player) see(words ...any) {
	if p.inHooks == 0 {
		p.writeSorted("drained", &p.drains.heard)
		p.writeSorted("dropped", &p.dropped)
	}
	p.write(words...)
}

// writeSorted empties a list of things that happened in an order that the docs leave open.
func (p *player) writeSorted(title string, ids *[]int) {
	if len(*ids) > 0 {
		slices.Sort(*ids)
		p.write(title, *ids)
		*ids = nil
	}
}

// write puts a space between words, and between the numbers of a list. It leaves out empty words.
func (p *player) write(words ...any) {
	var line []byte
	for _, word := range words {
		if list, isList := word.([]int); isList {
			for _, number := range list {
				line = fmt.Append(append(line, ' '), number)
			}
		} else if word != "" {
			line = fmt.Append(append(line, ' '), word)
		}
	}
	p.transcript.Write(append(line[1:], '\n'))
}

func (p *player) command(name string, arguments ...any) {
	p.outcomes[command(name, false)]++
	if p.callbacks > 0 {
		p.outcomes[command(name, true)]++
	}
	p.see(append([]any{">", name}, arguments...)...)
}

func (p *player) seeError(result status) {
	if result != ok {
		p.see(result)
	}
}

func describe(m *message) string {
	switch {
	case m == nil:
		return ""
	case m.size == 0:
		return "empty"
	case len(m.owners) > 0:
		return fmt.Sprintf("%d:%d in place", m.id, m.size)
	}
	return fmt.Sprintf("%d:%d", m.id, m.size)
}

func describeFailure(f *failure) string {
	switch {
	case f == nil:
		return ""
	case f.id == 0:
		return "plain"
	}
	return fmt.Sprintf("oops-%d at script.js:%d:%d thrown %d", f.id, f.id, f.id+1, digit(f.thrown))
}

// quote makes one word of a text that may be empty.
func quote(text string) string { return "'" + text }

func digit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// ---- Callbacks

func (p *player) listen(l *listener, e *event) {
	if (l.kind == "drain" || l.kind == "waiter") && p.drains.together {
		p.drains.heard = append(p.drains.heard, l.id)
		return
	}
	p.see(l.kind, l.id, describe(e.message), describeFailure(e.failure))
	p.callback(e, false)
}

func (p *player) deserialize(e *event) bool {
	p.inHooks++
	defer func() { p.inHooks-- }()
	p.see("deserialize", describe(e.message), len(e.ports), len(e.message.attachments))
	return p.callback(e, true)
}

func (p *player) afterTask(last *target) bool {
	p.inHooks++
	p.pinned = append(p.pinned, last)
	defer func() { p.inHooks, p.pinned = p.inHooks-1, p.pinned[:len(p.pinned)-1] }()
	p.see("after_task")
	return p.callback(nil, true)
}

func (p *player) reportError(at *target, f *failure) {
	p.see("uncaught", at.kind, describeFailure(f))
	p.callback(nil, false)
}

func (p *player) callback(e *event, mayRefuse bool) bool {
	outer, verdict := p.event, 1
	p.event = e
	p.callbacks++
	if e != nil && !mayRefuse {
		p.lookAt(e)
	}
	if p.quiet > 0 {
		p.quiet--
	} else if len(p.steps) > 0 {
		for n := 1 + p.IntN(3); n > 0 && len(p.steps) > 0; n-- {
			p.step()
		}
		p.quiet = p.pickQuiet()
		if mayRefuse && p.oneIn(4) {
			verdict = 0
		}
	}
	if mayRefuse && e != nil && !e.message.plain() && p.oneIn(4) {
		verdict = 0
	}
	p.event = outer
	p.callbacks--
	p.command("return", verdict)
	return verdict == 1
}

// ---- Choices

func (p *player) oneIn(n int) bool { return p.IntN(n) == 0 }

func (p *player) pickQuiet() int { return p.IntN(pick(p, []int{1, 3, 10, 60, p.mix.longestQuiet})) }

func pick[T any](p *player, options []T) T { return options[p.IntN(len(options))] }

// favour mostly picks one of the options that pass the test, if there are any.
func favour[T any](p *player, options []T, test func(T) bool) T {
	if favoured := filter(options, test); len(favoured) > 0 && !p.oneIn(5) {
		return pick(p, favoured)
	}
	return pick(p, options)
}

func filter[T any](all []T, keep func(T) bool) (kept []T) {
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func without[T comparable](all []T, gone T) []T {
	return filter(all, func(item T) bool { return item != gone })
}

func (p *player) handlesOf(kinds ...targetKind) []named[*target] {
	return filter(p.handles, func(h named[*target]) bool { return slices.Contains(kinds, h.it.kind) })
}

// pickHandle favours the target that is delivering and its peer, and then targets that still work.
func (p *player) pickHandle(options []named[*target]) named[*target] {
	if p.event != nil && p.oneIn(2) {
		current := p.event.target
		return favour(p, options, func(h named[*target]) bool {
			return h.it == current || h.it.end != nil && current.end != nil && h.it.end.peer == current.end
		})
	}
	return favour(p, options, func(h named[*target]) bool {
		return h.it.open() && (h.it.end.peer == nil || !h.it.end.peer.closed)
	})
}

func (p *player) pickTransfer(l *loop, count int) (ids []int, ports []*target) {
	options := filter(p.handlesOf(portKind), func(h named[*target]) bool { return h.it.dom.loop == l })
	for len(options) > 0 && len(ids) < count {
		h := p.pickHandle(options)
		ids, ports = append(ids, h.id), append(ports, h.it)
		if !p.oneIn(4) {
			options = without(options, h)
		}
	}
	return ids, ports
}

// largeMessage is a size from which the library gives a message memory of its own.
const largeMessage = 16384

func (p *player) pickSize() int {
	if p.oneIn(12) {
		return pick(p, []int{0, 1000, 4088, 4096, 4097, 8192, largeMessage, 70000})
	}
	return 4 + p.IntN(60)
}
