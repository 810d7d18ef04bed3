"""What CURE's problems share: one merge, and the clusters before it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from types import MappingProxyType
from typing import Self

import clusterwalk
from clusterwalk.arrays import Floats
from clusterwalk.hierarchy.state import State
from clusterwalk.hierarchy.steps import Merged
from clusterwalk_app.frames.arithmetic import formula
from clusterwalk_app.methods.cure.presenter import beats_of
from clusterwalk_app.methods.cure.settings import ALGORITHM
from clusterwalk_app.questions.diagram import Diagram
from clusterwalk_app.questions.misconceptions import BETWEEN_CENTROIDS, BETWEEN_POINTS, Misconception
from clusterwalk_app.questions.problem import Problem
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.questions.question import QuestionTable
from clusterwalk_app.questions.symbols import comes_to
from clusterwalk_app.questions.worksheet import Value, Worksheet
from clusterwalk_app.runs.name_lists import joined
from clusterwalk_app.runs.run import Run
from clusterwalk_app.runs.settings import RunSettings
from clusterwalk_app.runs.shared_parameters import DATA_PARAMETERS
from clusterwalk_app.text import _, exact, point
from clusterwalk_app.text.queries import LinkValues

Members = tuple[int, ...]
_MOST_IN_A_NAME = 3
_LINKAGES: dict[Misconception | None, str] = {BETWEEN_POINTS: "single", BETWEEN_CENTROIDS: "centroid"}


def clusters_to_compare(n: int) -> int:
    """Return how many clusters “CURE's next merge” has on an instructor's n objects."""
    return max(3, min(4, n - 1))


def _nearest_pair(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    return min(product(first, second), key=lambda pair: math.dist(*pair))


def positions(points: Iterable[Floats]) -> str:
    return " ".join(point(spot, exact).replace(" ", "\N{NO-BREAK SPACE}") for spot in points)


@dataclass(frozen=True, eq=False)
class WithMerge(Problem):
    algorithm = ALGORITHM
    own_data_defaults = MappingProxyType({"representatives": "3", "alpha": "0.5"})
    data: ProblemData
    merge: Merged
    most: int  # N
    alpha: float

    @classmethod
    def run_settings(cls, link: LinkValues) -> RunSettings:
        """Take only the data, N and α from the link."""
        names = [*(parameter.name for parameter in DATA_PARAMETERS), *cls.own_data_defaults]
        given = {name: link[name] for name in names if name in link}
        return RunSettings.parse(ALGORITHM, {**cls.own_data_defaults, **given, "k": "1"})

    @classmethod
    def first_merge(
        cls, data: ProblemData, clusters: Sequence[Sequence[int]], most: int, alpha: float
    ) -> Self:
        k = data.n - sum(len(rows) - 1 for rows in clusters) - 1
        steps = clusterwalk.cure(data.values, k, representatives=most, alpha=alpha, clusters=clusters)
        [merge] = islice(steps, 1, 2)
        assert isinstance(merge, Merged)
        return cls(data, merge, most, alpha)

    @classmethod
    def each_merge(cls, data: ProblemData, run: Run) -> list[Self]:
        """Make the problem for every merge of the printed data, with that run's N and α."""
        most, alpha = run.options["representatives"], run.options["alpha"]
        steps = clusterwalk.cure(data.values, 1, representatives=most, alpha=alpha)
        return [cls(data, step, most, alpha) for step in steps if isinstance(step, Merged)]

    @cached_property
    def before(self) -> State:
        return self.merge.replay.before

    @cached_property
    def clusters(self) -> dict[int, Members]:
        """The members of each cluster before the merge, by its id."""
        return {int(cluster): tuple(self.before.members(cluster).tolist()) for cluster in self.before.ids}

    @property
    def merged(self) -> Members:
        return tuple(sorted(self.clusters[self.merge.u] + self.clusters[self.merge.v]))

    @cached_property
    def printed_representatives(self) -> dict[Members, Floats]:
        """The representatives of each cluster, w included, with the digits that the sheet prints."""
        shrunk = {members: self.before.tree[cluster] for cluster, members in self.clusters.items()}
        return {
            members: self.data.rounded(points) if len(members) > 1 else points
            for members, points in (shrunk | {self.merged: self.merge.representatives}).items()
        }

    def _nearest_representatives(self, a: Members, b: Members) -> tuple[Floats, Floats]:
        return _nearest_pair(self.printed_representatives[a], self.printed_representatives[b])

    def _ends(self, a: Members, b: Members, linkage: str | None) -> tuple[Floats, Floats]:
        """Return the two positions between which a linkage measures. None is CURE's own."""
        if not linkage:
            return self._nearest_representatives(a, b)
        first, second = self.data.values[list(a)], self.data.values[list(b)]
        if linkage == "centroid":
            return first.mean(axis=0), second.mean(axis=0)
        return _nearest_pair(first, second)

    @cached_property
    def _measured(self) -> dict[tuple[Members, Members, str | None], float]:
        return {}

    def between(self, a: Members, b: Members, misconception: Misconception | None = None) -> float:
        """Return the distance between two clusters, as a student works it out from the sheet."""
        linkage = _LINKAGES.get(misconception)
        if (a, b, linkage) not in self._measured:
            self._measured[a, b, linkage] = math.dist(*self._ends(a, b, linkage))
        return self._measured[a, b, linkage]

    def _solved_from_sheet(self, librarys_choices: Mapping[str, str]) -> dict[str, Value]:
        """Work out the blanks from the printed numbers, and settle ties as the library did.

        The library keeps every digit of a representative, so its distances may differ from the sheet's.
        """
        worksheet = Worksheet(librarys_choices)
        self.rework(worksheet, None)
        return worksheet.carried

    def name(self, cluster: int) -> str:
        names = self.data.named(self.clusters[cluster])
        return "+".join(names if len(names) <= _MOST_IN_A_NAME else [names[0], "…"])

    def worked_distance(self, names: Sequence[str], a: Members, b: Members) -> str:
        written_out = formula(*self._nearest_representatives(a, b))
        return f"d({', '.join(names)}) = {written_out} {comes_to(self.between(a, b))}"

    def tree_table(self) -> QuestionTable:
        rows = [
            [
                self.name(cluster),
                ", ".join(self.data.named(members)),
                positions(self.printed_representatives[members]),
            ]
            for cluster, members in self.clusters.items()
        ]
        head = [_("Cluster"), _("Its points"), _("Representatives")]
        if max(map(len, self.clusters.values())) > _MOST_IN_A_NAME:
            return QuestionTable(head, rows, "T")
        return QuestionTable(head[::2], [row[::2] for row in rows], "T")

    def clusters_diagram(
        self, clusters: Iterable[Members], representatives: Iterable[Floats]
    ) -> Diagram | None:
        """Draw the clusters, with a line from each point to its cluster's centroid."""
        groups = [self.data.values[list(members)] for members in clusters if len(members) > 1]
        spokes = [(spot, group.mean(axis=0)) for group in groups for spot in group]
        return self.data.diagram(spokes=spokes, representatives=representatives)

    def beat(self, name: str, turn: int = 0) -> dict[str, object]:
        """Return the position of one of the merge's beats, given the presenter's name for it."""
        return {"step": 1, "beat": beats_of(self.merge).index((name, turn))}

    def explorer_settings(self) -> dict[str, str]:
        groups = [joined(self.data.named(members)) for members in self.clusters.values() if len(members) > 1]
        return {
            "k": str(len(self.clusters) - 1),
            "representatives": str(self.most),
            "alpha": str(self.alpha),
            "clusters": ";".join(groups),
        }
