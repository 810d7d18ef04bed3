"""The record that ties together all that the app knows about one algorithm."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from clusterwalk.arrays import Floats, Rows
from clusterwalk.distances import Space
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.moves import Moves
from clusterwalk_app.frames.presenter import Presenter
from clusterwalk_app.methods.coding import Coding
from clusterwalk_app.methods.facts import RunFacts
from clusterwalk_app.questions.problem import Problem
from clusterwalk_app.questions.questioner import Questioner
from clusterwalk_app.questions.step_sheet import StepSheets
from clusterwalk_app.runs.algorithm import Algorithm, StepT
from clusterwalk_app.runs.run import Run
from clusterwalk_app.runs.settings import RunSettings
from clusterwalk_app.text import Message


@dataclass(frozen=True, eq=False)
class Clustering:
    """What a finished run found. Labels are computed on request, as there may be a million of them."""

    labels: Callable[[], Rows]
    labels_of: Callable[[Rows], Rows]
    cluster_names: list[str]  # by label, as the player calls them
    cost: float | None = None
    medoids: list[str] | None = None
    space: Space | None = None  # the distance to judge the clusters by; None is Euclidean
    medoid_rows: Rows | None = None
    centres: Floats | None = None  # by label, in the scaled units that the run works in


@dataclass(frozen=True)
class LocalSearch(Generic[StepT]):
    """Describes an algorithm that lowers a cost from a start, so that another start may end elsewhere."""

    cost_meaning: Callable[[RunSettings[StepT]], Message]
    # Changes the settings so that the seed decides the start.
    with_random_start: Callable[[RunSettings[StepT]], RunSettings[StepT]]
    # The objects that a run started from, if it has a single start.
    starting_rows: Callable[[Run[StepT]], Rows | None]
    # Gives the reason, if even with a random start every seed makes the same run on that many objects.
    why_seeds_agree: Callable[[RunSettings[StepT], int], Message | None] = lambda settings, n: None
    # Gives the distance that the cost adds up, if it is not the run's own.
    cost_metric: Callable[[RunSettings[StepT]], str] = lambda settings: ""
    # Gives the reason, if it can stop at a higher cost than a search that lowers the same cost by swaps.
    why_it_stops_short: Callable[[RunSettings[StepT]], Message | None] = lambda settings: None


class Workload(NamedTuple):
    """The sizes that the textbook's counts of work depend on. The samples are CLARA's."""

    n: int
    k: int
    samples: int
    sample_size: int


@dataclass(frozen=True)
class WorkCount:
    """One of the textbook's counts of an algorithm's work."""

    name: str  # its key in the API
    label: Message
    formula: str
    count: Callable[[Workload], int]
    with_numbers: Callable[[Workload], str]  # the formula, with the numbers put in


@dataclass(frozen=True, eq=False, kw_only=True)
class Method(Generic[StepT]):
    """One algorithm as the app teaches it. Features read this record, and never test an algorithm's name."""

    algorithm: Algorithm[StepT]
    presenter: type[Presenter[StepT]]
    questioner: type[Questioner[StepT]]  # for Quiz me and Hide answers
    lesson_facts: type[RunFacts[StepT]]  # what a lesson's expressions can ask of a run
    problems: tuple[type[Problem], ...] = ()  # for practice and exams, in the order of the course
    sheets: StepSheets[StepT]  # for Check my work
    clustering: Callable[[Run[StepT]], Clustering]  # reads the result of a finished run
    search: LocalSearch[StepT] | None  # None if the algorithm has no start and no cost
    rivals: tuple[str, ...]  # Compare sets it against the first of these that can take the data.
    # Says where the marker of an object can be dragged to, given a step's index and the object's row.
    moves: Callable[[Run[StepT], int, int, FrameContext], Moves | None] = lambda *_: None
    work_counts: tuple[WorkCount, ...] = ()
    coding: Coding | None = None  # the functions that Check my code tests, and their lab
    stylesheets: tuple[str, ...] = ()  # for its panels, within static/
    is_on_home_page: bool = True
    manual_page: str  # the name of its page in docs/, without ".md"
