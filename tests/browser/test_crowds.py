"""A large figure's layers are drawn as crowds, and must look and answer as if Plotly had drawn each."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import position_on_plot, settle

PLOT = "[data-part=plot] .graph:not(.spare)"
DRAWN_BY_PLOTLY = """async (plot) => {
    const twin = plot.parentNode.appendChild(document.createElement("div"));
    twin.className = "graph";
    await Plotly.newPlot(twin, plot.layers, plot.layout, {displayModeBar: false});
    plot.remove();
}"""


def picture(page):
    """The plot without its labels, which only the player moves, in blocks of 4 × 4 pixels."""
    page.locator(".textpoint, .leader").evaluate_all("(labels) => labels.forEach((label) => label.remove())")
    shot = Image.open(io.BytesIO(page.locator("[data-part=plot]").screenshot()))
    return np.asarray(shot.convert("RGB").reduce(4), float)


@pytest.mark.parametrize(
    "run", ["clara?data=thousand&step=20", "kmeans?data=blobs&step=2", "hierarchical?data=moons&step=200"]
)
def test_crowds_look_like_plotlys_own_drawing(page, run):
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"/explore/{run}")
    settle(page)
    plot = page.locator(PLOT)
    assert plot.evaluate("(plot) => plot.data.length < plot.layers.length / 2")
    ours = picture(page)
    plot.evaluate(DRAWN_BY_PLOTLY)
    differences = np.abs(ours - picture(page)).max(axis=2)
    assert (differences > 60).mean() < 0.002


def test_each_layer_of_a_crowd_names_its_own_points(page):
    page.goto("/explore/kmeans?data=blobs&step=last")
    settle(page)
    leftmost = """(plot) => plot.layers.filter((layer) => layer.customdata).map(({x, y, hovertext}) => {
        const i = x.indexOf(Math.min(...x));
        return [x[i], y[i], hovertext[i]];
    })"""
    points = page.locator(PLOT).evaluate(leftmost)
    assert len(points) == 3
    for x, y, name in points:
        page.mouse.move(*position_on_plot(page, x, y))
        expect(page.locator(".hovertext .line").first).to_have_text(name)


def test_no_number_on_an_axis_is_cut(page):
    page.goto("/explore/pam?data=ten-points")
    settle(page)
    cut = """async (plot, end) => {
        await Plotly.relayout(plot, {"yaxis.scaleanchor": false, "xaxis.range": [0, end]});
        const box = plot.getBoundingClientRect();
        const labels = [...plot.querySelectorAll(".xtick text")]
            .map((label) => label.getBoundingClientRect()).filter(({width}) => width);
        return [labels.length, labels.filter(({right}) => right > box.right).length];
    }"""
    assert page.locator(PLOT).evaluate(cut, 5000) == [5, 0]
    assert page.locator(PLOT).evaluate(cut, 5400) == [6, 0]
