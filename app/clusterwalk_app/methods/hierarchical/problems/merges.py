"""Merge the clusters of a distance matrix until one is left."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from string import ascii_uppercase
from typing import Self

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.hierarchy.dendrogram import Cut
from clusterwalk.hierarchy.hierarchical import hierarchical_steps
from clusterwalk.randomness import Stream
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.methods.hierarchical.merge_view import linked_formula
from clusterwalk_app.methods.hierarchical.problems.hand_matrix import Group, HandMatrix, Pair, united
from clusterwalk_app.methods.hierarchical.settings import ALGORITHM, LINKAGE
from clusterwalk_app.questions.misconceptions import OPPOSITE_LINKAGE, PLAIN_MEAN, Misconception
from clusterwalk_app.questions.problem import MARGIN, Problem, has_clear_lowest
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.questions.question import Blank, Question, QuestionTable
from clusterwalk_app.questions.symbols import comes_to
from clusterwalk_app.questions.worksheet import Value, Worksheet, lowest
from clusterwalk_app.runs.run import Run
from clusterwalk_app.runs.settings import RunSettings
from clusterwalk_app.text import Message, _, exact, number
from clusterwalk_app.text.queries import LinkValues

_CLUSTERS = 5  # On more objects than this, the problem begins where this many clusters are left.
_LARGEST_COORDINATE = 17


def _key(group: Group) -> str:
    return "-".join(map(str, group))


@dataclass(frozen=True, eq=False)
class Merges(Problem):
    slug = "merges"
    title = Message("Merges on a matrix")
    summary = Message("Use single, complete or average linkage, and find each merge and its height.")
    algorithm = ALGORITHM
    misconceptions = (PLAIN_MEAN, OPPOSITE_LINKAGE)
    plans = ("average", "single", "average", "complete")  # A plan is a linkage. Average is the hardest.
    data: ProblemData
    linkage: str

    @classmethod
    def attempt(cls, random: Stream, plan: str) -> Self | None:
        """Round the distances between random points, and keep them if a misconception changes a height."""
        points = random.randint(_LARGEST_COORDINATE, size=(_CLUSTERS, 2))
        matrix = np.linalg.norm(points[:, None] - points, axis=2).round()
        problem = cls(ProblemData(list(ascii_uppercase[:_CLUSTERS]), matrix, (), "precomputed"), plan)
        mistake = PLAIN_MEAN if plan == "average" else OPPOSITE_LINKAGE
        right, wrong = list(problem._merges(None)), list(problem._merges(mistake))
        is_clear = all(has_clear_lowest(list(each.distances.values())) for each, _pair in right + wrong)
        heights = np.array([[each.distances[pair] for each, pair in merges] for merges in (right, wrong)])
        is_telling = np.ptp(heights, axis=0).max() >= MARGIN
        return problem if is_clear and is_telling and heights.min() > 0 else None

    @classmethod
    def run_settings(cls, link: LinkValues) -> RunSettings:
        """Take the link's linkage if it works on a matrix, and otherwise average linkage."""
        linkage = link.get(LINKAGE.name, "")
        return super().run_settings({**link, "k": "1", LINKAGE.name: linkage if linkage in cls.plans else ""})

    @classmethod
    def on(cls, data: ProblemData, run: Run, random: Stream) -> Self:
        return cls(data, run.options["linkage"])

    @cached_property
    def start(self) -> Cut:
        """The clusters that the sheet gives."""
        return list(hierarchical_steps(self.data.space, min(_CLUSTERS, self.data.n), self.linkage))[-1]

    @cached_property
    def table(self) -> Floats:
        """Their distances, exactly as the sheet prints them."""
        is_given = self.data.metric == "precomputed" and not self.start.merges
        return self.data.values if is_given else self.data.rounded(self.start.matrix())

    @property
    def _names(self) -> Sequence[str]:
        return [f"C{row + 1}" for row in range(_CLUSTERS)] if self.start.merges else self.data.names

    def _name(self, group: Group) -> str:
        names = ", ".join(self._names[row] for row in group)
        return f"{{{names}}}" if len(group) > 1 else names

    def _first_matrix(self, misconception: Misconception | None) -> HandMatrix:
        sizes: dict[Group, int] = {(row,): int(n) for row, n in enumerate(np.bincount(self.start.labels))}
        distances = {(x, y): float(self.table[x[0], y[0]]) for x, y in combinations(sizes, 2)}
        return HandMatrix(self.linkage, misconception, sizes, distances)

    def _merges(self, misconception: Misconception | None) -> Iterator[tuple[HandMatrix, Pair]]:
        """Yield each matrix in turn, with the pair that merges in it."""
        matrix = self._first_matrix(misconception)
        while matrix.distances:
            pair = lowest(matrix.distances)[0]
            yield matrix, pair
            matrix = matrix.merged(pair)

    def _givens(self) -> list[QuestionTable]:
        rows = [[name, *map(exact, row)] for name, row in zip(self._names, self.table, strict=True)]
        distances = QuestionTable([_("Cluster") if self.start.merges else _("Point"), *self._names], rows)
        if not self.start.merges:
            return [distances]
        sizes = zip(self._names, map(number, np.bincount(self.start.labels)), strict=True)
        return [distances, QuestionTable([_("Cluster"), _("Number of points")], list(sizes))]

    def _new_cluster(self, merge: int) -> str | Blank:
        """Offer every cluster that this merge could make, whatever the earlier ones were."""
        rows = range(len(self.table))
        if merge == len(rows) - 1:
            return self._name(tuple(rows))
        groups = (group for size in range(2, merge + 2) for group in combinations(rows, size))
        return Blank.choice(f"cluster{merge}", {_key(group): self._name(group) for group in groups})

    def _question(self, notation: Notation) -> Question:
        linkage = {
            "single": _("Use single linkage."),
            "complete": _("Use complete linkage."),
            "average": _("Use average linkage."),
        }[self.linkage]
        rows: list[list[str | Blank]] = [
            [_("merge {number}", number=merge), self._new_cluster(merge), Blank(f"height{merge}")]
            for merge in range(1, len(self.table))
        ]
        return Question(
            statement=[
                _("The table gives the distances."),
                _("Merge the two closest clusters, again and again, until one cluster is left."),
                linkage,
                _("For each merge, give the new cluster and the distance at which it forms."),
            ],
            givens=self._givens(),
            tables=[QuestionTable([_("Step"), _("New cluster"), _("Distance")], rows)],
            answer_key=self.answer_key,
        )

    def solution(self) -> dict[str, Value]:
        worksheet = Worksheet({})
        self.rework(worksheet, None)
        return worksheet.carried

    def _working(self, notation: Notation) -> list[str]:
        lines = []
        for matrix, pair in self._merges(None):
            w, after = united(pair), matrix.merged(pair)
            lines.append(
                _(
                    "The smallest distance is {distance}, so the new cluster is {cluster}.",
                    distance=matrix.distances[pair],
                    cluster=self._name(w),
                )
            )
            if tied := [self._name(united(other)) for other in lowest(matrix.distances)[1:]]:
                lines.append(_("Equally right: {moves}.", moves="; ".join(tied)))
            (u, v), sizes = pair, matrix.sizes
            for y in sorted(after.sizes.keys() - {w}):
                to_u, to_v = matrix.between(u, y), matrix.between(v, y)
                formula = linked_formula(self.linkage, to_u, to_v, sizes[u], sizes[v])
                lines.append(
                    f"d({self._name(w)}, {self._name(y)}) = {formula} {comes_to(after.between(w, y))}"
                )
        return lines

    def rework(self, worksheet: Worksheet, misconception: Misconception | None) -> None:
        """Go on from the student's own merge, if two of the clusters that are left can make it."""
        matrix = self._first_matrix(misconception)
        for merge in range(1, len(self.table)):
            pairs, closest = {_key(united(p)): p for p in matrix.distances}, lowest(matrix.distances)
            pair = closest[0]
            if len(pairs) > 1:
                chosen = worksheet.choice(f"cluster{merge}", [_key(united(p)) for p in closest])
                pair = pairs.get(chosen, pair)
            worksheet.number(f"height{merge}", matrix.distances[pair])
            matrix = matrix.merged(pair)

    def explorer_settings(self) -> dict[str, str]:
        power = {"p": f"{self.data.p:g}"} if self.data.metric == "minkowski" else {}
        return {"linkage": self.linkage, "k": "1", "metric": self.data.metric, **power}

    def position_of(self, key: str) -> Mapping[str, object]:
        return {"step": self.start.merges + int(key[-1]), "beat": 0 if key.startswith("height") else 1}
