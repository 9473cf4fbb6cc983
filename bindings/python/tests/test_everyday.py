"""Python's everyday types, `default`, and registered types."""

import dataclasses
import datetime
import decimal
import enum
import pathlib
import typing
import uuid

import pydantic
import pytest
from support import pair

import niso

UTC = datetime.timezone.utc


def clone(value, **options):
    return niso.decode(niso.encode(value, **options))


class State(enum.Enum):
    DONE = "done"
    SIZE = (1, 2)


@dataclasses.dataclass(slots=True)
class Job:
    id: uuid.UUID
    state: State
    next: "Job | None" = None
    kind: typing.ClassVar[str] = "job"


class Order(pydantic.BaseModel):
    price: decimal.Decimal
    day: datetime.date
    secret: str = pydantic.Field("hidden", exclude=True)


ID = "12345678-1234-5678-1234-567812345678"


@pytest.mark.parametrize(
    ("sent", "got"),
    [
        (Job(uuid.UUID(ID), State.DONE), {"id": ID, "state": "done", "next": None}),
        (Order(price="1.10", day="2020-02-03"), {"price": "1.10", "day": "2020-02-03"}),
        (pydantic.RootModel[list[int]]([1]), [1]),
        ([State.SIZE, State.SIZE], [[1, 2], [1, 2]]),
        ([State.SIZE.value, State.SIZE, State.SIZE], [[1, 2]] * 3),
        ({State.DONE: 1, uuid.UUID(ID): 2}, {"done": 1, ID: 2}),
        (pathlib.PurePosixPath("/a b/é"), "/a b/é"),
        (datetime.time(1, 2, 3), "01:02:03"),
        (datetime.datetime(2020, 1, 1, 0, 0, 0, 123999, UTC), datetime.datetime(2020, 1, 1, 0, 0, 0, 123000, UTC)),
        (datetime.datetime(1960, 1, 1, 0, 0, 0, 1999, UTC), datetime.datetime(1960, 1, 1, 0, 0, 0, 1000, UTC)),
        (datetime.datetime.fromtimestamp(1e9), datetime.datetime.fromtimestamp(1e9, UTC)),
    ],
    ids=ascii,
)
def test_arrives_as(sent, got):
    assert clone(sent) == got and type(clone(sent)) is type(got)


def test_a_dataclass_keeps_its_identity_and_names_its_fields():
    job = Job(uuid.UUID(ID), State.DONE)
    job.next = job
    first, second = clone([job, job])
    assert first is second is first["next"]
    job.next = print
    with pytest.raises(niso.DataCloneError, match=r"value\['next'\] is of type builtin.*register_type"):
        clone(job)
    with pytest.raises(niso.DataCloneError, match="is of type type"):
        clone(Job)


@pytest.mark.parametrize("error", [TypeError("bad"), KeyError("user"), TimeoutError(), niso.ClosedError("gone")], ids=repr)
def test_an_exception_keeps_the_name_of_its_class(error):
    for got in clone([error, niso.JSError.from_exception(error)]):
        assert (got.name, got.message) == (type(error).__name__, str(error))
        assert type(error).__name__ in got.stack


def test_an_error_with_a_cause_has_its_name_in_its_message():
    got = clone(niso.JSError("m", "Custom", cause=1))
    assert (got.name, got.message, got.cause) == ("Error", "Custom: m", 1)


def parts(value):
    return [value.real, value.imag] if isinstance(value, complex) else NotImplemented


def test_default_replaces_only_what_cannot_be_sent():
    assert clone([1j, State.DONE], default=parts) == [[0, 1], "done"]
    with pytest.raises(niso.DataCloneError, match=r"value\[1\] is of type object"):
        clone([1j, object()], default=parts)
    with pytest.raises(ZeroDivisionError):
        clone(1j, default=lambda _: 1 / 0)


def test_a_default_that_gets_nowhere_is_refused():
    with pytest.raises(niso.DataCloneError, match="is replaced by itself"):
        clone(1j, default=lambda value: value)
    with pytest.raises(niso.DataCloneError, match="nests"):
        clone(1j, default=lambda value: value + 1)


def test_each_way_to_send_takes_default():
    near, far = pair()
    near.post_message(1j, default=parts)
    near.post_batch([1j], default=parts)
    assert [far.receive(0).data for _ in range(2)] == [[0, 1]] * 2
    with niso.BroadcastChannel("default") as sender, niso.BroadcastChannel("default") as receiver:
        sender.post_message(1j, default=parts)
        assert receiver.receive(0).data == [0, 1]


class Point(typing.NamedTuple):
    x: int
    y: int


class Box:
    def __init__(self, contents):
        if contents == "bad":
            raise ValueError("not that")
        self.contents = contents


class SmallBox(Box):
    pass


niso.register_type("Position", Point, list, lambda data: Point(*data))
niso.register_type("Box", Box, lambda box: box.contents, Box)


def test_a_registered_type_arrives_as_itself():
    box = SmallBox({Point(1, 2): State.DONE})
    first, second = clone([box, box])
    assert first is second and type(first) is Box
    assert [type(key) for key in first.contents] == [Point] and first.contents == {(1, 2): "done"}


def test_a_registered_type_that_fails_says_why():
    box = Box(None)
    box.contents = "bad"
    with pytest.raises(niso.MessageError, match=r"value\[0\] is a Box whose deserialize raised ValueError"):
        clone([box])
    box.contents = print
    with pytest.raises(niso.DataCloneError, match="value<data> is of type builtin"):
        clone(box)
    box.contents = [box]
    with pytest.raises(niso.DataCloneError):
        clone(box)


@pytest.mark.parametrize(
    ("name", "cls", "words"),
    [("", complex, "needs a name"), ("Box", complex, "is taken"), ("niso.X", complex, "is taken"), ("B", Box, "already"), ("D", dict, "not a class")],
)
def test_a_wrong_registration(name, cls, words):
    with pytest.raises((TypeError, ValueError), match=words):
        niso.register_type(name, cls, str, str)
