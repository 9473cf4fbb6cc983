package clone

import (
	"bytes"
	"strconv"
	"sync"
)

type decoder struct {
	reader
	version uint64
	depth   int
	// unclaimed is how many more elements dense arrays may announce. Each needs a byte of its own, so
	// what is reserved for them stays in proportion to the input.
	unclaimed     uint64
	objects       []object
	objectCount   int
	hasReferences bool
	root          Value
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// Decode deserializes bytes into a tree that does not point into them.
func Decode(data []byte) (Value, error) { return DecodeInPlace(bytes.Clone(data)) }

// Inspect is [Decode] without its allocations. The tree is valid only until use returns, and must not
// be changed. If the bytes do not decode, use is not called.
func Inspect(data []byte, use func(*Value)) error {
	d := decoders.Get().(*decoder)
	defer d.release()
	if failure := d.decode(data); failure != nil {
		return failure
	}
	use(&d.root)
	return nil
}

func (d *decoder) release() {
	d.reset()
	d.input, d.failure, d.root, d.objects, d.hasReferences = nil, nil, Value{}, d.objects[:0], false
	if cap(d.objects) > retainedValues {
		d.objects = nil
	}
	decoders.Put(d)
}

func (d *decoder) decode(data []byte) *Failure {
	d.input = data
	d.pass()
	// Only now is it known which nodes need an ID, and which views share their buffer.
	if d.hasReferences && d.failure == nil {
		d.reset()
		d.pass()
	}
	if d.failure != nil {
		d.root = Value{}
	}
	return d.failure
}

func (d *decoder) pass() {
	d.at, d.depth, d.objectCount, d.unclaimed = 0, 0, 0, uint64(len(d.input))
	if d.next() != tagVersion {
		d.refuse("it is not a serialized value")
	}
	d.version = d.size()
	if d.version < oldestVersion || d.version > newestVersion {
		d.refuse("its format version is " + strconv.FormatUint(d.version, 10))
	}
	d.root = d.value(d.tag())
	if !d.atEnd() {
		d.refuse("bytes follow it")
	}
}

// remember gives an object the next number, and returns its ID if it is known to need one.
func (d *decoder) remember(o object) (id uint32) {
	number := d.objectCount
	d.objectCount++
	if number == len(d.objects) {
		d.objects = append(d.objects, o)
	} else if d.objects[number].referenced {
		return uint32(number + 1)
	}
	return 0
}

func (d *decoder) begin(kind Type) Value {
	return Value{Type: kind, ID: d.remember(object{kind: kind})}
}

func (d *decoder) value(tag byte) Value {
	for tag == tagObjectCount {
		d.size()
		tag = d.tag()
	}
	switch tag {
	case tagUndefined:
		return Value{}
	case tagNull:
		return Value{Type: TypeNull}
	case tagTrue, tagFalse:
		return booleanValue(tag == tagTrue)
	case tagInt32, tagUint32, tagDouble:
		return numberValue(d.number(tag))
	case tagBigInt:
		return d.bigInt()
	case tagLatin1, tagUTF16, tagUTF8:
		return stringValue(d.text(tag))
	case tagObject:
		result, start := d.begin(TypeObject), len(d.pending)
		d.properties(tagObjectEnd)
		result.Items = d.popFrom(start)
		return result
	case tagDenseArray:
		return d.denseArray()
	case tagSparseArray:
		return d.sparseArray()
	case tagMap:
		return d.collection(TypeMap, tagMapEnd)
	case tagSet:
		return d.collection(TypeSet, tagSetEnd)
	case tagReference:
		return d.reference()
	}
	return d.record(tag)
}

func (d *decoder) reference() Value {
	number := d.size()
	if number >= uint64(d.objectCount) || d.objects[number].unfinished {
		d.refuse("it refers to an object that does not exist")
		return Value{}
	}
	target := &d.objects[number]
	if target.kind == TypePort {
		return Value{Type: TypePort, Number: float64(target.size)}
	}
	target.referenced, d.hasReferences = true, true
	return d.orView(Value{Type: TypeReference, Number: float64(number + 1)}, *target)
}

// enter is paired with a decrement of depth, which a failure may skip.
func (d *decoder) enter() bool {
	d.depth++
	if d.depth > MaxDepth {
		d.fail(tooDeep())
	}
	return d.failure == nil
}

// properties pushes keys and values.
func (d *decoder) properties(endTag byte) {
	if !d.enter() {
		return
	}
	count := 0
	for tag := d.tag(); tag != endTag; tag = d.tag() {
		key := d.key(tag)
		if d.failure != nil {
			return
		}
		value := d.value(d.tag())
		if d.failure != nil {
			d.failure = d.failure.inProperty(key.Bytes)
			return
		}
		d.pending = append(d.pending, key, value)
		count++
	}
	d.expectCount(count)
	d.depth--
}

func (d *decoder) denseArray() Value {
	array, length := d.begin(TypeArray), d.uint32()
	if length > d.unclaimed {
		d.refuse("it ends too early")
	}
	if !d.enter() {
		return Value{}
	}
	d.unclaimed -= length
	array.Items = d.reserve(int(length))
	hasHoles := false
	for i := range array.Items {
		tag := d.tag()
		if tag == tagHole {
			array.Items[i].Type, hasHoles = typeHole, true
			continue
		}
		array.Items[i] = d.value(tag)
		if d.failure != nil {
			d.failure = d.failure.inElement(i)
			return Value{}
		}
	}
	d.depth--
	if !hasHoles && d.accept(tagDenseArrayEnd) {
		d.expectCount(0)
		d.expectCount(int(length))
		return array
	}
	start := len(d.pending)
	d.push(numberValue(float64(length)))
	for i, element := range array.Items {
		if element.Type != typeHole {
			d.pending = append(d.pending, d.numberKey(float64(i)), element)
		}
	}
	return d.endArray(array, start, tagDenseArrayEnd)
}

func (d *decoder) sparseArray() Value {
	array, start := d.begin(TypeArray), len(d.pending)
	d.push(numberValue(float64(d.uint32())))
	return d.endArray(array, start, tagSparseArrayEnd)
}

// endArray reads the properties of an array whose length is pending at start. V8 also writes some
// full arrays this way, so what they are shows only at the end.
func (d *decoder) endArray(array Value, start int, endTag byte) Value {
	d.properties(endTag)
	length, properties := uint64(d.pending[start].Number), d.pending[start+1:]
	d.expectCount(int(length))
	full := uint64(len(properties)) == 2*length
	for i := 0; i < len(properties); i += 2 {
		if !fitsArray(properties[i].Bytes, length) {
			d.refuse("an array has an element past its end")
		}
		index, isIndex := arrayIndex(properties[i].Bytes)
		full = full && isIndex && index == uint64(i/2)
	}
	array.Items = d.popFrom(start)
	if !full {
		array.Type = TypeSparseArray
		return array
	}
	for i := range length {
		array.Items[i] = array.Items[2*i+2]
	}
	array.Items = array.Items[:length:length]
	return array
}

func (d *decoder) collection(kind Type, endTag byte) Value {
	result, start := d.begin(kind), len(d.pending)
	if !d.enter() {
		return Value{}
	}
	for tag := d.tag(); tag != endTag; tag = d.tag() {
		position := len(d.pending) - start
		d.push(d.value(tag))
		if d.failure != nil {
			d.failure = d.failure.inMember(kind, position)
			return Value{}
		}
	}
	result.Items = d.popFrom(start)
	if kind == TypeMap && len(result.Items)%2 != 0 {
		d.refuse("a Map has a key without a value")
	}
	d.expectCount(len(result.Items))
	d.depth--
	return result
}
