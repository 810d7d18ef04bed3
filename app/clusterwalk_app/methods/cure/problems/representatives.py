"""Pick a merged cluster's scattered points, and shrink them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

import numpy as np

from clusterwalk.randomness import Stream
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.methods.cure.problems.with_merge import WithMerge
from clusterwalk_app.questions.misconceptions import (
    FROM_CENTROID,
    FROM_LAST_PICK,
    ONE_MINUS_ALPHA,
    Misconception,
)
from clusterwalk_app.questions.problem import has_clear_lowest
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.questions.question import Blank, Question, QuestionTable
from clusterwalk_app.questions.squared_paper import is_crowded, scattered
from clusterwalk_app.questions.worksheet import Value, Worksheet, lowest
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, _, exact, number, point

_POINTS, _PICKS = 5, 3


class PickRepresentatives(WithMerge):
    slug = "representatives"
    title = Message("Pick and shrink representatives")
    summary = Message("Choose a new cluster's scattered points, and move them towards its centroid.")
    misconceptions = (ONE_MINUS_ALPHA, FROM_CENTROID, FROM_LAST_PICK)
    plans = (0.2, 0.25, 0.3, 0.4)  # A plan is α. It is never ½, where 1 − α gives the same answers.

    @classmethod
    def attempt(cls, random: Stream, plan: float) -> Self | None:
        points = scattered(random, _POINTS).values.copy()
        points[-1] += (2 - points.sum(axis=0)) % _POINTS - 2  # to make the centroid whole
        points = points[np.argsort(points[:, 0], kind="stable")]
        if points.min() < 1 or is_crowded(points):
            return None
        problem = cls.first_merge(
            ProblemData.lettered(points, "euclidean"), [range(0, 3), range(3, _POINTS)], _PICKS, plan
        )
        if not all(has_clear_lowest((-pick.gaps).tolist()) for pick in problem.merge.picks):
            return None
        worksheet = Worksheet({})
        problem.rework(worksheet, FROM_CENTROID)
        picks = [worksheet.expected[f"pick{place}"] for place in range(_PICKS)]
        is_clear = all(len(farthest) == 1 for farthest in picks)
        return problem if is_clear and picks != [[str(row)] for row in problem.merge.scattered] else None

    @classmethod
    def on(cls, data: ProblemData, run: Run, random: Stream) -> Self:
        """Ask about neighbours that form no cluster of the run, whose answers no other problem prints."""
        most, printed = run.options["representatives"], {p.merged for p in cls.each_merge(data, run)}
        groups = np.argsort(data.distances, kind="stable")[random.permutation(data.n), : most + 2].tolist()
        group = max(groups, key=lambda rows: tuple(sorted(rows)) not in printed)
        rows = sorted(group)
        halves = [[rows.index(row) for row in half] for half in np.array_split(group, 2)]
        subset = replace(data, names=data.named(rows), values=data.values[rows])
        return cls.first_merge(subset, halves, most, run.options["alpha"])

    def _question(self, notation: Notation) -> Question:
        data, axes = self.data, range(len(self.data.columns))
        u, v = sorted([self.merge.u, self.merge.v])
        decimals = data.precision.decimals
        rows: list[list[str | Blank]] = [
            [
                str(pick + 1),
                Blank.choice(f"pick{pick}", data.options(self.merged)),
                *(Blank(f"shrunk{pick}-{axis}", decimals=decimals) for axis in axes),
            ]
            for pick in range(self.merge.pick_count)
        ]
        return Question(
            statement=[
                _(
                    "One cluster has {u}, and another has {v}. Suppose that CURE merges them into a new "
                    "cluster, w.",
                    u=data.listed(self.clusters[u]),
                    v=data.listed(self.clusters[v]),
                ),
                _(
                    "First find the centroid of w, which is the mean of its points. Then pick up to N = "
                    "{N} of its points, in CURE's order. Last, find where each picked point lies after "
                    "shrinking with α = {alpha}.",
                    N=self.most,
                    alpha=exact(self.alpha),
                ),
                data.metric_sentence(),
            ],
            diagram=data.diagram(),
            givens=[data.table()],
            tables=[
                QuestionTable(
                    [_("Cluster w"), *data.columns],
                    [[_("Centroid"), *(Blank(f"centroid{a}", decimals=decimals) for a in axes)]],
                ),
                QuestionTable(
                    [_("Pick"), _("Point"), *(_("Shrunk {axis}", axis=name) for name in data.columns)], rows
                ),
            ],
            answer_key=self.answer_key,
        )

    def solution(self) -> dict[str, Value]:
        merge = self.merge
        values: dict[str, Value] = {f"centroid{axis}": x for axis, x in enumerate(merge.centroid.tolist())}
        for pick, (row, shrunk) in enumerate(
            zip(merge.scattered, merge.representatives.tolist(), strict=True)
        ):
            values[f"pick{pick}"] = str(row)
            values |= {f"shrunk{pick}-{axis}": x for axis, x in enumerate(shrunk)}
        return values

    def _working(self, notation: Notation) -> list[str]:
        data, merge, members = self.data, self.merge, self.merged
        centroid, total = point(merge.centroid), point(data.values[list(members)].sum(axis=0), exact)
        lines = [_("The centroid is {mean}.", mean=f"{total}/{merge.size} = {centroid}")]
        for place, (pick, shrunk) in enumerate(zip(merge.picks, merge.representatives, strict=True)):
            waiting = [
                (row, gap)
                for row, gap in zip(members, pick.gaps, strict=True)
                if row not in merge.scattered[:place]
            ]
            name, start = data.names[pick.row], point(data.values[pick.row], exact)
            values = {
                "gaps": "; ".join(f"{data.names[row]} {number(gap)}" for row, gap in waiting),
                "name": name,
            }
            if place:
                lines.append(
                    _("Distances to the nearest earlier pick: {gaps}. The farthest is {name}.", **values)
                )
            else:
                lines.append(_("Distances to the centroid: {gaps}. The farthest is {name}.", **values))
            if len(pick.tied):
                lines.append(_("Equally right: {moves}.", moves=data.listed(pick.tied)))
            moved = f"{start} + {exact(self.alpha)} × ({centroid} − {start}) = {point(shrunk)}"
            lines.append(_("{name} shrinks to {position}.", name=name, position=moved))
        return lines

    def rework(self, worksheet: Worksheet, misconception: Misconception | None) -> None:
        points = self.data.values
        means = points[list(self.merged)].mean(axis=0)
        centroid = np.array([worksheet.number(f"centroid{axis}", mean) for axis, mean in enumerate(means)])
        share = 1 - self.alpha if misconception is ONE_MINUS_ALPHA else self.alpha
        picks: list[int] = []
        for place in range(self.merge.pick_count):
            if not picks or misconception is FROM_CENTROID:
                gaps = np.linalg.norm(points - centroid, axis=1)
            else:
                gaps = self.data.distances[picks[-1:] if misconception is FROM_LAST_PICK else picks].min(
                    axis=0
                )
            farthest = lowest({str(row): -gaps[row] for row in self.merged if row not in picks})
            picks.append(int(worksheet.choice(f"pick{place}", farthest)))
            for axis, start in enumerate(points[picks[-1]]):
                worksheet.number(f"shrunk{place}-{axis}", start + share * (centroid[axis] - start))

    def position_of(self, key: str) -> Mapping[str, object]:
        if key.startswith("pick"):
            return self.beat("pick", int(key.removeprefix("pick")))
        return self.beat("unite" if key.startswith("centroid") else "shrink")
