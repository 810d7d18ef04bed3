"""A problem's points on squared paper, plotted with the marks that the screens use."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from clusterwalk.arrays import Floats
from clusterwalk_app.data.dataset import Dataset
from clusterwalk_app.data.projection import by_columns
from clusterwalk_app.frames import still
from clusterwalk_app.frames.charts import Figure
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.notation import notation_for
from clusterwalk_app.frames.palette import (
    ACCENT,
    FAINT,
    INK,
    MEDOID_SHAPE,
    MUTED,
    REPRESENTATIVE_SHAPE,
    cluster_colour,
)
from clusterwalk_app.frames.plot import Plot
from clusterwalk_app.frames.still.picture import Picture
from clusterwalk_app.frames.viewport import Viewport
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.text import _

_SIDE = 250  # The longer side of the squared paper, in points.
_NARROWEST = 130  # The legend needs this width.
_ROOM_FOR_A_LETTER = 330  # In square points, with the gaps that are left between names.
_TEXT_SIZE = 11.5
_MOST_SQUARES = 24


@dataclass(frozen=True, eq=False)
class Diagram:
    """What the picture shows. Its marks differ in shape, so it can be printed in black and white."""

    points: Floats
    names: Sequence[str]
    columns: Sequence[str]
    medoids: Sequence[int] = ()
    entering: int | None = None
    spokes: Sequence[tuple[Floats, Floats]] = ()
    representatives: Sequence[Floats] = ()

    @property
    def description(self) -> str:
        """What a screen reader says in place of the picture."""
        return _("The points on squared paper. The table gives their coordinates.")

    def picture(self) -> Picture:
        step, ranges = _squares(self.points)
        figure = self._figure(step, ranges)
        width, height = np.ptp(ranges, axis=1) * _SIDE / np.ptp(ranges, axis=1).max()
        # Long, thin paper has too little room for the names, so they get a margin beside it.
        shortest = sum(len(name) + 1 for name in self.names) * _ROOM_FOR_A_LETTER / _SIDE
        right, top = max(shortest - width, _NARROWEST - width, 0), max(shortest - height, 0)
        figure["layout"]["margin"] = {"l": 0, "r": 14 + right, "t": 10 + top, "b": 0}
        return still.draw_around(figure, float(width), float(height), text_size=_TEXT_SIZE)

    def html(self) -> Markup:
        """Return the picture for a page, in whose theme and at whose size of type it is shown."""
        picture = self.picture()
        element = still.svg(picture, title=self.description, follows_theme=True)
        return Markup('<figure class="diagram" style="--width:{:.0f}">{}</figure>').format(
            picture.width, element
        )

    def _plot(self, ranges: Floats) -> Plot:
        rows, columns = np.arange(len(self.points)), tuple(self.columns)
        objects = Objects(Dataset("", "points", self.names, self.points), rows, self.points, columns)
        viewport = Viewport(by_columns(self.points), columns, rows, ranges, ranges)
        plot = Plot(FrameContext(objects, viewport, self.points, {}, notation_for(None)))
        plot.marker_size = 10
        plot.paths([(a, b) for a, b in self.spokes if (a != b).any()], MUTED, 1.3)
        for slot, row in enumerate(self.medoids):
            name = "" if slot else _("medoid")
            plot.markers(self.points[row], cluster_colour(slot), MEDOID_SHAPE, 19, name=name)
        if self.representatives:  # They are larger than the points, and so show from under them.
            plot.markers(self.representatives, ACCENT, REPRESENTATIVE_SHAPE, 13, name=_("representative"))
        plot.markers(np.delete(self.points, list(self.medoids), axis=0), INK)
        if self.entering is not None:
            plot.markers(self.points[self.entering], INK, "circle-open", 20, name=_("enters"))
        plot.annotate(dict.fromkeys(rows.tolist(), ""))  # Even a crowded point keeps its name.
        return plot

    def _figure(self, step: float, ranges: Floats) -> Figure:
        figure = self._plot(ranges).figure()
        layout = figure["layout"]
        for name in ("xaxis", "yaxis"):
            layout[name] |= {"dtick": step, "gridcolor": FAINT, "gridwidth": 0.7, "minexponent": 8}
        layout["yaxis"]["scaleanchor"] = "x"
        return figure


def _squares(points: Floats) -> tuple[float, Floats]:
    """Return the side of a square, which is a round number, and the ranges of the squares that are needed."""
    extent = float(np.ptp(points, axis=0).max()) or 1.0
    if extent <= _MOST_SQUARES and (points == points.round()).all():
        step = 1.0
    else:
        unit = 10.0 ** math.floor(math.log10(extent / 12))
        step = next(unit * factor for factor in (1, 2, 5, 10) if extent <= 12 * unit * factor)
    lows, highs = np.ceil(points.min(axis=0) / step) - 1, np.floor(points.max(axis=0) / step) + 1
    return step, np.column_stack([lows, highs]) * step
