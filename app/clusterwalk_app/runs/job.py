"""Long work that is done in short slices, so that many users can take turns on one server."""

import threading
import time
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Self

from clusterwalk.pauses import pause_point
from clusterwalk_app.platforms import IN_BROWSER
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.slices import Slices, SlicesWithinSteps
from clusterwalk_app.text import Message

SLICE_SECONDS = 0.05
MOST_LIGHT_OBJECTS = 1_000  # Work on more objects than this counts as large.


class Job(ABC):
    """A job advances only while somebody waits for it, so one that nobody watches costs nothing.

    `work` is a generator that yields wherever the job may pause. `key` is the job's key in the cache.
    `data` names its data set as a link does, so that the job stops if an upload is removed.
    With `has_long_steps` it also pauses between its yields, and `work` must then not refer to the job.
    """

    def __init__(
        self, key: Hashable, work: Iterator[None], data: str, object_count: int, has_long_steps: bool = False
    ) -> None:
        self.key = key
        self.data = data
        self.is_large = object_count > MOST_LIGHT_OBJECTS
        self.done = False
        self.seconds_in_slices = 0.0
        self._slices = (SlicesWithinSteps if has_long_steps and not IN_BROWSER else Slices)(work)
        if has_long_steps:
            weakref.finalize(self, self._slices.abandon).atexit = False
        # Makes the refusal afresh each time, because one that was raised keeps the generator's memory alive.
        self._failure: Callable[[], Refusal] | None = None
        self._lock = threading.Lock()

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """Roughly the memory that the job takes now."""

    @abstractmethod
    def check_limits(self) -> None:
        """Refuse to go on if the job has passed a limit. This is called about once in a slice."""

    @property
    def seconds(self) -> float:
        """The processor time that counts against the job's limit."""
        return self._slices.seconds

    @property
    def has_failed(self) -> bool:
        return self._failure is not None

    def advance(self) -> None:
        """Work for one slice of time. A job that has failed is refused in the same way every time."""
        pause_point()  # for whatever waits for this job
        with self._lock:
            if self._failure:
                raise self._failure()
            try:
                self._work_one_slice()
            except BaseException as error:
                failed = Refusal(Message("This run failed; try other settings."), status=500)
                cause = error if isinstance(error, Refusal) else failed
                self._failure = partial(Refusal, cause.message, field=cause.field, status=cause.status)
                self._slices.abandon()
                raise

    def finish(self) -> Self:
        while not self.done:
            self.advance()
        return self

    def _work_one_slice(self) -> None:
        began = time.perf_counter()
        self.done = self._slices.run_one(SLICE_SECONDS, self.check_limits)
        self.seconds_in_slices += time.perf_counter() - began
        if not self.done:
            self.check_limits()
