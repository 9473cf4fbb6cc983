"""The raw layer: the C ABI through ctypes."""

import ctypes
import re

import pytest
from support import ROOT, pair

import niso
from niso import raw
from niso.errors import for_status
from niso.raw import base


def test_it_declares_every_function_of_the_header():
    library = raw.load()
    names = [name for name in dir(library) if name.startswith("niso_")]
    assert names == sorted(re.findall(r"(?m)^\w[\w *]* (niso_\w+)\(", (ROOT / "include/niso.h").read_text()))
    assert all(callable(getattr(library, name)) for name in names)


def test_functions_that_cannot_fail_return_their_results():
    library = raw.load()
    assert library.niso_version().decode() == base.NISO_VERSION
    assert library.niso_status_name(base.NISO_DATA_CLONE_ERROR) == b"DataCloneError"


def test_a_port_reaches_a_dom_of_the_raw_layer():
    library, dom, port, (a, b), got = raw.load(), ctypes.c_void_p(), base.niso_handle(), pair(), []

    @raw.idl.niso_event_handler_non_null_fn
    def handler(userdata, dom, event):
        data = base.niso_bytes()
        library.niso_message_event_get_data(dom, event, data)
        got.append(bytes(data))

    library.niso_dom_new(base.niso_dom_options(), dom)
    library.niso_message_port_import(dom, b.export(), port)
    library.niso_message_port_set_onmessage(dom, port, handler, None, None)
    a.post_bytes(b"a\0b")
    library.niso_dom_run(dom, 0, None)
    library.niso_dom_free(dom)
    assert got == [b"a\0b"]
    with pytest.raises(niso.InvalidStateError):
        library.niso_message_port_start(dom, port)


def node(kind: int, **contents: object) -> base.niso_value:
    return base.niso_value(type=kind, as_=base.niso_value_as(**contents))


def test_a_tree_encodes_to_what_the_package_decodes():
    library, out = raw.load(), base.niso_bytes()
    items = (base.niso_value * 3)(
        node(base.NISO_VALUE_NUMBER, number=1.5),
        node(base.NISO_VALUE_BOOLEAN, boolean=True),
        node(base.NISO_VALUE_STRING, string=base.niso_string(b"a\0b", 3)),
    )
    library.niso_value_encode(node(base.NISO_VALUE_ARRAY, items=base.niso_values(items, len(items))), out)
    assert niso.decode(bytes(out)) == [1.5, True, "a\0b"]
    library.niso_bytes_free(out)


def test_what_the_package_encodes_decodes_to_a_tree():
    library, tree, data = raw.load(), ctypes.POINTER(base.niso_value)(), niso.encode({"key": niso.RegExp("a+", "gi")})
    library.niso_value_decode(data, len(data), tree)
    assert (tree[0].type, tree[0].as_.items.len) == (base.NISO_VALUE_OBJECT, 2)
    key, value = tree[0].as_.items.ptr[:2]
    assert (key.type, bytes(key.as_.string)) == (base.NISO_VALUE_STRING, b"key")
    assert (value.type, bytes(value.as_.string)) == (base.NISO_VALUE_REGEXP, b"a+")
    assert value.subtype == base.NISO_REGEXP_GLOBAL | base.NISO_REGEXP_IGNORE_CASE
    library.niso_value_free(tree)


def test_json_goes_there_and_back():
    library, data, text = raw.load(), base.niso_bytes(), base.niso_string()
    library.niso_value_from_json(b'{"a": [1, null]}', base.NISO_AUTO_LENGTH, data)
    library.niso_value_to_json(bytes(data), data.len, text)
    assert bytes(text) == b'{"a":[1,null]}'
    library.niso_bytes_free(data)
    library.niso_string_free(text)
    with pytest.raises(niso.DataCloneError):
        library.niso_value_to_json(b"no value", 8, text)


def test_a_full_queue_is_told_from_another_limit():
    library, dom, port, (_receiver, sender) = raw.load(), ctypes.c_void_p(), base.niso_handle(), pair()
    library.niso_dom_new(base.niso_dom_options(queue_limit=10), dom)
    library.niso_message_port_import(dom, sender.export(), port)
    library.niso_message_port_send(dom, port, b"first", 5, None, 0)
    with pytest.raises(niso.QueueFullError):
        library.niso_message_port_send(dom, port, b"second", 6, None, 0)
    with pytest.raises(niso.QuotaExceededError) as raised:
        library.niso_message_port_send(dom, port, b"unread", base.NISO_MAX_MESSAGE_SIZE + 1, None, 0)
    assert not isinstance(raised.value, niso.QueueFullError)
    library.niso_dom_free(dom)


@pytest.mark.parametrize(
    ("arguments", "kind"),
    [
        (("in other words", base.NISO_REASON_QUEUE_FULL), niso.QueueFullError),
        ((base.NISO_QUEUE_FULL, base.NISO_REASON_NONE), niso.QuotaExceededError),
        ((base.NISO_QUEUE_FULL,), niso.QueueFullError),
    ],
)
def test_the_sentence_counts_only_if_no_reason_is_given(arguments, kind):
    assert type(for_status(base.NISO_QUOTA_EXCEEDED_ERROR, *arguments)) is kind
