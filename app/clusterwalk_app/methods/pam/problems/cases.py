"""Give each object's case and its term for one swap."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np

from clusterwalk.assignment import SwapPreview, assign
from clusterwalk.distances import Space, make_space
from clusterwalk.randomness import Stream
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.methods.pam.problems.with_medoids import WithMedoids, lowest_swap, starting_assignment
from clusterwalk_app.questions.misconceptions import (
    EUCLIDEAN,
    LEAVING_LEFT_OUT,
    SECOND_FORGOTTEN,
    SIGN_REVERSED,
    Misconception,
    is_left_out,
)
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.questions.question import Blank, Question, QuestionTable
from clusterwalk_app.questions.squared_paper import SIDE, is_crowded, squared_paper
from clusterwalk_app.questions.symbols import added, comes_to, term_symbol, total_symbol
from clusterwalk_app.questions.worksheet import Value, Worksheet, is_tie, lowest
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, _, number
from clusterwalk_app.text.markup import rich, sentences

_LEAST_GAP = 3  # between the medoids and the entering object, for a clear figure
_CASES = {case: case for case in "1234"}


@cache
def _whole_paper() -> Space:
    return make_space(squared_paper(SIDE), "manhattan")


@dataclass(frozen=True, eq=False)
class Cases(WithMedoids):
    slug = "cases"
    title = Message("The four cases")
    summary = Message("For one swap, give each point's case and the change in its distance.")
    misconceptions = (LEAVING_LEFT_OUT, SECOND_FORGOTTEN, SIGN_REVERSED, EUCLIDEAN)
    plans = ((1, 2, 3, 1), (2, 2, 2, 1), (1, 3, 2, 1), (1, 2, 2, 2))  # how many objects each case has
    has_notation = True
    leaving: int
    entering: int

    @classmethod
    def attempt(cls, random: Stream, plan: tuple[int, ...]) -> Self | None:
        """Work out the swap for an object on every square of the paper, then take squares of each case."""
        paper = _whole_paper()
        squares = random.permutation(paper.n)
        leaving, staying, entering = in_swap = squares[:3].tolist()
        if paper.between(in_swap, in_swap)[np.triu_indices(3, 1)].min() < _LEAST_GAP:
            return None
        before = assign(paper, [leaving, staying])
        cases = before.preview(leaving, entering).cases
        cases[before.tied | before.swapped(leaving, entering).tied] = 0
        squares = np.concatenate(
            [squares[cases[squares] == case][:count] for case, count in enumerate(plan, 1)]
        )
        if (
            len(squares) < sum(plan)
            or not np.isin(in_swap, squares).all()
            or is_crowded(paper.points[squares])
        ):
            return None
        order = random.permutation(squares).tolist()
        data = ProblemData.lettered(squared_paper(SIDE)[order], "manhattan")
        leaving, staying, entering = map(order.index, in_swap)
        problem = cls(data, assign(data.space, [leaving, staying]), leaving, entering)
        return problem if problem.preview.total else None

    @classmethod
    def on(cls, data: ProblemData, run: Run, random: Stream) -> Self:
        """Ask about the swap with the most cases, in the row that “Swap or stop” does not print."""
        now = starting_assignment(data, run)
        leaving = lowest_swap(now)[0].leaving
        others = [row for row in random.permutation(data.n).tolist() if row not in now.medoids]
        entering = max(others, key=lambda row: len(set(now.preview(leaving, row).cases)))
        return cls(data, now, leaving, entering, shows_clusters=False)

    @cached_property
    def preview(self) -> SwapPreview:
        return self.assignment.preview(self.leaving, self.entering)

    def _question(self, notation: Notation) -> Question:
        data, term, total = self.data, term_symbol(notation), total_symbol(notation)
        swap = {"leaving": data.names[self.leaving], "entering": data.names[self.entering]}
        rows: list[list[str | Blank]] = [
            [
                name,
                *[data.names[medoid]] * self.shows_clusters,
                Blank.choice(f"case{row}", _CASES),
                Blank(f"c{row}", is_change=True),
            ]
            for row, (name, medoid) in enumerate(zip(data.names, self.assignment.nearest, strict=True))
        ]
        return Question(
            statement=[
                _("The medoids are {medoids}.", medoids=data.listed(self.medoids)),
                rich(
                    "Suppose that {entering} replaces {leaving} as a medoid. For each point, choose its "
                    "case, and find how much its distance to its medoid changes ({C}). Then add up the "
                    "changes to get the cost of the swap ({TC}).",
                    C=term,
                    TC=total,
                    **swap,
                ),
                data.metric_sentence(),
            ],
            diagram=self.diagram(self.entering),
            givens=[data.table()],
            tables=[
                QuestionTable([_("Point"), *[_("Medoid now")] * self.shows_clusters, _("Case"), term], rows),
                QuestionTable([], [[total, Blank("total", is_change=True)]]),
            ],
            rules=[
                _("Case 1: it was with {leaving}, and goes to a medoid that stays.", **swap),
                _("Case 2: it was with {leaving}, and goes to {entering}.", **swap),
                _("Case 3: it was with a medoid that stays, and remains there."),
                _("Case 4: it was with a medoid that stays, and goes to {entering}.", **swap),
            ],
            answer_key=self.answer_key,
        )

    def solution(self) -> dict[str, Value]:
        values: dict[str, Value] = {}
        for row in range(self.data.n):
            values |= {
                f"case{row}": str(self.preview.cases[row]),
                f"c{row}": float(self.preview.changes[row]),
            }
        return values | {"total": self.preview.total}

    def _distances_by_case(self, data: ProblemData, row: int) -> dict[str, float]:
        """Return how far the object would be from its medoid in each case."""
        to = data.distances[row]
        staying = min((to[medoid] for medoid in self.medoids if medoid != self.leaving), default=np.inf)
        return {
            "1": staying,
            "2": to[self.entering],
            "3": to[self.assignment.nearest[row]],
            "4": to[self.entering],
        }

    def _working(self, notation: Notation) -> list[str]:
        data, preview, lines = self.data, self.preview, list[str]()
        for row, name in enumerate(data.names):
            now, then = data.named([self.assignment.nearest[row], preview.destinations[row]])
            after, before = number(preview.after[row]), number(preview.before[row])
            change = (
                f"d({name}, {then}) − d({name}, {now}) = {after} − {before} {comes_to(preview.changes[row])}"
            )
            by_case = self._distances_by_case(data, row)
            is_tied = is_tie(by_case["1" if preview.cases[row] < 3 else "3"], by_case["2"])
            line = rich(
                "{name} is case {case}: {C} = {change}.",
                name=name,
                case=int(preview.cases[row]),
                C=term_symbol(notation),
                change=change,
            )
            lines.append(sentences(line, _("It is tied, so either case is right.") if is_tied else ""))
        total = f"{added(preview.changes.tolist())} {comes_to(preview.total)}"
        return [*lines, total_symbol(notation) + f" = {total}"]

    def rework(self, worksheet: Worksheet, misconception: Misconception | None) -> None:
        total, sign = 0.0, -1 if misconception is SIGN_REVERSED else 1
        when_orphaned = "2" if misconception is SECOND_FORGOTTEN else "12"
        for row, medoid in enumerate(self.assignment.nearest.tolist()):
            after = self._distances_by_case(self.data.under(misconception), row)
            possible = when_orphaned if medoid == self.leaving else "34"
            case = worksheet.choice(f"case{row}", lowest({case: after[case] for case in possible}))
            if misconception is LEAVING_LEFT_OUT and row == self.leaving:
                worksheet.number(f"c{row}", 0, None)
            else:
                change = worksheet.number(f"c{row}", sign * (after[case] - after["3"]))
                total += 0 if is_left_out(row, misconception) else change
        worksheet.number("total", total)

    def position_of(self, key: str) -> Mapping[str, object]:
        leaving, entering = self.data.named([self.leaving, self.entering])
        return {"step": 1, "beat": "last", "leaving": leaving, "entering": entering}
