"""Lays a figure's two axes out on the page, and draws their grid, ticks and titles."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk_app.frames.still.axes import Axis, Tick
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.frames.still.picture import Label, Paint, Path, Point, Shape
from clusterwalk_app.frames.still.text import LINE_HEIGHT, shortened, spans_of, text_width
from clusterwalk_app.frames.still.theme import light_colour

_GAP = 6  # In pixels, between an axis and its numbers.
_WIDEST_MARGIN = 0.35  # The share of the page that names along an axis may take.
_SMALLEST_TYPE = 0.7  # Crowded names shrink to this share of their size before any are left out.


class PlotArea:
    """The rectangle between the axes. `scale` is the number of points in one of Plotly's pixels."""

    def __init__(self, layout: Mapping[str, Any], x: Axis, y: Axis, page: Box, scale: float) -> None:
        self.layout, self.x, self.y, self.page, self.scale = layout, x, y, page, scale
        self._gap = _GAP * scale
        margins = [layout["margin"][side] * scale for side in "ltrb"]
        self._lay_out(margins)
        # The margins grow if the ticks and titles need more room.
        widest = max((text_width(tick.text, self._size(y)) for tick in self._written(y)), default=0)
        widest = min(widest, _WIDEST_MARGIN * page.width) if y.has_names else widest
        left = self._title_room(y) + widest + 1.3 * self._gap * bool(widest)
        if left > margins[0]:
            margins[0] = left
            self._lay_out(margins)
        bottom = self._title_room(x) + self._x_ticks_height()
        if bottom > margins[3]:
            margins[3] = bottom
            self._lay_out(margins)

    @property
    def room_for_labels(self) -> Box:
        """The area, with the margins that have no ticks in them."""
        return Box(self.box.left, 0, self.page.right, self.box.bottom)

    def place(self, units: Floats) -> Floats:
        return np.column_stack([self.x.place(units[:, 0]), self.y.place(units[:, 1])])

    def grid(self) -> list[Shape]:
        left, top, right, bottom = self.box
        shapes: list[Shape] = []
        for axis in (self.x, self.y):
            if axis.settings.get("visible", True) and axis.settings.get("showgrid", True):
                lines = [
                    [(left, at), (right, at)] if axis.is_upright else [(at, top), (at, bottom)]
                    for at, _text, _number in self._ticks[axis.is_upright]
                ]
                width = axis.settings.get("gridwidth", 1) * self.scale
                shapes.append(Path(lines, Paint(None, light_colour(axis.settings["gridcolor"]), width)))
        return shapes

    def lettering(self) -> list[Shape]:
        return [*self._x_ticks(), *self._y_ticks(), *self._title(self.x), *self._title(self.y)]

    def _lay_out(self, margins: list[float]) -> None:
        (left, top, right, bottom), page, x, y = margins, self.page, self.x, self.y
        self.box = Box(left, top, max(page.right - right, left + 1), max(page.bottom - bottom, top + 1))
        x.lay_between(self.box.left, self.box.right)
        y.lay_between(self.box.bottom, self.box.top)
        if y.settings.get("scaleanchor") == "x":
            shared = min(x.points_per_unit, y.points_per_unit)
            x.widen_to(shared)
            y.widen_to(shared)
        self._ticks = [axis.ticks(self.layout["separators"], self.scale) for axis in (x, y)]

    def _written(self, axis: Axis) -> list[Tick]:
        is_written = axis.settings.get("visible", True) and axis.settings.get("showticklabels", True)
        return self._ticks[axis.is_upright] if is_written else []

    def _size(self, axis: Axis) -> float:
        return float(axis.settings.get("tickfont", self.layout["font"])["size"] * self.scale)

    def _colour(self, axis: Axis) -> str:
        return light_colour(axis.settings.get("tickfont", {}).get("color", axis.settings["color"]))

    def _spacing(self, axis: Axis) -> float:
        return min((abs(b.place - a.place) for a, b in pairwise(self._written(axis))), default=math.inf)

    def _widest_x_tick(self) -> float:
        return max((text_width(tick.text, self._size(self.x)) for tick in self._written(self.x)), default=0)

    @property
    def _turns_x_ticks(self) -> bool:
        """Whether names are too wide to stand side by side. Numbers are thinned instead."""
        return self.x.has_names and self._widest_x_tick() * 0.85 > self._spacing(self.x) - self.scale

    def _x_ticks_height(self) -> float:
        if not self._written(self.x):
            return 0
        if self._turns_x_ticks:
            return self._gap + min(self._widest_x_tick(), _WIDEST_MARGIN * self.page.height)
        return self._gap + self._size(self.x) * LINE_HEIGHT

    def _fitted(self, axis: Axis, room: float, least: float) -> tuple[list[Tick], float]:
        """Return the ticks to write and their size, when each needs `room` along the axis at full size."""
        ticks, spacing = self._written(axis), self._spacing(axis)
        shrunk = min(max(spacing / room, least), 1)
        stride = max(math.ceil(room * shrunk / spacing - 1e-6), 1)
        return [tick for tick in ticks if tick.number % stride == 0] or ticks[:1], self._size(axis) * shrunk

    def _x_ticks(self) -> Iterator[Label]:
        if not self._written(self.x):
            return
        top, colour = self.box.bottom + self._gap, self._colour(self.x)
        if self._turns_x_ticks:
            ticks, size = self._fitted(self.x, self._size(self.x), _SMALLEST_TYPE)
            room = self.page.bottom - top - self._title_room(self.x) + 1e-6
            for at, text, _number in ticks:
                yield Label((at, top), shortened(text, size, room), size, colour, "end", -90)
            return
        if self.x.has_names:
            ticks, size = self._fitted(self.x, self._widest_x_tick(), _SMALLEST_TYPE)
        else:
            ticks, size = self._fitted(self.x, self._widest_x_tick() + self._gap, 1)
        for at, text, _number in ticks:
            if (half := text_width(text, size) / 2) <= at <= self.page.right - half:
                yield Label((at, top + size * LINE_HEIGHT / 2), text, size, colour)

    def _y_ticks(self) -> Iterator[Label]:
        room = self._size(self.y) * (1 if self.y.has_names else 1.3)
        ticks, size = self._fitted(self.y, room, _SMALLEST_TYPE if self.y.has_names else 1)
        right = self.box.left - self._gap
        for at, text, _number in ticks:
            if size / 2 <= at <= self.page.bottom - size / 2:
                text = shortened(text, size, right - self._title_room(self.y) + 1e-6)
                yield Label((right, at), text, size, self._colour(self.y), "end")

    def _title_room(self, axis: Axis) -> float:
        if "title" not in axis.settings or not axis.settings.get("visible", True):
            return 0
        title = axis.settings["title"]
        return float((title["font"]["size"] * LINE_HEIGHT + title["standoff"] / 2) * self.scale)

    def _title(self, axis: Axis) -> Iterator[Label]:
        if not self._title_room(axis):
            return
        title, middle = axis.settings["title"], sum(axis.ends) / 2
        text, size = spans_of(title["text"]), title["font"]["size"] * self.scale
        room = 2 * min(middle, (self.page.bottom if axis.is_upright else self.page.right) - middle)
        size *= min(max(room / text_width(text, size), _SMALLEST_TYPE), 1)
        inset = size * LINE_HEIGHT / 2 + self.scale
        at: Point = (inset, middle) if axis.is_upright else (middle, self.page.bottom - inset)
        colour = light_colour(axis.settings["color"])
        yield Label(at, shortened(text, size, room + 1e-6), size, colour, degrees=-90 * axis.is_upright)
