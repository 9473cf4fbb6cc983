"""Waiting until a port's peer has taken what was sent. The core keeps the marks, and says whose is reached."""

import operator
from typing import TYPE_CHECKING

from ._loading import native
from ._waiting import Deadline, current_hub

if TYPE_CHECKING:
    import asyncio

    from ._native import Mailbox, Watch
    from .ports import MessagePort

# Only a run calls the drain waiters of a started port, and a wait cannot count on one.
_STARTED_PORT_CHECK_SECONDS = 0.005


def wait(port: "MessagePort", mark: int, timeout: float | None) -> None:
    mark, deadline, bell = check_mark(mark), Deadline(timeout), port._end.bell(False)
    watch = bell.watch(mark)
    try:
        with native().join_line((id(current_hub()), port._end), bell.lead) as is_first:
            if is_first:
                bell.lead()
            while True:
                bell.reset()
                place = watch.look()
                if place is True:
                    return
                next_look = deadline if place else Deadline(deadline.left(_STARTED_PORT_CHECK_SECONDS))
                del place  # a mailbox that the port leaves rings the watches in it when it is freed
                _check_time(deadline)
                next_look.wait(bell.fileno())
    finally:
        watch.cancel()


async def wait_async(port: "MessagePort", mark: int, timeout: float | None) -> None:
    import asyncio  # slow to import, and loaded by now

    mark, deadline, loop = check_mark(mark), Deadline(timeout), asyncio.get_running_loop()
    by_loop: dict[asyncio.AbstractEventLoop, Lookout] = vars(port).setdefault("_lookouts", {})
    if loop not in by_loop:
        by_loop[loop] = Lookout(port, loop)
    lookout = by_loop[loop]
    watch, woken = lookout.bell.watch(mark), asyncio.Event()
    try:
        # The line only says who uses the lookout. Unlike `tasks`, it is right wherever Ctrl-C lands.
        with native().join_line(lookout, _nothing):
            lookout.tasks[id(watch)] = woken
            while not lookout.is_over(watch):
                _check_time(deadline)
                woken.clear()
                lookout.expect(mark)
                await deadline.wait_for(woken)
    finally:
        watch.cancel()
        lookout.tasks.pop(id(watch), None)
        if not lookout.is_used():
            lookout.close()


def _nothing() -> None:
    pass


class Lookout:
    """The bell that all of a loop's waits on a port share, so that one more takes no descriptor and wakes no other."""

    def __init__(self, port: "MessagePort", loop: "asyncio.AbstractEventLoop") -> None:
        self.port = port
        self.bell = port._end.bell(True)
        self.mailbox: Mailbox | None = None
        self.tasks: dict[int, asyncio.Event] = {}  # what wakes each, by the id of its watch
        self._loop = loop
        self._timer: asyncio.TimerHandle | None = None
        self._highest_mark = 0  # of those that have been expected since all tasks were last woken
        loop.add_reader(self.bell.fileno(), self._hear)

    def is_used(self) -> bool:
        return native().first_in_line(self) is not None

    def close(self) -> None:
        by_loop = vars(self.port)["_lookouts"]
        if by_loop.get(self._loop) is self:
            del by_loop[self._loop]
        self._loop.remove_reader(self.bell.fileno())
        self._stop_timer()

    def is_over(self, watch: "Watch") -> bool:
        """If not, its task will be woken when it has to ask again."""
        place = watch.look()
        if place is True:
            return True
        self._follow(place)
        return False

    def expect(self, mark: int) -> None:
        """Is for a task that is about to sleep."""
        self._highest_mark = max(self._highest_mark, mark)
        self._keep_checking()

    def _follow(self, mailbox: "Mailbox | None") -> None:
        if mailbox is not self.mailbox:
            self._wake_all()  # their watches have to follow too
        self.mailbox = mailbox

    def _hear(self) -> None:
        if not self.is_used():  # Ctrl-C has kept the last task from closing this
            self.close()
            return
        try:
            rung, mailbox = self.bell.reset()
            self._follow(mailbox)
            for watch in rung:
                if watch in self.tasks:
                    self.tasks[watch].set()
            if not mailbox:
                self._check()
            elif self.port.buffered_amount == 0:  # a mailbox is no longer run once either end has closed
                self._wake_all()
        except BaseException:  # such as Ctrl-C, and the bell does not ring twice
            self._timer = None
            self._wake_all()
            raise

    def _keep_checking(self) -> None:
        if not self.mailbox and not self._timer:
            # It only rings the bell, since a loop does not repeat a timer that Ctrl-C has cut short.
            self._timer = self._loop.call_later(_STARTED_PORT_CHECK_SECONDS, self.bell.lead)

    def _check(self) -> None:
        self._stop_timer()
        if self.port.buffered_amount <= self._highest_mark:
            self._wake_all()
        else:
            self._keep_checking()

    def _stop_timer(self) -> None:
        timer, self._timer = self._timer, None
        if timer:
            timer.cancel()

    def _wake_all(self) -> None:
        self._highest_mark = 0
        for woken in self.tasks.values():
            woken.set()


def check_mark(mark: int) -> int:
    if operator.index(mark) < 0:
        raise ValueError(f"a mark cannot be negative, as {mark} is")
    return min(operator.index(mark), 2**64 - 1)


def _check_time(deadline: Deadline) -> None:
    if deadline.passed():
        raise TimeoutError("the peer has not taken enough messages in time")
