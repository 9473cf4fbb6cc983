package clone

import (
	"math"
	"unsafe"
)

type encoder struct {
	writer
	// load describes a node. The result is valid until the next call.
	load    func(item unsafe.Pointer) (*opened, error)
	depth   int
	objects uint32
	byID    map[uint32]object
	// ports maps a port's index to its number, since JS takes one port for one object.
	ports map[uint64]uint32
}

func (e *encoder) encode(root unsafe.Pointer) ([]byte, error) {
	e.out, e.depth, e.objects = append(e.out[:0], tagVersion, writtenVersion), 0, 0
	failure := e.value(root)
	if failure == nil {
		failure = e.checkRoom(0)
	}
	data := e.out
	e.byID, e.ports = nil, nil
	if cap(data) > retainedBytes {
		e.out = nil
	}
	if failure != nil {
		return nil, failure
	}
	return data, nil
}

func (e *encoder) open(item unsafe.Pointer, node *opened) *Failure {
	loaded, err := e.load(item)
	if err != nil {
		return malformed("%v", err)
	}
	// Field by field, since one wide copy would stall on the narrow stores that load just made.
	node.Type, node.Subtype, node.ID, node.Number = loaded.Type, loaded.Subtype, loaded.ID, loaded.Number
	node.Bytes, node.Items.first, node.Items.count, node.Items.stride = loaded.Bytes, loaded.Items.first, loaded.Items.count, loaded.Items.stride
	if node.ID != 0 && (node.Type.isPrimitive() || node.Type == TypeReference) {
		return malformed("is %v, which cannot have an id", node.Type)
	}
	if node.Subtype != 0 && node.Type != TypeBigInt && node.Type != TypeRegExp && node.Type != TypeView && node.Type != TypeSlice {
		return malformed("is %v, which cannot have a subtype", node.Type)
	}
	return nil
}

func (e *encoder) value(item unsafe.Pointer) *Failure {
	var node opened
	if failure := e.open(item, &node); failure != nil {
		return failure
	}
	return e.node(&node)
}

func (e *encoder) node(node *opened) *Failure {
	switch node.Type {
	case TypeUndefined:
		e.tag(tagUndefined)
	case TypeNull:
		e.tag(tagNull)
	case TypeBoolean:
		e.tag(choose(node.Number != 0, tagTrue, tagFalse))
	case TypeNumber:
		e.number(node.Number)
	case TypeBigInt:
		return e.bigInt(tagBigInt, node.Bytes, node.Subtype)
	case TypeString:
		return e.text(node.Bytes)
	case TypeReference:
		_, failure := e.reference(node)
		return failure
	case TypePort:
		return e.port(node)
	case TypeBuffer, TypeResizableBuffer:
		_, failure := e.buffer(node)
		return failure
	case TypeView:
		return e.wholeView(node)
	case TypeSlice:
		return e.slice(node)
	default:
		if failure := e.remember(node.ID, object{kind: node.Type, unfinished: node.Type == TypeHostObject}); failure != nil {
			return failure
		}
		return e.object(node)
	}
	return nil
}

func choose(condition bool, yes, no byte) byte {
	if condition {
		return yes
	}
	return no
}

func (e *encoder) object(node *opened) *Failure {
	switch node.Type {
	case TypeObject:
		e.tag(tagObject)
		return e.properties(node.Items, tagObjectEnd)
	case TypeArray:
		return e.array(node.Items)
	case TypeSparseArray:
		return e.sparseArray(node.Items)
	case TypeMap:
		return e.collection(node, tagMap, tagMapEnd)
	case TypeSet:
		return e.collection(node, tagSet, tagSetEnd)
	case TypeDate:
		return e.date(node.Number)
	case TypeRegExp:
		return e.regExp(node)
	case TypeBox:
		return e.box(node.Items)
	case TypeError:
		return e.errorObject(node.Items)
	case TypeDOMException:
		return e.domException(node.Items)
	case TypeHostObject:
		return e.hostObject(node)
	}
	return malformed("is %v", node.Type)
}

// remember gives an object the next number.
func (e *encoder) remember(id uint32, o object) *Failure {
	o.number = e.objects
	e.objects++
	return e.name(id, o)
}

func (e *encoder) name(id uint32, o object) *Failure {
	if id == 0 {
		return nil
	}
	if _, taken := e.byID[id]; taken {
		return malformed("has the id %d, which an earlier node has too", id)
	}
	if e.byID == nil {
		e.byID = map[uint32]object{}
	}
	e.byID[id] = o
	return nil
}

func wholeNumber(number float64, limit uint64) (whole uint64, ok bool) {
	return uint64(number), number >= 0 && number <= float64(limit) && number == math.Trunc(number)
}

func (e *encoder) reference(node *opened) (object, *Failure) {
	id, ok := wholeNumber(node.Number, math.MaxUint32)
	target, found := e.byID[uint32(id)]
	if !ok || !found {
		return target, malformed("refers to the id %.0f, which no earlier node has", node.Number)
	}
	if target.unfinished {
		return target, uncloneable("is the host object that contains it")
	}
	e.tagged(tagReference, uint64(target.number))
	return target, nil
}

// enter is paired with a decrement of depth, which a failure may skip.
func (e *encoder) enter() *Failure {
	e.depth++
	if e.depth > MaxDepth {
		return tooDeep()
	}
	return e.checkRoom(0)
}

func (e *encoder) array(elements list) *Failure {
	if failure := e.enter(); failure != nil {
		return failure
	}
	e.tagged(tagDenseArray, uint64(elements.count))
	for i := range elements.count {
		if failure := e.value(elements.at(i)); failure != nil {
			return failure.inElement(i)
		}
	}
	e.tagged(tagDenseArrayEnd, 0)
	e.varint(uint64(elements.count))
	e.depth--
	return nil
}

func (e *encoder) properties(items list, endTag byte) *Failure {
	if items.count%2 != 0 {
		return malformed("has a key without a value")
	}
	if failure := e.enter(); failure != nil {
		return failure
	}
	var key opened
	for i := 0; i < items.count; i += 2 {
		failure := e.open(items.at(i), &key)
		if failure == nil && key.Type != TypeString {
			failure = malformed("is %v, but must be a string", key.Type)
		}
		if failure == nil {
			failure = e.key(key.Bytes)
		}
		if failure != nil {
			return failure.inMember(TypeMap, i)
		}
		if failure := e.value(items.at(i + 1)); failure != nil {
			return failure.inProperty(key.Bytes)
		}
	}
	e.tagged(endTag, uint64(items.count/2))
	e.depth--
	return nil
}

func (e *encoder) sparseArray(items list) *Failure {
	length, failure := e.count(items, 0, ".length", math.MaxUint32)
	if failure != nil {
		return failure
	}
	items = items.from(1)
	var inOrder uint64
	var key opened
	for i := 0; i+1 < items.count; i += 2 {
		if e.open(items.at(i), &key) != nil || key.Type != TypeString {
			break // properties reports it
		}
		if !fitsArray(key.Bytes, length) {
			return malformed("cannot be a property of an array of length %d", length).inProperty(key.Bytes)
		}
		if index, ok := arrayIndex(key.Bytes); ok && index == inOrder && index == uint64(i/2) {
			inOrder++
		}
	}
	if inOrder == length {
		failure = e.arrayWithNames(items, int(length))
	} else {
		e.tagged(tagSparseArray, length)
		failure = e.properties(items, tagSparseArrayEnd)
	}
	e.varint(length)
	return failure
}

// arrayWithNames takes properties of which the first are all of the elements.
func (e *encoder) arrayWithNames(items list, length int) *Failure {
	if failure := e.enter(); failure != nil {
		return failure
	}
	e.tagged(tagDenseArray, uint64(length))
	for i := range length {
		if failure := e.value(items.at(2*i + 1)); failure != nil {
			return failure.inElement(i)
		}
	}
	e.depth--
	return e.properties(items.from(2*length), tagDenseArrayEnd)
}

func (e *encoder) collection(node *opened, tag, endTag byte) *Failure {
	if node.Type == TypeMap && node.Items.count%2 != 0 {
		return malformed("has a key without a value")
	}
	if failure := e.enter(); failure != nil {
		return failure
	}
	e.tag(tag)
	for i := range node.Items.count {
		if failure := e.value(node.Items.at(i)); failure != nil {
			return failure.inMember(node.Type, i)
		}
	}
	e.tagged(endTag, uint64(node.Items.count))
	e.depth--
	return nil
}
