import enum
import json
import math
import re
import threading
from array import array
from collections import OrderedDict
from datetime import datetime, timedelta, timezone

import pytest
from support import ROOT, WATCHDOG, in_thread, pair

import niso

VECTORS = json.loads((ROOT / "testdata/clone-vectors.json").read_text())
PORTS = pair()

REFUSED = {"array with a name", "sparse array", "boxes", "resizable ArrayBuffer", "length-tracking view"}
REFUSED |= {"fixed view of a resizable buffer", "registered type", "hole in a dense array"}
# A memoryview is sent as its elements alone.
PARTS = {"typed array", "two views of one buffer"}
EXPECTED = {
    "undefined": niso.UNDEFINED,
    "negative zero": -0.0,
    "past int32": 2**31,
    "negative bigint of two words": niso.BigInt(-(2**64)),
    "lone surrogate": "\ud800",
    "object": {"7": True, "a": 1},
    "Date": datetime(1970, 1, 1, 0, 0, 0, 1000, timezone.utc),
    "RegExp": niso.RegExp("a", "dgimsvy"),
    "Map": niso.Map({1: "a"}),
    "Set": {1},
    "ArrayBuffer": b"\1\2",
    "typed array": memoryview(array("H", [2])),
    "two views of one buffer": [niso.View("DataView", b"\0"), array("b", [0])],
    "second port, twice": [PORTS[1], PORTS[1]],
    "version 16": bytearray([7]),
    "UTF-8 string": "é",
    "uint32": 2**32 - 1,
    "padding and object count": None,
    "index as a string key": {"7": True},
}


def clone(value):
    return niso.decode(niso.encode(value))


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_shared_vector(vector):
    name, data = vector["name"], bytes.fromhex(vector["hex"])
    if name in REFUSED:
        with pytest.raises(niso.MessageError, match="^value.* no Python counterpart"):
            niso.decode(data, PORTS)
        return
    value = niso.decode(data, PORTS)
    if name in EXPECTED:
        assert value == EXPECTED[name] and type(value) is type(EXPECTED[name])
    if name in PARTS:
        assert clone(value) == value
    elif vector.get("readOnly"):
        assert repr(clone(value)) == repr(value)
    else:
        assert niso.encode(value, PORTS) == data


@pytest.mark.parametrize(
    "value",
    [
        *(2**53 - 1, 1 - 2**53, 0.1, math.inf, 1e300, niso.BigInt(0), niso.BigInt(-1), "\0😀\udc00\ud800", b""),
        *(bytearray(b"ab"), array("d", [1.5]), array("q", [-(2**63)]), niso.View("Float16Array", b"\0\x3c")),
        *(niso.Map(a=1), niso.Map({(1, (2,)): 3}), {frozenset({1}), (2,), None}),
        *(datetime.min.replace(tzinfo=timezone.utc), datetime(2020, 1, 1, tzinfo=timezone(timedelta(hours=2)))),
    ],
    ids=ascii,
)
def test_arrives_the_same(value):
    assert clone(value) == value and type(clone(value)) is type(value)


def test_arrives_as_the_nearest_type():
    ordered = OrderedDict(a=1, b=2)
    ordered.move_to_end("a")
    sent = [(1,), 1.0, 2**53, {1: 2}, ordered, enum.IntEnum("E", "a").a, memoryview(b"x")]
    got = clone(sent)
    assert got == [[1], *sent[1:]] and list(got[4]) == ["b", "a"]
    assert list(map(type, got)) == [list, int, niso.BigInt, niso.Map, dict, int, bytearray]
    assert math.isnan(clone(math.nan))


def test_cycles_and_shared_references():
    shared, error, key = bytearray(b"x"), niso.JSError("m", "RangeError", "s"), (1, 2)
    value = {"list": [shared, shared], "map": niso.Map(), "error": error, "key": key, "keyed": {key: 1}}
    value["map"][0] = value["self"] = error.cause = value
    got = clone(value)
    assert got["self"] is got["map"][0] is got["error"].cause is got
    assert got["list"][0] is got["list"][1]
    assert (str(got["error"]), got["error"].stack, got["keyed"]) == ("RangeError: m", "s", {key: 1})


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ({"items": [0, {"run": print}]}, "value['items'][1]['run'] is of type builtin_function_or_method"),
        ({1j: 0}, "value<key 0> is of type complex"),
        ([{1j}], "value[0]<member 0>"),
        (niso.JSError(cause=[re.compile("")]), "value.cause[0] is of type Pattern"),
        ([chr(0xD83D) + chr(0xDE00)], "value[0] has two surrogates"),
        (niso.DOMException("m", "AbortError", cause=1), "with a cause"),
        (niso.RegExp("a", "gg"), "has the flags"),
        (memoryview(b"abcd").cast("c"), "value has the format 'c', which no typed array has"),
        ([niso.View("Float16Array", b"x")], "value[0]"),
        ([niso.RegExp("a", "uv")], "value[0]"),
    ],
)
def test_what_cannot_be_sent_names_its_place(value, words):
    with pytest.raises(niso.DataCloneError, match=re.escape(words)):
        niso.encode(value)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("ff0f274902542c02", "value<member 1> equals an earlier one"),
        ("ff0f3b6f7b00303a02", "value<key 0> is not hashable"),
        ("ff0f6f22016144000000000000f87f7b01", "value['a'] is a Date that is invalid"),
        ("ff0f5c5005", "port that did not come"),
    ],
)
def test_what_cannot_be_received_names_its_place(data, words):
    with pytest.raises(niso.MessageError, match=re.escape(words)):
        niso.decode(bytes.fromhex(data))


def nested(depth):
    value = 0
    for _ in range(depth):
        value = [value]
    return value


def test_depth():
    data = niso.encode(nested(10_000))
    assert niso.encode(niso.decode(data)) == data
    with pytest.raises(niso.DataCloneError, match="10,000 levels"):
        niso.encode(nested(10_001))
    usual = threading.stack_size(256 * 1024)
    try:
        assert "stack" in str(in_thread(lambda: niso.decode(data)).exception(WATCHDOG))
    finally:
        threading.stack_size(usual)


def test_many_shared_objects_and_keys():
    lists = [[n] for n in range(2000)]
    sent = [lists, {f"key {n}": each for n, each in enumerate(lists)}]
    got = clone(sent)
    assert got == sent
    assert all(first is second for first, second in zip(got[0], got[1].values(), strict=True))


def test_only_a_key_itself_is_made_hashable():
    (error,) = clone({niso.JSError(cause=[1])})
    assert error.cause == [1]
