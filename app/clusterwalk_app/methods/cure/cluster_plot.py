"""The plot of CURE's clusters: whole, or close up where a merge would be too small to see."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from clusterwalk.arrays import Floats, Rows
from clusterwalk_app.frames.charts import Trace
from clusterwalk_app.frames.palette import ACCENT, INK, LOOKS, MUTED, REPRESENTATIVE_SHAPE, cluster_colour
from clusterwalk_app.frames.plot import MOST_NAMED, Plot
from clusterwalk_app.methods.cure.cluster_view import ClusterPair, ClusterView
from clusterwalk_app.methods.merging.colours import COLOURS
from clusterwalk_app.text import _

_MOST_ARROWS = 60
_MOST_SPARSE = 120  # Among more points, a representative needs an outline to stand out.
_MOST_REPRESENTATIVES = 400
_MOST_OUTLINES = 100
_NEIGHBOURS = 14  # A close-up has about this many points in its middle.
_WORTH_A_CLOSE_UP = 0.4  # A close-up must be at most this share of the whole plot's width.


def close_up(cluster_view: ClusterView, positions: Floats) -> Floats | None:
    """Return axis ranges around these positions, or None if the whole plot shows them well enough."""
    context, rows = cluster_view.context, cluster_view.state.rows
    if context.n <= MOST_NAMED:
        return None
    whole = np.ptp(context.viewport.ranges, axis=1)
    units = np.full(2, whole.max()) if context.viewport.equal_scales else whole
    centre = (positions.min(axis=0) + positions.max(axis=0)) / 2
    spans = (np.abs(context.xy[rows] - centre) / units).max(axis=1)
    spans = spans[spans > 0]
    crowd = np.sort(spans)[:_NEIGHBOURS].max() if len(spans) else 1
    half = max(1.3 * (np.abs(positions - centre) / units).max(), crowd)
    if 2 * half > _WORTH_A_CLOSE_UP * (whole / units).max():
        return None
    ranges: Floats = centre[:, None] + np.outer(half * units, [-1, 1])
    return ranges


def draw_clusters(plot: Plot, rows: Rows, slots: Rows) -> list[Trace]:
    """Draw the clusters on a plot that has only these rows of the data set.

    Each point is given its row in the whole data set, because the tables refer to it by that row.
    """
    traces = plot.clusters(slots)
    for trace in traces:
        if "customdata" in trace:
            trace["customdata"] = rows[trace["customdata"]].tolist()
    return traces


class ClusterPlot(Plot):
    """A plot of CURE's clusters, which may show only a sample, a part or a close-up.

    The methods that are added here take rows of the whole data set, whichever of them the plot shows.
    """

    def __init__(
        self, cluster_view: ClusterView, ranges: Floats | None = None, *, labels: Rows | None = None
    ) -> None:
        """Draw the points of the clusters in Q, or with `labels` all the points."""
        self.cluster_view, context, state = cluster_view, cluster_view.context, cluster_view.state
        rows = state.rows if labels is None else np.arange(context.n)
        if ranges is not None:
            # The plot is wider than high, and shows more than was asked for.
            reach = np.ptp(ranges, axis=1) * (0.95 if context.viewport.equal_scales else 0.5, 0.5)
            rows = rows[(np.abs(context.xy[rows] - ranges.mean(axis=1)) <= reach).all(axis=1)]
            context = replace(context, viewport=replace(context.viewport, ranges=ranges))
        self.rows: Rows = rows
        super().__init__(context.within(rows) if ranges is not None or len(rows) < context.n else context)
        self.is_sparse = len(rows) <= _MOST_SPARSE
        visible = rows[self.visible_rows]
        self.cluster_ids: Rows = np.unique(state.owner(rows)) if labels is None else state.ids
        owners = state.owner(visible) if labels is None else state.ids[labels[visible]]
        slots = cluster_view.slots(owners)
        if len(self.cluster_ids) > LOOKS and not self.is_sparse:  # Such small shapes all look alike.
            slots = np.where(slots < 0, slots, slots % COLOURS)
        self.point_traces = draw_clusters(self, rows, slots)
        self._outline_clusters(rows if labels is None else state.rows)

    def _outline_clusters(self, rows: Rows) -> None:
        """Outline the clusters of these rows, unless they are still too many and too small to tell apart."""
        cluster_view = self.cluster_view
        clusters = self.cluster_ids[cluster_view.slots(self.cluster_ids) >= 0].tolist()
        if len(clusters) > _MOST_OUTLINES:
            return
        owners, xy = cluster_view.state.owner(rows), cluster_view.context.xy[rows]
        shapes = defaultdict(list)
        for cluster in clusters:
            shapes[cluster_colour(cluster_view.slot(cluster))].append(xy[owners == cluster])
        for colour in sorted(shapes):
            self.outline(shapes[colour], colour)

    def mark_centroid(self, centroid: Floats) -> None:
        self.markers(
            self.cluster_view.place(centroid), INK, "cross", self.scaled_size(1.4), name=_("centroid")
        )

    def scaled_size(self, factor: float) -> float:
        return factor * max(self.marker_size, 8)

    def representatives(self, without: Iterable[int] = (), opacity: float = 0.55) -> None:
        """Draw the representatives of the clusters with more than one point, unless they are too many."""
        cluster_view, state = self.cluster_view, self.cluster_view.state
        if not cluster_view.has_own_representatives:
            return
        clusters = np.setdiff1d(self.cluster_ids[cluster_view.sizes(self.cluster_ids) > 1], list(without))
        rows = state.all_picked[np.isin(state.owner(state.all_picked), clusters)]
        if len(rows) > _MOST_REPRESENTATIVES:
            return
        slots = cluster_view.slots(state.owner(rows)) % LOOKS
        colours = np.array([cluster_colour(slot) for slot in slots.tolist()])
        for i, colour in enumerate(np.unique(colours).tolist()):
            mine = rows[colours == colour]
            trace = self.markers(
                cluster_view.place(state.positions(mine)),
                colour,
                REPRESENTATIVE_SHAPE,
                self.scaled_size(0.85 if self.is_sparse else 1.2),
                name="" if i else _("representative"),
                opacity=opacity if self.is_sparse else 1,
            )
            if not self.is_sparse:
                trace["marker"]["line"] = {"color": INK, "width": 1.2}

    def arrows(self) -> None:
        """Draw an arrow from each cluster in view to its closest, if they are few enough to tell apart."""
        cluster_view, state = self.cluster_view, self.cluster_view.state
        if len(self.cluster_ids) > _MOST_ARROWS or len(state.order) == 1 or self.context.hides_next_move:
            return
        in_view = np.isin(state.order, self.cluster_ids)
        pairs = zip(state.order[in_view].tolist(), state.closest[in_view].tolist(), strict=True)
        self.point_at(
            [ClusterPair(cluster_view, u, cluster_view, v, in_passing=True) for u, v in pairs],
            MUTED,
            1.5,
            _("to the closest cluster (u.mp)"),
        )

    def point_at(
        self, pairs: Iterable[ClusterPair], colour: str, width: float, name: str, dash: str = "solid"
    ) -> None:
        ends = np.array([pair.path for pair in pairs]).reshape(-1, 2, 2)
        self.lines(ends[:, 0], ends[:, 1], colour, width, name=name, arrows=True, dash=dash)

    def lines(self, starts: Floats, ends: Floats, colour: str, width: float, **more: Any) -> None:
        """Draw straight lines. They are never bent, because their lengths are what they show."""
        pairs = zip(*np.broadcast_arrays(starts, ends), strict=True)
        self.paths([(a, b) for a, b in pairs if (a != b).any()], colour, width, **more)

    def single_out(self, cluster: int) -> None:
        """Fade the other clusters, one of which may look like this one."""
        for trace in self.point_traces:
            trace["opacity"] *= 0.4
        rows = self.rows[self.visible_rows]
        is_member = self.cluster_view.state.owner(rows) == cluster
        self.point_traces += draw_clusters(
            self, self.rows, np.where(is_member, self.cluster_view.slot(cluster), -2)
        )

    def ring(self, rows: ArrayLike, colour: str = INK, name: str = "") -> None:
        xy = self.cluster_view.context.xy[np.asarray(rows, np.intp)]
        if len(xy):
            self.markers(xy[:: 1 + len(xy) // 500], colour, "circle-open", self.scaled_size(1.9), name=name)

    def locate(self, xy: Floats) -> None:
        """Ring the place of a merge that is too small to find on the whole plot."""
        self.markers(xy, ACCENT, "circle-open", 44, name=_("this merge"))

    def annotate_rows(self, notes: Mapping[int, str]) -> None:
        rows = [row for row in notes if row in self.rows]
        self.annotate({int(np.searchsorted(self.rows, row)): notes[row] for row in rows})


def plot_with_representatives(
    cluster_view: ClusterView, ranges: Floats | None = None, *, arrows: bool = True
) -> ClusterPlot:
    """Plot the clusters and their representatives, by default with an arrow to each one's closest."""
    plot = ClusterPlot(cluster_view, ranges)
    plot.representatives()
    if arrows:
        plot.arrows()
    return plot
