"""The names that stand beside the objects on a plot, each with any note that the frame gives it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk_app.frames.charts import Trace
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.label_places import label_sides
from clusterwalk_app.frames.palette import INK, SURFACE
from clusterwalk_app.frames.viewport import plot_text
from clusterwalk_app.text.direction import isolated

_LONGEST_NAME = 18
_HALO = ", ".join(f"{x}px {y}px 2px {SURFACE}" for x in (-1, 1) for y in (-1, 1))


class Obstacles(NamedTuple):
    """What a plot has drawn, and its labels should keep clear of."""

    markers: list[Floats]  # Each row is a position and a size.
    paths: list[Floats]
    marker_size: float  # That of an object which has no row in `markers`.
    pixels: Floats  # The pixels in a unit of each axis, on a plot of a typical size.


def name_labels(
    context: FrameContext,
    notes: Mapping[int, str],
    obstacles: Obstacles,
    *,
    size: float,
    optional: Collection[int],
) -> Trace:
    """Label each row that `notes` has. Those that are `optional` are left out where there is no room."""
    rows, pixels = list(notes), obstacles.pixels
    names = [
        name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        for name in context.objects.names(rows)
    ]
    at = context.xy[rows]
    markers = np.vstack([np.column_stack([at, np.full(len(at), obstacles.marker_size)]), *obstacles.markers])
    coincide = (markers[:, :2] == at[:, None]).all(axis=2)
    # An invisible marker of this size keeps the label clear of the real marker.
    spacers = (coincide * markers[:, 2]).max(axis=1) + 3
    sides, crowded = label_sides(
        at * pixels,
        [len(f"{name} {note}".strip()) for name, note in zip(names, notes.values(), strict=True)],
        markers[:, :2] * pixels,
        _points_along(obstacles.paths) * pixels,
        spacers / 1.6 + 1,  # This is Plotly's own gap between a marker and its text.
        context.viewport.ranges[0] * pixels[0],
    )
    texts = [
        "" if is_crowded and row in optional else _text(name, notes[row])
        for row, name, is_crowded in zip(rows, names, crowded, strict=True)
    ]
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": at[:, 0].tolist(),
        "y": at[:, 1].tolist(),
        "text": texts,
        "textposition": sides,
        "textfont": {"size": size, "color": INK, "shadow": _HALO},
        "marker": {"size": spacers.tolist(), "opacity": 0},
        "hoverinfo": "skip",
        "cliponaxis": False,
        "showlegend": False,
    }


def _text(name: str, note: str) -> str:
    return plot_text(isolated(name)) + (f" <b>{plot_text(note)}</b>" if note else "")


def _points_along(paths: list[Floats]) -> Floats:
    t = np.linspace(0, 1, 24)[:, None]
    along = [path if len(path) != 2 else path[0] + t * (path[1] - path[0]) for path in paths]
    return np.vstack([np.empty((0, 2)), *along])
