"""What the engine needs to know to run an algorithm."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from typing_extensions import TypeVar

from clusterwalk.step import Step
from clusterwalk_app.limits import Limit
from clusterwalk_app.parameters import Parameter
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.estimate import Estimate
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.shared_parameters import DATA_PARAMETERS
from clusterwalk_app.text import Message

# The union of one algorithm's steps. Code that serves every algorithm leaves it out, and writes `Run`.
StepT = TypeVar("StepT", bound=Step, default=Any)
Options = dict[str, Any]  # the keyword arguments of the library's generator


@dataclass(frozen=True, eq=False)
class Algorithm(Generic[StepT]):
    name: str
    title: Message
    summary: Message
    parameters: tuple[Parameter, ...]
    # Returns the library's generator, or refuses data that is past a limit. It computes no step.
    start: Callable[[Objects, Options], Iterator[StepT]]
    estimate: Callable[[Objects, Options], Estimate]  # of the time that a run takes
    example: str  # the example that it opens with
    most_objects: Limit
    needs_coordinates: bool = False  # It takes means, so it cannot use a matrix or another distance.

    @property
    def all_parameters(self) -> tuple[Parameter, ...]:
        return (*DATA_PARAMETERS, *self.parameters)

    def parameter_named(self, name: str) -> Parameter | None:
        return next((parameter for parameter in self.all_parameters if parameter.name == name), None)


def find_algorithm(name: str, algorithms: Mapping[str, Algorithm]) -> Algorithm:
    if name not in algorithms:
        message = Message(
            "There is no algorithm called “{name}”; there are {known}.",
            name=name[:40],
            known=list(algorithms),
        )
        raise Refusal(message, status=404)
    return algorithms[name]
