"""Makes small pictures, and arranges them side by side."""

import re
from xml.etree.ElementTree import Element

from clusterwalk_app.features.slides.content import Chart, Gallery, Paragraph
from clusterwalk_app.features.slides.inline import paragraph_of, pieces_in
from clusterwalk_app.features.slides.slide import Item, PictureBox, TextBox
from clusterwalk_app.features.slides.typesetting import largest_size, line_height, shortened
from clusterwalk_app.frames.charts import Trace, axis, chart
from clusterwalk_app.frames.palette import INK
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.frames.viewport import plot_text

_CAPTION_SIZES = (20, 16, 14)
_LEAST_HEIGHT = 240
_USUAL_SHAPE = 1.2  # A picture's width, divided by its height.
_GUTTER = 6


def thumbnail(picture: Chart, description: str) -> Chart:
    """Return the picture without its axes and margins, to be drawn small."""
    layout = picture.figure["layout"]
    hidden = {name: layout[name] | {"visible": False} for name in ("xaxis", "yaxis")}
    hidden["margin"] = dict.fromkeys("lrtb", 0)
    return Chart(picture.figure | {"layout": layout | hidden}, description, picture.points, is_thumbnail=True)


def _object_traces(group: Element) -> tuple[Trace, Trace]:
    """Read an object as its line to its medoid, and its marker. SVG's y axis points down."""
    x, y = map(float, re.findall(r"-?[\d.]+", group.attrib["transform"]))
    colour, line, name = (
        group.attrib["style"].removeprefix("color:"),
        group.find("line"),
        group.findtext("text"),
    )
    across, down = (0, 0) if line is None else (float(line.attrib["x2"]), float(line.attrib["y2"]))
    spoke = {
        "mode": "lines",
        "x": [x, x + across],
        "y": [-y, -y - down],
        "line": {"color": colour, "width": 1},
    }
    look = {"symbol": "star", "size": 18} if line is None else {"symbol": "circle", "size": 7}
    marker: Trace = {"mode": "markers", "x": [x], "y": [-y], "marker": {"color": colour, **look}}
    if name:
        marker |= {"mode": "markers+text", "text": [plot_text(name)], "textposition": "middle right"}
        marker["textfont"] = {"color": INK, "size": 17}
    return {"type": "scatter", **spoke}, {"type": "scatter", **marker}


def swap_gallery(element: Element) -> Gallery:
    """Read the pictures of medoids/swap_pictures.html."""
    pictures: list[tuple[Chart, Paragraph]] = []
    for button in element:
        spokes, markers = zip(*map(_object_traces, button.iter("g")), strict=True)
        figure = chart([*spokes, *markers], xaxis=axis(), yaxis=axis(scaleanchor="x"))
        caption = paragraph_of(pieces_in(button))
        pictures.append((thumbnail(Chart(figure, ""), caption.text), caption))
    return Gallery(pictures)


def gallery_items(gallery: Gallery, box: Box) -> list[Item] | None:
    """Fill the box with the grid that makes the pictures largest, or return None if the box is too low."""
    if box.height < _LEAST_HEIGHT:
        return None
    count = len(gallery.pictures)
    grids = ((across, box.width / across, box.height / -(-count // across)) for across in range(1, count + 1))
    across, width, height = max(grids, key=lambda grid: min(grid[1], grid[2] * _USUAL_SHAPE))
    sizes = [size for size in _CAPTION_SIZES if size <= height / 6] or _CAPTION_SIZES[-1:]
    size = min(largest_size([text], sizes, width, line_height(sizes[0])) for _chart, text in gallery.pictures)
    items: list[Item] = []
    for place, (picture, caption) in enumerate(gallery.pictures):
        left, top = box.left + place % across * width, box.top + place // across * height
        under = Box(left, top + height - _GUTTER - line_height(size), left + width, top + height - _GUTTER)
        items += [
            PictureBox(Box(left + _GUTTER, top, under.right - _GUTTER, under.top), picture),
            TextBox(under, [shortened(caption._replace(align="center"), size, width, under.height)], size),
        ]
    return items
