"""A blank sheet for one step of any run, on which a student checks their own working."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from clusterwalk.distances import OF_CATEGORIES, Space
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.frames.object_values import values_of
from clusterwalk_app.questions.misconceptions import Misconception
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.questions.question import AnswerKey, Question, QuestionTable
from clusterwalk_app.questions.simple_causes import other_tie
from clusterwalk_app.questions.worksheet import Value, Worksheet
from clusterwalk_app.runs.algorithm import StepT
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.run import Run
from clusterwalk_app.runs.shared_parameters import METRIC
from clusterwalk_app.text import _

Rework = Callable[[Worksheet, Misconception | None], None]


@dataclass(frozen=True)
class StepSheet:
    """One sheet of a step. Its question is made only when it is asked for."""

    title: str
    question: Callable[[Notation], Question]
    part: str = ""  # Tells the sheets of one step apart, in the link.
    # A sheet that works out one blank of its step's first sheet in full. Next and Previous pass over it.
    explains: str = ""
    view: Mapping[str, str] | None = None  # The view options under which the explorer shows this sheet.


# Gives the sheets of the step with that index. A step in which nothing is worked out has none.
StepSheets = Callable[[Run[StepT], int], Sequence[StepSheet]]


@dataclass(frozen=True, eq=False, kw_only=True)
class RunData(ProblemData):
    """A run's objects, unrounded, and measured by the run's own space."""

    run_space: Space
    objects: Objects

    @classmethod
    def measured_by(cls, space: Space, objects: Objects) -> "RunData":
        names = objects.names(range(objects.n))
        return cls(
            names, objects.values, objects.columns, space.metric, space.p, run_space=space, objects=objects
        )

    @cached_property
    def space(self) -> Space:
        return self.run_space

    @property
    def _is_mixed(self) -> bool:
        """Whether the values include codes for categories, or gaps. As numbers, they would mislead."""
        return self.metric in OF_CATEGORIES

    def metric_sentence(self) -> str:
        if self.metric in {"minkowski", "precomputed"}:
            return super().metric_sentence()
        return _("The distance is: {name}.", name=METRIC.options[self.metric])

    @property
    def is_in_a_plane(self) -> bool:
        return super().is_in_a_plane and not self._is_mixed

    def table(self) -> QuestionTable:
        if not self._is_mixed:
            return super().table()
        columns = range(len(self.columns))
        rows = [[name, *values_of(self.objects, row, columns)] for row, name in enumerate(self.names)]
        return QuestionTable([_("Point"), *self.columns], rows)


def with_answer_key(
    question: Question,
    rework: Rework,
    causes: Sequence[Misconception],
    allowed: Sequence[Misconception] = (),
    run_choices: Mapping[str, Value] | None = None,
) -> Question:
    """Give a question the key that `rework` makes. `run_choices` says how the run settled its ties.

    Each other way to settle a tie joins the `causes`, if it changes what some blank may hold.
    """
    settled = run_choices or question.answer_key.solution
    other_ways: dict[Misconception | None, Mapping[str, Value]] = {}

    def rework_with_ties(worksheet: Worksheet, cause: Misconception | None) -> None:
        worksheet.ties = other_ways.get(cause, settled)
        rework(worksheet, None if cause in other_ways else cause)

    right = Worksheet({})
    rework_with_ties(right, None)
    keys = {blank.key for blank in question.blanks}
    answer_key = AnswerKey(
        {key: value for key, value in right.carried.items() if key in keys}, rework_with_ties
    )
    ties = []
    for key, options in right.expected.items():
        for option in options:
            if isinstance(option, str) and option != right.carried[key]:
                other_ways[tie := other_tie()] = {**settled, key: option}
                expected = answer_key.accepted(tie)
                if any(set(expected[each]) != set(right.expected[each]) for each in keys):
                    ties.append(tie)
    return replace(question, answer_key=replace(answer_key, misconceptions=[*causes, *ties], allowed=allowed))
