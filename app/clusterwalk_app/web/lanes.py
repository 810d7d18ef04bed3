"""A lane is a queue for one kind of work, whose tasks run in a thread, one after another.

Python runs one thread at a time, so separate threads alone would still slow each other. Work in a less urgent
lane therefore gives way at its pause points. At the same points it stops if its client has left.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from enum import IntEnum
from typing import TypeVar

import anyio

from clusterwalk.pauses import handled_by, pause_point
from clusterwalk_app.platforms import IN_BROWSER, in_thread
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.slices import Abandoned, giving_way
from clusterwalk_app.text import Message

Value = TypeVar("Value")
_CHECK_SECONDS = 0.1
# Work gives way for at most this long, and then goes on for at least that long. So it is never starved.
_MOST_YIELDED_SECONDS, _LEAST_WORKED_SECONDS = 0.15, 0.02
_LOOK_SECONDS = 0.002

# Says whether the client of the present request has left. The guard sets it.
client_has_left: ContextVar[Callable[[], Awaitable[bool]] | None] = ContextVar("has_left", default=None)


def cancelled() -> Refusal:
    return Refusal(Message("The request was cancelled."), status=499)


async def refuse_if_client_has_left() -> None:
    if (has_left := client_has_left.get()) and await has_left():
        raise cancelled()


class Urgency(IntEnum):
    FRAMES = 0
    PAGES = 1
    BULK = 2


class Traffic:
    """Counts the tasks of each urgency that are under way in a scheduler's lanes."""

    def __init__(self) -> None:
        self.tasks = Counter[Urgency]()
        self._next_yield = dict.fromkeys(Urgency, 0.0)

    def give_way(self, urgency: Urgency) -> float:
        """Hold this thread back while more urgent work is under way. Return how long that took."""
        began = time.perf_counter()
        if IN_BROWSER or began < self._next_yield[urgency]:
            return 0
        while any(self.tasks[other] for other in Urgency if other < urgency):
            if time.perf_counter() - began > _MOST_YIELDED_SECONDS:
                self._next_yield[urgency] = time.perf_counter() + _LEAST_WORKED_SECONDS
                break
            time.sleep(_LOOK_SECONDS)
        return time.perf_counter() - began


class Lane:
    """A task that takes over `patience` seconds stands aside, and goes on as bulk work in a spare thread."""

    def __init__(self, traffic: Traffic, urgency: Urgency, spares: int = 0, patience: float = 0) -> None:
        self.traffic, self.urgency, self.patience = traffic, urgency, patience
        self.places, self.spares = anyio.Semaphore(1, fast_acquire=True), spares
        self.waiting = self.working = 0

    async def run(self, task: Callable[[], Value]) -> Value:
        """Run the task in its turn. If the client leaves, return at once and have the task stop."""
        turn = _Turn(self)
        outcome = asyncio.ensure_future(turn.take(task))
        try:
            while not (await asyncio.wait([outcome], timeout=_CHECK_SECONDS))[0]:
                await refuse_if_client_has_left()
                turn.stand_aside_if_slow()
        except BaseException:
            turn.abandon(outcome)
            raise
        return outcome.result()


class _Turn:
    """One task's way through a lane. It keeps its place until its thread has really ended."""

    def __init__(self, lane: Lane) -> None:
        self._lane, self._urgency = lane, lane.urgency
        self._began: float | None = None
        self._seconds_yielded = 0.0
        self._stands_aside = self._is_abandoned = self._has_ended = False

    async def take(self, task: Callable[[], Value]) -> Value:
        lane = self._lane
        lane.waiting += 1
        try:
            await lane.places.acquire()
        finally:
            lane.waiting -= 1
        self._began = time.perf_counter()
        lane.working += 1
        lane.traffic.tasks[self._urgency] += 1
        try:
            return await in_thread(lambda: self._work(task))
        finally:
            self._has_ended = True
            lane.working -= 1
            lane.traffic.tasks[self._urgency] -= 1
            if self._stands_aside:
                lane.spares += 1
            else:
                lane.places.release()

    def stand_aside_if_slow(self) -> None:
        lane = self._lane
        patience = lane.patience + self._seconds_yielded
        is_slow = self._began is not None and time.perf_counter() - self._began > patience
        if is_slow and lane.spares and not (self._stands_aside or self._has_ended):
            lane.traffic.tasks[self._urgency] -= 1
            self._stands_aside, self._urgency = True, Urgency.BULK
            lane.traffic.tasks[self._urgency] += 1
            lane.spares -= 1
            lane.places.release()

    def abandon(self, outcome: asyncio.Future[Value]) -> None:
        self._is_abandoned = True
        # An error that nobody has read would be logged.
        outcome.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
        if self._began is None:
            outcome.cancel()

    def _work(self, task: Callable[[], Value]) -> Value:
        def give_way() -> None:
            self._seconds_yielded += self._lane.traffic.give_way(self._urgency)

        def at_pause_point() -> None:
            give_way()
            if self._is_abandoned:
                raise Abandoned

        token = giving_way.set(give_way)
        try:
            with handled_by(at_pause_point):
                pause_point()
                return task()
        except Abandoned:
            raise cancelled() from None
        finally:
            giving_way.reset(token)
