"""Still pictures of every kind of figure. tests/browser/test_still.py compares them with Plotly's."""

import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.data.inline import inline_reference
from clusterwalk_app.features.home.thumbnail import thumbnail
from clusterwalk_app.features.practice.kinds import KINDS
from clusterwalk_app.frames import still
from clusterwalk_app.frames.notation import NOTATIONS
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.frames.still.picture import Circle, Label, Path
from clusterwalk_app.frames.still.text import text_width
from clusterwalk_app.frames.still.theme import light_colour
from clusterwalk_app.methods.registry import presenter_for
from clusterwalk_app.questions.diagram import Diagram
from clusterwalk_app.text.languages import LANGUAGES, using_language
from tests.support.figures import figures_of, survey, telling

# These only matter to a figure that can be pointed at, zoomed or moved.
INTERACTIVE = re.compile(
    r"hover|customdata|dragmode|fixedrange|uirevision|^data\.meta\.|^layout\.meta\.|^data\.text$|^data\.name$"
)
# The attributes that a still picture does not read, with the values that it draws in any case.
TAKEN_FOR_GRANTED = {
    "data.cliponaxis": {False},
    "data.line.shape": {"spline"},  # It only rounds off circles, which have 48 sides.
    "data.marker.angleref": {"previous"},
    "data.showscale": {False},
    "layout.font.family": {"var(--font)"},
    "layout.paper_bgcolor": {"var(--surface)"},
    "layout.plot_bgcolor": {"var(--surface)"},
    "layout.shapes.label.textangle": {0},
    "layout.showlegend": {False},
    "layout.axis.automargin": {True},
    "layout.axis.exponentformat": {"SI", "power"},
    "layout.axis.minexponent": {0},  # A logarithmic axis always has powers of ten.
    "layout.axis.ticks": {""},
    "layout.axis.zeroline": {False},
}


class Watched(dict):
    """Part of a figure, which notes the attributes that are read."""

    def __init__(self, part, path, given, read):
        self.path, self.read = path, read
        for key, value in part.items():
            inner = self.path_of(key)
            if isinstance(value, dict):
                value = Watched(value, inner, given, read)
            elif isinstance(value, list) and value and isinstance(value[0], dict):
                value = [Watched(item, inner, given, read) for item in value]
            else:
                given.append((inner, value))
            self[key] = value

    def path_of(self, key):
        return f"{self.path}.{re.sub('^[xy]axis', 'axis', key)}".lstrip(".")

    def __getitem__(self, key):
        self.read.add(self.path_of(key))
        return super().__getitem__(key)

    def get(self, key, default=None):
        return self[key] if key in self else default  # noqa: SIM401


@pytest.fixture(scope="module")
def figures(engine, client):
    return survey(engine, client)


def drawn(found, width=560, height=400, text_size=14):
    return still.draw(found.figure, width, height, text_size=text_size, points=found.points)


def labels_of(picture):
    return [shape for shape in picture.shapes if isinstance(shape, Label)]


def texts_of(picture):
    return ["".join(span.text for span in label.spans) for label in labels_of(picture)]


def box_of(label):
    (x, y), width = label.at, text_width(label.spans, label.size)
    before, half = width * {"start": 0, "middle": 0.5, "end": 1}[label.anchor], label.size / 2
    if label.degrees:
        return Box(x - half, y + before - width, x + half, y + before)
    return Box(x - before, y - half, x - before + width, y + half)


def check_layout(picture, where):
    """Everything is inside the picture, and no two texts overlap."""
    boxes, corners = list(map(box_of, labels_of(picture))), []
    for shape in picture.shapes:
        if isinstance(shape, Path):
            assert all(shape.parts), where
            corners += [corner for part in shape.parts for corner in part]
        elif isinstance(shape, Circle):
            corners += [np.add(shape.centre, sign * shape.radius) for sign in (-1, 1)]
    corners = np.array([*corners, *(corner for box in boxes for corner in box.corners)])
    assert (corners > -0.1).all() and (corners < (picture.width + 0.1, picture.height + 0.1)).all(), where
    for (a, text_a), (b, text_b) in combinations(zip(boxes, texts_of(picture), strict=True), 2):
        shared = min(a.right, b.right) - max(a.left, b.left), min(a.bottom, b.bottom) - max(a.top, b.top)
        assert min(shared) < 0.1, (where, text_a, text_b)


def dropped_from(figures):
    given, read = [], set()
    for found in figures:
        drawn(found._replace(figure=Watched(found.figure, "", given, read)))
    return {
        path
        for path, value in given
        if path not in read
        and not INTERACTIVE.search(path)
        and value not in [*TAKEN_FOR_GRANTED.get(path, ())]
    }


def test_no_attribute_of_any_figure_is_dropped(figures):
    assert dropped_from(telling(figures)) == set()


def test_an_unknown_attribute_would_be_noticed(figures):
    figure = figures[1].figure
    changed = figure | {"layout": figure["layout"] | {"annotations": [{"text": "x"}]}}
    assert "layout.annotations.text" in dropped_from([figures[1]._replace(figure=changed)])


@pytest.mark.parametrize(
    "change", [{"type": "pie"}, {"marker": {"symbol": "bowtie", "size": 9, "color": "var(--ink)"}}]
)
def test_an_unknown_trace_or_symbol_is_an_error(figures, change):
    trace = {"type": "scatter", "mode": "markers", "x": [1], "y": [1]} | change
    with pytest.raises((KeyError, ValueError), match=r"pie|bowtie"):
        still.draw(figures[0].figure | {"data": [trace]}, 300, 200, text_size=13)


@pytest.mark.parametrize("size", [(560, 400, 16), (300, 240, 12)])
def test_every_figure_stays_inside_its_picture_with_its_texts_apart(figures, size):
    for found in figures:
        check_layout(drawn(found, *size), found.where)


def test_every_name_and_legend_entry_of_a_lecture_example_is_written(engine):
    for found in figures_of(engine.finished("pam", {"data": "ten-points"}), {}):
        texts, traces = texts_of(drawn(found)), found.figure["data"]
        if found.points is not None:
            assert {f"X{i}" for i in range(1, 11)} <= {text.split()[0] for text in texts}, found.where
        assert {trace["name"] for trace in traces if trace.get("showlegend")} <= set(texts), found.where


def test_the_svg_needs_nothing_else(figures):
    for found in telling(figures):
        text = still.svg(drawn(found))
        assert ElementTree.fromstring(text).tag == "{http://www.w3.org/2000/svg}svg"
        assert not re.search(r"var\(|style|class=|nan|href", text), found.where


def test_names_stay_text(engine):
    names = ["<b>x</b>", "&lt;", "%{x}", 'a"&', "<sub>", "</svg>"]
    run = engine.finished(
        "pam", {"data": inline_reference(names, [(i, i * i % 5) for i in range(6)]), "k": "2"}
    )
    picture = still.draw(presenter_for(run).rendered(0, 0, {})["figure"], 560, 400, text_size=14)
    written = [
        "".join(text.itertext()) for text in ElementTree.fromstring(still.svg(picture)).findall(".//{*}text")
    ]
    assert set(names) <= set(written)


def test_3000_points_are_a_few_shapes(engine):
    *_, last = figures_of(engine.finished("kmeans", {"data": "blobs", "n": "3000", "k": "3"}), {})
    picture = drawn(last)
    assert sum(len(shape.parts) for shape in picture.shapes if isinstance(shape, Path)) >= 3000
    assert len(picture.shapes) < 60 and len(still.svg(picture)) < 90_000
    with pytest.raises(ValueError, match="points"):
        drawn(last._replace(points=None))


def test_numbers_follow_the_language(engine):
    run = engine.finished("pam", {"data": inline_reference(None, [(0, 0), (1, 2), (-1, 1)]), "k": "2"})
    with using_language(LANGUAGES["pt"]):
        assert {"−1", "0,5"} <= set(texts_of(drawn(next(figures_of(run, {})))))


def test_colours_are_the_light_themes():
    assert light_colour("var(--surface)") == "#ffffff"
    assert light_colour("var(--case-1)") == light_colour("var(--accent)") == "#c24f00"


def test_lines_and_polygons_are_cut_at_the_edge():
    box = Box(0, 0, 10, 10)
    assert box.clip_line([(-5, 5), (5, 5), (5, 15), (8, 15), (8, 5)]) == [
        [(0, 5), (5, 5), (5, 10)],
        [(8, 10), (8, 5)],
    ]
    assert set(box.clip_polygon([(5, 5), (15, 5), (15, 15), (5, 15)])) == {(5, 5), (10, 5), (10, 10), (5, 10)}
    assert box.clip_line([(11, 0), (11, 9)]) == box.clip_polygon([(11, 0), (12, 0), (12, 1)]) == []


def stars_in(picture):
    """The outline of each star, about its own centre and at one size."""
    stars = [s.parts[0] for s in picture.shapes if isinstance(s, Path) and s.closed and len(s.parts[0]) == 10]
    return [
        (star - np.mean(star, axis=0)) / np.ptp(star, axis=0).max()
        for star in stars
        if np.ptp(star, axis=0).max() < 60
    ]


def test_a_medoid_on_a_sheet_has_the_shape_that_it_has_in_a_frame(engine):
    problem = KINDS["cases"].from_seed(1)
    on_paper = stars_in(problem.question(NOTATIONS["en"]).diagram.picture())
    in_frame = stars_in(drawn(next(figures_of(engine.finished("pam", {"data": "ten-points"}), {}))))
    assert len(on_paper) == len(problem.medoids) + 1  # One is in the legend.
    assert np.allclose(on_paper, in_frame[0])


@pytest.mark.parametrize("seed", range(12))
def test_squared_paper_has_whole_squares_and_every_name(seed):
    random = np.random.RandomState(seed)
    points = (random.normal(size=(25, 2)) * [1, 10.0 ** random.randint(-2, 2)]).round(1) * 10.0 ** (seed - 5)
    names = [f"{'Name'[: seed % 5]}{row}" for row in range(25)]
    picture = Diagram(points, names, ("area", "income"), [0, 1], 2).picture()
    check_layout(picture, seed)
    assert {*names, "area", "income", "medoid", "enters"} <= set(texts_of(picture))
    upright, level = (np.array(grid.parts) for grid in picture.shapes[:2])
    sides = np.r_[np.diff(upright[:, 0, 0]), -np.diff(level[:, 0, 1])]
    assert sides == pytest.approx(sides[0])
    assert upright[[0, -1], 0, 0] == pytest.approx(level[0, :, 0], abs=0.01)


def test_a_thumbnail_has_every_point_in_the_colours_of_the_page():
    assert thumbnail("ten-points").count("<circle") == 10
    assert thumbnail("iris").count("M") == EXAMPLES["iris"].size
    assert 'stroke="var(--cluster-2)"' in thumbnail("iris") and "<text" not in thumbnail("ten-points")
