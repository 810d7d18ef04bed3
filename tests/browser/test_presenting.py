"""Presenting and sharing, with the keys that a clicker sends."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import narration, settle, wait_for_moment
from tests.support.links import TEN_POINTS_PAGE
from tests.support.offline import opened_offline

PRESENTING = TEN_POINTS_PAGE + "&present=1"
OVERFLOWING = """(boxes) => boxes.filter((box) =>
    box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 4)"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def shown_panels(page):
    return [panel.get_attribute("data-panel") for panel in page.locator("[data-panel]:visible").all()]


def test_a_clicker_steps_blanks_and_leaves(page):
    page.goto(TEN_POINTS_PAGE)
    settle(page)
    page.get_by_role("button", name="Present").click()
    page.wait_for_function("() => document.fullscreenElement")
    press(page, "PageDown", "Space", "PageUp")
    wait_for_moment(page, 0, 1)
    for blank, wake in [("b", "PageDown"), (".", ".")]:
        press(page, blank)
        assert page.evaluate("document.elementFromPoint(300, 40).id") == "blank"
        press(page, wake)
        assert not page.is_visible("#blank")
        wait_for_moment(page, 0, 1)
    press(page, "Escape")
    page.wait_for_function("() => !document.fullscreenElement")
    assert not page.is_visible("#settings")
    press(page, "Escape")
    assert page.is_visible("#settings")


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768)])
@pytest.mark.parametrize("path", [f"{PRESENTING}&step=1&beat=14", "/explore/cure?present=1&step=6&beat=3"])
def test_the_type_is_large_and_the_lecture_examples_fit(page, path, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(path)
    settle(page)
    size = "(element) => parseFloat(getComputedStyle(element).fontSize)"
    assert page.locator("#narration").evaluate(size) > height / 32
    assert page.locator(".plot .textpoint text").first.evaluate(size) > height / 42
    assert page.locator(".panels, .panels .scroll, .controls").evaluate_all(OVERFLOWING) == []


def test_territories_stay_inside_a_plot_that_has_no_labels(page):
    page.goto("/explore/kmeans?data=moons&step=last&present=1")
    settle(page)
    clips = """(fill) => [fill.closest(".points"), fill.closest(".overplot > g")]
        .map((part) => getComputedStyle(part).clipPath)"""
    assert set(page.locator(".graph:not(.spare) .territory").first.evaluate(clips)) != {"none"}


def test_panels_are_shown_hidden_and_enlarged(page):
    page.goto(f"{PRESENTING}&step=1&beat=14")
    settle(page)
    assert shown_panels(page) == ["swap-costs", "sum"]
    page.click("#presenting-tools summary")
    page.get_by_role("checkbox", name="Algorithm").check()
    page.get_by_role("checkbox", name="Where +2 comes from").uncheck()
    press(page, "Escape", "PageDown")
    wait_for_moment(page, 1, 15)
    assert shown_panels(page) == ["swap-costs", "pseudocode"]
    cell = page.locator(".swap-costs button").first
    usual = cell.bounding_box()["height"]
    press(page, "2")
    assert (shown_panels(page), page.is_visible(".picture")) == (["swap-costs"], False)
    assert cell.bounding_box()["height"] > 1.5 * usual
    press(page, "2")
    assert page.is_visible(".picture")


def test_a_presented_lesson_asks_again_what_its_presenter_has_answered(page):
    page.goto("/lessons/pam-ten-points#distance")
    page.get_by_role("button", name="Show me").click()
    page.get_by_role("button", name="Present").click()
    assert not page.is_visible(".passage[aria-current] [data-after]")
    press(page, "PageDown")
    assert page.is_visible(".passage[aria-current] [data-after]")
    while page.url.endswith("#distance"):
        press(page, "PageDown")
    press(page, "q")
    assert page.input_value("#moment-link") == page.url.replace("?present=1", "")
    assert "--host 0.0.0.0" in page.inner_text("#share")


def test_on_a_square_screen_a_click_gives_a_lessons_tables_the_texts_room(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    page.goto("/lessons/pam-ten-points?present=1#better")
    page.get_by_role("button", name="Show me").click()
    table = page.locator("[data-panel]:visible table").nth(1)
    table.wait_for()
    beside_the_text = table.bounding_box()["width"]
    while page.is_visible(".lesson-text") and page.url.endswith("#better"):
        press(page, "PageDown")
    assert page.url.endswith("#better")
    expect(table).to_be_in_viewport(ratio=0.99)
    assert table.bounding_box()["width"] > 1.2 * beside_the_text
    press(page, "PageDown")
    assert page.url.endswith("#swap") and page.is_visible(".lesson-text")


def test_the_snippet_embeds_the_present_moment_in_another_page(page, tmp_path):
    page.goto(f"{TEN_POINTS_PAGE}&step=1&beat=14")
    settle(page)
    told = narration(page)
    page.get_by_role("button", name="Share").click()
    page.wait_for_selector("#moment-link")
    (tmp_path / "course.html").write_text(page.input_value("#snippet"), "utf-8")
    page.goto((tmp_path / "course.html").as_uri())
    embedded = page.main_frame.child_frames[0]
    settle(embedded)
    assert narration(embedded) == told
    embedded.click("[data-action=next]")
    wait_for_moment(embedded, 1, 15)
    assert "beat=15" in embedded.get_attribute("#in-explorer", "href")


def test_a_presentation_outlasts_a_reload_and_hides_the_best_swaps(page):
    page.goto("/explore/pam?data=blobs&k=3&step=1&present=1")
    wait_for_moment(page, 1, 0)
    page.reload()
    wait_for_moment(page, 1, 0)
    assert page.locator(".best-swaps").is_visible()
    page.keyboard.press("h")
    expect(page.locator(".best-swaps")).to_have_count(0)
    page.click("[data-present=leave]")
    assert "present" not in page.url


def read_through(page):
    """Each passage with its moment's sentence, showing every answer."""
    told = []
    while True:
        page.wait_for_selector("#player[data-step]:not([aria-busy])")
        told.append((page.inner_text(".passage[aria-current]"), narration(page)))
        onward = page.locator("[data-lesson=reveal]:visible, [data-lesson=next]:visible:enabled")
        if not onward.count():
            return told
        onward.first.click()


def test_a_lesson_downloads_as_one_file_that_tells_the_same(page, browser, tmp_path):
    page.goto("/lessons/pam-ten-points")
    live = read_through(page)
    page.get_by_role("button", name="Share").click()
    with page.expect_download() as started:
        page.get_by_role("link", name="Download as one file").click()
    path = tmp_path / started.value.suggested_filename
    started.value.save_as(path)
    with opened_offline(browser, path) as offline:
        assert read_through(offline) == live
        assert offline.locator("a[href]:not([data-term]):visible").count() == 0
    assert len(live) > 10


def test_an_enlarged_panel_outlasts_a_reload_and_back_undoes_it(page):
    page.goto("/explore/pam?data=ten-points&step=1&beat=14&present=1")
    settle(page)
    page.keyboard.press("2")
    expect(page.locator(".picture")).to_be_hidden()
    page.reload()
    settle(page)
    assert (shown_panels(page), page.is_visible(".picture")) == (["swap-costs"], False)
    page.go_back()
    expect(page.locator(".picture")).to_be_visible()
