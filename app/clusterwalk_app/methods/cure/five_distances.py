"""The lecture's five distances between two clusters that the student picks."""

from functools import cached_property

import numpy as np
from markupsafe import Markup

from clusterwalk.arrays import Floats
from clusterwalk.hierarchy import five_distances
from clusterwalk.hierarchy.linkages import ClusterDistance
from clusterwalk_app.frames.arithmetic import equals, explainable, formula
from clusterwalk_app.frames.frame import Panel, panel
from clusterwalk_app.frames.palette import ACCENT, FAINT, GAIN, INK, REPRESENTATIVE_SHAPE
from clusterwalk_app.frames.plot import Plot
from clusterwalk_app.methods.cure.cluster_plot import ClusterPlot, close_up
from clusterwalk_app.methods.cure.cluster_view import ClusterView, average_arithmetic, meaning
from clusterwalk_app.methods.cure.settings import LINKAGE
from clusterwalk_app.methods.merging.names import point_phrase
from clusterwalk_app.text import _, current_precision, number

_MOST_PAIRS_DRAWN = 60
# Each linkage's line has a colour, a dash, and a marker at each end.
_LINE_STYLES = {
    "centroid": (INK, "dash", "cross"),
    "single": (GAIN, "solid", "circle-open"),
    "average": (FAINT, "solid", ""),
    "complete": ("var(--link)", "dot", "circle-open"),
    "cure": (ACCENT, "solid", REPRESENTATIVE_SHAPE),
}


class FiveDistances:
    """Shows the five distances between two clusters.

    They are the clusters of the objects that the view options `first` and `second` name. Without `second`,
    the first is measured against its closest cluster. Without either, the pair is the head of Q.
    """

    def __init__(self, cluster_view: ClusterView) -> None:
        self.cluster_view, context = cluster_view, cluster_view.context
        self.only = context.view["measure"] if context.view.get("measure") in _LINE_STYLES else None
        names = {option: context.view.get(option, "").strip() for option in ("first", "second")}
        self.named = {option: context.objects.row(name, option) for option, name in names.items() if name}

    @cached_property
    def problem(self) -> str:
        """The reason why the named points cannot be measured, or "" if they can."""
        state, context = self.cluster_view.state, self.cluster_view.context
        for row in self.named.values():
            if row not in state.rows:
                return _(
                    "At this step, {name} is in no cluster. Choose a point that is being clustered.",
                    name=point_phrase(context, row),
                )
        a, b = self.pair
        if a != b:
            return ""
        first, second = (point_phrase(context, row) for row in self.named.values())
        return _(
            "At this step, {first} and {second} are in the same cluster. Choose a point of another cluster.",
            first=first,
            second=second,
        )

    @cached_property
    def pair(self) -> tuple[int, int]:
        state = self.cluster_view.state
        a, *others = state.owner(np.array([*self.named.values()] or state.order[:1])).tolist()
        return a, others[0] if others else int(state.closest[state.order == a][0])

    @cached_property
    def members(self) -> list[Floats]:
        return [self.cluster_view.values[self.cluster_view.state.members(cluster)] for cluster in self.pair]

    @property
    def awaits_second(self) -> bool:
        """Whether the next click names the second point. Otherwise it starts a new pair."""
        has_first = "first" in self.named and self.named["first"] in self.cluster_view.state.rows
        return has_first and ("second" not in self.named or bool(self.problem))

    @cached_property
    def links(self) -> dict[str, ClusterDistance]:
        most = self.cluster_view.run.options["representatives"]
        return five_distances(*self.members, representatives=most, alpha=self.cluster_view.alpha)

    def _paths(self, linkage: str) -> list[Floats]:
        if ends := self.links[linkage].ends:
            return [self.cluster_view.place(np.array(ends))]
        a, b = self.members
        pairs = np.linspace(0, len(a) * len(b) - 1, min(len(a) * len(b), _MOST_PAIRS_DRAWN)).astype(int)
        return [self.cluster_view.place(np.array([a[pair // len(b)], b[pair % len(b)]])) for pair in pairs]

    def explainable(self, linkage: str) -> Markup:
        distance, ends, _points = self.links[linkage]
        distance = current_precision().denoised(distance)
        sizes = map(len, self.members)
        arithmetic = f"{formula(*ends)} {equals(distance)}" if ends else average_arithmetic(distance, *sizes)
        hover = self.cluster_view.context.hover_paths(*self._paths(linkage), label=number(distance))
        return explainable(number(distance), f"{meaning(linkage)}\n{arithmetic}", hover)

    def plot(self) -> Plot:
        cluster_view = self.cluster_view
        # While a point is still to be chosen, every point must be in view.
        is_whole = cluster_view.context.view.get("zoom") == "off" or self.problem or self.awaits_second
        plot = ClusterPlot(
            cluster_view,
            None if is_whole else close_up(cluster_view, cluster_view.place(np.vstack(self.members))),
        )
        for trace in plot.point_traces:
            trace["meta"]["go"] = "second={name}" if self.awaits_second else "first={name}&second="
        if self.awaits_second:
            plot.ring([self.named["first"]], name=_("your first point"))
        if self.problem:
            return plot
        for linkage in [self.only] if self.only else _LINE_STYLES:
            colour, dash, shape = _LINE_STYLES[linkage]
            paths, name = self._paths(linkage), str(LINKAGE.options[linkage])
            plot.paths(paths, colour, 3 if shape else 1, dash=dash, name=name)
            if shape:
                plot.markers(paths[0], colour, shape, plot.scaled_size(1.7 if "open" in shape else 1.1))
            else:
                plot.send_to_back()
        return plot

    def panel(self) -> Panel:
        objects = self.cluster_view.context.objects
        lines = [
            (name, LINKAGE.options[name], *_LINE_STYLES[name][:2], meaning(name), self.explainable(name))
            for name in ([] if self.problem else _LINE_STYLES)
        ]
        # The fields keep what was typed or clicked, and otherwise name a point of each cluster.
        rows = [*self.named.values()]
        if not self.problem:
            rows += self.pair[len(rows) :]
        return panel(
            "distances", "cure/distances.html", comparison=self, lines=lines, fields=objects.names(rows)
        )
