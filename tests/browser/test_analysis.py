import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, markers_drawn, narration, never_answer, settle, wait_for_moment


def reported(page):
    page.wait_for_selector("#results:has(.report .panel):not(:has([aria-busy]))")


def wait_for_side(page, side, step, beat):
    page.wait_for_selector(f'#player-{side}[data-step="{step}"][data-beat="{beat}"]:not([aria-busy])')


def click_mark(page, figure, place):
    mark = page.locator(f"[data-figure={figure}] .point").nth(place)
    page.locator(f"[data-figure={figure}]").scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_claras_pam_can_be_skipped_and_its_means_opened(page):
    page.goto("/explore/clara?data=clara-by-hand")
    settle(page)
    page.get_by_role("button", name="Skip PAM on this sample").click()
    wait_for_moment(page, 6, 0)
    assert narration(page).endswith("2 on the sample, and 3 on all points.")
    page.locator("[data-panel=scoreboard] .opens").last.click()
    expect(page.locator(".explanation")).to_contain_text("45 / 15 = 3")


@pytest.mark.parametrize("algorithm", ["clara", "kmeans"])
def test_a_million_points_are_stepped_through(page, algorithm):
    page.goto(f"/explore/{algorithm}?data=blobs&n=1000000&k=3&max_iterations=3&samples=2")
    settle(page)
    page.keyboard.press("ArrowRight")
    wait_for_moment(page, 1, 0)
    page.keyboard.press("End")
    expect(page.locator("[data-part=heading]")).to_contain_text("Result")
    expect(page.locator("[data-part=note]")).to_contain_text("3000 of the 1,000,000 points are drawn")
    assert 3000 <= markers_drawn(page.locator("[data-part=plot]")) < 3020


def test_two_runs_step_together_and_apart_and_the_link_keeps_both(page):
    page.goto("/explore/kmeans?data=kmeans-trap")
    page.click("#tools > summary")
    page.get_by_role("link", name="Compare").click()
    expect(page.locator("#verdict")).to_contain_text("disagree on 7 of 15 points")
    expect(page.locator(".legend", has_text="the results disagree")).to_have_count(2)
    page.keyboard.press("Home")
    page.locator("[data-both=ArrowRight]").click()
    wait_for_side(page, "a", 1, 0)
    wait_for_side(page, "b", 0, 1)
    page.locator("#player-b [data-action=next]").click()
    expect(page).to_have_url(re.compile(r"a\.step=1&a\.beat=0&b\.step=0&b\.beat=2"))
    page.reload()
    wait_for_side(page, "a", 1, 0)
    wait_for_side(page, "b", 0, 2)


def test_either_run_can_be_changed(page):
    page.goto("/analyse/compare?data=kmeans-trap&a=kmeans&b=pam")
    reported(page)
    start = page.locator('[name="a.medoids"]')
    start.fill("A1,B1,Q")
    start.press("Enter")
    expect(page.locator('[id="error-a.medoids"]')).to_contain_text("no object called “Q”")
    start.fill("A1,B1,C1")
    start.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("the same clusters")
    page.locator("[name=b]").select_option("clarans")
    expect(page.locator("#player-b .narration")).to_contain_text("The medoids are")
    page.go_back()
    expect(page.locator("#player-b .narration")).to_contain_text("PAM stops")
    page.locator("[name=data]").select_option("outlier")
    expect(page.locator("#player-a .narration")).to_contain_text("272")


def test_a_swap_made_instead_forks_one_side(page):
    page.goto("/analyse/compare?data=ten-points&a=pam&b=pam&b.step=1&b.leaving=X8&b.entering=X7")
    page.locator("#tables").check()
    page.get_by_role("button", name="Make this swap instead").click()
    expect(page.locator("#player-b .narration")).to_contain_text("from 20 to 22")
    expect(page).to_have_url(re.compile(r"b\.swaps=1:X8:X7"))


def test_a_k_and_an_object_are_chosen_on_the_charts(page):
    page.goto("/analyse/choose-k?algorithm=pam&data=ten-points")
    reported(page)
    click_mark(page, "bars", 0)
    expect(page.locator("#opened h2")).to_have_text("Where the silhouette of point X3 comes from")
    reported(page)
    click_mark(page, "cost", 2)
    expect(page.locator("[data-report=silhouette] .finding")).to_contain_text("With k = 3")
    page.locator("#opened input").fill("X9")
    page.keyboard.press("Enter")
    expect(page.locator("#opened h2")).to_contain_text("X9")
    page.reload()
    expect(page.locator("#opened h2")).to_contain_text("X9")


def test_clicking_a_start_opens_its_run(page):
    page.goto("/analyse/starts?algorithm=pam&data=two-minima")
    reported(page)
    click_mark(page, "costs", 4)
    expect(page).to_have_url(re.compile(r"/explore/pam\?.*seed=4"))
    expect(page.locator("#narration")).to_contain_text("the cost is 34")


@pytest.mark.parametrize("name", ["compare", "choose-k", "starts", "work"])
def test_a_phone_need_not_scroll_sideways(page, name):
    page.set_viewport_size(PHONE)
    page.goto(f"/analyse/{name}?algorithm=clara&data=thousand")
    reported(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_both_runs_play_and_pause_together(page):
    page.goto("/analyse/compare?data=kmeans-trap&a=kmeans&b=pam")
    reported(page)
    for side in "ab":
        expect(page.locator(f"#player-{side} [data-action=next]")).to_have_attribute("aria-disabled", "true")
    # With no frame past the first step, neither run can reach its end and stop by itself.
    page.route(re.compile(r"/frame\?.*step=[1-9]"), never_answer)
    page.click("#play-both")
    expect(page.locator("[data-action=play]")).to_have_text(["Pause", "Pause"])
    page.click("#play-both")
    expect(page.locator("[data-action=play], #play-both")).to_have_text(["Play"] * 3)
