"""axe on every kind of page, light and dark; and the same pages at 200% zoom and by touch."""

import pytest

from tests.support.accessibility import assert_accessible, needs_axe
from tests.support.browser import PHONE, wait_for_moment
from tests.support.links import FIVE_OBJECTS_PAGE, TEN_POINTS_PAGE

PAGES = [
    "/",
    "/docs",
    "/nowhere",
    TEN_POINTS_PAGE + "&step=0&beat=2&show=cost",
    TEN_POINTS_PAGE + "&step=1&beat=8",
    FIVE_OBJECTS_PAGE + "&step=1&beat=last&sum=totals&show=matrix",
    "/explore/pam?data=blobs&k=3&step=1&beat=1",
    "/explore/pam?data=ten-points&k=11",
    TEN_POINTS_PAGE + "&step=1&beat=8&present=1",
    "/explore/cure?data=nine-points&step=6&beat=6&lang=pt",
    "/explore/cure?data=moons&step=290&show=dendrogram",
    "/explore/clara?data=clara-by-hand&step=last&lang=sr",
    "/explore/clarans?data=ten-points&step=2&lang=zh",
    "/explore/kmeans?data=outlier&step=2",
    "/analyse/compare?data=outlier&a=kmeans&b=pam",
    "/analyse/choose-k?algorithm=pam&data=blobs",
    "/analyse/starts?algorithm=pam&data=two-minima",
    "/analyse/work?data=thousand",
    "/data",
    "/data/draw",
    "/lessons",
    "/lessons/glossary",
    "/lessons/pam-ten-points",
    "/lessons/route-cure",
    "/practice",
    "/practice/cases?seed=1",
    "/practice/update-q?seed=1",
    "/exams",
    "/teach",
    "/manual/cure",
    "/handout/pam?data=five-objects",
    "/embed/pam?data=ten-points",
]


def visit(page, path):
    page.goto(path)
    page.wait_for_selector("body:not(:has(.player:not([data-step]), [aria-busy=true]))")


@needs_axe
@pytest.mark.parametrize("path", PAGES)
def test_axe_finds_nothing(page, path):
    visit(page, path)
    assert_accessible(page)


@pytest.mark.parametrize("path", PAGES)
def test_no_sideways_scrolling_at_double_zoom_or_on_a_phone(page, path):
    for size in ({"width": 683, "height": 384}, PHONE):
        page.set_viewport_size(size)
        visit(page, path)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_by_touch(browser, server):
    page = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto(server + TEN_POINTS_PAGE)
    wait_for_moment(page, 0, 0)
    page.tap("[data-panel=distances] td button")
    assert "|2−3|+|6−4|" in page.text_content("[data-part=explanation]")
    page.tap(".more-controls")
    page.tap("[data-action=skip]")
    wait_for_moment(page, 1, 0)
    page.tap("[data-go='leaving=X8&entering=X7']")
    page.wait_for_selector("#narration:has-text('from 20 to 22')")
    page.close()
