"""The analyses, presented and shared."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_analysis import reported, wait_for_side
from tests.browser.test_presenting import OVERFLOWING, press

COMPARE = "/analyse/compare?data=kmeans-trap&a=kmeans&b=pam"
CHOOSE_K = "/analyse/choose-k?algorithm=pam&data=ten-points"


def headings(page):
    return page.locator(".report .panel:visible h2")


def test_a_clicker_steps_both_runs_and_then_shows_how_they_compare(page):
    page.goto(COMPARE)
    reported(page)
    page.get_by_role("button", name="Present").click()
    page.wait_for_function("() => document.fullscreenElement")
    expect(page.locator("#caption-b")).to_contain_text("B · PAM")
    press(page, "Home", "PageDown", "ArrowRight", "PageUp")
    wait_for_side(page, "a", 1, 0)
    wait_for_side(page, "b", 0, 1)
    expect(headings(page)).to_have_count(0)
    press(page, "End")
    expect(page.locator("#player-b .narration")).to_contain_text("PAM stops")
    press(page, "Space")
    expect(headings(page)).to_have_text(["The two results"])
    expect(page.locator(":is(.finding, #verdict):visible")).to_have_text(["How good is each result?"])
    page.reload()
    expect(headings(page)).to_have_text(["The two results"])
    press(page, "PageUp")
    expect(page.locator("#player-b .plot .point").first).to_be_visible()
    press(page, "Escape")
    expect(page.locator("#settings")).to_be_visible()
    expect(headings(page)).to_have_count(3)


def test_keys_choose_k_and_back_undoes_it(page):
    page.goto(f"{CHOOSE_K}&present=1")
    reported(page)
    expect(page.locator("#screen-number")).to_have_text("1 / 3")
    press(page, "PageDown", "ArrowDown")
    expect(page.locator(".finding:visible")).to_contain_text("With k = 3")
    expect(page).to_have_url(re.compile(r"k=3.*present=1&screen=2"))
    page.go_back()
    expect(page.locator(".finding:visible")).to_contain_text("With k = 2")
    press(page, "3")
    expect(headings(page).last).to_have_text("Where the silhouette of point X2 comes from")
    press(page, "q")
    link = page.input_value("#moment-link")
    assert "k=2" in link and "present" not in link


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1280, 720)])
@pytest.mark.parametrize("path", [COMPARE, CHOOSE_K])
def test_each_screen_fits_in_large_type(page, path, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(f"{path}&present=1")
    reported(page)
    smallest = "(all) => Math.min(...all.map((element) => parseFloat(getComputedStyle(element).fontSize)))"
    for screen in "123":
        press(page, screen)
        expect(page.locator("#screen-number")).to_have_text(f"{screen} / 3")
        assert page.locator(":is(.finding, #verdict):visible").evaluate_all(smallest) > height / 32
        read = page.locator("#results :is(td, .narration, .xtick text, .textpoint text):visible")
        assert height / 46 < read.evaluate_all(smallest) < height
        assert page.locator("main, .panel:visible, .scroll:visible").evaluate_all(OVERFLOWING) == []


def test_the_snippet_embeds_an_analysis_in_another_page(page, tmp_path):
    page.goto(f"{CHOOSE_K}&object=X9")
    reported(page)
    page.get_by_role("button", name="Share").click()
    page.wait_for_selector("#moment-link")
    (tmp_path / "course.html").write_text(page.input_value("#snippet"), "utf-8")
    page.goto((tmp_path / "course.html").as_uri())
    embedded = page.main_frame.child_frames[0]
    expect(embedded.locator("#opened h2")).to_contain_text("X9")
    expect(embedded.locator(".bar, #settings").filter(visible=True)).to_have_count(0)
    embedded.get_by_role("button", name="k = 3").click()
    expect(embedded.locator("#in-full")).to_have_attribute("href", re.compile(r"k=3"))
    assert "embed=1" in embedded.url and "embed" not in embedded.get_attribute("#in-full", "href")
