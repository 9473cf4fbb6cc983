"""The object that the tests of calls expose. As a program it exposes that to its parent, under the run that it is told."""

import asyncio
import dataclasses
import os
import pathlib
import sys

import niso


class Counter:
    def __init__(self, count=0):
        self.count = count

    def increment(self):
        self.count += 1
        return self.count


class NoSuchUser(Exception):
    pass


@dataclasses.dataclass
class Settings:
    name: str = "service"


class Service:
    Counter = Counter

    def __init__(self):
        self.level = 1
        self.settings = Settings()
        self.table = {"twice": lambda x: 2 * x, "_hidden": "secret"}
        self.log = []
        self.os = os
        self.folder = pathlib.Path("/")
        self.paused = self.count(1)
        self._secret = "secret"
        self._gate = asyncio.Event()

    def add(self, a, b):
        return a + b

    async def add_later(self, a, b):
        await asyncio.sleep(0)
        return a + b

    def fail(self):
        raise NoSuchUser("nobody")

    async def fail_later(self):
        self.fail()

    def cancel(self):
        raise asyncio.CancelledError

    def unsendable(self):
        return [object()]

    def apply(self, function, value):
        return function(value) + 1

    async def apply_later(self, function, value):
        return await function(value) + 1

    def subscribe(self, listener):
        self._listener = listener

    def emit(self, value):
        return self._listener(value)

    def adder(self, a):
        return lambda b: a + b

    def counter(self):
        return niso.proxy(Counter())

    def greet(self, options):
        options["port"].post_message("hello")
        return {"port": options["port"]}

    async def wait_for_gate(self):
        await self._gate.wait()
        return "opened"

    def open_gate(self):
        self._gate.set()

    def count(self, limit, fails=False):
        try:
            for number in range(limit):
                self.log.append(number)
                yield number
            if fails:
                self.fail()
        finally:
            self.log.append("ended")

    async def count_later(self, limit):
        try:
            for number in range(limit):
                yield number
            await self._gate.wait()
        finally:
            self.log.append("ended")
            self._gate.set()

    def nested(self):
        return {"letters": iter("ab")}

    def doubled(self, stream):
        return (2 * number for number in stream)

    async def total(self, stream):
        return sum([number async for number in stream])

    def first(self, stream):
        with stream:
            return next(stream)

    def die(self):
        os._exit(1)

    def _private(self):
        return self._secret


if __name__ == "__main__":
    niso.expose(Service(), niso.parent_port())
    niso.run() if sys.argv[1] == "run" else asyncio.run(niso.run_async())
