"""One run of an algorithm: its settings, its objects, and the steps computed so far."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, Self

from clusterwalk.errors import InputError, Row
from clusterwalk.fast.stored_distances import MOST_STORED
from clusterwalk_app import limits
from clusterwalk_app.refusal import Key, Refusal
from clusterwalk_app.runs.algorithm import StepT
from clusterwalk_app.runs.job import Job
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.settings import RunSettings
from clusterwalk_app.text import Message

_MOST_VALUES_IN_SHORT_STEPS = 500
_COPIES_AT_WORK = 6


def has_long_steps(objects: Objects) -> bool:
    return objects.values.size > _MOST_VALUES_IN_SHORT_STEPS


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
        if values.get("name") == error.parameter:
            values["name"] = Key(error.parameter)
        raise Refusal(Message(error.template, **values), field=error.parameter) from error


@dataclass
class _Trace(Generic[StepT]):
    """The steps so far. Keeping them apart from the run avoids a reference cycle with its generator."""

    steps: list[StepT] = field(default_factory=list)
    nbytes: int = 0

    def record(self, generator: Iterator[StepT], objects: Objects) -> Iterator[None]:
        with library_errors(objects):
            for step in generator:
                self.steps.append(step)
                self.nbytes += step.nbytes
                yield


class Run(Job, Generic[StepT]):
    """Making a run checks its settings against the objects, and computes no step."""

    def __init__(self, settings: RunSettings[StepT], objects: Objects) -> None:
        self.settings = settings
        self.algorithm = settings.algorithm
        self.objects = objects
        self.options = settings.options(objects)
        self._trace = _Trace[StepT]()
        self.steps = self._trace.steps
        with library_errors(objects):
            generator = self.algorithm.start(objects, self.options)
        estimate = self.algorithm.estimate(objects, self.options)
        estimate.refuse_if_hopeless()
        work = self._trace.record(generator, objects)
        super().__init__(settings, work, settings.source.reference, objects.weight, has_long_steps(objects))
        self.is_large |= not estimate.is_small

    @property
    def nbytes(self) -> int:
        if self.done or self.has_failed or not self.seconds_in_slices:
            working = 0
        elif self.steps:
            working = self.steps[0].working_nbytes
        else:  # It is paused within its first step, which may be filling a matrix of distances.
            matrix = 8 * self.objects.n**2 if self.objects.n <= MOST_STORED else 0
            working = _COPIES_AT_WORK * self.objects.values.nbytes + matrix
        return self.objects.nbytes + self._trace.nbytes + working

    @property
    def notices(self) -> tuple[Message, ...]:
        return self.objects.dataset.notices + self.objects.notices

    def has(self, step: int | None) -> bool:
        """Whether that step has been computed, or the run has ended. None is the last step."""
        return self.done or (step is not None and step < len(self.steps))

    def reach(self, step: int | None = None) -> Self:
        """Compute up to that step, or to the end."""
        while not self.has(step):
            self.advance()
        return self

    def check_limits(self) -> None:
        if self.seconds > limits.RUN_SECONDS.value:
            raise Refusal(
                Message(
                    "This run was stopped after {seconds} seconds; try a sample, CLARA or a smaller k.",
                    seconds=limits.RUN_SECONDS.value,
                )
            )
        if self._trace.nbytes > limits.RUN_MB.value * limits.MEGABYTE:
            raise Refusal(
                Message(
                    "This run was stopped when its steps filled {megabytes} MB; try a sample or a smaller k.",
                    megabytes=limits.RUN_MB.value,
                ),
                limit=limits.RUN_MB,
            )
