"""Shared buffers and descriptors."""

import asyncio
import contextlib
import ctypes
import gc
import os
import pickle
import re
import socket
from pathlib import Path

import numpy
import pytest
from support import PATHS, WATCHDOG, child_running, host_object, in_thread, pair, path_of, run_python

import niso
from niso import raw

SHARED = host_object("SharedArrayBuffer", b"I\0")


def mappings():
    return Path("/proc/self/maps").read_text().count("niso-buffer")


@pytest.fixture(autouse=True)
def frees_its_buffers():
    gc.collect()
    before = mappings()
    yield
    gc.collect()
    assert mappings() == before


class Pipe:
    """Tells when the last descriptor for its writing end has been closed."""

    def __init__(self):
        self.reader, writer = os.pipe2(os.O_NONBLOCK)
        self.writer = niso.Descriptor(writer)
        os.close(writer)

    def read(self):
        """Returns None while a writer is open, and b"" afterwards."""
        with contextlib.suppress(BlockingIOError):
            return os.read(self.reader, 100)


@pytest.fixture
def pipe():
    pipe = Pipe()
    yield pipe
    pipe.writer.close()
    os.close(pipe.reader)


def clone(value):
    near, far = pair()
    near.post_message(value)
    return far.receive(0).data


@pytest.mark.parametrize("as_bytes", [False, True])
@pytest.mark.parametrize("path", PATHS)
def test_both_arrive_on_every_path(path, as_bytes, pipe):
    shared = niso.SharedBuffer(5)
    value = {"twice": [shared, shared], "file": pipe.writer}
    with path_of(path, as_bytes) as (sender, receive):
        if as_bytes:
            sender.post_bytes(niso.encode(value, (), [shared, pipe.writer]), attachments=[shared, pipe.writer])
        else:
            sender.post_message(value)
        pipe.writer.close()
        event = receive()
    got = niso.decode(event.data, (), event.attachments) if as_bytes else event.data
    assert event.attachments == (shared, got["file"]) and got["twice"][0] is got["twice"][1]
    memoryview(got["twice"][0])[:] = b"hello"
    assert bytes(shared) == b"hello"
    with got["file"] as file:
        os.write(file.fileno(), b"hi")
        assert (pipe.read(), pipe.read()) == (b"hi", None)
    assert pipe.read() == b""


def test_a_message_with_attachments_begins_a_batch():
    (near, far), shared = pair(), niso.SharedBuffer(1)
    for value in (1, shared, 2, shared):
        near.post_message(value)
    batches = [[(event.data, event.attachments) for event in far.receive_batch()] for _ in range(3)]
    assert batches == [[(1, ())], [(shared, (shared,)), (2, ())], [(shared, (shared,))]]


def test_a_thread_and_a_process_write_to_the_same_memory(pipe):
    shared = niso.SharedBuffer(1 << 20)
    in_thread(lambda: memoryview(clone(shared)).__setitem__(0, 1)).result(WATCHDOG)
    code = "buffer, tail, file = port.receive().data\ntail[-1] = bytes(buffer)[0] + 1\n"
    code += "with file.to_file('w') as text: text.write('done')\nport.post_message(buffer)"
    with child_running(code) as child:
        child.port.post_message([shared, memoryview(shared)[-8:], pipe.writer])
        assert child.port.receive(WATCHDOG).data == shared
    assert (memoryview(shared)[-1], pipe.read()) == (2, b"done")


def test_memory_stays_until_its_last_view_has_gone():
    before, shared = mappings(), niso.SharedBuffer(4096)
    view, elements = memoryview(shared), numpy.asarray(clone(numpy.frombuffer(shared, "int32").reshape(2, -1)))
    del shared
    view[0] = 7
    view.release()
    assert (elements[0, 0], mappings()) == (7, before + 1)
    del elements
    assert mappings() == before


def test_a_message_holds_its_attachments_until_it_is_discarded(pipe):
    before, (near, far) = mappings(), pair()
    near.post_message([niso.SharedBuffer(1), pipe.writer])
    pipe.writer.close()
    assert (mappings(), pipe.read()) == (before + 1, None)
    far.close()
    assert (mappings(), pipe.read()) == (before, b"")


def test_a_send_that_fails_or_goes_nowhere_keeps_no_hold(pipe):
    (near, far), value = pair(), [niso.SharedBuffer(1), pipe.writer]
    for send in (lambda: near.post_message([value, 1j]), lambda: near.post_message(value, [near])):
        with pytest.raises(niso.DataCloneError):
            send()
    with pytest.raises(niso.QuotaExceededError):
        near.post_bytes(niso.SharedBuffer(2**30 + 1), attachments=value)
    for port in (far, near):
        port.close()
        near.post_message(value)
    assert pipe.read() is None
    pipe.writer.close()
    assert pipe.read() == b""


def test_a_message_that_does_not_decode_closes_its_descriptors(pipe):
    near, far = pair()
    near.post_bytes(b"not a value", attachments=[pipe.writer])
    pipe.writer.close()
    with pytest.raises(niso.MessageError):
        far.receive(0)
    assert pipe.read() == b""


def test_an_async_send_that_waits_has_its_own_hold(pipe, monkeypatch):
    monkeypatch.setattr(niso._senders, "_SENDS_PER_TURN", 0)
    near, far = pair()

    async def main():
        asyncio.get_running_loop().call_soon(pipe.writer.close)
        await near.post_message_async(pipe.writer)

    asyncio.run(main())
    with far.receive(0).data as file:
        os.write(file.fileno(), b"x")
    assert (pipe.read(), pipe.read()) == (b"x", b"")


@pytest.mark.parametrize("dtype", ["bool", "uint8", "float16", "int64"])
@pytest.mark.parametrize("shape", [(), (6,), (2, 3)])
def test_an_array_in_a_shared_buffer_travels_as_a_view(shape, dtype):
    buffers = [niso.SharedBuffer(4096) for _ in range(5)]
    sent = [numpy.ndarray(shape, dtype, shared, offset=4096 - 48) for shared in buffers]
    got = clone(clone(sent))
    for number, (original, view) in enumerate(zip(sent, map(numpy.asarray, got), strict=True)):
        view[...] = number
        assert (view.shape, view.dtype, view.ctypes.data) == (shape, dtype, original.ctypes.data)


@pytest.mark.parametrize(
    "make",
    [
        lambda shared: memoryview(shared).toreadonly(),
        lambda shared: memoryview(shared)[::2],
        lambda shared: memoryview(shared)[1:9].cast("i"),
        lambda shared: memoryview(shared)[:0],
        lambda shared: numpy.frombuffer(shared, ">i4"),
        lambda shared: numpy.frombuffer(shared, "int16").reshape(2, -1).T,
    ],
)
def test_what_a_typed_array_cannot_view_is_copied(make):
    (near, far), shared = pair(), niso.SharedBuffer(16)
    memoryview(shared)[:] = bytes(range(16))
    near.post_message(make(shared))
    event = far.receive(0)
    assert event.attachments == () and numpy.array_equal(event.data, make(shared))


def test_a_view_that_tracks_the_length_has_the_whole_elements_to_the_end():
    shared = niso.SharedBuffer(11)
    got = niso.decode(b"\xff\x0f" + SHARED + b"Vd\4\0\1", (), [shared])
    got[0] = -1
    assert (got.format, len(got), bytes(shared)) == ("i", 1, bytes(4) + b"\xff" * 4 + bytes(3))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (host_object("SharedArrayBuffer", b"I\4"), "is a SharedArrayBuffer that did not come"),
        (host_object("SharedArrayBuffer", b"I\3"), "is a SharedArrayBuffer that did not come"),
        (host_object("SharedArrayBuffer", b"I\2"), "is a SharedArrayBuffer that did not come"),
        (host_object("SharedArrayBuffer", b"F"), "is a SharedArrayBuffer that did not come"),
        (host_object("niso.Descriptor", b"I\0"), "is a niso.Descriptor that did not come"),
        (host_object("niso.Descriptor", b"I\2") + b"VB\0\0\0", "is a view of a niso.Descriptor"),
        (SHARED + b"VB\4\5\0", "is a view of the bytes 4 to 9 of a buffer that has 8"),
        (SHARED + b"VB\x09\0\1", "is a view of the bytes 9 to 9"),
        (host_object("niso.NDArray", b"A\2" + SHARED + b"VB\x08\1\0A\0$\0\0$\0\2"), "is a view of the bytes 8 to 9"),
    ],
)
def test_a_wrong_index_kind_or_range_is_an_error(data, words, pipe):
    near, far = pair()
    near.post_bytes(b"\xff\x0f" + data, attachments=[niso.SharedBuffer(8), pipe.writer])
    with pytest.raises(niso.MessageError, match=f"^value {words}"):
        far.receive(0)


def test_an_attachment_of_another_runtime_is_none():
    library, dom, handle, (near, far) = raw.load(), ctypes.c_void_p(), raw.base.niso_handle(), pair()
    library.niso_dom_new(None, dom)
    library.niso_message_port_import(dom, near.export(), handle)
    data, own = b"\xff\x0f" + SHARED, raw.base.niso_attachment(userdata=1)
    for _ in range(2):
        library.niso_message_port_send_with_attachments(dom, handle, data, len(data), None, 0, own, 1)
    library.niso_dom_free(dom)
    assert far.receive_bytes(0).attachments == (None,)
    with pytest.raises(niso.MessageError, match="belongs to another language's runtime"):
        far.receive(0)


def test_what_cannot_be_attached_is_an_error(pipe):
    (near, far), shared = pair(), niso.SharedBuffer(1)
    pipe.writer.close()
    for send, words in [
        (lambda: near.post_message({"file": pipe.writer}), "value['file'] is a Descriptor that is closed"),
        (lambda: near.post_bytes(b"", attachments=[shared, pipe.writer]), "attachments[1] is a Descriptor that is closed"),
        (lambda: near.post_bytes(b"", attachments=[1]), "attachments[0] is of type int"),
        (lambda: near.post_batch([1, [shared]]), "value[0] needs a SharedBuffer or Descriptor that is not among"),
        (lambda: niso.encode(memoryview(shared)), "not among the attachments"),
    ]:
        with pytest.raises(niso.DataCloneError, match=re.escape(words)):
            send()
    assert near.buffered_amount == 0 and not far.closed


def test_making_a_shared_buffer():
    assert bytes(niso.SharedBuffer(3)) == bytes(3) and len(clone(niso.SharedBuffer(0))) == 0
    assert niso.SharedBuffer(1) != niso.SharedBuffer(1)
    for size, error in [(-1, ValueError), (2**64, ValueError), (2**40, niso.QuotaExceededError), (1.0, TypeError)]:
        with pytest.raises(error):
            niso.SharedBuffer(size)
    with pytest.raises(TypeError, match="pickle"):
        pickle.dumps(niso.SharedBuffer(1))


def test_making_a_descriptor():
    for file, error in [(-1, ValueError), (2**20, TypeError), ("path", TypeError)]:
        with pytest.raises(error):
            niso.Descriptor(file)


def test_a_descriptor_becomes_an_owned_one(pipe):
    with pytest.raises(OSError):
        pipe.writer.to_socket()
    with pytest.raises(LookupError):
        pipe.writer.to_file("w", encoding="unknown")
    fd = pipe.writer.to_fd()
    assert pipe.writer.closed and not os.get_inheritable(fd) and pipe.read() is None
    os.close(fd)
    assert pipe.read() == b""
    with pytest.raises(ValueError, match="closed"):
        pipe.writer.fileno()


@pytest.mark.parametrize("blocks", [False, True])
def test_a_socket_arrives_as_it_was(blocks):
    near, far = socket.socketpair()
    with near:
        with far:
            far.setblocking(blocks)
            got = clone(niso.Descriptor(far))
        with got.to_socket() as moved:
            assert (moved.family, moved.getblocking()) == (socket.AF_UNIX, blocks)
            moved.send(b"x")
        assert (near.recv(9), near.recv(9)) == (b"x", b"")


FORK = """
import os, niso
shared, descriptor = niso.SharedBuffer(1), niso.Descriptor(1)
if os.fork() == 0:
    try:
        descriptor.fileno()
    except niso.NotSupportedError:
        memoryview(shared)[0] = 7
    del shared, descriptor
    os._exit(0)
print(os.wait()[1], memoryview(shared)[0])
"""


def test_the_child_of_a_fork_has_the_memory_but_not_the_descriptor():
    assert run_python(FORK) == "0 7\n"
