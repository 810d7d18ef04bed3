"""Assign the objects to given medoids, and total the cost."""

from collections.abc import Mapping
from typing import Self

import numpy as np

from clusterwalk.assignment import assign
from clusterwalk.randomness import Stream, draw_rows
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.methods.pam.problems.with_medoids import WithMedoids, starting_assignment
from clusterwalk_app.questions.misconceptions import EUCLIDEAN, EVERY_MEDOID, Misconception, is_left_out
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.questions.question import Blank, Question, QuestionTable
from clusterwalk_app.questions.squared_paper import scattered
from clusterwalk_app.questions.symbols import added, comes_to
from clusterwalk_app.questions.worksheet import Value, Worksheet, lowest
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, _


class Assign(WithMedoids):
    slug = "assign"
    title = Message("Assign and total the cost")
    summary = Message("Put each point with its nearest medoid, and add up the distances.")
    misconceptions = (EUCLIDEAN, EVERY_MEDOID)
    plans = ((3, 4), (3, 5), (4, 4))  # the clusters' sizes

    @classmethod
    def attempt(cls, random: Stream, plan: tuple[int, ...]) -> Self | None:
        data = scattered(random, sum(plan))
        assignment = assign(data.space, draw_rows(random, data.n, len(plan)))
        if assignment.tied.any() or tuple(sorted(np.bincount(assignment.labels))) != plan:
            return None
        return cls(data, assignment)

    @classmethod
    def on(cls, data: ProblemData, run: Run, random: Stream) -> Self:
        return cls(data, starting_assignment(data, run))

    def _question(self, notation: Notation) -> Question:
        data, medoids = self.data, self.medoids
        head = [_("Point"), *(_("Distance to {name}", name=n) for n in data.named(medoids)), _("Joins")]
        rows: list[list[str | Blank]] = [
            [
                data.names[row],
                *(Blank(f"d{row}-{m}") for m in medoids),
                Blank.choice(f"joins{row}", data.options(medoids)),
            ]
            for row in self.others
        ]
        return Question(
            statement=[
                _("The medoids are {medoids}.", medoids=data.listed(medoids)),
                _(
                    "Find the distance from each point to each medoid. Each point joins its nearest "
                    "medoid. Then find the cost, which is the sum of the distances from the points to "
                    "their own medoids."
                ),
                data.metric_sentence(),
            ],
            diagram=data.diagram(medoids),
            givens=[data.table()],
            tables=[QuestionTable(head, rows), QuestionTable([], [[_("Total cost"), Blank("cost")]])],
            answer_key=self.answer_key,
        )

    def solution(self) -> dict[str, Value]:
        values: dict[str, Value] = {}
        for row in self.others:
            values |= {f"d{row}-{medoid}": float(self.data.distances[row, medoid]) for medoid in self.medoids}
            values[f"joins{row}"] = str(self.assignment.nearest[row])
        return values | {"cost": self.assignment.cost}

    def _working(self, notation: Notation) -> list[str]:
        data, assignment, lines = self.data, self.assignment, []
        for row in self.others:
            nearest = lowest({medoid: data.distances[row, medoid] for medoid in self.medoids})
            values = {
                "distances": "; ".join(data.worked_distance(row, medoid) for medoid in self.medoids),
                "name": data.names[row],
            }
            if len(nearest) > 1:
                lines.append(
                    _(
                        "{distances}: {name} is tied, and may join any of {medoids}.",
                        medoids=data.listed(nearest),
                        **values,
                    )
                )
            else:
                lines.append(
                    _("{distances}: {name} joins {medoid}.", medoid=data.names[nearest[0]], **values)
                )
        terms = added(assignment.distances[self.others].tolist())
        return [*lines, _("The cost is {sum}.", sum=f"{terms} {comes_to(assignment.cost)}")]

    def rework(self, worksheet: Worksheet, misconception: Misconception | None) -> None:
        distances, cost = self.data.under(misconception).distances, 0.0
        for row in self.others:
            to = {str(m): worksheet.number(f"d{row}-{m}", distances[row, m]) for m in self.medoids}
            joined = worksheet.choice(f"joins{row}", lowest(to))
            if self._is_counted(row, misconception):
                cost += sum(to.values()) if misconception is EVERY_MEDOID else to[joined]
        worksheet.number("cost", cost)

    def _is_counted(self, row: int, misconception: Misconception | None) -> bool:
        return not is_left_out(row, misconception)

    def position_of(self, key: str) -> Mapping[str, object]:
        return {"step": 0, "beat": "last"}
