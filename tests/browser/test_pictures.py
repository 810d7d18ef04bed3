"""Gliding between frames, the small map of a zoom, and the placing of labels."""

from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from clusterwalk_app.data.inline import inline_reference
from tests.support.browser import position_on_plot, settle, wait_for_moment
from tests.support.hands import centre_of, dragging
from tests.support.links import TEN_POINTS_PAGE

PLOT = "[data-part=plot] .graph:not(.spare)"
BEFORE_THE_SWAP = TEN_POINTS_PAGE + "&step=1&beat=17"
HALF_A_GLIDE_MS = 275


def opened_with_a_stopped_clock(page, path):
    page.goto(path)
    settle(page)
    page.evaluate("() => { window.now = performance.now() + 9999; performance.now = () => window.now }")


def let_time_pass(page, milliseconds):
    page.evaluate(
        "async (ms) => { now += ms; for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }",
        milliseconds,
    )


def parts(page, selector, has):
    """Locate the visible parts of the first trace for which a JavaScript condition holds."""
    uid = page.locator(PLOT).evaluate(f"(plot) => plot.layers.find((trace) => {has}).uid")
    return page.locator(f"{PLOT} .trace{uid} {selector}:visible")


def territory_shares(page):
    """Return the share of the plot that each territory covers on the screen now."""
    return page.locator(PLOT).evaluate(
        """(plot) => {
            const {xaxis, yaxis} = plot._fullLayout;
            const grid = Array.from({length: 1600}, (_, i) =>
                new DOMPoint((i % 40) / 40 * xaxis._length, Math.floor(i / 40) / 40 * yaxis._length));
            return [...plot.querySelectorAll('.js-fill, .territory')]
                .filter((fill) => fill.style.display !== 'none')
                .sort((a, b) => getComputedStyle(a).fill.localeCompare(getComputedStyle(b).fill))
                .map((fill) => grid.filter((point) => fill.isPointInFill(point)).length / grid.length);
        }"""
    )


def test_a_medoid_glides_with_its_lines(page):
    opened_with_a_stopped_clock(page, BEFORE_THE_SWAP)
    page.keyboard.press("ArrowRight")
    wait_for_moment(page, 2, 0)
    star = parts(page, ".point", "trace.marker?.symbol === 'star' && trace.x[0] === 2")
    start, end = np.array([position_on_plot(page, 3, 4), position_on_plot(page, 2, 6)])
    assert centre_of(star) == pytest.approx(start, abs=4)
    let_time_pass(page, HALF_A_GLIDE_MS)
    assert centre_of(star) == pytest.approx((start + end) / 2, abs=4)
    ends_at_the_star = """(path, [x, y]) => [...path.getAttribute('d').matchAll(/L([-\\d.]+) ([-\\d.]+)/g)]
        .map(([, left, top]) => new DOMPoint(left, top).matrixTransform(path.getScreenCTM()))
        .filter((end) => Math.hypot(end.x - x, end.y - y) < 1).length"""
    spokes = parts(page, ".js-line", "trace.mode === 'lines' && !trace.meta.borders")
    assert spokes.evaluate(ends_at_the_star, ((start + end) / 2).tolist()) >= 3
    let_time_pass(page, 999)
    assert centre_of(star) == pytest.approx(end, abs=4)
    expect(page.locator("[data-gliding]")).to_have_count(0)


@pytest.mark.parametrize(
    ("run", "most_uncovered"),
    [("kmeans?data=kmeans-trap", 0.002), ("pam?data=blobs&k=3&metric=manhattan", 0.3)],
)
def test_territories_glide_and_glide_back(page, run, most_uncovered):
    opened_with_a_stopped_clock(page, f"/explore/{run}&depth=overview&step=1&beat=last")
    sites = "(plot) => JSON.stringify(plot.layers.map(({meta}) => meta?.site).filter(Boolean))"
    first_sites = page.locator(PLOT).evaluate(sites)
    for key in ("ArrowRight", "ArrowLeft"):  # Not to the result, where the summary makes the plot narrower.
        before = territory_shares(page)
        page.keyboard.press(key)
        page.wait_for_selector("[data-gliding=markers]")
        assert territory_shares(page) == pytest.approx(before, abs=0.02)
        let_time_pass(page, HALF_A_GLIDE_MS)
        halfway = territory_shares(page)
        assert sum(halfway) == pytest.approx(1, abs=most_uncovered)
        let_time_pass(page, 999)
        assert halfway != pytest.approx(before, abs=0.005)
        assert halfway != pytest.approx(territory_shares(page), abs=0.005)
    assert page.locator(PLOT).evaluate(sites) == first_sites


def test_an_outline_fades_into_the_next(page):
    opened_with_a_stopped_clock(page, "/explore/cure?data=nine-points&depth=overview&step=4&beat=last")
    page.keyboard.press("ArrowRight")
    old = page.locator(f"{PLOT} .scatterlayer > .crowd")
    expect(old.first).to_have_css("stroke-opacity", "0.17")
    let_time_pass(page, HALF_A_GLIDE_MS)
    expect(old.first).to_have_css("stroke-opacity", "0.085")
    let_time_pass(page, 999)
    expect(old).to_have_count(0)


def test_nothing_glides_when_motion_is_reduced(page):
    page.emulate_media(reduced_motion="reduce")
    opened_with_a_stopped_clock(page, BEFORE_THE_SWAP)
    page.keyboard.press("ArrowRight")
    wait_for_moment(page, 2, 0)
    assert page.locator("[data-gliding]").count() == 0
    with dragging(page, position_on_plot(page, 5, 7), position_on_plot(page, 8, 5.5)):
        pass
    expect(page.locator(f"{PLOT} .minimap")).to_be_visible()
    assert page.locator("[data-gliding]").count() == 0


def test_a_zoom_glides_in_and_the_map_shows_where_it_is(page):
    opened_with_a_stopped_clock(page, TEN_POINTS_PAGE + "&step=last")
    expect(page.locator(".minimap")).to_have_count(0)
    star = parts(page, ".point", "trace.marker?.symbol === 'star' && trace.x[0] === 7")
    start = centre_of(star)
    with dragging(page, position_on_plot(page, 5.5, 5.2), position_on_plot(page, 8.5, 2.5)):
        pass
    page.wait_for_selector("[data-gliding=zoom]")
    assert centre_of(star) == pytest.approx(start, abs=1)
    let_time_pass(page, 999)
    assert centre_of(star) == pytest.approx(position_on_plot(page, 7, 4), abs=4)
    (map_x, map_y), (x, y) = (
        centre_of(page.locator(f"{PLOT} {part}")) for part in (".minimap", ".minimap rect")
    )
    assert x > map_x + 10
    assert y > map_y + 5
    page.click("[data-part=unzoom]")
    page.wait_for_selector("[data-gliding=zoom]")
    expect(page.locator(f"{PLOT} .minimap")).to_have_count(0)


def test_a_low_plot_gives_the_room_of_its_ticks_to_the_labels(page):
    page.goto(TEN_POINTS_PAGE)
    expect(page.locator(f"{PLOT} .xtick").first).to_be_visible()
    page.locator("[data-part=plot]").evaluate("(plot) => { plot.style.height = '130px' }")
    expect(page.locator(f"{PLOT} .xtick")).to_have_count(0)
    expect(page.locator(f"{PLOT} .textpoint text:visible")).to_have_count(10)


def test_a_close_up_of_a_merge_has_a_map(page):
    page.goto("/explore/cure?data=moons&step=100&beat=1")
    expect(page.locator(f"{PLOT} .minimap")).to_be_visible()


@pytest.mark.parametrize("width", [390, 1024])
@pytest.mark.parametrize("seed", [0, 1])
def test_crowded_labels_all_show_apart_and_inside_the_plot(page, width, seed):
    points = np.random.RandomState(seed).normal(size=(14, 2)).round(1) ** 3
    data = inline_reference([f"Town {i}" for i in range(14)], points.round(2))
    page.set_viewport_size({"width": width, "height": 768})
    page.goto(f"/explore/pam?data={data}&k=2&step=last")
    settle(page)
    rectangles = "(all) => all.filter((e) => e.textContent).map((e) => e.getBoundingClientRect().toJSON())"
    boxes = page.eval_on_selector_all(f"{PLOT} .textpoint text", rectangles)
    area = page.locator(f"{PLOT} .nsewdrag").evaluate("(e) => e.getBoundingClientRect().toJSON()")
    assert len(boxes) == 14
    for box in boxes:
        assert area["left"] - 0.5 <= box["left"] < box["right"] <= area["right"] + 0.5
        assert area["top"] - 0.5 <= box["top"] < box["bottom"] <= area["bottom"] + 0.5
    for a, b in combinations(boxes, 2):
        assert min(a["right"], b["right"]) <= max(a["left"], b["left"]) or (
            min(a["bottom"], b["bottom"]) <= max(a["top"], b["top"])
        )
    assert page.locator(f"{PLOT} .leader").count() > 0
