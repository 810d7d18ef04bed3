"""One run. It moves only while somebody asks for its steps, so a run that nobody watches costs nothing."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from clusterwalk.errors import InputError, Row
from clusterwalk_app import limits
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import Algorithm
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.parameters import Settings
from clusterwalk_app.text import Message

SLICE_SECONDS = 0.05


@contextmanager
def library_errors(objects: Objects) -> Iterator[None]:
    """Turn the library's errors into refusals that call objects by name."""
    try:
        yield
    except InputError as error:
        values = {
            key: objects.name(value) if isinstance(value, Row) and 0 <= value < objects.n else value
            for key, value in error.values.items()
        }
        raise Refusal(Message(error.template, **values), field=error.parameter) from error


class Run:
    def __init__(self, algorithm: Algorithm, settings: Settings, objects: Objects) -> None:
        self.algorithm = algorithm
        self.settings = settings
        self.objects = objects
        self.options = {
            parameter.name: parameter.read(text, objects)
            for parameter in algorithm.parameters
            if (text := settings.get(parameter.name, parameter.default))
        }
        self.steps: list[Any] = []
        self.done = False
        self.seconds = 0.0
        self._failure: Callable[[], Refusal] | None = None  # a raised one would hold the generator's memory
        self._longest_slice = 0.0
        self._step_bytes = 0
        self._lock = threading.Lock()
        with library_errors(objects):
            self._generator = algorithm.start(objects, self.options)

    @property
    def key(self) -> tuple[object, ...]:
        return (self.algorithm.name, *self.settings.items())

    @property
    def nbytes(self) -> int:
        is_working = self.steps and not self.done and not self._failure
        working: int = self.steps[0].working_nbytes if is_working else 0
        return self.objects.nbytes + self._step_bytes + working

    @property
    def notices(self) -> tuple[Message, ...]:
        return self.objects.dataset.notices + self.objects.notices

    def has(self, step: int | None) -> bool:
        """Whether computing more cannot help to reach that step; None is the last."""
        return self.done or (step is not None and step < len(self.steps))

    def advance(self) -> None:
        """Compute steps for one short slice of time."""
        with self._lock:
            if self._failure:
                raise self._failure()
            try:
                self._take_steps()
            except Exception as error:
                # The generator is spent, and must not pass for one that finished.
                failed = Refusal(Message("This run failed; try other settings."), status=500)
                cause = error if isinstance(error, Refusal) else failed
                self._failure = partial(Refusal, cause.message, field=cause.field, status=cause.status)
                self._generator = iter(())
                raise

    def reach(self, step: int | None = None) -> "Run":
        while not self.has(step):
            self.advance()
        return self

    def _take_steps(self) -> None:
        began, processor = time.perf_counter(), time.thread_time()
        with library_errors(self.objects):
            for step in self._generator:
                self.steps.append(step)
                self._step_bytes += step.nbytes
                if time.perf_counter() - began > SLICE_SECONDS:
                    break
            else:
                self.done = True
        # Processor time, so that a busy server does not change which runs are allowed.
        taken = time.thread_time() - processor
        # The longest slice is free, since on a first start it is spent compiling.
        self.seconds += min(taken, self._longest_slice)
        self._longest_slice = max(taken, self._longest_slice)
        if not self.done:
            self._check_limits()

    def _check_limits(self) -> None:
        if self.seconds > limits.RUN_SECONDS.value:
            raise Refusal(
                Message(
                    "This run was stopped after {seconds} seconds; try a sample, CLARA or a smaller k.",
                    seconds=limits.RUN_SECONDS.value,
                )
            )
        if self._step_bytes > limits.RUN_MB.value * limits.MEGABYTE:
            raise Refusal(
                Message(
                    "This run was stopped when its steps filled {megabytes} MB; try a sample or a smaller k.",
                    megabytes=limits.RUN_MB.value,
                )
            )
