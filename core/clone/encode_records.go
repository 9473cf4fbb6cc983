package clone

import "math"

// This file writes the objects whose parts are fixed.

// field opens one item of a record. One that is left out is undefined.
func (e *encoder) field(items list, position int, step string, want Type, optional bool) (node opened, failure *Failure) {
	if position < items.count {
		failure = e.open(items.at(position), &node)
	}
	if failure == nil && node.Type != want && (!optional || node.Type != TypeUndefined) {
		failure = malformed("is %v, but must be %v", node.Type, want)
	}
	return node, failure.in(step)
}

func (e *encoder) count(items list, position int, step string, limit uint64) (uint64, *Failure) {
	node, failure := e.field(items, position, step, TypeNumber, false)
	count, ok := wholeNumber(node.Number, limit)
	if failure == nil && !ok {
		failure = malformed("is %v, but must be a whole number from 0 to %d", node.Number, limit).in(step)
	}
	return count, failure
}

func (e *encoder) textField(items list, position int, step string, optional bool) *Failure {
	node, failure := e.field(items, position, step, TypeString, optional)
	if failure != nil {
		return failure
	}
	return e.node(&node).in(step)
}

func checkItemCount(kind Type, count, least, most int) *Failure {
	if count < least || count > most {
		return malformed("is %v with the wrong number of items, %d", kind, count)
	}
	return nil
}

func (e *encoder) date(milliseconds float64) *Failure {
	if !math.IsNaN(milliseconds) && timeClip(milliseconds) != milliseconds {
		return malformed("is a Date of %v ms, but must be a whole number within %v", milliseconds, maxTime)
	}
	e.double(tagDate, timeClip(milliseconds))
	return nil
}

func (e *encoder) regExp(node *opened) *Failure {
	if !validRegExpFlags(uint64(node.Subtype)) {
		return malformed("is a RegExp with invalid flags")
	}
	e.tag(tagRegExp)
	failure := e.text(node.Bytes)
	e.varint(uint64(node.Subtype))
	return failure
}

func (e *encoder) box(items list) *Failure {
	if failure := checkItemCount(TypeBox, items.count, 1, 1); failure != nil {
		return failure
	}
	var inner opened
	if failure := e.open(items.at(0), &inner); failure != nil {
		return failure.in(".valueOf()")
	}
	switch inner.Type {
	case TypeBoolean:
		e.tag(choose(inner.Number != 0, tagTrueBox, tagFalseBox))
	case TypeNumber:
		e.double(tagNumberBox, inner.Number)
	case TypeBigInt:
		return e.bigInt(tagBigIntBox, inner.Bytes, inner.Subtype)
	case TypeString:
		e.tag(tagStringBox)
		return e.text(inner.Bytes)
	default:
		return malformed("is a box around %v, which has none", inner.Type)
	}
	return nil
}

func (e *encoder) errorObject(items list) *Failure {
	if failure := checkItemCount(TypeError, items.count, 1, 4); failure != nil {
		return failure
	}
	e.tag(tagError)
	if failure := e.errorClass(items); failure != nil {
		return failure
	}
	if failure := e.errorText(items, 1, ".message", errorMessage); failure != nil {
		return failure
	}
	if failure := e.errorText(items, 2, ".stack", errorStack); failure != nil {
		return failure
	}
	if items.count == 4 {
		if failure := e.enter(); failure != nil {
			return failure
		}
		e.tag(errorCause)
		if failure := e.value(items.at(3)); failure != nil {
			return failure.in(".cause")
		}
		e.depth--
	}
	e.tag(errorEnd)
	return nil
}

func (e *encoder) errorClass(items list) *Failure {
	name, failure := e.field(items, 0, ".name", TypeString, false)
	if failure != nil {
		return failure
	}
	for _, class := range errorClasses {
		if class.name == string(name.Bytes) {
			if class.tag != 0 {
				e.tag(class.tag)
			}
			return nil
		}
	}
	return malformed("is %.60q, which is not one of JS's seven errors", string(name.Bytes)).in(".name")
}

func (e *encoder) errorText(items list, position int, step string, tag byte) *Failure {
	node, failure := e.field(items, position, step, TypeString, true)
	if failure != nil || node.Type == TypeUndefined {
		return failure
	}
	e.tag(tag)
	return e.text(node.Bytes).in(step)
}

func (e *encoder) domException(items list) *Failure {
	failure := checkItemCount(TypeDOMException, items.count, 2, 3)
	e.tagged(tagHostObject, hostDOMException)
	for position, step := range [...]string{".name", ".message", ".stack"} {
		if failure == nil {
			failure = e.textField(items, position, step, step == ".stack")
		}
	}
	return failure
}

func (e *encoder) port(node *opened) *Failure {
	index, ok := wholeNumber(node.Number, math.MaxUint32)
	if !ok {
		return malformed("is a port with the index %v", node.Number)
	}
	if number, seen := e.ports[index]; seen {
		e.tagged(tagReference, uint64(number))
		return e.name(node.ID, object{kind: TypePort, number: number})
	}
	if e.ports == nil {
		e.ports = map[uint64]uint32{}
	}
	e.ports[index] = e.objects
	e.tagged(tagHostObject, hostPort)
	e.varint(index)
	return e.remember(node.ID, object{kind: TypePort})
}

func (e *encoder) hostObject(node *opened) *Failure {
	if failure := checkItemCount(TypeHostObject, node.Items.count, 2, 2); failure != nil {
		return failure
	}
	name, failure := e.field(node.Items, 0, ".<type name>", TypeString, false)
	if failure != nil {
		return failure
	}
	if failure := e.enter(); failure != nil {
		return failure
	}
	e.tagged(tagHostObject, hostRegistered)
	if failure := e.text(name.Bytes); failure != nil {
		return failure
	}
	if failure := e.value(node.Items.at(1)); failure != nil {
		return failure.inHostData(name.Bytes)
	}
	if failure := e.checkWritten(name.Bytes, node.Items.at(1)); failure != nil {
		return failure
	}
	if finished, named := e.byID[node.ID]; named {
		finished.unfinished = false
		e.byID[node.ID] = finished
	}
	e.depth--
	return nil
}

// buffer writes anything that may stand before a view. The view judges what it was.
func (e *encoder) buffer(node *opened) (object, *Failure) {
	buffer, contents := object{kind: node.Type}, node.Bytes
	var failure *Failure
	switch node.Type {
	case TypeReference:
		return e.reference(node)
	case TypeHostObject:
		return buffer, e.node(node)
	case TypeBuffer:
		failure = e.contents(tagBuffer, contents, 0)
	case TypeResizableBuffer:
		contents, failure = e.resizable(node.Items)
	default:
		return buffer, nil
	}
	if failure != nil {
		return buffer, failure
	}
	buffer.size = uint64(len(contents))
	return buffer, e.remember(node.ID, buffer)
}

func (e *encoder) resizable(items list) (contents []byte, failure *Failure) {
	if failure := checkItemCount(TypeResizableBuffer, items.count, 2, 2); failure != nil {
		return nil, failure
	}
	inner, failure := e.field(items, 0, ".<contents>", TypeBuffer, false)
	if failure != nil {
		return nil, failure
	}
	limit, failure := e.count(items, 1, ".maxByteLength", math.MaxUint32)
	switch {
	case failure != nil:
		return nil, failure
	case inner.ID != 0:
		return nil, malformed("cannot have an id").in(".<contents>")
	case limit < uint64(len(inner.Bytes)):
		return nil, malformed("is longer than its maxByteLength")
	}
	return inner.Bytes, e.contents(tagResizableBuffer, inner.Bytes, limit)
}

func (e *encoder) wholeView(node *opened) *Failure {
	buffer, failure := e.buffer(&opened{Type: TypeBuffer, Bytes: node.Bytes})
	if failure != nil {
		return failure
	}
	return e.view(node.ID, buffer, window{kind: ViewKind(node.Subtype), length: buffer.size})
}

func (e *encoder) slice(node *opened) *Failure {
	failure := checkItemCount(TypeSlice, node.Items.count, 3, 3)
	if failure != nil {
		return failure
	}
	shown := window{kind: ViewKind(node.Subtype)}
	shown.offset, failure = e.count(node.Items, 1, ".byteOffset", maxSafeInteger)
	if failure != nil {
		return failure
	}
	var inner opened
	shown.tracksLength = e.open(node.Items.at(2), &inner) == nil && inner.Type == TypeUndefined
	if !shown.tracksLength {
		shown.length, failure = e.count(node.Items, 2, ".byteLength", maxSafeInteger)
		if failure != nil {
			return failure
		}
	}
	if failure := e.open(node.Items.at(0), &inner); failure != nil {
		return failure.in(".buffer")
	}
	buffer, failure := e.buffer(&inner)
	if failure != nil {
		return failure.in(".buffer")
	}
	return e.view(node.ID, buffer, shown)
}

// view writes what follows a view's buffer. A view is also numbered after its buffer.
func (e *encoder) view(id uint32, buffer object, shown window) *Failure {
	if problem := shown.misfit(buffer); problem != "" {
		return malformed("%s", problem)
	}
	e.tagged(tagView, uint64(viewKinds[shown.kind].tag))
	e.varint(shown.offset)
	e.varint(shown.length)
	e.tag(choose(shown.tracksLength, viewTracksLength, 0) | choose(buffer.kind == TypeResizableBuffer, viewOfResizable, 0))
	return e.remember(id, object{kind: TypeView})
}
