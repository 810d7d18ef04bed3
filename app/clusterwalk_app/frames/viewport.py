"""Which of a run's objects are plotted and where, with the caption that says what the plot leaves out."""

import base64
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from html import escape
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from clusterwalk.arrays import Floats, Rows
from clusterwalk.distances import make_space
from clusterwalk.randomness import draw_rows, stream
from clusterwalk_app import limits
from clusterwalk_app.data.projection import Projection, by_columns, by_mds, by_pca
from clusterwalk_app.frames.object_values import hover_lines
from clusterwalk_app.parameters import Whole
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.run import library_errors
from clusterwalk_app.text import Message, _

# Plots are SVG, which slows down past this many points. WebGL would need a looser content security policy.
MOST_DRAWN = 3_000
AXES = ("axis_x", "axis_y")
ORIENTATION = ("flip", "turn")
_TURN = Whole(
    "turn", Message("turn"), Message("How many degrees a map is turned, anticlockwise."), least=0, most=359
)
# With a run's usual seed, its sample would be exactly the points that are plotted.
_THINNING_SEED = 314159
_PADDING = 0.09
_MOST_STRETCH = 12
_BY_EQUALITY = ("hamming", "jaccard")  # These metrics only ask whether two values are equal.


def packed(array: NDArray[Any]) -> str:
    return base64.b64encode(array.tobytes()).decode()


def plot_text(text: str) -> str:
    """Escape text for Plotly, which would read it as markup."""
    return escape(text, quote=False).replace("%{", "%&#123;")


def hover_texts(objects: Objects, rows: Iterable[int]) -> list[str]:
    """Return the values of these objects, as Plotly shows them under the name of one that is pointed at."""
    return ["<br>".join(map(plot_text, lines)) for lines in hover_lines(objects, rows)]


def thinned(n: int) -> Rows:
    """Return the rows to plot out of n: all of them, or a fixed random sample if they are too many."""
    return np.arange(n) if n <= MOST_DRAWN else draw_rows(stream(_THINNING_SEED), n, MOST_DRAWN)


@dataclass(frozen=True, eq=False)
class Viewport:
    projection: Projection
    columns: tuple[str, ...]  # The columns on the axes. PCA and MDS have none.
    visible_rows: Rows  # All the rows, or a sample of them in a large set.
    ranges: Floats  # [[left, right], [bottom, top]]
    whole_ranges: Floats  # The ranges that hold all the objects. A close-up has smaller `ranges`.
    metric: str = ""  # The one that the objects were prepared for, if any.

    @property
    def shows_all_features(self) -> bool:
        """Whether the plot shows all of the objects' coordinates."""
        return self.projection.method == "plain" and len(set(self.columns)) == len(self.columns)

    @property
    def is_map(self) -> bool:
        """Whether the plot is made from distances alone, so that it can be turned and flipped."""
        return self.projection.method == "mds"

    @property
    def is_line(self) -> bool:
        return len(self.columns) == 1

    @property
    def equal_scales(self) -> bool:
        extents = np.ptp(self.ranges, axis=1)
        return not self.columns or self.is_line or bool(extents.max() < _MOST_STRETCH * extents.min())

    @property
    def visible_xy(self) -> Floats:
        """The positions of `visible_rows`, which the traces of a large figure pick from."""
        return self.projection.xy[self.visible_rows]

    def caption(self) -> str:
        """Return the sentences that say how the plot differs from the data."""
        projection, parts = self.projection, []
        if projection.method == "pca":
            parts.append(
                _(
                    "Only a projection (PCA): it keeps {share}% of the variance. Distances use all columns.",
                    share=np.floor(1000 * projection.kept + 1e-6) / 10,
                )
            )
        elif projection.method == "columns":
            parts.append(_("Only a projection on two columns. Distances use all columns."))
        elif projection.method == "mds" and projection.distortion > 1e-6 * np.ptp(self.ranges[0]):
            parts.append(
                _(
                    "This drawing is approximate (MDS): lengths are off by up to {error}.",
                    error=projection.distortion,
                )
            )
        elif projection.method == "mds":
            parts.append(_("A projection of the distances (MDS), which here fits them exactly."))
        if self.metric == "cosine":
            parts.append(
                _("The cosine distance compares directions from the origin, not lengths on the plot.")
            )
        elif self.metric in _BY_EQUALITY and projection.method != "mds":
            parts.append(_("This distance counts the values that differ, not lengths on the plot."))
        if not self.equal_scales:
            parts.append(_("The axes have different scales."))
        if len(self.visible_rows) < len(projection.xy):
            parts.append(
                _(
                    "{drawn} of the {n} points are drawn; the numbers use all of them.",
                    drawn=len(self.visible_rows),
                    n=len(projection.xy),
                )
            )
        return " ".join(parts)

    def shared_points(self, objects: Objects) -> dict[str, object]:
        """Return a large data set's points, which are sent once. Its frames refer to them by position."""
        xy = self.visible_xy
        return {
            "x": packed(xy[:, 0]),
            "y": packed(xy[:, 1]),
            "rows": packed(self.visible_rows.astype(np.uint32)),
            "names": [plot_text(name) for name in objects.names(self.visible_rows)],
            "values": hover_texts(objects, self.visible_rows),
        }


def _chosen_columns(objects: Objects, view: Mapping[str, str]) -> tuple[int, ...]:
    chosen = {axis: view[axis] for axis in AXES if view.get(axis)}
    for axis, name in chosen.items():
        if name not in objects.columns:
            message = Message("There is no column called “{name}” to draw; choose another.", name=name[:40])
            raise Refusal(message, field=axis)
    if not chosen or len(objects.columns) < 2:
        return ()
    spare = next((name for name in objects.columns if name not in chosen.values()), objects.columns[0])
    return tuple(objects.columns.index(chosen.get(axis, spare)) for axis in AXES)


def _project(objects: Objects, chosen: tuple[int, ...]) -> tuple[Projection, tuple[str, ...]]:
    if objects.is_matrix:
        return by_mds(objects.values), ()
    if chosen:
        return by_columns(objects.values, *chosen), tuple(objects.columns[column] for column in chosen)
    is_by_distance = objects.categorical or (objects.metric in _BY_EQUALITY and len(objects.columns) > 2)
    if is_by_distance and objects.n <= limits.MATRIX_OBJECTS.value:
        everyone = np.arange(objects.n)
        with library_errors(objects):
            space = make_space(objects.values, objects.metric or "gower", 2.0, objects.categorical)
            return by_mds(space.between(everyone, everyone)), ()
    if len(objects.columns) <= 2:
        return by_columns(objects.values), objects.columns
    return by_pca(objects.values), ()


def _oriented(projection: Projection, view: Mapping[str, str]) -> Projection:
    """Mirror a map from left to right if the view asks for that, and then turn it."""
    angle = np.radians(_TURN.parse(view.get("turn") or "0"))
    rotation = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return replace(projection, xy=projection.xy * [-1 if view.get("flip") else 1, 1] @ rotation)


def _make_viewport(objects: Objects, projection: Projection, columns: tuple[str, ...]) -> Viewport:
    ranges = np.array([[axis.min(), axis.max()] for axis in projection.xy.T])
    extents = np.ptp(ranges, axis=1)
    margins = _PADDING * np.where(extents > 1e-9 * extents.max(), extents, extents.max() or 10)
    ranges = ranges + np.outer(margins, [-1, 1])
    return Viewport(projection, columns, thinned(objects.n), ranges, ranges, objects.metric)


_viewports: WeakKeyDictionary[Objects, tuple[threading.Lock, LRUCache[tuple[int, ...], Viewport]]]
_viewports = WeakKeyDictionary()


def viewport_of(objects: Objects, view: Mapping[str, str]) -> Viewport:
    """Return the viewport that the view asks for. The latest two projections are cached."""
    chosen = _chosen_columns(objects, view)
    lock, kept = _viewports.setdefault(objects, (threading.Lock(), LRUCache(2)))
    with lock:
        if chosen not in kept:
            kept[chosen] = _make_viewport(objects, *_project(objects, chosen))
        viewport = kept[chosen]
    if viewport.is_map and any(view.get(key) for key in ORIENTATION):
        return _make_viewport(objects, _oriented(viewport.projection, view), ())
    return viewport
