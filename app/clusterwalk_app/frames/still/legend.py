"""The legend under a still picture. Its keys are drawn as the traces themselves are."""

import math
from collections.abc import Iterator

from clusterwalk_app.frames.charts import Trace
from clusterwalk_app.frames.palette import INK
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.frames.still.marks import marker_paint, marks
from clusterwalk_app.frames.still.picture import Label, Path, Point, Shape
from clusterwalk_app.frames.still.text import shortened, spans_of, text_width
from clusterwalk_app.frames.still.theme import light_colour
from clusterwalk_app.frames.still.traces import line_paint

_ROW = 1.5  # This and the widths below are in ems.
_MARKER_KEY, _LINE_KEY, _AFTER_KEY, _BETWEEN = 1.4, 2.2, 0.3, 1.0


class Legend:
    """The named traces, in as many rows as they need."""

    def __init__(self, traces: list[Trace], width: float, size: float, scale: float) -> None:
        self._size, self._scale, self._width = size, scale, width
        self._entries: list[tuple[Trace, float, int]] = []
        named = [trace for trace in traces if trace.get("showlegend")]
        left, row = 0.0, 0
        for trace in sorted(named, key=lambda trace: trace.get("legendrank", math.inf)):
            length = self._key_width(trace) + _AFTER_KEY * size + text_width(spans_of(trace["name"]), size)
            if left and left + length > width:
                left, row = 0, row + 1
            self._entries.append((trace, left, row))
            left += length + _BETWEEN * size
        self.height = (row + 1) * _ROW * size if named else 0

    def draw(self, page: Box) -> Iterator[Shape]:
        """Draw the legend along the bottom of the page."""
        for trace, left, row in self._entries:
            y = page.bottom - self.height + (row + 0.5) * _ROW * self._size
            yield from self._key(trace, (left + self._key_width(trace) / 2, y), page)
            start = left + self._key_width(trace) + _AFTER_KEY * self._size
            name = shortened(spans_of(trace["name"]), self._size, self._width - start + 1e-6)
            yield Label((start, y), name, self._size, light_colour(INK), "start")

    def _key_width(self, trace: Trace) -> float:
        return (_MARKER_KEY if trace["mode"] == "markers" else _LINE_KEY) * self._size

    def _key(self, trace: Trace, centre: Point, page: Box) -> list[Shape]:
        opacity = trace.get("opacity", 1)
        if trace["mode"] == "markers":
            marker = trace["marker"]
            symbol = marker["symbol"]
            size = min(max(marker["size"] * self._scale, 0.6 * self._size), 0.98 * self._size)
            paint = marker_paint(symbol, marker["color"], marker["line"], opacity, self._scale)
            return marks(symbol, [centre], size, paint, page)
        (x, y), half = centre, 0.45 * self._key_width(trace)
        return [Path([[(x - half, y), (x + half, y)]], line_paint(trace["line"], opacity, self._scale))]
