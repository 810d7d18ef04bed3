"""Long work that is done in short slices, so that many users can take turns on one server."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Self

from clusterwalk_app.platforms import thread_seconds
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

SLICE_SECONDS = 0.05
MOST_LIGHT_OBJECTS = 1_000  # Work on more objects than this counts as large.


class Job(ABC):
    """A job advances only while somebody waits for it, so one that nobody watches costs nothing.

    `work` is a generator that yields wherever the job may pause. `key` is the job's key in the cache.
    `data` names its data set as a link does, so that the job stops if an upload is removed.
    """

    def __init__(self, key: Hashable, work: Iterator[None], data: str, object_count: int) -> None:
        self.key = key
        self.data = data
        self.is_large = object_count > MOST_LIGHT_OBJECTS
        self.done = False
        self.seconds = 0.0  # of processor time, so that a busy server does not change what is allowed
        self._work = work
        self._longest_slice = 0.0
        # Makes the refusal afresh each time, because one that was raised keeps the generator's memory alive.
        self._failure: Callable[[], Refusal] | None = None
        self._lock = threading.Lock()

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """Roughly the memory that the job takes now."""

    @abstractmethod
    def check_limits(self) -> None:
        """Refuse to go on if the job has passed a limit. This is called between slices."""

    @property
    def has_failed(self) -> bool:
        return self._failure is not None

    def advance(self) -> None:
        """Work for one slice of time. A job that has failed is refused in the same way every time."""
        with self._lock:
            if self._failure:
                raise self._failure()
            try:
                self._work_one_slice()
            except Exception as error:
                failed = Refusal(Message("This run failed; try other settings."), status=500)
                cause = error if isinstance(error, Refusal) else failed
                self._failure = partial(Refusal, cause.message, field=cause.field, status=cause.status)
                self._work = iter(())
                raise

    def finish(self) -> Self:
        while not self.done:
            self.advance()
        return self

    def _work_one_slice(self) -> None:
        began, processor = time.perf_counter(), thread_seconds()
        for _pause in self._work:
            if time.perf_counter() - began > SLICE_SECONDS:
                break
        else:
            self.done = True
        taken = thread_seconds() - processor
        # The longest slice is not counted, since on a first start it is spent compiling.
        self.seconds += min(taken, self._longest_slice)
        self._longest_slice = max(taken, self._longest_slice)
        if not self.done:
            self.check_limits()
