"""Still pictures, with Plotly's own drawing of the same figures as the oracle."""

import numpy as np
import pytest

from clusterwalk_app.frames import still
from clusterwalk_app.frames.still.picture import Circle, Path
from clusterwalk_app.resources import PLOTLY_BUNDLE
from tests.support.figures import for_plotly, survey, telling

WIDTH, HEIGHT = 700, 520
# Each program widens a margin that is too narrow in its own way.
MARGIN = {"l": 110, "r": 30, "t": 30, "b": 110}
# The left, top, right and bottom of each marker and bar that is in sight.
PLOTLY_MARKS = """async ([figure, width, height]) => {
  const plot = await Plotly.newPlot("plot", figure.data, { ...figure.layout, width, height });
  const area = plot.querySelector(".nsewdrag").getBoundingClientRect();
  const marks = [...plot.querySelectorAll(".scatterlayer path.point, .barlayer .point path")];
  return marks.flatMap((mark) => {
    const trace = mark.closest(".trace").__data__[0].trace;
    const { left, top, right, bottom } = mark.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const isInside = x > area.left && x < area.right && y > area.top && y < area.bottom;
    const isDrawn = right > left && trace.marker.opacity !== 0 && !trace.meta?.outline;
    return isInside && isDrawn ? [[left, top, right, bottom]] : [];
  });
}"""


def our_marks(picture):
    for shape in picture.shapes:
        if isinstance(shape, Circle):
            yield np.r_[np.subtract(shape.centre, shape.radius), np.add(shape.centre, shape.radius)]
        elif isinstance(shape, Path):
            reach = (
                0 if shape.closed else shape.paint.width / 2
            )  # A crowd's dots are the round ends of lines.
            for part in shape.parts:
                yield np.r_[np.min(part, axis=0) - reach, np.max(part, axis=0) + reach]


@pytest.mark.slow
def test_each_marker_arrowhead_and_bar_has_plotlys_place_and_size(browser, engine, client):
    page = browser.new_page()
    page.set_content('<body style="margin:0"><div id="plot"></div>')
    page.add_script_tag(path=PLOTLY_BUNDLE)
    everything, compared = survey(engine, client), 0
    for found in [*telling(everything), *everything[::25]]:
        found = found._replace(figure=found.figure | {"layout": found.figure["layout"] | {"margin": MARGIN}})
        picture = still.draw(found.figure, WIDTH, HEIGHT, text_size=13, points=found.points, legend=False)
        ours = np.array(list(our_marks(picture)))
        for theirs in page.evaluate(PLOTLY_MARKS, [for_plotly(found), WIDTH, HEIGHT]):
            assert np.abs(ours - theirs).max(axis=1).min() < 1, (found.where, theirs)
            compared += 1
    page.close()
    assert compared > 1000
