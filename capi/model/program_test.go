package model

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A program is a list of steps. Each seeds the choice of an action that is possible at that moment, and 0 does nothing,
// so that any program is valid and shrinks well. Callbacks take their steps from the same list.
type program []uint64

// A player is the model's host. It writes the commands that testdata/interpreter.c lists, after "> ", and what they show.
type player struct {
	world
	*rand.Rand
	transcript strings.Builder

	steps   program
	lastID  int
	doms    []*dom
	handles []named[*port]
	tickets []named[*end]
	kept    []named[*event]

	event   *event  // of the innermost callback
	pinned  []*port // those whose last task is still in its after_task hook
	inHooks int
	quiet   int // callbacks that will do nothing, which lets a series go on
}

type named[T any] struct {
	id int
	it T
}

// play returns the transcript of a program.
func play(steps program) string {
	p := &player{steps: steps}
	p.host = p
	for len(p.steps) > 0 {
		p.step()
	}
	p.finish()
	return p.transcript.String()
}

func (p *player) step() {
	seed := p.steps[0]
	if p.steps = p.steps[1:]; seed == 0 {
		return
	}
	p.Rand = rand.New(rand.NewPCG(seed, uint64(len(p.steps))))
	switch {
	case len(p.doms) == 0:
		p.newDom()
	case len(p.handles) < 2:
		p.connect()
	default:
		p.act()
	}
	p.collect()
}

// finish delivers what is left, and frees everything.
func (p *player) finish() {
	for _, h := range p.handles {
		p.handle(h, "message", p.newID())
		p.handle(h, "close", p.newID())
	}
	for _, d := range p.doms {
		p.runDom(d, "run")
	}
	for len(p.tickets) > 0 {
		p.discard(p.tickets[0])
	}
	for len(p.doms) > 0 {
		p.runDom(p.doms[0], "run")
		p.free(p.doms[0])
	}
	p.command("census")
	p.see("doms 0 ends 0 tickets 0")
}

// ---- The transcript

func (p *player) newID() int {
	p.lastID++
	return p.lastID
}

// see writes a line, after the drops since the last. A series ends its task only after the hooks, so drops wait for those.
func (p *player) see(words ...any) {
	if len(p.dropped) > 0 && p.inHooks == 0 {
		slices.Sort(p.dropped)
		p.write("dropped", p.dropped)
		p.dropped = nil
	}
	p.write(words...)
}

func (p *player) write(words ...any) {
	line := strings.Map(func(r rune) rune {
		if r == '[' || r == ']' {
			return -1
		}
		return r
	}, fmt.Sprintln(words...))
	p.transcript.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
}

func (p *player) command(words ...any) { p.see(append([]any{">"}, words...)...) }

func (p *player) succeeds(result status) bool {
	if result != ok {
		p.see(result)
	}
	return result == ok
}

func describe(m *message) string {
	switch {
	case m == nil:
		return ""
	case m.size == 0:
		return "empty"
	}
	return fmt.Sprintf("%d:%d", m.id, m.size)
}

// ---- Callbacks

func (p *player) listen(l *listener, e *event) {
	p.see(l.kind, l.id, describe(e.message))
	p.callback(e, false)
}

func (p *player) deserialize(e *event) bool {
	p.inHooks++
	defer func() { p.inHooks-- }()
	p.see("deserialize", describe(e.message), len(e.ports), len(e.message.attachments))
	return p.callback(e, true)
}

func (p *player) afterTask(last *port) bool {
	p.inHooks++
	p.pinned = append(p.pinned, last)
	defer func() { p.inHooks, p.pinned = p.inHooks-1, p.pinned[:len(p.pinned)-1] }()
	p.see("after_task")
	return p.callback(nil, true)
}

func (p *player) callback(e *event, mayRefuse bool) bool {
	outer, verdict := p.event, 1
	p.event = e
	if e != nil && len(e.ports) > 0 && !mayRefuse && e.message.id%4 != 0 {
		p.open(e)
	}
	if p.quiet > 0 {
		p.quiet--
	} else if len(p.steps) > 0 {
		for n := 1 + p.IntN(3); n > 0 && len(p.steps) > 0; n-- {
			p.step()
		}
		if p.quiet = p.pause(); mayRefuse && p.oneIn(4) {
			verdict = 0
		}
	}
	p.event = outer
	p.command("return", verdict)
	return verdict == 1
}

// ---- Choices

func (p *player) oneIn(n int) bool { return p.IntN(n) == 0 }

func (p *player) pause() int { return p.IntN(pick(p, []int{1, 3, 10, 60, 400})) }

func pick[T any](p *player, options []T) T { return options[p.IntN(len(options))] }

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
}

func without[T comparable](all []T, gone T) []T {
	return filter(all, func(item T) bool { return item != gone })
}

// pickPort favours the channel that is delivering, and then ports that still work.
func (p *player) pickPort() named[*port] {
	favoured := filter(p.handles, func(h named[*port]) bool { return h.it.entangled() })
	if p.event != nil && p.oneIn(2) {
		target := p.event.target
		favoured = filter(p.handles, func(h named[*port]) bool {
			return h.it == target || h.it.end != nil && h.it.end.peer == target.end
		})
	}
	if len(favoured) == 0 || p.oneIn(5) {
		return pick(p, p.handles)
	}
	return pick(p, favoured)
}

func (p *player) pickTransfer(d *dom, count int) (ids []int, ports []*port) {
	for range count * 3 {
		if h := p.pickPort(); h.it.dom == d && len(ids) < count {
			ids, ports = append(ids, h.id), append(ports, h.it)
		}
	}
	return ids, ports
}

func (p *player) pickSize() int {
	if p.oneIn(12) {
		return pick(p, []int{0, 1000, 4088, 4096, 4097, 8192, 16384, 70000})
	}
	return 4 + p.IntN(60)
}

func (p *player) pickKind() string {
	return pick(p, []string{"message", "message", "message", "close", "close", "messageerror"})
}
