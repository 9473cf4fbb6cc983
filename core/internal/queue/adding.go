package queue

// This file has the sender's side of an end. Any goroutine may call these.

// NoLimit is the limit of a sender that has checked for room already, or that need not.
const NoLimit = 1 << 63

// Pack adds a copy of a message of at most [MaxPacked] bytes, unless the end has closed or would pass the limit.
// The envelope may be nil.
func (e *End) Pack(data []byte, envelope Envelope, limit uint64) (a Alarm, full bool) {
	weight := Weight(len(data))
	e, mu := e.lockTarget()
	switch {
	case e.closed:
	case !Fits(e.amount(), weight, limit):
		full = true
	default:
		e.roomFor(RecordSize(len(data)), envelope).add(data)
		a = e.announce(1, weight)
	}
	mu.Unlock()
	return a, full
}

// AddCopy adds a copy of a message of any size, or discards it if the end has closed. It checks no limit.
// The envelope and the cargo may be nil.
func (e *End) AddCopy(data []byte, envelope Envelope, cargo *Cargo) (Alarm, []*Cargo) {
	if cargo != nil || len(data) > MaxPacked {
		return e.Add(Copy(data, envelope, cargo))
	}
	a, _ := e.Pack(data, envelope, NoLimit)
	return a, nil
}

// Add takes over the caller's hold on a block, and queues its messages. It checks no limit. It returns what must
// be discarded, because the end has closed or because the block's cargo has completed a cycle.
func (e *End) Add(b *Block) (Alarm, []*Cargo) {
	cargo := b.cargo // once it is queued, the block is the receiver's
	e, mu := e.lockTarget()
	if e.closed {
		mu.Unlock()
		return Alarm{}, b.Reject(nil)
	}
	e.appendBlock(b)
	a := e.announce(int(b.count), uint64(b.weight))
	mu.Unlock()
	return a, cargo.breakCycle(nil)
}

// AddRecords adds a copy of count records whose messages have that weight, unless the end has closed.
func (e *End) AddRecords(records []byte, count int, weight uint64, envelope Envelope) Alarm {
	if len(records) > RecordSize(MaxPacked) {
		b := NewBuffer(len(records))
		b.Append(records)
		b.SetRecords(count, weight)
		b.envelope = envelope
		a, _ := e.Add(b)
		return a
	}
	e, mu := e.lockTarget()
	defer mu.Unlock()
	if e.closed {
		return Alarm{}
	}
	e.packRecords(records, count, weight, envelope)
	return e.announce(count, weight)
}

// AddSome adds copies of the first of the messages, as many as go into one block, and returns the others. So a
// receiver can read one block while its sender fills the next.
func (e *End) AddSome(messages [][]byte) (_ Alarm, rest [][]byte) {
	count, size := 1, RecordSize(len(messages[0]))
	for ; count < len(messages) && size+RecordSize(len(messages[count])) <= maxPackedBlock; count++ {
		size += RecordSize(len(messages[count]))
	}
	b := NewBuffer(size)
	for _, message := range messages[:count] {
		b.add(message)
	}
	if size > RecordSize(MaxPacked) {
		a, _ := e.Add(b)
		return a, messages[count:]
	}
	// A block for each small batch would take many times the batch's size.
	defer b.Release()
	return e.AddRecords(b.records, count, uint64(b.weight), nil), messages[count:]
}

// packRecords copies records into the last block. The end is locked.
func (e *End) packRecords(records []byte, count int, weight uint64, envelope Envelope) {
	b := e.roomFor(len(records), envelope)
	b.records = append(b.records, records...)
	b.count += int32(count)
	b.weight += uint32(weight)
}

// roomFor returns the last block, after making sure that it can take size bytes of records with that envelope.
// The end is locked.
func (e *End) roomFor(size int, envelope Envelope) *Block {
	usual := minPackedBlock
	if last := e.arrived.last; last != nil && last.isPacked && last.envelope == envelope {
		if size <= len(last.Spare()) {
			return last
		}
		usual = min(2*cap(last.records), maxPackedBlock)
	}
	b := NewBuffer(max(size, usual))
	b.isPacked, b.envelope = true, envelope
	e.appendBlock(b)
	return b
}

// appendBlock puts a block at the back of the queue, and charges the end for it. The end is locked.
func (e *End) appendBlock(b *Block) {
	b.charge = units(b.memory())
	e.held.Add(b.charge)
	e.chargeMappings(b.cargo, 1)
	e.noteMoved(b, 1)
	e.noteCarried(b.cargo)
	e.arrived.append(b)
}

// announce counts items that were just added, and tells whoever reads the end. The end is locked.
func (e *End) announce(count int, weight uint64) Alarm {
	e.queued += uint32(count)
	e.added += weight
	e.rouseWaiter()
	if r := e.reader.Load(); r != nil && (!e.muted || e.hungUp) {
		in := e.home.Load()
		a := in.announce(r, count)
		in.lanes.keepLimit(e)
		return a
	}
	if p := e.proxy.Load(); p != nil {
		p.lanes.keepLimit(e)
		return p.announce()
	}
	return Alarm{}
}

// FinishAdding runs the host's code that adding to a queue calls for.
func FinishAdding(alarm Alarm, rejected []*Cargo) {
	defer DiscardAll(rejected)
	alarm.Ring()
}
