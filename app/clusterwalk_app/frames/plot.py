"""The scatter plot of the objects, built up layer by layer."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from clusterwalk.arrays import Floats, Rows
from clusterwalk.distances import Space, make_space
from clusterwalk.fast.recent import RecentResults
from clusterwalk_app.frames.charts import Figure, Trace, axis, chart
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.name_labels import Obstacles, name_labels
from clusterwalk_app.frames.outlines import skeleton
from clusterwalk_app.frames.palette import FAINT, LOOKS, MUTED, SURFACE, cluster_colour, cluster_shape
from clusterwalk_app.frames.territories import territories
from clusterwalk_app.frames.viewport import hover_texts, packed, plot_text, thinned

MOST_NAMED = 40  # Up to this many objects, each has its name on the plot.
MOST_ANNOTATED = 16  # Up to this many, there is room for a number beside each name, and for bent lines.
_MOST_INLINE = 300  # With more objects, their positions are sent once and not in every frame.
_TYPICAL_PIXELS = np.array([680, 440])
_CLEARANCE = 9  # The pixels that a line keeps from a point which it only passes.
# The many beats of one step have the same territories.
_recent_territories = RecentResults(64)
_MOST_TERRITORIES = 30
_EUCLIDEAN = make_space([[0.0, 0.0]])
# These metrics only ask whether values are equal, so they say nothing about the places between the objects.
_WITHOUT_TERRITORIES = {"hamming", "jaccard"}


def _rows(rows: ArrayLike) -> Rows:
    return np.atleast_1d(np.asarray(rows, np.intp))


def _pairs(xy: ArrayLike) -> Floats:
    return np.asarray(xy, np.float64).reshape(-1, 2)


def _joined(lines: Iterable[Floats]) -> Floats:
    """Put lines into one array, with a gap after each."""
    gap = np.full((1, 2), np.nan)
    return np.vstack([part for line in lines for part in (line, gap)] or [gap])


def _columns(xy: Floats) -> Trace:
    x, y = np.where(np.isnan(xy), np.array(None), xy).T.tolist()
    return {"x": x, "y": y}


def _showing_values(trace: Trace) -> Trace:
    """Let a layer of objects show their values, which are its `text`, under the name that is pointed at."""
    if (
        trace["hoverinfo"] == "text"
        and trace["mode"] == "markers"
        and ("text" in trace or "pick" in trace["meta"])
    ):
        return trace | {"hovertemplate": "<b>%{hovertext}</b><br>%{text}<extra></extra>"}
    return trace


class Plot:
    """A plot under construction. Later layers go on top, and a layer with a `name` enters the legend."""

    def __init__(self, context: FrameContext) -> None:
        self.context = context
        self.traces: list[Trace] = []
        self.shapes: list[dict[str, Any]] = []
        self._backdrop: list[Trace] = []
        self._markers: list[Floats] = []
        self._paths: list[Floats] = []
        self._notes: dict[int, str] = {}
        viewport = context.viewport
        self.visible_rows = thinned(context.n) if context.is_sample else viewport.visible_rows
        self.marker_size = float(np.interp(np.log10(len(self.visible_rows)), [1.3, 2.3, 3.5], [13, 8, 4]))
        scales = _TYPICAL_PIXELS / np.ptp(viewport.ranges, axis=1)
        self._pixels = np.full(2, scales.min()) if viewport.equal_scales else scales
        if context.is_sample:
            size = 9 if len(viewport.visible_rows) <= MOST_NAMED else 4
            behind = self._picked(np.arange(len(viewport.visible_rows)), FAINT, "circle", size, "", 0.6)
            behind["hoverinfo"] = "skip"

    def markers(
        self,
        xy: ArrayLike,
        colour: str,
        shape: str = "circle",
        size: float | None = None,
        *,
        name: str = "",
        opacity: float = 1,
        hover: Iterable[str] | None = None,
        moved_from: ArrayLike | None = None,
        key: str = "",
    ) -> Trace:
        """Draw markers at any positions.

        They glide in from `moved_from`, or from where the markers with this `key` were in the frame before.
        """
        xy = _pairs(xy)
        self._markers.append(np.column_stack([xy, np.full(len(xy), size or self.marker_size)]))
        trace = self._add_markers(_columns(xy), colour, shape, size or self.marker_size, name, opacity)
        if hover is not None:
            trace.update(hoverinfo="text", hovertext=[plot_text(text) for text in hover])
        if key:
            trace["meta"]["key"] = key
        if moved_from is not None:
            trace["meta"]["from"] = _pairs(moved_from).tolist()
        return trace

    def points(
        self, rows: ArrayLike, colour: str, shape: str = "circle", size: float | None = None, **more: Any
    ) -> Trace:
        """Draw these objects, each linked with its rows in the tables. `more` is as for `markers`."""
        rows = _rows(rows)
        trace = self.markers(
            self.context.xy[rows], colour, shape, size, hover=self.context.objects.names(rows), **more
        )
        trace.update(customdata=rows.tolist(), text=hover_texts(self.context.objects, rows))
        return trace

    def points_where(
        self, among: ArrayLike, colour: str, shape: str = "circle", *, name: str = "", opacity: float = 1
    ) -> Trace:
        """Draw the objects that a mask over `visible_rows` selects."""
        positions = np.flatnonzero(np.broadcast_to(np.asarray(among), self.visible_rows.shape))
        if self.context.is_sample or len(self.visible_rows) <= _MOST_INLINE:
            return self.points(self.visible_rows[positions], colour, shape, name=name, opacity=opacity)
        return self._picked(positions, colour, shape, self.marker_size, name, opacity)

    def clusters(self, slots: Rows, *, opacity: float = 1) -> list[Trace]:
        """Draw `visible_rows`, each in the look of its palette slot. Slot −1 is grey, and −2 is left out."""
        looks = np.where(slots < 0, slots, slots % LOOKS)
        return [
            self.points_where(looks == look, MUTED, "circle", opacity=0.6 * opacity)
            if look < 0
            else self.points_where(looks == look, cluster_colour(look), cluster_shape(look), opacity=opacity)
            for look in np.unique(looks[looks > -2]).tolist()
        ]

    def paths(
        self,
        paths: Iterable[ArrayLike],
        colour: str,
        width: float = 2,
        *,
        dash: str = "solid",
        name: str = "",
        opacity: float = 1,
        arrows: bool = False,
    ) -> Trace:
        """Draw lines, each through its own list of positions."""
        lines = [_pairs(path) for path in paths]
        self._paths += lines
        style = {"color": colour, "width": width, "dash": dash}
        trace = self._add({**_columns(_joined(lines)), "mode": "lines", "line": style}, name, opacity)
        if arrows:
            sizes = [size for line in lines for size in [*[0] * (len(line) - 1), 6 + 2.5 * width, 0]]
            head = {"symbol": "arrow", "angleref": "previous", "standoff": self.marker_size / 2 + 1}
            marker = {**head, "size": sizes, "color": colour, "opacity": 1, "line": {"width": 0}}
            trace.update(mode="lines+markers", marker=marker)
        return trace

    def connect(
        self, starts: ArrayLike, ends: ArrayLike, colour: str, width: float = 2, **more: Any
    ) -> Trace:
        """Draw a line from each start to its end, bent where it would run over an object."""
        pairs = zip(*np.broadcast_arrays(_pairs(starts), _pairs(ends)), strict=True)
        return self.paths([self._route(a, b) for a, b in pairs if (a != b).any()], colour, width, **more)

    def territories(self, sites: ArrayLike, slots: Iterable[int], space: Space | None = None) -> None:
        """Tint the part of the plot that is nearest to each site, in the colour of its palette slot.

        The sites are positions on the plot, and a tie goes to the earlier one. `space` has the metric, which
        is otherwise Euclidean. Nothing is drawn on a projection, where the borders would mislead.
        """
        sites, viewport, space = _pairs(sites), self.context.viewport, space or _EUCLIDEAN
        if not viewport.shows_all_features or not 0 < len(sites) <= _MOST_TERRITORIES:
            return
        if space.categorical or space.metric in _WITHOUT_TERRITORIES or np.isnan(space.columns).any():
            return
        to_columns = viewport.projection.basis.T
        extents = np.ptp(viewport.ranges, axis=1)
        units = np.full(2, extents.max()) if viewport.equal_scales else extents
        middle = viewport.ranges.mean(axis=1)

        def measure(a: Floats, b: Floats) -> Floats:
            return space.between_positions(a @ to_columns, b @ to_columns)

        arrays = (space.ranges, to_columns, sites, middle, units)
        key = (space.metric, space.p, *(array.tobytes() for array in arrays))
        rings = _recent_territories.get(key, lambda: territories(sites, measure, middle, units))
        borders = []
        for site, slot, ring in zip(sites.tolist(), slots, rings, strict=True):
            borders.append(self._rounded(np.vstack([ring, ring[:1]])))
            fill = {"mode": "none", "fill": "toself", "fillcolor": cluster_colour(slot)}
            meta = {"territory": int(slot), "site": site}
            self._add_backdrop(_columns(borders[-1]) | fill, 0.13, meta)
        is_euclidean = space.metric in {"euclidean", "sqeuclidean"}
        edge = {"mode": "lines", "line": {"color": SURFACE, "width": 2.5}}
        self._add_backdrop(
            _columns(_joined(borders)) | edge, 1, {"borders": "bisectors" if is_euclidean else "other"}
        )

    def outline(self, clusters: Iterable[ArrayLike], colour: str, *, opacity: float = 1) -> None:
        """Draw a translucent band that follows the shape of each cluster, which is a list of positions."""
        width = max(26, 2.8 * self.marker_size)
        shapes = [xy[thinned(len(xy))] for xy in map(_pairs, clusters) if len(xy)]
        if not shapes:
            return
        edges = np.vstack([self._rounded(xy[skeleton(xy * self._pixels, width)]) for xy in shapes])
        band = {
            "mode": "lines+markers",  # The markers are the round ends of the lines.
            "line": {"color": colour, "width": width},
            "marker": {"color": colour, "size": width, "line": {"width": 0}},
        }
        self._add_backdrop(_columns(_joined(edges)) | band, 0.17 * opacity, {"outline": True})

    def annotate(self, notes: Mapping[int, str]) -> None:
        """Put bold text after objects' names. A large set names only the objects that are given here."""
        self._notes.update({int(row): text for row, text in notes.items()})

    def send_to_back(self) -> None:
        """Move the layer that was added last behind all the others."""
        self.traces.insert(0, self.traces.pop())

    def caption(self) -> str:
        """Return the note under the picture, which says how it differs from the data."""
        return self.context.viewport.caption()

    def figure(self) -> Figure:
        viewport = self.context.viewport
        # Axes that are simply called x and y need no titles.
        titles = viewport.columns if viewport.columns not in {("x",), ("x", "y")} else ()
        x, y = (
            axis(title, range=extent.tolist(), showticklabels=bool(viewport.columns), exponentformat="SI")
            for title, extent in zip([*titles, "", ""], viewport.ranges, strict=False)
        )
        if viewport.equal_scales:
            y["scaleanchor"] = "x"
        low, high = viewport.ranges[1]
        if high - low < 0.1 * max(abs(low), abs(high), 1):
            y["automargin"] = True  # Ticks such as −9.135 need a wider margin, which takes time to measure.
        if viewport.is_line:
            y["visible"] = False
        margin = {"l": 58 if titles else 40, "r": 8, "t": 4, "b": 44 if titles else 26}
        return chart(
            [*self._backdrop, *map(_showing_values, self.traces), *self._labels()],
            xaxis=x,
            yaxis=y,
            shapes=self.shapes,
            margin=margin,
            dragmode="zoom",
            meta={"whole": viewport.whole_ranges.tolist()},
            uirevision=str(viewport.ranges.tolist()),
        )

    def _add(self, trace: Trace, name: str, opacity: float) -> Trace:
        trace |= {"type": "scatter", "hoverinfo": "skip", "opacity": opacity, "meta": {}}
        trace |= {"name": plot_text(name), "showlegend": bool(name)}
        self.traces.append(trace)
        return trace

    def _add_backdrop(self, trace: Trace, opacity: float, meta: dict[str, Any]) -> None:
        """Add a layer that stays behind all the markers and lines."""
        self._add(trace, "", opacity)["meta"] = meta
        self._backdrop.append(self.traces.pop())

    def _rounded(self, xy: Floats) -> Floats:
        """Round positions to a twentieth of a pixel or finer, so that they are short to send."""
        return xy.round(int(np.ceil(np.log10(20 * self._pixels.max()))))

    def _add_markers(
        self, at: Trace, colour: str, shape: str, size: float, name: str, opacity: float
    ) -> Trace:
        outline = {"width": 2} if shape.endswith("-open") else {"color": SURFACE, "width": int(size > 7)}
        marker = {"color": colour, "symbol": shape, "size": size, "line": outline}
        return self._add({**at, "mode": "markers", "marker": marker}, name, opacity)

    def _picked(
        self, positions: Rows, colour: str, shape: str, size: float, name: str, opacity: float
    ) -> Trace:
        """Add markers that the player looks up among `Viewport.shared_points`, by their positions there."""
        trace = self._add_markers({}, colour, shape, size, name, opacity)
        trace.update(hoverinfo="text", meta={"pick": packed(positions.astype(np.uint16))})
        return trace

    def _route(self, start: Floats, end: Floats) -> Floats:
        """Return a straight line, or a parabola if the line would run over an object."""
        if self.context.n > MOST_ANNOTATED:
            return np.array([start, end])
        along, others = (end - start) * self._pixels, (self.context.xy - start) * self._pixels
        length = np.hypot(*along)
        normal = np.array([-along[1], along[0]]) / length
        reached = others @ along / length
        if not ((reached > 10) & (reached < length - 10) & (np.abs(others @ normal) < _CLEARANCE)).any():
            return np.array([start, end])
        t = np.linspace(0, 1, 17)[:, None]
        bulge = normal * (1 if normal[1] >= 0 else -1) * min(14 + 0.12 * length, 80) / self._pixels
        curve: Floats = start + t * (end - start) + 4 * t * (1 - t) * bulge
        return curve

    def _labels(self) -> list[Trace]:
        n = self.context.n
        is_small = n <= MOST_NAMED
        rows = list(dict.fromkeys([*self._notes, *range(n if is_small else 0)]))[:MOST_NAMED]
        if not rows:
            return []
        obstacles = Obstacles(self._markers, self._paths if is_small else [], self.marker_size, self._pixels)
        notes = {row: self._notes.get(row, "") for row in rows}
        optional = notes.keys() - self._notes if n > MOST_ANNOTATED else ()
        size = 12 if is_small and n > 20 else 15
        return [name_labels(self.context, notes, obstacles, size=size, optional=optional)]
