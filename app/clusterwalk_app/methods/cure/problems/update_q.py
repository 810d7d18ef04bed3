"""Bring Q up to date after a merge, by the lecture's rules."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.hierarchy.state import QueueRow
from clusterwalk.randomness import Stream
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.methods.cure.problems.with_merge import WithMerge, clusters_to_compare, positions
from clusterwalk_app.questions.misconceptions import (
    BETWEEN_CENTROIDS,
    BETWEEN_POINTS,
    NO_SEARCH,
    OTHER_ROWS_SKIPPED,
    Misconception,
)
from clusterwalk_app.questions.problem import MARGIN, has_clear_lowest
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.questions.question import Blank, Question, QuestionTable
from clusterwalk_app.questions.squared_paper import squared_paper
from clusterwalk_app.questions.worksheet import Value, Worksheet, is_tie, lowest
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, _, number, told_apart
from clusterwalk_app.text.markup import sentences

SEARCH, INHERIT, NEARER, UNCHANGED = "3.2.1", "3.2.2", "3.3.1", "none"
_SIDE, _LARGEST_COORDINATE = 25, 20
# The possible offsets from u to v. They are even, so that w's representatives need only halves.
_STRIDES = np.array([(4, 0), (4, 4), (4, 4), (6, 0), (6, 0)])
_MOST_CLUSTERS = 7


class Outcome(NamedTuple):
    rule: str
    takes_w: bool


def _lay_out(random: Stream, last: Outcome) -> Floats | None:
    """Place seven points so that merging u and v brings up each rule. Return None if they do not fit.

    They are u, v, a cluster and its rival for rule 3.3.1, the same for 3.2.1, and one for the last outcome.
    """
    paper = squared_paper(_SIDE)
    stride = random.permutation(_STRIDES[random.randint(len(_STRIDES))] * [1, 2 * random.randint(2) - 1])
    points = list(_SIDE // 2 + 1 + np.outer([-0.5, 0.5], stride))

    def gaps(*spots: Floats) -> Floats:
        least: Floats = np.min([np.hypot(*(paper - spot).T) for spot in spots], axis=0)
        return least

    to_pair, to_w = gaps(*points), gaps(points[0] + stride / 4, points[1] - stride / 4)
    beside, beyond = to_w < to_pair - MARGIN, to_w > to_pair + MARGIN
    apart = np.linalg.norm(stride) + MARGIN
    for allowed, has_rival in [
        (beside, True),
        (beyond, True),
        (beside if last.rule == INHERIT else beyond, False),
    ]:
        alone = gaps(*points[2:]) > np.maximum(to_pair, to_w) if points[2:] else True
        free = np.flatnonzero(allowed & alone & (to_pair > apart) & (to_pair < apart + 3))
        room = gaps(*points)
        for square in random.permutation(free):
            low, high = sorted([to_pair[square], to_w[square]])
            ring = gaps(paper[square])
            rivals = np.flatnonzero(
                (ring > max(low + MARGIN, apart)) & (ring < high - MARGIN) & (room > high)
            )
            if len(rivals) or not has_rival:
                points += [paper[square], *paper[random.permutation(rivals)[: int(has_rival)]]]
                break
        else:
            return None
    laid_out: Floats = random.permutation(np.array(points)) - np.min(points, axis=0) + 1
    return laid_out if laid_out.max() <= _LARGEST_COORDINATE else None


class UpdateQ(WithMerge):
    slug = "update-q"
    title = Message("Update Q")
    summary = Message("After a merge, find the closest cluster of each cluster again.")
    misconceptions = (BETWEEN_POINTS, BETWEEN_CENTROIDS, NO_SEARCH, OTHER_ROWS_SKIPPED)
    # A plan is the outcome of one row. The other four rows have the same outcomes in every problem.
    plans = (Outcome(INHERIT, True), Outcome(INHERIT, True), Outcome(SEARCH, True))

    @classmethod
    def attempt(cls, random: Stream, plan: Outcome) -> Self | None:
        points = _lay_out(random, plan)
        if points is None:
            return None
        problem = cls.first_merge(ProblemData.lettered(points, "euclidean"), [], 2, 0.5)
        wanted = [plan, Outcome(SEARCH, False), Outcome(NEARER, True), *[Outcome(UNCHANGED, False)] * 2]
        return problem if sorted(problem.outcomes) == sorted(wanted) and problem._is_clear() else None

    def _is_clear(self) -> bool:
        to_w = [self._to_w(row.cluster) for row in self.rows]
        return has_clear_lowest(to_w) and all(
            abs(distance - row.distance) >= MARGIN
            and has_clear_lowest([distance, *self._to_others[row.cluster].values()])
            and has_clear_lowest(np.delete(self.data.distances[row.cluster], row.cluster).tolist(), 0.01)
            for row, distance in zip(self.rows, to_w, strict=True)
        )

    @classmethod
    def on(cls, data: ProblemData, run: Run, random: Stream) -> Self:
        """Ask about the merge with the most kinds of outcome, among those with a short Q."""
        earlier = cls.each_merge(data, run)[: max(1, data.n - clusters_to_compare(data.n))]
        short = [problem for problem in earlier if len(problem.clusters) <= _MOST_CLUSTERS]
        return max(short, key=lambda problem: len(set(problem.outcomes)))

    @cached_property
    def _queue(self) -> list[QueueRow]:
        """Q before the merge, worked out from the printed representatives."""
        rows = []
        for y, librarys_closest, _distance in self.before.queue:
            to = {z: self.between(self.clusters[y], self.clusters[z]) for z in self.clusters if z != y}
            closest = min(lowest(to), key=lambda z: z != librarys_closest)
            rows.append(QueueRow(y, closest, to[closest]))
        return rows

    @cached_property
    def rows(self) -> list[QueueRow]:
        """The rows that stay in Q, as they were before the merge."""
        return [row for row in self._queue if row.cluster not in (self.merge.u, self.merge.v)]

    @cached_property
    def _solution(self) -> dict[str, Value]:
        choices = {self._closest_key(row.cluster): str(row.closest) for row in self.merge.queue}
        return self._solved_from_sheet(choices)

    def _closest_key(self, y: int) -> str:
        return "mp" if y == self.merge.w else f"mp{y}"

    def _closest_after(self, y: int) -> str:
        return str(self._solution[self._closest_key(y)])

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [
            Outcome(str(self._solution[f"rule{y}"]), self._closest_after(y) == str(self.merge.w))
            for y, *_rest in self.rows
        ]

    def _printed_distance(self, row: QueueRow) -> str:
        """Write a distance in Q with enough digits to compare it with d(y, w)."""
        compared = [row.distance, *([self._to_w(row.cluster)] if row in self.rows else [])]
        return told_apart(lambda: [number(distance) for distance in compared])[0]

    def _to_w(self, y: int, misconception: Misconception | None = None) -> float:
        return self.between(self.clusters[y], self.merged, misconception)

    @cached_property
    def _to_others(self) -> dict[int, dict[str, float]]:
        """The distances from each cluster that stays in Q to the others that stay."""
        staying = {row.cluster: self.clusters[row.cluster] for row in self.rows}
        return {y: {str(z): self.between(staying[y], staying[z]) for z in staying if z != y} for y in staying}

    def _options(self, y: int) -> dict[str, str]:
        others = {str(z): self.name(z) for z in sorted(row.cluster for row in self.rows) if z != y}
        return others if y == self.merge.w else {str(self.merge.w): "w", **others}

    def _question(self, notation: Notation) -> Question:
        merge = self.merge
        rules = {SEARCH: SEARCH, INHERIT: INHERIT, NEARER: NEARER, UNCHANGED: _("none")}
        queue = [
            [self.name(row.cluster), self.name(row.closest), self._printed_distance(row)]
            for row in self._queue
            if row.closest is not None
        ]
        rows: list[list[str | Blank]] = [
            [
                self.name(y),
                Blank(f"w{y}"),
                Blank.choice(f"rule{y}", rules),
                Blank.choice(f"mp{y}", self._options(y)),
                Blank(f"d{y}"),
            ]
            for y, *_rest in self.rows
        ]
        return Question(
            statement=[
                _(
                    "Table Q gives each cluster y, its closest cluster (y.mp), and the distance between "
                    "them. CURE now merges u = {u} and v = {v} into a new cluster, w. The representatives"
                    " of w are {positions}.",
                    u=self.name(merge.u),
                    v=self.name(merge.v),
                    positions=positions(self.printed_representatives[self.merged]),
                ),
                _(
                    "For each other cluster y, find its distance to w, and choose the rule that applies. "
                    "Then give its closest cluster now, with the distance. Last, find the cluster that is"
                    " closest to w."
                ),
                self.data.metric_sentence(),
            ],
            diagram=self.clusters_diagram(
                {self.merged, *(self.clusters[row.cluster] for row in self.rows)}, merge.representatives
            ),
            givens=[
                self.data.table(),
                *([self.tree_table()] if len(self.clusters) < self.data.n else []),
                QuestionTable(["y", "y.mp", "d(y, y.mp)"], queue, "Q"),
            ],
            tables=[
                QuestionTable(["y", "d(y, w)", _("Rule"), "y.mp", "d(y, y.mp)"], rows, _("After the merge")),
                QuestionTable(
                    [], [["w.mp", Blank.choice("mp", self._options(merge.w))], ["d(w, w.mp)", Blank("d")]]
                ),
            ],
            rules=[
                _(
                    "3.2.1: y was closest to u or v, and w is farther away than that. We look for the "
                    "closest cluster again."
                ),
                _("3.2.2: y was closest to u or v, and w is no farther away than that."),
                _("3.3.1: y was closest to another cluster, but w is nearer."),
                _("None: y was closest to another cluster, and w is no nearer."),
            ],
            answer_key=self.answer_key,
        )

    def solution(self) -> dict[str, Value]:
        return self._solution

    def _working(self, notation: Notation) -> list[str]:
        lines: list[str] = []
        for (y, _mp, old), (rule, takes_w) in zip(self.rows, self.outcomes, strict=True):
            values = {
                "distance": self.worked_distance([self.name(y), "w"], self.clusters[y], self.merged),
                "old": old,
            }
            if rule == SEARCH and takes_w:
                told = _(
                    "{distance}. That is more than the old {old}, so rule 3.2.1 looks for a nearer "
                    "cluster. There is none, so w is the closest.",
                    **values,
                )
            elif rule == SEARCH:
                found = {"name": self._options(y)[self._closest_after(y)], "new": self._solution[f"d{y}"]}
                told = _(
                    "{distance}. That is more than the old {old}, so rule 3.2.1 looks for a nearer "
                    "cluster. It finds {name}, at {new}.",
                    **values,
                    **found,
                )
            elif rule == INHERIT:
                told = _(
                    "{distance}. That is no more than the old {old}, so w is the closest, by rule 3.2.2.",
                    **values,
                )
            elif rule == NEARER:
                told = _(
                    "{distance}. That is less than the old {old}, so w is the closest, by rule 3.3.1.",
                    **values,
                )
            else:
                told = _(
                    "{distance}. That is no less than the old {old}, so the closest cluster stays the same.",
                    **values,
                )
            to = {str(self.merge.w): self._to_w(y), **self._to_others[y]}
            lines.append(sentences(told, self._ties(y, to)))
        name = self._options(self.merge.w)[self._closest_after(self.merge.w)]
        told = _(
            "The least d(y, w) is {distance}, so w.mp is {name}.", distance=self._solution["d"], name=name
        )
        return [
            *lines,
            sentences(told, self._ties(self.merge.w, {str(y): self._to_w(y) for y, *_rest in self.rows})),
        ]

    def _ties(self, y: int, distances: Mapping[str, float]) -> str:
        tied = [self._options(y)[z] for z in lowest(distances) if z != self._closest_after(y)]
        return _("Equally right: {moves}.", moves="; ".join(tied)) if tied else ""

    def rework(self, worksheet: Worksheet, misconception: Misconception | None) -> None:
        w, to_w = str(self.merge.w), {}
        for y, was, old in self.rows:
            distance = to_w[str(y)] = worksheet.number(f"w{y}", self._to_w(y, misconception))
            to = {w: distance, **self._to_others[y]}
            is_orphan = was in (self.merge.u, self.merge.v)
            if is_orphan:
                rules = [SEARCH if distance > old and not is_tie(distance, old) else INHERIT]
                rules = [INHERIT, SEARCH] if misconception is NO_SEARCH else rules
            else:
                is_nearer = (
                    distance < old and not is_tie(distance, old) and misconception is not OTHER_ROWS_SKIPPED
                )
                rules = [NEARER if is_nearer else UNCHANGED]
            rule = worksheet.choice(f"rule{y}", rules)
            nearest = lowest(to)
            if rule == SEARCH and not (is_orphan and misconception is NO_SEARCH):
                closest = nearest
            else:
                taken = str(was) if rule == UNCHANGED and not is_orphan else w
                closest = [taken, *nearest] if taken in nearest else [taken]
            worksheet.number(f"d{y}", to[worksheet.choice(f"mp{y}", closest)])
        worksheet.number("d", to_w[worksheet.choice("mp", lowest(to_w))])

    def position_of(self, key: str) -> Mapping[str, object]:
        for turn, change in enumerate(self.merge.changes):
            if key in [f"{cell}{change.before.cluster}" for cell in ("rule", "mp", "d")]:
                return self.beat("refresh", turn)
        return self.beat("closest")
