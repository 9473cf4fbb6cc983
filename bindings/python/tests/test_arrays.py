"""numpy's arrays and scalars, memoryviews of any rank, and NDArray."""

import copy
import ctypes
import pickle
import re
from array import array

import numpy
import pytest
from support import WATCHDOG, child_running, host_object, pair, run_python

import niso

DTYPES = ["bool", "float16", "float32", "float64", *(f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64))]


def read_only(elements):
    elements.flags.writeable = False
    return elements


def unaligned(elements):
    return numpy.frombuffer(b"x" + elements.tobytes(), elements.dtype, offset=1).reshape(elements.shape)


LAYOUTS = {
    "vector": lambda cube: cube.ravel(),
    "cube": lambda cube: cube,
    "fortran": numpy.asfortranarray,
    "strided": lambda cube: cube[::-1, 1:, ::2],
    "strided vector": lambda cube: cube.ravel()[::-3],
    "repeated": lambda cube: numpy.broadcast_to(cube[0, 0], (3, cube.shape[2])),
    "swapped": lambda cube: cube.astype(cube.dtype.newbyteorder()),
    "swapped vector": lambda cube: cube.astype(cube.dtype.newbyteorder()).ravel()[::2],
    "read-only": read_only,
    "unaligned": unaligned,
    "no dimension": lambda cube: cube[1, 1, 1, ...],
    "swapped, no dimension": lambda cube: cube.astype(cube.dtype.newbyteorder())[1, 1, 1, ...],
    "empty vector": lambda cube: cube.ravel()[:0],
    "empty": lambda cube: cube[:, :0],
    "many dimensions": lambda cube: cube.reshape((1,) * 31 + (-1,)),
}


def clone(value):
    near, far = pair()
    near.post_message(value)
    return far.receive(0).data


def check(got, sent):
    elements = numpy.asarray(got)
    assert (elements.shape, elements.dtype) == (sent.shape, sent.dtype.newbyteorder("="))
    assert numpy.array_equal(elements, sent)
    assert elements.flags.writeable and elements.flags.aligned and not elements.flags.owndata
    assert not elements.size or numpy.shares_memory(elements, numpy.asarray(got))
    assert not numpy.shares_memory(elements, sent)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_array_arrives_the_same_and_can_be_sent_again(layout, dtype):
    for width in (4, 9000):
        sent = LAYOUTS[layout]((numpy.arange(6 * width).reshape(2, 3, width) % 101).astype(dtype))
        got = clone(sent)
        check(got, sent)
        check(clone(got), sent)
        check(clone(memoryview(sent)), sent)


def test_arrays_come_back_from_a_process_without_numpy():
    sent = [make(numpy.arange(60_000).reshape(2, 3, -1).astype(dtype)) for make in LAYOUTS.values() for dtype in "?ed"]
    with child_running("import sys\nport.post_message([port.receive().data, 'numpy' in sys.modules])") as child:
        child.port.post_message(sent)
        got, has_imported = child.port.receive(WATCHDOG).data
    assert not has_imported
    for pair_of_arrays in zip(got, sent, strict=True):
        check(*pair_of_arrays)


def test_numpy_may_be_blocked():
    code = "import sys, niso\nsys.modules['numpy'] = None\ntry: niso.encode(1j)\nexcept niso.Error as e: print(e)"
    assert run_python(code).startswith("value is of type complex, which has no JS counterpart")


def test_one_dimension_is_a_typed_array_and_the_rest_a_host_object():
    assert niso.encode(numpy.array([1.5], "float32")) == niso.encode(array("f", [1.5]))
    elements, shape = b"B\2\1\0VB\0\2\0", b"A\1I\4$\0\1"
    expected = b"\xff\x0f" + host_object("niso.NDArray", b"A\3" + elements + shape + b'"\4bool$\0\3')
    assert niso.encode(numpy.array([True, False])) == expected


def test_an_array_that_appears_twice_arrives_as_one_and_equal_ones_stay_apart():
    one, other = numpy.array(1.0), numpy.array(1.0)
    first, second, third = clone([one, other, one])
    assert first is third and first is not second and first == second


def test_the_elements_may_be_part_of_a_buffer_that_the_value_also_has():
    elements = b"^\1VW\2\4\0"
    data = b"A\3B\6\1\0\2\0\3\0" + host_object("niso.NDArray", b"A\2" + elements + b"A\2I\2I\4$\0\2$\0\2") + b"^\4$\0\3"
    whole, matrix, alone = niso.decode(b"\xff\x0f" + data)
    assert (memoryview(matrix).tolist(), alone.tolist()) == ([[2, 3]], [2, 3])
    numpy.asarray(matrix)[:] = 0
    assert whole == b"\1\0\2\0\3\0"


def test_ctypes_arrays_go_through_a_memoryview():
    rows = (ctypes.c_int32.__ctype_be__ * 2 * 2)((1, 2), (3, -4))
    assert memoryview(clone(memoryview(rows))).tolist() == [[1, 2], [3, -4]]
    assert clone(memoryview((ctypes.c_long * 1)(7))) == array("q", [7])


@pytest.mark.parametrize(
    ("scalar", "expected"),
    [
        (numpy.True_, True),
        (numpy.False_, False),
        (numpy.int8(-3), -3),
        (numpy.int64(2**53 - 1), 2**53 - 1),
        (numpy.int64(-(2**63)), niso.BigInt(-(2**63))),
        (numpy.uint64(2**64 - 1), niso.BigInt(2**64 - 1)),
        (numpy.float16(0.5), 0.5),
        (numpy.float32("inf"), float("inf")),
        (numpy.float64(0.1), 0.1),
        (numpy.str_("a"), "a"),
    ],
    ids=repr,
)
def test_a_scalar_is_a_primitive(scalar, expected):
    got = clone([scalar, scalar, {scalar}])
    assert got == [expected, expected, {expected}] and type(got[1]) is type(expected)


@pytest.mark.parametrize(
    "dtype",
    ["complex128", "datetime64[ns]", "timedelta64[s]", "object", "<U5", "|S3", [("x", "<i4"), ("y", "<f8")], "longdouble"],
    ids=str,
)
def test_an_element_type_with_no_counterpart_is_named_in_full(dtype):
    elements = numpy.zeros((2, 2), dtype)
    name = re.escape(str(dtype))
    with pytest.raises(niso.DataCloneError, match=rf"^value\['a'\]\[1\] is an array with the element type .*{name}"):
        niso.encode({"a": [0, elements]})
    if elements.dtype.kind not in "OUS":  # whose scalars are Python's own types
        with pytest.raises(niso.DataCloneError, match=rf"^value\[0\] is a scalar with the element type .*{name}"):
            niso.encode([elements[0, 0]])


def test_a_subclass_is_refused_unless_it_is_a_memmap(tmp_path):
    class Metres(numpy.ndarray):
        pass

    for value in (numpy.ma.array([1, 2], mask=[0, 1]), numpy.ma.masked, numpy.ones(2).view(Metres)):
        with pytest.raises(niso.DataCloneError, match=rf"^value\[0\] is of type .*{type(value).__name__}.*asarray"):
            niso.encode([value])
    mapped = numpy.memmap(tmp_path / "file", "int16", "w+", shape=(2, 2))
    mapped[:] = 7
    check(clone(mapped), mapped)


def test_an_ndarray_needs_no_numpy():
    elements = array("h", range(6))
    matrix = niso.NDArray(elements, [2, 3])
    elements[0] = 9
    got = clone(matrix)
    assert (got.shape, got.dtype, got.data.tolist()) == ((2, 3), "int16", [9, 1, 2, 3, 4, 5])
    assert memoryview(got)[1, 2] == 5 and bytes(got) == elements.tobytes()
    assert got == matrix == pickle.loads(pickle.dumps(got)) == copy.deepcopy(got)
    assert got != niso.NDArray(elements, [3, 2]) and repr(got) == "<NDArray of int16 with the shape (2, 3)>"
    assert memoryview(niso.NDArray(b"x", ())).readonly


@pytest.mark.parametrize(
    ("data", "shape", "error", "words"),
    [
        (b"abc", (2, 2), ValueError, "the shape (2, 2) does not match 3 elements"),
        (b"a", (-1, -1), ValueError, "does not match"),
        (b"", (0, 2**62, 2**62), ValueError, "does not match"),
        (b"a", (1,) * 65, ValueError, "at most 64 dimensions"),
        (b"a", (1.0,), TypeError, "integer"),
        (memoryview(b"abcd")[::2], (2,), ValueError, "contiguous"),
        (numpy.zeros(1, "complex64"), (1,), TypeError, "'Zf'"),
    ],
)
def test_an_ndarray_checks_what_it_is_given(data, shape, error, words):
    with pytest.raises(error, match=re.escape(words)):
        niso.NDArray(data, shape)
