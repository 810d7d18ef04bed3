"""The scheduler decides in which lane work runs, so that light work never waits for heavy work.

A task is a function that runs to its end, and a job is advanced one slice at a time.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from typing import TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from anyio import sleep
from fastapi import Request

from clusterwalk.pauses import current_handler, handled_by, pause_point
from clusterwalk_app import limits
from clusterwalk_app.data.catalog import is_upload_id
from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.data.inline import is_inline
from clusterwalk_app.platforms import IN_BROWSER, process_bytes
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import StepT
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.runs.job import MOST_LIGHT_OBJECTS, Job
from clusterwalk_app.runs.run import Run
from clusterwalk_app.runs.slices import counted_seconds
from clusterwalk_app.text import Message
from clusterwalk_app.text.queries import LinkValues
from clusterwalk_app.web.lanes import Lane, Traffic, Urgency, cancelled, refuse_if_client_has_left

Value = TypeVar("Value")
_MOST_LIGHT_SECONDS = 0.5
_LEAST_TASK_SECONDS = 1
_OPENING_FRAMES = 3
_WAIT_SECONDS = 0.1
_BULKY_BYTES = 60 * limits.MEGABYTE
_COPIES_OF_AN_UPLOAD = 3  # as stored, scaled, and laid out for a run
_SHARE_OF_MEMORY = 0.8  # The rest is for the runs in progress to grow into.


def _busy() -> Refusal:
    return Refusal(
        Message("The server is busy with other large runs; try again in a few seconds."), status=503
    )


def within_time_limit(task: Callable[[], Value]) -> Value:
    """Run a task about a run. It may take as long as the run itself may."""
    handler, seconds = current_handler(), limits.RUN_SECONDS.value
    deadline = counted_seconds() + max(seconds, _LEAST_TASK_SECONDS)

    def check() -> None:
        if counted_seconds() > deadline:
            message = Message(
                "Showing this took more than {seconds} seconds, so it was stopped; use less data.",
                seconds=seconds,
            )
            raise Refusal(message)
        if handler:
            handler()

    with handled_by(check):
        return task()


class Scheduler:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        lane = partial(Lane, Traffic())
        # Each busy thread slows the event loop, which answers from the cache. So every lane has only one.
        self._frames = lane(Urgency.FRAMES, spares=2, patience=0.19)
        self._large_frames = lane(Urgency.PAGES, spares=3, patience=0.19)
        self._light = lane(Urgency.PAGES, spares=3, patience=0.49)
        self._loading = lane(Urgency.PAGES, spares=2, patience=0.49)
        self._pages = lane(Urgency.BULK, spares=1, patience=2)
        self._heavy = lane(Urgency.BULK, spares=1, patience=1)
        self._bulky = lane(Urgency.BULK)
        # Jobs share their lane by round robin, one slice each. Short ones take their turns as light tasks.
        self._long_jobs = lane(Urgency.BULK, spares=1, patience=0.49)
        self._large_in_progress: Counter[Job] = Counter()
        self._frames_made: WeakKeyDictionary[Job, int] = WeakKeyDictionary()
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def light(self, task: Callable[[], Value]) -> Value:
        """Run a task that takes a few milliseconds."""
        return await self._light.run(task)

    async def heavy(self, task: Callable[[], Value], nbytes: int = 0) -> Value:
        """Run a task that grows with the data. These take turns, and get a 503 if too many wait."""
        return await self._queued(task, self._heavy, nbytes)

    async def frame(self, job: Job, task: Callable[[], Value]) -> Value:
        """Run a task that makes one frame of a run. Somebody has just pressed a key, so it goes first."""
        task = partial(within_time_limit, task)
        made = self._frames_made[job] = self._frames_made.get(job, 0) + 1
        if job.is_large:
            return await self._queued(task, self._large_frames)
        # A run's first frames are a part of opening its page, which a whole class may be doing at once.
        return await (self._frames if made > _OPENING_FRAMES else self._light).run(task)

    async def run_by_size(self, job: Job, task: Callable[[], Value]) -> Value:
        """Run the task as a light or a heavy one, by the size of the job's data."""
        return await (self.heavy if job.is_large else self.light)(partial(within_time_limit, task))

    async def shared(
        self,
        key: Hashable,
        make: Callable[[], Value],
        run: Callable[[Callable[[], Value]], Awaitable[Value]] | None = None,
    ) -> Value:
        """Return a value from the cache, or make it once for all who ask. Those who wait hold no thread.

        `run` is the method that runs the making. By default it is a light task.
        """
        cache = self.engine.cache
        value: Value | None = cache.peek(key)
        if value is not None:
            return value
        turns = self._turns.setdefault(key, asyncio.Lock())
        has_to_wait = turns.locked()
        async with turns:
            made_meanwhile: Value | None = cache.peek(key)
            if made_meanwhile is not None:
                return made_meanwhile
            if has_to_wait:  # The one before has failed or left.
                await refuse_if_client_has_left()
            return await (run or self.light)(lambda: cache.get(key, make))

    async def long_page(self, task: Callable[[], Value]) -> Value:
        """Run a task that makes a lesson or a handout. A class can ask for dozens, so they have a lane."""
        return await self._queued(task, self._pages)

    async def loading(self, link: LinkValues, task: Callable[[], Value]) -> Value:
        """Run a task that may have to load the data set that the link names."""
        data = link.get("data", "")
        example = EXAMPLES.get(data)
        if is_inline(data) or (example and "n" not in link and example.size <= MOST_LIGHT_OBJECTS):
            return await self.light(task)
        stored = await self.light(lambda: self.engine.catalog.store.size(data)) if is_upload_id(data) else 0
        return await self._queued(task, self._loading, _COPIES_OF_AN_UPLOAD * stored)

    async def open(self, algorithm_name: str, link: LinkValues) -> Run:
        """Return the run that the link names. Its settings are checked, but it may not have begun."""
        settings = self.engine.settings(algorithm_name, link)
        cached: Run | None = self.engine.cache.peek(settings)
        return cached or await self.loading(link, lambda: self.engine.run_for(settings))

    @contextmanager
    def admitted(self, job: Job) -> Iterator[None]:
        """Take one of the places for large jobs in progress, or refuse if none is free."""
        in_progress = self._large_in_progress
        if job.done or not job.is_large:
            yield
            return
        if job not in in_progress and len(in_progress) >= limits.HEAVY_JOBS.value:
            raise _busy()
        in_progress[job] += 1
        try:
            yield
        finally:
            in_progress -= Counter([job])

    async def advance(self, job: Job) -> None:
        """Give the job one turn, which it may have to spend waiting for memory."""
        is_long = job.is_large or job.seconds_in_slices > _MOST_LIGHT_SECONDS
        if self._has_room(job):
            await (self._long_jobs if is_long else self._light).run(lambda: self.engine.advance(job))
        else:
            await sleep(_WAIT_SECONDS)

    def _has_room(self, job: Job) -> bool:
        """The cache cannot evict a job in progress, so a job waits while earlier ones fill half of it."""
        if job not in self._large_in_progress:
            return True
        earlier = takewhile(lambda other: other is not job, self._large_in_progress)
        in_use = sum(other.nbytes for other in earlier if not other.done)
        return in_use <= limits.CACHE_MB.value * limits.MEGABYTE / 2

    async def work_on(self, request: Request, job: Job, until: Callable[[], bool] = lambda: False) -> None:
        """Advance the job until it is done or the condition is met, for as long as the client waits."""
        if job.done or until():
            return
        with self.admitted(job):
            while not (job.done or until()):
                if await request.is_disconnected():
                    raise cancelled()
                await self.advance(job)

    async def reach(self, request: Request, run: Run[StepT], step: int | None = None) -> Run[StepT]:
        """Compute the run up to that step, or to its end."""
        await self.work_on(request, run, until=lambda: run.has(step))
        return run

    async def _queued(self, task: Callable[[], Value], lane: Lane, nbytes: int = 0) -> Value:
        """Run the task in that lane. One that needs much memory waits in the bulky lane until it is free."""
        if nbytes > _BULKY_BYTES:
            lane, task = self._bulky, partial(self._with_room, nbytes, task)
        if lane.waiting >= limits.QUEUED_TASKS.value:
            raise _busy()
        return await lane.run(task)

    def _with_room(self, nbytes: int, task: Callable[[], Value]) -> Value:
        """Evict large values, or wait, until the process has room for that many more bytes. Then run it.

        The process's own size is measured, since requests can keep alive what the cache has evicted.
        """
        most = _SHARE_OF_MEMORY * limits.WORKER_MB.value * limits.MEGABYTE - nbytes
        while not IN_BROWSER and process_bytes() > most:
            if not self.engine.cache.drop_a_large_one():
                if not self._large_in_progress and not self._heavy.working:
                    break
                time.sleep(_WAIT_SECONDS)
                pause_point()
        return task()


def scheduler_of(request: Request) -> Scheduler:
    scheduler: Scheduler = request.app.state.scheduler
    return scheduler
