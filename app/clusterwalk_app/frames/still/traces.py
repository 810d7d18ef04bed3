"""Draws each kind of trace: scatter traces, bars and heat maps."""

import base64
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk_app.frames.charts import Trace
from clusterwalk_app.frames.palette import SURFACE
from clusterwalk_app.frames.still.axes import Axis, Extent
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.frames.still.labels import WantedLabel
from clusterwalk_app.frames.still.marks import DOT_LENGTH, arrowhead, marker_paint, marks
from clusterwalk_app.frames.still.picture import Label, Paint, Path, Point, Shape
from clusterwalk_app.frames.still.plot_area import PlotArea
from clusterwalk_app.frames.still.text import spans_of
from clusterwalk_app.frames.still.theme import light_colour

_WIDEST_OBSTACLE = 30  # A wider marker is a ring around a region, and a label may lie inside it.
_LEAST_GAP = 5  # In pixels, between a label and the place that it names.
_HEAT_LEVELS = 32  # The shades between two colours of a heat map's scale. Each shade is one shape.


def _each(value: Any, count: int) -> list[Any]:
    """Return an attribute for each point. Plotly takes a list, or one value for all."""
    return value if isinstance(value, list) else [value] * count


def line_paint(line: Mapping[str, Any], opacity: float, scale: float) -> Paint:
    return Paint(None, light_colour(line["color"]), line["width"] * scale, line.get("dash", "solid"), opacity)


class Layer:
    """One trace. It tells the axes what they must show, and is drawn once they are laid out."""

    def draw(self, area: PlotArea) -> Iterator[Shape]:
        raise NotImplementedError

    def obstacles(self, area: PlotArea) -> Floats:
        """Return the centre and radius of each marker that labels should keep off."""
        return np.empty((0, 3))

    def labels(self, area: PlotArea) -> list[WantedLabel]:
        return []


class Scatter(Layer):
    def __init__(self, trace: Trace, x: Axis, y: Axis, scale: float, points: Floats | None) -> None:
        self.trace, self.modes = trace, set(trace["mode"].split("+"))
        meta = trace.get("meta", {})
        if "pick" in meta:
            if points is None:
                raise ValueError("This figure picks from its viewport's `visible_xy`; pass them as `points`.")
            self.units = points[np.frombuffer(base64.b64decode(meta["pick"]), np.uint16)]
        else:
            across = trace.get("x", range(len(trace["y"])))
            self.units = np.column_stack([x.units(across), y.units(trace["y"])])
        if "outline" in meta:
            self.modes.discard("markers")  # They only round the ends of its lines, and ours are round.
        self.opacity = trace.get("opacity", 1)
        self.marker = trace["marker"] if "markers" in self.modes else {}
        self.sizes = np.broadcast_to(np.multiply(self.marker.get("size", 0), scale), len(self.units))
        self.has_arrows = self.marker.get("symbol") == "arrow"
        room = float(self.sizes.max(initial=0)) / 1.6
        for axis, values in zip((x, y), self.units.T, strict=True):
            axis.extents.append(Extent(values, room, bool(self.marker) or axis.is_upright))

    def draw(self, area: PlotArea) -> Iterator[Shape]:
        xy = area.place(self.units)
        if self.trace.get("fill") == "toself":
            polygons = [area.box.clip_polygon(part) for part, _last in _parts(xy)]
            paint = Paint(light_colour(self.trace["fillcolor"]), opacity=self.opacity)
            yield Path([polygon for polygon in polygons if polygon], paint, closed=True)
        if "lines" in self.modes:
            yield from self._lines(xy, area)
        if self.marker and not self.has_arrows and self.marker.get("opacity") != 0:
            yield from self._markers(xy, area)

    def _lines(self, xy: Floats, area: PlotArea) -> Iterator[Shape]:
        lines, heads, style = [], [], self.trace["line"]
        for line, last in _parts(xy):
            if len(set(line)) == 1:
                line = [line[0], (line[0][0] + DOT_LENGTH, line[0][1])]
            elif self.has_arrows and line[-2] != line[-1]:
                size, standoff = float(self.sizes[last]), self.marker["standoff"] * area.scale
                head, line[-1] = arrowhead(line[-2], line[-1], size, standoff)
                heads.append(area.box.clip_polygon(head))
            lines += area.box.clip_line(line)
        yield Path(lines, line_paint(style, self.opacity, area.scale))
        if heads:
            paint = Paint(light_colour(self.marker["color"]), opacity=self.opacity * self.marker["opacity"])
            yield Path([head for head in heads if head], paint, closed=True)

    def _markers(self, xy: Floats, area: PlotArea) -> Iterator[Shape]:
        marker, count = self.marker, len(xy)
        colours = _each((marker if "color" in marker else self.trace["line"])["color"], count)
        looks = zip(_each(marker.get("symbol", "circle"), count), colours, self.sizes.tolist(), strict=True)
        alike: defaultdict[tuple[str, str, float], list[Point]] = defaultdict(list)
        for look, (x, y), is_inside in zip(looks, xy.tolist(), area.box.holds(xy).tolist(), strict=True):
            if is_inside:
                alike[look].append((x, y))
        # Plotly gives a rim to markers that have sizes of their own.
        rim = marker.get("line", {"color": SURFACE, "width": int(isinstance(marker["size"], list))})
        for (symbol, colour, size), centres in alike.items():
            paint = marker_paint(symbol, colour, rim, self.opacity * marker.get("opacity", 1), area.scale)
            yield from marks(symbol, centres, size, paint, area.page)

    def obstacles(self, area: PlotArea) -> Floats:
        if not self.marker or self.has_arrows or self.marker.get("opacity") == 0:
            return super().obstacles(area)
        circles = np.column_stack([area.place(self.units), self.sizes / 2])
        return circles[self.sizes <= _WIDEST_OBSTACLE * area.scale]

    def labels(self, area: PlotArea) -> list[WantedLabel]:
        if "text" not in self.modes:
            return []
        xy, font = area.place(self.units), self.trace["textfont"]
        size, colour = font["size"] * area.scale, light_colour(font["color"])
        halo = light_colour(SURFACE) if font.get("shadow") else None
        sides = _each(self.trace["textposition"], len(xy))
        gaps = np.maximum(self.sizes / 1.6 + area.scale, _LEAST_GAP * area.scale).tolist()
        each = zip(xy.tolist(), self.trace["text"], sides, gaps, area.box.holds(xy), strict=True)
        return [
            WantedLabel(Label((x, y), spans_of(text), size, colour, halo=halo), side, gap)
            for (x, y), text, side, gap, is_inside in each
            if text and is_inside
        ]


def _parts(xy: Floats) -> Iterator[tuple[list[Point], int]]:
    """Yield each stretch between two gaps, with the index of its last point."""
    points, start = [(x, y) for x, y in xy.tolist()], 0
    for gap in [*np.flatnonzero(np.isnan(xy).any(axis=1)).tolist(), len(points)]:
        if gap > start:
            yield points[start:gap], gap - 1
        start = gap + 1


class Rectangles(Layer):
    """Bars or cells. Each row of `sides` has the units of two opposite corners."""

    sides: Floats
    colours: list[str]

    def draw(self, area: PlotArea) -> Iterator[Shape]:
        corners = np.hstack([area.place(self.sides[:, :2]), area.place(self.sides[:, 2:])])
        alike = defaultdict(list)
        for colour, sides in zip(self.colours, corners.tolist(), strict=True):
            if polygon := area.box.clip_polygon(Box(*sides).corners):
                alike[colour].append(polygon)
        for colour, polygons in alike.items():
            yield Path(polygons, Paint(colour), closed=True)


class Bars(Rectangles):
    def __init__(self, trace: Trace, x: Axis, y: Axis, gap: float) -> None:
        if trace["orientation"] != "h":
            raise ValueError("A still picture has only horizontal bars.")
        lengths, places = x.units(trace["x"]), y.units(trace["y"])
        half = (np.diff(np.unique(places)).min() if len(places) > 1 else 1) / 2
        thick = half * (1 - gap)
        self.sides = np.column_stack([np.zeros(len(places)), places - thick, lengths, places + thick])
        self.colours = [light_colour(colour) for colour in _each(trace["marker"]["color"], len(places))]
        x.extents.append(Extent(np.append(lengths, 0)))
        y.extents.append(Extent(np.r_[places - half, places + half]))


class HeatMap(Rectangles):
    def __init__(self, trace: Trace, x: Axis, y: Axis) -> None:
        x.categories, y.categories = trace["x"], trace["y"]
        values = np.array(trace["z"], np.float64)
        rows, columns = np.indices(values.shape).reshape(2, -1)
        self.sides = np.column_stack([columns - 0.5, rows - 0.5, columns + 0.5, rows + 0.5])
        x.extents.append(Extent(self.sides[:, ::2]))
        y.extents.append(Extent(self.sides[:, 1::2]))
        stops, colours = zip(*trace["colorscale"], strict=True)
        shares = (values.ravel() - trace["zmin"]) / (trace["zmax"] - trace["zmin"])
        levels = np.round(np.interp(shares, stops, range(len(stops))) * _HEAT_LEVELS) / _HEAT_LEVELS
        channels = np.array([list(bytes.fromhex(light_colour(colour)[1:])) for colour in colours]).T
        mixed = np.column_stack([np.interp(levels, range(len(stops)), channel) for channel in channels])
        self.colours = [f"#{bytes(rgb).hex()}" for rgb in mixed.round().astype(int).tolist()]
