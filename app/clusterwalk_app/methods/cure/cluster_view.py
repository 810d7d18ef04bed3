"""How CURE's clusters are shown: their names and colours, and numbers that explain themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from markupsafe import Markup

from clusterwalk.arrays import Floats, Rows
from clusterwalk.hierarchy.linkages import distance_between
from clusterwalk.hierarchy.state import State
from clusterwalk.hierarchy.steps import CureStep
from clusterwalk_app.frames.arithmetic import equals, explainable, formula
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.palette import cluster_mark
from clusterwalk_app.methods.cure.colours import cluster_slots
from clusterwalk_app.methods.merging.names import cluster_name, cluster_phrase
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import _, current_precision, exact, number, point, precise_point
from clusterwalk_app.text.numbers import reusable

_MOST_TERMS = 12
_MOST_HIGHLIGHTED = 30
_MOST_PAIRS_IN_PASSING = 100_000


@dataclass(frozen=True, eq=False)
class ClusterView:
    """Names, colours and explains the clusters of one state of Q and T."""

    run: Run[CureStep]
    context: FrameContext
    state: State
    steps: Sequence[CureStep]  # The steps that led to this state.
    coloured_as: "ClusterView | None" = None  # A later state whose colours to use, as the plot does.

    @property
    def linkage(self) -> str:
        return str(self.run.options["linkage"])

    @property
    def alpha(self) -> float:
        return float(self.run.options["alpha"])

    @property
    def values(self) -> Floats:
        return self.context.objects.values

    @property
    def has_own_representatives(self) -> bool:
        """Whether the representatives are something other than the clusters' own points."""
        return self.linkage in {"cure", "centroid"}

    @property
    def uses_tree(self) -> bool:
        return self.linkage not in {"average", "complete"}

    def place(self, positions: Floats) -> Floats:
        return self.context.viewport.projection.place(positions)

    @cached_property
    def _sizes(self) -> Rows:
        sizes = np.zeros(len(self.state.rows), np.intp)
        sizes[np.searchsorted(self.state.rows, self.state.order)] = self.state.sizes
        return sizes

    def sizes(self, clusters: Rows) -> Rows:
        return self._sizes[self.state.rows.searchsorted(clusters)]

    def size(self, cluster: int) -> int:
        return int(self._sizes[self.state.rows.searchsorted(cluster)])

    @reusable
    def name(self, cluster: int) -> str:
        """Return a cluster's name for a table."""
        return cluster_name(self.context, self.state.members(cluster))

    def phrase(self, cluster: int) -> str:
        """Return a cluster's name for the middle of a sentence."""
        return cluster_phrase(self.context, self.state.members(cluster))

    @cached_property
    def _slots(self) -> dict[int, int]:
        return cluster_slots(self.run, self.state, self.steps)

    def slot(self, cluster: int) -> int:
        """Return a cluster's palette slot. A point that is still alone has −1, which is grey."""
        if later := self.coloured_as:
            return later.slot(int(later.state.owner(np.array([cluster]))[0]))
        return self._slots.get(cluster, -1)

    def slots(self, clusters: Rows) -> Rows:
        return np.array([self._slots.get(cluster, -1) for cluster in clusters.tolist()], np.intp)

    def marker(self, cluster: int) -> Markup:
        """Return the cluster's marker on the plot, for a table."""
        slot = self.slot(cluster)
        return (
            cluster_mark(slot) if slot >= 0 else Markup('<i class="key circle quiet" aria-hidden="true"></i>')
        )

    def name_with_marker(self, cluster: int) -> Markup:
        return self.marker(cluster) + self.name(cluster)

    @reusable
    def hover_points(self, cluster: int) -> Markup:
        members = self.state.members(cluster)
        return self.context.hover_points(*members[:: -(-len(members) // _MOST_HIGHLIGHTED)])

    def centroid(self, cluster: int) -> Floats:
        centroid: Floats = self.values[self.state.members(cluster)].mean(axis=0)
        return centroid

    def explainable_centroid(self, cluster: int) -> Markup:
        members, centroid = self.values[self.state.members(cluster)], self.centroid(cluster)
        total = precise_point(members.sum(axis=0))
        if len(members) <= _MOST_TERMS:
            total = f"[{' + '.join(point(member, exact) for member in members)}]"
        about = _("Add up the cluster's points, and divide by how many there are")
        return explainable(
            point(centroid), f"{about}\n{total} / {number(len(members))} → {precise_point(centroid)}"
        )

    @reusable
    def explainable_representatives(self, cluster: int, most: int | None = None) -> list[Markup]:
        if self.linkage == "centroid" and self.size(cluster) > 1:
            return [self.explainable_centroid(cluster)]
        rows = self.state.picked(cluster)[:most]
        moves = self.linkage == "cure" and self.size(cluster) > 1
        centroid, opened = precise_point(self.centroid(cluster)) if moves else "", []
        for row, spot in zip(rows.tolist(), self.state.positions(rows), strict=True):
            p, name = point(self.values[row], exact), self.context.name(row)
            explained = _("This point ({name}) represents itself.", name=name)
            if moves:
                about = _("A picked point ({name}), moved towards the centroid", name=name)
                explained = f"{about}\n{p} + {exact(self.alpha)}·[{centroid} − {p}] → {precise_point(spot)}"
            opened.append(
                explainable(
                    point(spot),
                    explained,
                    self.context.hover_paths([self.context.xy[row], *self.place(spot)]),
                )
            )
        return opened


@dataclass(frozen=True, eq=False)
class ClusterPair:
    """Two clusters and the distance between them.

    Each comes with its own view, because w takes the id of u or v: an id means one cluster before a merge
    and another after it.
    """

    cluster_view: ClusterView
    a: int
    other: ClusterView
    b: int
    in_passing: bool = False  # Whether it is one of many, and so not worth a long search for its ends.

    @cached_property
    def ends(self) -> tuple[Floats, Floats] | None:
        """The two positions between which the distance is measured."""
        pairs = self.cluster_view.size(self.a) * self.other.size(self.b)
        if self.cluster_view.linkage == "average" and pairs > 1:
            return None  # An average has no ends.
        if (
            self.in_passing
            and pairs > _MOST_PAIRS_IN_PASSING
            and not self.cluster_view.has_own_representatives
        ):
            return None
        a, b = self.cluster_view.state.tree[self.a], self.other.state.tree[self.b]
        if len(a) == len(b) == 1:
            return a[0], b[0]
        return distance_between(a, b, self.cluster_view.linkage).ends

    @property
    def path(self) -> Floats:
        """The line from a to b on the plot: between the ends of their distance, or else their centroids."""
        return self.cluster_view.place(
            np.array(self.ends or (self.cluster_view.centroid(self.a), self.other.centroid(self.b)))
        )

    def explainable(self, distance: float) -> Markup:
        distance = current_precision().denoised(distance)
        title = f"d({self.cluster_view.name(self.a)}, {self.other.name(self.b)})"
        sizes = self.cluster_view.size(self.a), self.other.size(self.b)
        linkage = self.cluster_view.linkage
        if self.ends:
            arithmetic = f"{formula(*self.ends)} {equals(distance)}"
        elif linkage == "average":
            arithmetic = average_arithmetic(distance, *sizes)
        else:
            arithmetic = number(distance, 4)
        about = meaning(linkage) if max(sizes) > 1 else ""
        explained = "\n".join(filter(None, [about, f"{title} = {arithmetic}"]))
        return explainable(
            number(distance),
            explained,
            self.cluster_view.context.hover_paths(self.path, label=number(distance)),
        )


def average_arithmetic(mean: float, first: int, second: int) -> str:
    return f"{number(mean * first * second, 4)} / ({number(first)}·{number(second)}) {equals(mean)}"


def meaning(linkage: str) -> str:
    """Say what a linkage measures."""
    return {
        "centroid": _("Between the two centroids"),
        "single": _("Between the two nearest points"),
        "average": _("The mean over all pairs of points"),
        "complete": _("Between the two farthest points"),
        "cure": _("Between the two nearest representatives"),
    }[linkage]
