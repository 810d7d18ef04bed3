"""The scheduler runs work in threads, so that light work never waits for heavy work.

A task is a function that runs to its end, and a job is advanced one slice at a time.
Each kind of work has its own lane: a queue with a fixed number of threads.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import TypeVar
from weakref import WeakValueDictionary

from anyio import CapacityLimiter, sleep
from fastapi import Request

from clusterwalk_app import limits
from clusterwalk_app.data.catalog import is_upload_id
from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.platforms import in_thread, process_bytes
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import StepT
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.runs.job import MOST_LIGHT_OBJECTS, Job
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message
from clusterwalk_app.text.queries import LinkValues

Value = TypeVar("Value")
_MOST_LIGHT_SECONDS = 0.5
_WAIT_SECONDS = 0.1
_BULKY_BYTES = 60 * limits.MEGABYTE
_COPIES_OF_AN_UPLOAD = 3  # as stored, scaled, and laid out for a run
_SHARE_OF_MEMORY = 0.8  # The rest is for the runs in progress to grow into.


def _busy() -> Refusal:
    return Refusal(
        Message("The server is busy with other large runs; try again in a few seconds."), status=503
    )


class Scheduler:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._light = CapacityLimiter(3)
        self._heavy = CapacityLimiter(1)
        self._loading = CapacityLimiter(2)
        self._bulky = CapacityLimiter(1)
        # Jobs share their lane by round robin, one slice each.
        self._short_jobs = CapacityLimiter(2)
        self._long_jobs = CapacityLimiter(1)
        self._large_in_progress: Counter[Job] = Counter()
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def light(self, task: Callable[[], Value]) -> Value:
        """Run a task that takes a few milliseconds."""
        return await in_thread(task, limiter=self._light)

    async def heavy(self, task: Callable[[], Value], nbytes: int = 0) -> Value:
        """Run a task that grows with the data. These run one at a time, and get a 503 if too many wait."""
        return await self._queued(task, self._heavy, nbytes)

    async def shared(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Return a value from the cache, or make it once for all who ask. Those who wait hold no thread."""
        cache = self.engine.cache
        value: Value | None = cache.peek(key)
        if value is not None:
            return value
        async with self._turns.setdefault(key, asyncio.Lock()):
            value = cache.peek(key)
            return await self.light(lambda: cache.get(key, make)) if value is None else value

    async def run_by_size(self, job: Job, task: Callable[[], Value]) -> Value:
        """Run the task as a light or a heavy one, by the size of the job's data."""
        return await (self.heavy if job.is_large else self.light)(task)

    async def loading(self, link: LinkValues, task: Callable[[], Value]) -> Value:
        """Run a task that may have to load the data set that the link names."""
        data = link.get("data", "")
        example = EXAMPLES.get(data)
        if example and "n" not in link and example.size <= MOST_LIGHT_OBJECTS:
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
        is_long = job.is_large or job.seconds > _MOST_LIGHT_SECONDS
        async with self._long_jobs if is_long else self._short_jobs:
            if self._has_room(job):
                await in_thread(lambda: self.engine.advance(job))
                return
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
                    raise Refusal(Message("The request was cancelled."), status=499)
                await self.advance(job)

    async def reach(self, request: Request, run: Run[StepT], step: int | None = None) -> Run[StepT]:
        """Compute the run up to that step, or to its end."""
        await self.work_on(request, run, until=lambda: run.has(step))
        return run

    async def _queued(self, task: Callable[[], Value], lane: CapacityLimiter, nbytes: int) -> Value:
        """Run the task in that lane. One that needs much memory waits in the bulky lane until it is free."""
        queue = self._bulky if nbytes > _BULKY_BYTES else lane
        if queue.statistics().tasks_waiting >= limits.QUEUED_TASKS.value:
            raise _busy()
        if nbytes <= _BULKY_BYTES:
            return await in_thread(task, limiter=lane)
        async with self._bulky:
            await self._make_room(nbytes)
            return await in_thread(task)

    async def _make_room(self, nbytes: int) -> None:
        """Evict large values, or wait, until the process has room for that many more bytes.

        The process's own size is measured, since requests can keep alive what the cache has evicted.
        """
        most = _SHARE_OF_MEMORY * limits.WORKER_MB.value * limits.MEGABYTE - nbytes
        while process_bytes() > most:
            if not await self.light(self.engine.cache.drop_a_large_one):
                if not self._large_in_progress and not self._heavy.borrowed_tokens:
                    return
                await sleep(_WAIT_SECONDS)


def scheduler_of(request: Request) -> Scheduler:
    scheduler: Scheduler = request.app.state.scheduler
    return scheduler
