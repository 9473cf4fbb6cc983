package clone

import (
	"bytes"
	"math"
	"sync"
)

// retainedBytes bounds what scratch memory keeps after one huge message.
const retainedBytes = 4 << 20

// An Encoder serializes trees whose nodes have the type N, such as those in C's memory, without
// converting them first. It reuses its memory. For a [Value], call [Encode].
type Encoder[N any] struct {
	// Open describes a node. The text of an error completes a sentence that starts with the node's path.
	Open func(*N) (Node[N], error)

	writer
	depth   int
	objects uint32
	byID    map[uint32]object
	// ports maps a port's index to its number, since JS takes one port for one object.
	ports map[uint64]uint32
}

var encoders = sync.Pool{New: func() any {
	return &Encoder[Value]{Open: func(v *Value) (Node[Value], error) { return Node[Value](*v), nil }}
}}

// Encode serializes a tree.
func Encode(value Value) ([]byte, error) {
	e := encoders.Get().(*Encoder[Value])
	defer encoders.Put(e)
	data, err := e.Encode(&value)
	return bytes.Clone(data), err
}

// Encode serializes a tree. The result is valid until the next call.
func (e *Encoder[N]) Encode(root *N) ([]byte, error) {
	e.out, e.depth, e.objects = append(e.out[:0], tagVersion, writtenVersion), 0, 0
	failure := e.value(root)
	if failure == nil {
		failure = e.checkRoom(0)
	}
	data := e.out
	if e.byID, e.ports = nil, nil; cap(data) > retainedBytes {
		e.out = nil
	}
	if failure != nil {
		return nil, failure
	}
	return data, nil
}

func (e *Encoder[N]) open(item *N, node *Node[N]) *Failure {
	var err error
	if *node, err = e.Open(item); err != nil {
		return malformed("%v", err)
	}
	if node.ID != 0 && (node.Type.isPrimitive() || node.Type == TypeReference) {
		return malformed("is %v, which cannot have an id", node.Type)
	}
	if node.Subtype != 0 && node.Type != TypeBigInt && node.Type != TypeRegExp && node.Type != TypeView && node.Type != TypeSlice {
		return malformed("is %v, which cannot have a subtype", node.Type)
	}
	return nil
}

func (e *Encoder[N]) value(item *N) *Failure {
	var node Node[N]
	if failure := e.open(item, &node); failure != nil {
		return failure
	}
	return e.node(&node)
}

func (e *Encoder[N]) node(node *Node[N]) *Failure {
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

func (e *Encoder[N]) object(node *Node[N]) *Failure {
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
func (e *Encoder[N]) remember(id uint32, o object) *Failure {
	o.number = e.objects
	e.objects++
	return e.name(id, o)
}

func (e *Encoder[N]) name(id uint32, o object) *Failure {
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

func (e *Encoder[N]) reference(node *Node[N]) (object, *Failure) {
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
func (e *Encoder[N]) enter() *Failure {
	if e.depth++; e.depth > MaxDepth {
		return tooDeep()
	}
	return e.checkRoom(0)
}

func (e *Encoder[N]) array(elements []N) *Failure {
	if failure := e.enter(); failure != nil {
		return failure
	}
	e.tagged(tagDenseArray, uint64(len(elements)))
	for i := range elements {
		if failure := e.value(&elements[i]); failure != nil {
			return failure.inElement(i)
		}
	}
	e.tagged(tagDenseArrayEnd, 0)
	e.varint(uint64(len(elements)))
	e.depth--
	return nil
}

func (e *Encoder[N]) properties(items []N, endTag byte) *Failure {
	if len(items)%2 != 0 {
		return malformed("has a key without a value")
	}
	if failure := e.enter(); failure != nil {
		return failure
	}
	var key Node[N]
	for i := 0; i < len(items); i += 2 {
		failure := e.open(&items[i], &key)
		if failure == nil && key.Type != TypeString {
			failure = malformed("is %v, but must be a string", key.Type)
		}
		if failure == nil {
			failure = e.key(key.Bytes)
		}
		if failure != nil {
			return failure.inMember(TypeMap, i)
		}
		if failure := e.value(&items[i+1]); failure != nil {
			return failure.inProperty(key.Bytes)
		}
	}
	e.tagged(endTag, uint64(len(items)/2))
	e.depth--
	return nil
}

func (e *Encoder[N]) sparseArray(items []N) *Failure {
	length, failure := e.count(items, 0, ".length", math.MaxUint32)
	if failure != nil {
		return failure
	}
	items = items[1:]
	var inOrder uint64
	var key Node[N]
	for i := 0; i+1 < len(items); i += 2 {
		if e.open(&items[i], &key) != nil || key.Type != TypeString {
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
func (e *Encoder[N]) arrayWithNames(items []N, length int) *Failure {
	if failure := e.enter(); failure != nil {
		return failure
	}
	e.tagged(tagDenseArray, uint64(length))
	for i := range length {
		if failure := e.value(&items[2*i+1]); failure != nil {
			return failure.inElement(i)
		}
	}
	e.depth--
	return e.properties(items[2*length:], tagDenseArrayEnd)
}

func (e *Encoder[N]) collection(node *Node[N], tag, endTag byte) *Failure {
	if node.Type == TypeMap && len(node.Items)%2 != 0 {
		return malformed("has a key without a value")
	}
	if failure := e.enter(); failure != nil {
		return failure
	}
	e.tag(tag)
	for i := range node.Items {
		if failure := e.value(&node.Items[i]); failure != nil {
			return failure.inMember(node.Type, i)
		}
	}
	e.tagged(endTag, uint64(len(node.Items)))
	e.depth--
	return nil
}
