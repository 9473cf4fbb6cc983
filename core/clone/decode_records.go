package clone

import "strconv"

// record reads the objects whose parts are fixed.
func (d *decoder) record(tag byte) Value {
	switch tag {
	case tagDate:
		date := d.begin(TypeDate)
		date.Number = timeClip(d.double())
		return date
	case tagRegExp:
		return d.regExp()
	case tagTrueBox, tagFalseBox:
		return d.box(booleanValue(tag == tagTrueBox))
	case tagNumberBox:
		return d.box(numberValue(d.double()))
	case tagBigIntBox:
		return d.box(d.bigInt())
	case tagStringBox:
		return d.box(d.stringValue())
	case tagBuffer, tagResizableBuffer:
		return d.buffer(tag == tagResizableBuffer)
	case tagError:
		return d.errorObject()
	case tagHostObject:
		return d.hostObject()
	case tagSharedBuffer:
		return d.sharedBuffer()
	}
	d.refuse("it has the unknown tag 0x" + strconv.FormatUint(uint64(tag), 16))
	return Value{}
}

func (d *decoder) regExp() Value {
	pattern := d.begin(TypeRegExp)
	pattern.Bytes = d.text(d.tag())
	flags := d.uint32()
	if !validRegExpFlags(flags) {
		d.refuse("a RegExp has invalid flags")
	}
	pattern.Subtype = uint16(flags)
	return pattern
}

func (d *decoder) box(primitive Value) Value {
	box := d.begin(TypeBox)
	box.Items = d.list(primitive)
	return box
}

func (d *decoder) buffer(resizable bool) Value {
	buffer := object{kind: TypeBuffer, size: d.size()}
	if !resizable {
		return d.orView(Value{Type: TypeBuffer, ID: d.remember(buffer), Bytes: d.take(buffer.size)}, buffer)
	}
	buffer.kind = TypeResizableBuffer
	limit := d.uint32()
	if limit < buffer.size {
		d.refuse("a buffer is longer than its maxByteLength")
	}
	items := d.list(Value{Type: TypeBuffer, Bytes: d.take(buffer.size)}, numberValue(float64(limit)))
	return d.orView(Value{Type: buffer.kind, ID: d.remember(buffer), Items: items}, buffer)
}

// orView returns the node, or the view of it that follows in the message.
func (d *decoder) orView(node Value, buffer object) Value {
	if !d.accept(tagView) {
		return node
	}
	var shown window
	for tag := d.size(); int(shown.kind) < len(viewKinds) && uint64(viewKinds[shown.kind].tag) != tag; {
		shown.kind++
	}
	shown.offset, shown.length = d.size(), d.size()
	length := numberValue(float64(shown.length))
	if d.version >= viewFlagsVersion && d.uint32()&viewTracksLength != 0 {
		shown.tracksLength, shown.length, length = true, 0, Value{}
	}
	if problem := shown.misfit(buffer); problem != "" {
		d.refuse("it " + problem)
	}
	view := d.begin(TypeView)
	view.Subtype = uint16(shown.kind)
	if node.Type == TypeBuffer && node.ID == 0 && shown.length == buffer.size {
		view.Bytes = node.Bytes
	} else {
		view.Type, view.Items = TypeSlice, d.list(node, numberValue(float64(shown.offset)), length)
	}
	return view
}

func (d *decoder) errorObject() Value {
	result, fields := d.begin(TypeError), d.reserve(4)
	result.Items, fields[0] = fields[:3:3], stringValue(bytesOf(errorClasses[0].name))
	tag := d.size()
	for _, class := range errorClasses[1:] {
		if tag == uint64(class.tag) {
			fields[0], tag = stringValue(bytesOf(class.name)), d.size()
			break
		}
	}
	for ; tag != errorEnd && d.failure == nil; tag = d.size() {
		switch {
		case tag == errorMessage:
			fields[1] = d.stringValue()
		case tag == errorStack:
			fields[2] = d.stringValue()
		case tag != errorCause:
			d.refuse("an error has an unknown field")
		case len(result.Items) == len(fields):
			d.refuse("an error has two causes")
		case d.enter():
			result.Items, fields[3] = fields, d.value(d.tag())
			d.failure = d.failure.in(".cause")
			d.depth--
		}
	}
	return result
}

func (d *decoder) hostObject() Value {
	kind := d.size()
	if kind < uint64(len(nodeViewKinds)) {
		return d.nodeView(nodeViewKinds[kind])
	}
	switch kind {
	case hostPort:
		index := d.uint32()
		d.remember(object{kind: TypePort, size: index})
		return Value{Type: TypePort, Number: float64(index)}
	case hostDOMException:
		exception := d.begin(TypeDOMException)
		exception.Items = d.list(d.stringValue(), d.stringValue(), Value{})
		if !d.accept(tagUndefined) {
			exception.Items[2] = d.stringValue()
		}
		return exception
	case hostRegistered:
		return d.registered()
	}
	d.refuse("it has an unknown kind of host object")
	return Value{}
}

// nodeView reads a view that has no buffer of its own in the message.
func (d *decoder) nodeView(kind ViewKind) Value {
	view := d.begin(TypeView)
	view.Subtype, view.Bytes = uint16(kind), d.take(d.uint32())
	if uint64(len(view.Bytes))%viewKinds[kind].elementSize != 0 {
		d.refuse("it is a view that starts or ends within an element")
	}
	return view
}

func (d *decoder) registered() Value {
	number := d.objectCount
	result, name := d.begin(TypeHostObject), d.stringValue()
	if !d.enter() {
		return Value{}
	}
	d.objects[number].unfinished = true
	result.Items = d.list(name, d.value(d.tag()))
	if d.failure != nil {
		d.failure = d.failure.inHostData(name.Bytes)
	} else if problem := checkHostData(name.Bytes, &result.Items[1]); problem != "" {
		d.refuse(problem)
	}
	d.objects[number].unfinished = false
	d.depth--
	return d.orView(result, d.objects[number])
}

// sharedBuffer reads what V8's own serializer writes for shared memory, which no delegate can change. Its id is taken for the
// index of an attachment, so it becomes the host object that niso writes.
func (d *decoder) sharedBuffer() Value {
	number := d.objectCount
	result := d.begin(TypeHostObject)
	result.Items = d.list(Value{Type: TypeString, Bytes: []byte(SharedBufferName)}, numberValue(float64(d.uint32())))
	if d.failure != nil {
		return Value{}
	}
	return d.orView(result, d.objects[number])
}
