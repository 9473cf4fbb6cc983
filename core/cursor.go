package core

// A Cursor is a run or a dispatch in progress. It does not call listeners itself, but says which one to call next.
//
// So a foreign host can call them with no Go frame beneath, and they can do whatever the host's code may do elsewhere, such as
// yield to another fiber. [Dom.Run] and the other methods for Go programs follow a cursor to its end.
type Cursor struct {
	// Call is what [Cursor.Next] has asked for.
	Call Call
	// Result is the number of tasks that a run has run, or 1 for a dispatch that no listener has cancelled.
	Result int

	agent     *agent
	routines  [deepestRoutine]routine // those that have begun and not ended, the innermost last
	depth     int
	dispatch  dispatch
	number    int
	nextSpare *Cursor
}

// A Call is code of the host's that has to run before a [Cursor] goes on.
type Call struct {
	Kind     CallKind
	Listener EventListener  // for [CallListener]
	Event    AnyEvent       // for all but [CallAfterTask]
	Target   AnyEventTarget // for [CallDeserialize] and [CallReportError]
	// In a counted dom, the handles of the event and of the target that [CallDeserialize] or [CallReportError] is about are
	// lent for the length of the call.
	EventHandle, TargetHandle Handle
	// Verdict takes the result of [CallDeserialize] and [CallAfterTask].
	Verdict bool
}

// A CallKind says what to call: a listener, or the one of the [Options] that has its name.
type CallKind uint8

// The kinds. Each is a bit, so that several can be listed in [Options.CursorCalls].
const (
	CallListener CallKind = 1 << iota
	CallDeserialize
	CallAfterTask
	CallReportError
	// CallSeries is for [Cursor.Series].
	CallSeries
)

// A routine is an algorithm that has to stop wherever it would call the host, and so keeps its place in a struct.
type routine interface {
	// resume goes on until it has asked the cursor for a call or for another routine. If it does neither, it has finished.
	resume(c *Cursor)
	// end gives up what it holds, also if it has not finished.
	end()
}

// deepestRoutine is a run, a delivery, a worker's error, its report, and a dispatch.
const deepestRoutine = 5

func (a *agent) newCursor() *Cursor {
	c := a.spareCursors
	if c == nil {
		c = &Cursor{agent: a, number: len(a.cursors) + 1}
		a.cursors = append(a.cursors, c)
	}
	a.spareCursors = c.nextSpare
	return c
}

// Number returns what [Dom.Cursor] finds it by, for a host that cannot keep Go pointers.
func (c *Cursor) Number() int { return c.number }

// Cursor returns the one that has the number.
func (d *Dom) Cursor(number int) *Cursor {
	if number == 0 {
		return &d.run.cursor
	}
	return d.cursors[number-1]
}

func (c *Cursor) begin(r routine) {
	c.routines[c.depth] = r
	c.depth++
}

// Next goes on until there is a [Cursor.Call] to make. Once it has returned false, only the result may be read, and only
// until the dom is next used.
func (c *Cursor) Next() bool {
	verdict := c.Call.Verdict
	c.agent.catchUp()
	c.endLoans()
	c.Call.Kind, c.Call.Verdict = 0, verdict
	for c.depth > 0 {
		depth := c.depth
		c.routines[depth-1].resume(c)
		if c.Call.Kind != 0 {
			c.lend()
			return true
		}
		if c.depth == depth {
			c.endInnermost()
		}
	}
	c.recycle()
	return false
}

func (c *Cursor) lend() {
	call, handles := &c.Call, &c.agent.handles
	if call.Kind&(CallSeries|CallAfterTask) != 0 || !c.agent.options.Counted {
		return
	}
	call.EventHandle = handles.Lend(call.Event)
	if call.Kind != CallListener {
		call.TargetHandle = handles.Lend(call.Target)
	}
}

func (c *Cursor) endLoans() {
	call, handles := &c.Call, &c.agent.handles
	handles.EndLoan(call.EventHandle)
	handles.EndLoan(call.TargetHandle)
	call.EventHandle, call.TargetHandle = 0, 0
}

func (c *Cursor) endInnermost() {
	c.depth--
	ended := c.routines[c.depth]
	c.routines[c.depth] = nil
	ended.end()
}

func (c *Cursor) recycle() {
	c.Call = Call{}
	if a := c.agent; c != &a.run.cursor {
		a.spareCursors, c.nextSpare = c, a.spareCursors
	}
}

// Abandon ends a cursor early, as after a panic, and leaves the dom usable.
func (c *Cursor) Abandon() {
	if c.depth > 0 {
		defer c.Abandon()
		c.endLoans()
		c.endInnermost()
	}
}

// follow makes each call itself, and returns the result.
func (c *Cursor) follow() int {
	defer c.Abandon()
	options := &c.agent.options
	for c.Next() {
		switch call := &c.Call; call.Kind {
		case CallListener:
			call.Listener.HandleEvent(call.Event)
		case CallDeserialize:
			call.Verdict = options.Deserialize(call.Event.(*MessageEvent))
		case CallAfterTask:
			call.Verdict = options.AfterTask()
		case CallReportError:
			options.ReportError(call.Target, call.Event.(*ErrorEvent))
		case CallSeries:
			panic("a dom whose CursorCalls has CallSeries can be run only through its cursors")
		}
	}
	return c.Result
}

// wantedCalls returns the kinds that a dom with these options makes, besides those of listeners.
func (o *Options) wantedCalls() CallKind {
	kinds := o.CursorCalls
	if o.Deserialize != nil {
		kinds |= CallDeserialize
	}
	if o.AfterTask != nil {
		kinds |= CallAfterTask
	}
	if o.ReportError != nil {
		kinds |= CallReportError
	}
	return kinds
}

func (a *agent) wants(kinds CallKind) bool { return a.options.CursorCalls&kinds != 0 }
