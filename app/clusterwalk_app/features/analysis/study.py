"""A study is a job that makes several runs, and keeps only what it finds out from them."""

from collections.abc import Callable, Hashable, Iterator
from typing import Generic, TypeVar

from clusterwalk_app import limits
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.cache import KnowsItsSize
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.runs.job import Job
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.run import Run, has_long_steps
from clusterwalk_app.runs.settings import RunSettings
from clusterwalk_app.text import Message

FindingT = TypeVar("FindingT", bound=KnowsItsSize)


def _collect(work: Iterator[FindingT | None], findings: list[FindingT]) -> Iterator[None]:
    for finding in work:
        if finding is not None:
            findings.append(finding)
        yield


class Study(Job, Generic[FindingT]):
    """`work` yields each finding, and None wherever it may pause."""

    def __init__(self, key: Hashable, data: str, objects: Objects, work: Iterator[FindingT | None]) -> None:
        self.objects = objects
        self.findings: list[FindingT] = []
        super().__init__(key, _collect(work, self.findings), data, objects.weight, has_long_steps(objects))

    @property
    def nbytes(self) -> int:
        return self.objects.nbytes + sum(finding.nbytes for finding in self.findings)

    def check_limits(self) -> None:
        if self.seconds > limits.RUN_SECONDS.value:
            raise Refusal(
                Message(
                    "This analysis was stopped after {seconds} seconds; ask for fewer runs, "
                    "or use less data.",
                    seconds=limits.RUN_SECONDS.value,
                )
            )


def shared_study(
    engine: Engine,
    question: Hashable,
    settings: RunSettings,
    begin: Callable[[Objects], Iterator[FindingT | None]],
) -> Study[FindingT]:
    """Return the study that everybody who asks this question about these settings shares.

    `begin` may refuse the settings, but must leave the work to the generator that it returns.
    """
    key = ("study", question, settings)

    def make() -> Study[FindingT]:
        objects = engine.objects(settings)
        return Study(key, settings.source.reference, objects, begin(objects))

    return engine.cache.get(key, make)


def run_to_end(run: Run) -> Iterator[None]:
    """Finish a run that only the study uses, keeping just its first and last steps."""
    while not run.done:
        run.advance()
        del run.steps[1:-1]
        yield None
