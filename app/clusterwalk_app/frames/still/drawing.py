"""Turns a Plotly figure into a still picture."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk_app.frames.charts import Figure, Trace
from clusterwalk_app.frames.still.axes import Axis, Extent
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.frames.still.labels import WantedLabel, placed_labels
from clusterwalk_app.frames.still.legend import Legend
from clusterwalk_app.frames.still.picture import Label, Path, Picture, Point, Shape, Span
from clusterwalk_app.frames.still.plot_area import PlotArea
from clusterwalk_app.frames.still.text import spans_of
from clusterwalk_app.frames.still.theme import light_colour
from clusterwalk_app.frames.still.traces import Bars, HeatMap, Layer, Scatter, line_paint

Guide = Mapping[str, Any]  # One of the layout's `shapes`: a line or a rectangle.


def draw(
    figure: Figure,
    width: float,
    height: float,
    *,
    text_size: float,
    points: Floats | None = None,
    legend: bool = True,
) -> Picture:
    """Draw a frame's or a panel's figure, with the legend of its named traces under it.

    `text_size` is the size of the axes' numbers. Names, markers and lines keep their proportions to it.
    A figure of many objects picks their positions from `points`, which is its viewport's `visible_xy`.
    """
    layout = figure["layout"]
    scale = text_size / layout["font"]["size"]
    keys = Legend(figure["data"] if legend else [], width, text_size, scale)
    x, y = _axes(layout)

    def layer_of(trace: Trace) -> Layer:
        match trace["type"]:
            case "scatter":
                return Scatter(trace, x, y, scale, points)
            case "bar":
                return Bars(trace, x, y, layout["bargap"])
            case "heatmap":
                return HeatMap(trace, x, y)
        raise ValueError(f"A still picture has no traces of the type {trace['type']}.")

    layers, guides = [layer_of(trace) for trace in figure["data"]], layout.get("shapes", [])
    x.extents += [Extent(x.units([guide["x0"], guide["x1"]])) for guide in guides]
    area = PlotArea(layout, x, y, Box(0, 0, width, height - keys.height), scale)
    wanted = [*_layout_labels(area), *(label for layer in layers for label in layer.labels(area))]
    obstacles = np.vstack([np.empty((0, 3)), *(layer.obstacles(area) for layer in layers if wanted)])
    shapes: list[Shape] = [
        *area.grid(),
        *(_guide(guide, area) for guide in guides if guide.get("layer") == "below"),
        *(shape for layer in layers for shape in layer.draw(area)),
        *(_guide(guide, area) for guide in guides if guide.get("layer") != "below"),
        *area.lettering(),
        *placed_labels(wanted, obstacles, area.room_for_labels, scale),
        *keys.draw(Box(0, 0, width, height)),
    ]
    return Picture(width, height, [shape for shape in shapes if not isinstance(shape, Path) or shape.parts])


def draw_around(figure: Figure, width: float, height: float, *, text_size: float) -> Picture:
    """Draw a figure with given ranges so that its plot has this size. Its axes and legend go around that."""
    layout = figure["layout"]
    scale = text_size / layout["font"]["size"]
    page = Box(0, 0, width + 10 * text_size, height + 5 * text_size)
    for _round in range(4):  # The margins depend on the ticks, which depend a little on the size.
        plot = PlotArea(layout, *_axes(layout), page, scale).box
        if np.allclose((plot.width, plot.height), (width, height)):
            break
        page = Box(0, 0, page.width - plot.width + width, page.height - plot.height + height)
    keys = Legend(figure["data"], page.width, text_size, scale)
    return draw(figure, page.width, page.height + keys.height, text_size=text_size)


def _axes(layout: Mapping[str, Any]) -> tuple[Axis, Axis]:
    return Axis(layout["xaxis"], is_upright=False), Axis(layout["yaxis"], is_upright=True)


def _ends(guide: Guide, area: PlotArea) -> list[Point]:
    xs, ys = area.x.place(area.x.units([guide["x0"], guide["x1"]])), np.array([guide["y0"], guide["y1"]])
    is_relative = guide.get("yref") == "paper"
    ys = area.box.bottom - ys * area.box.height if is_relative else area.y.place(area.y.units(ys))
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def _guide(guide: Guide, area: PlotArea) -> Path:
    start, end = _ends(guide, area)
    line = {"line": [start, end], "rect": [*Box(*start, *end).corners, start]}[guide["type"]]
    return Path(area.box.clip_line(line), line_paint(guide["line"], 1, area.scale))


def _layout_labels(area: PlotArea) -> Iterator[WantedLabel]:
    """Yield the labels of the guides, and of a dendrogram's cut line."""
    layout, gap = area.layout, 4 * area.scale
    size, colour = layout["font"]["size"] * area.scale, light_colour(layout["font"]["color"])
    for guide in layout.get("shapes", []):
        if label := guide.get("label"):
            end = _ends(guide, area)[{"start": 0, "end": 1}[label["textposition"]]]
            # An anchor names the side of the text that touches the line, so the text lies on the other.
            down = {"top": "bottom", "bottom": "top"}[label["yanchor"]]
            across = {"left": "right", "right": "left"}[label["xanchor"]]
            yield WantedLabel(Label(end, spans_of(label["text"]), size, colour), f"{down} {across}", gap)
    if cut := layout.get("meta", {}).get("cut"):
        stop = cut["stops"][cut["at"]]
        end = (area.box.right, area.y.place(stop["height"]))
        yield WantedLabel(Label(end, [Span(stop["label"], bold=True)], size, colour), "top left", gap)
