"""Large buffers: what they arrive as, and how often they are copied. tracemalloc sees each copy that Python makes."""

import asyncio
import contextlib
import copy
import pickle
import struct
import tracemalloc
from array import array

import numpy
import pytest
from support import PATHS, WATCHDOG, pair, path_of

import niso
from niso._constants import NISO_MIN_SEGMENT

SIZE = 1 << 21
CONTENTS = numpy.random.default_rng(1).bytes(SIZE)

# By name: what makes the value, the type that it arrives as, and the copies that this takes.
BUFFERS = {
    "bytes": (lambda: CONTENTS, bytes, 1),
    "bytearray": (lambda: bytearray(CONTENTS), bytearray, 1),
    "array": (lambda: array("i", CONTENTS), array, 1),
    "memoryview": (lambda: memoryview(CONTENTS).cast("q"), array, 1),
    "numpy vector": (lambda: numpy.frombuffer(CONTENTS, "float32"), array, 1),
    "numpy float16": (lambda: numpy.frombuffer(CONTENTS, "float16"), niso.View, 0),
    "numpy matrix": (lambda: numpy.frombuffer(CONTENTS, "float64").reshape(8, -1), niso.NDArray, 0),
}


@contextlib.contextmanager
def copying(times):
    tracemalloc.start()
    try:
        yield
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert round(peak / SIZE) == times


def contents_of(value):
    return value.data if isinstance(value, niso.View) else bytes(value)


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def buffer(contents):
    return b"B" + varint(len(contents)) + contents


def view(kind, offset, length):
    return b"V" + kind + varint(offset) + varint(length) + b"\0"


def aligned(before, contents):
    """Returns the start of a message, then a buffer that starts at a multiple of 8."""
    return before + b"\0" * (-len(before + b"B" + varint(len(contents))) % 8) + buffer(contents)


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("name", BUFFERS)
def test_sending_copies_nothing_and_receiving_only_what_the_type_demands(name, path):
    make, arrives_as, copies = BUFFERS[name]
    value = {"odd": "x", "large": make()}
    with path_of(path) as (sender, receive):
        with copying(0):
            sender.post_message(value)
        with copying(copies):
            got = receive().data["large"]
    assert type(got) is arrives_as and contents_of(got) == CONTENTS


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("name", BUFFERS)
def test_any_buffer_is_sent_raw_from_where_it_lies(name, path):
    data = BUFFERS[name][0]()
    with path_of(path, raw=True) as (sender, receive):
        with copying(0):
            sender.post_bytes(data)
        with copying(1):
            got = receive().data
    assert type(got) is bytes and got == CONTENTS


def test_raw_bytes_that_are_scattered_go_in_row_major_order():
    near, far = pair()
    near.post_bytes(numpy.arange(6, dtype="uint8").reshape(2, 3).T)
    near.post_bytes_batch([memoryview(b"abcd")[::-2]])
    assert [event.data for event in far.receive_bytes_batch()] == [bytes([0, 3, 1, 4, 2, 5]), b"db"]
    with pytest.raises(TypeError, match="bytes-like"):
        near.post_bytes("text")


def test_a_list_of_raw_messages_is_not_copied_and_an_iterator_may_reuse_its_buffer():
    (near, far), reused = pair(), bytearray(CONTENTS)

    def refill():
        for reused[0] in (1, 2):
            yield reused

    with copying(0):
        near.post_bytes_batch([reused, reused])
    near.post_bytes_batch(refill())
    assert [event.data[0] for event in far.receive_bytes_batch()] == [CONTENTS[0], CONTENTS[0], 1, 2]


def test_each_message_of_a_batch_keeps_its_own_memory():
    near, far = pair()
    near.post_batch(numpy.full((2, NISO_MIN_SEGMENT), number) for number in range(20))
    with copying(0):
        events = far.receive_batch()
    for _ in range(20):  # these would reuse memory that had been let go
        near.post_message(numpy.full((2, NISO_MIN_SEGMENT), -1))
        far.receive()
    assert [numpy.unique(event.data).tolist() for event in events] == [[number] for number in range(20)]


@pytest.mark.parametrize("path", PATHS)
def test_an_array_outlives_its_event_and_its_port_and_is_apart_from_the_original(path):
    sent = numpy.zeros((4, NISO_MIN_SEGMENT))
    with path_of(path) as (sender, receive):
        got = []
        for number in range(4):
            sent[:] = number
            sender.post_message(sent)
            sent[:] = -1
            got.append(numpy.asarray(receive().data))
    assert [numpy.unique(each).tolist() for each in got] == [[0], [1], [2], [3]]


def test_each_receiver_of_a_broadcast_may_change_its_array():
    with niso.BroadcastChannel("a") as sender, niso.BroadcastChannel("a") as one, niso.BroadcastChannel("a") as other:
        sender.post_message(numpy.zeros((2, NISO_MIN_SEGMENT)))
        numpy.asarray(one.receive(0).data)[:] = 1
        assert not numpy.asarray(other.receive(0).data).any()


@pytest.mark.parametrize("size", range(NISO_MIN_SEGMENT - 16, NISO_MIN_SEGMENT + 3))
def test_sizes_around_that_of_a_segment(size):
    (near, far), data = pair(), CONTENTS[:size]
    for sent in (data, [bytearray(data), data, niso.NDArray(data, (1, size)), niso.View("DataView", data)]):
        near.post_message(sent)
        near.post_message(sent)
        assert far.receive(0).data == sent and far.receive_bytes(0).data == niso.encode(sent)


def test_a_large_slice_is_a_read_only_view_of_the_message():
    near, far = pair()
    near.post_bytes(aligned(b"\xff\x0f", CONTENTS) + view(b"B", 8, SIZE - 8))
    with copying(0):
        got = far.receive(0).data
    assert type(got) is memoryview and got.readonly and got == CONTENTS[8:] and hash(got) == hash(CONTENTS[8:])


def test_a_buffer_that_is_viewed_and_then_sent_by_itself_is_still_bytes():
    near, far = pair()
    again = b"^\1"
    items = view(b"B", 0, 4) + again + view(b"W", 4, 4) + again + again
    near.post_bytes(aligned(b"\xff\x0fA\4", CONTENTS) + items + b"$\0\4")
    with copying(1):
        first, second, whole, same = far.receive(0).data
    assert (first, second.tobytes(), second.format) == (CONTENTS[:4], CONTENTS[4:8], "H")
    assert type(whole) is bytes and whole == CONTENTS and same is whole


def test_an_unaligned_message_gives_an_aligned_array():
    (near, far), sent = pair(), numpy.arange(NISO_MIN_SEGMENT, dtype="float64").reshape(2, -1)
    data = niso.encode(sent)
    near.post_bytes(data[:2] + b"\0" + data[2:])
    got = numpy.asarray(far.receive(0).data)
    assert got.flags.aligned and got.flags.writeable and (got == sent).all()


def test_a_decoded_value_shares_no_memory_with_the_bytes():
    data = bytearray(niso.encode(numpy.zeros((2, NISO_MIN_SEGMENT))))
    before, got = bytes(data), numpy.asarray(niso.decode(data))
    got[:] = 1
    assert data == before
    data.clear()
    assert got.all()


def test_a_failed_send_leaves_a_bytearray_free_to_resize():
    (near, _), data = pair(), bytearray(CONTENTS)
    for send in (lambda: near.post_message([data, 1j]), lambda: near.post_bytes(data, [near])):
        with pytest.raises(niso.DataCloneError):
            send()
        data.append(0)
    assert len(data) == SIZE + 2


@pytest.mark.parametrize("raw", [False, True])
def test_an_async_send_copies_only_if_it_has_to_wait(raw, monkeypatch):
    (near, far), data = pair(), bytearray(CONTENTS)
    far.raw, send = raw, near.post_bytes_async if raw else near.post_message_async

    async def main():
        with copying(0):
            await send(data)
        monkeypatch.setattr(niso._senders, "_SENDS_PER_TURN", 0)
        asyncio.get_running_loop().call_soon(data.clear)
        await send(data)

    asyncio.run(main())
    assert not data and [far.receive(WATCHDOG).data for _ in range(2)] == [CONTENTS, CONTENTS]


def test_the_data_of_a_view_is_bytes_and_follows_what_numpy_writes():
    got = niso.decode(niso.encode(niso.View("Float16Array", struct.pack("e", 1))))
    assert type(got.data) is bytes and got in {niso.View("Float16Array", struct.pack("e", 1))}
    elements = numpy.asarray(got)
    for elements[0] in (2, 3):
        expected = niso.View("Float16Array", struct.pack("e", elements[0]))
        assert got == niso.decode(niso.encode(got)) == pickle.loads(pickle.dumps(got)) == copy.copy(got) == expected
    assert not hasattr(got, "missing")
