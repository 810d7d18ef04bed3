"""Getting slides from the pages, and printing them with Chromium."""

import shutil

import pytest
from playwright.sync_api import expect
from pptx import Presentation

from tests.support.accessibility import assert_accessible
from tests.support.browser import never_answer, use_tool, wait_for_moment
from tests.support.slides import deck_at, link_of, misplaced_text


def downloaded(page, click):
    with page.expect_download() as download:
        click()
    return download.value.suggested_filename, Presentation(download.value.path())


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
@pytest.mark.parametrize(
    ("name", "options"), [("cure", "depth=steps&answers=hidden"), ("lessons/route-chinese", "lang=zh")]
)
def test_the_pdf_has_the_same_slides_one_to_a_page(page, client, tmp_path, name, options):
    page.goto(f"/slides/{name}?{options}")
    page.pdf(path=tmp_path / "slides.pdf", prefer_css_page_size=True)
    assert misplaced_text(deck_at(client, f"{name}.pptx?{options}"), tmp_path / "slides.pdf") == []


def test_the_download_menu_gives_the_run_on_show_and_its_links_lead_back(page):
    page.goto("/explore/pam?data=ten-points&k=3&depth=steps")
    wait_for_moment(page, 0, 0)
    use_tool(page, "#downloads > summary")
    name, deck = downloaded(page, page.locator("[data-slides=deck]").click)
    assert name == "clusterwalk-pam.pptx"
    expect(page.locator("#making-slides")).to_be_hidden()
    slide = deck.slides[-2]
    assert "k=3" in link_of(slide) and "depth=steps" in link_of(slide)
    page.goto(link_of(slide))
    expect(page.locator("#narration")).to_have_text(slide.placeholders[1].text)


@pytest.mark.parametrize("opener", ["#downloads > summary", "[data-share]"])
def test_the_deck_that_asks_first_is_offered_beside_the_plain_one(page, opener):
    page.goto("/explore/pam?data=ten-points&depth=overview")
    wait_for_moment(page, 0, 0)
    page.click(opener) if "share" in opener else use_tool(page, opener)
    _name, deck = downloaded(page, page.get_by_role("link", name="a question before each answer").click)
    assert "ask=beat" in link_of(deck.slides[-2]) and "depth=overview" in link_of(deck.slides[-2])


def test_from_the_teachers_page_to_a_deck_that_asks_first(page):
    page.goto("/teach")
    page.get_by_role("link", name="Slides", exact=True).first.click()
    page.get_by_role("link", name="Overview").click()
    page.wait_for_url("**depth=overview**")
    page.get_by_role("link", name="Ask before each answer").click()
    page.wait_for_url("**answers=hidden**")
    _name, deck = downloaded(page, page.get_by_role("link", name="Download for PowerPoint").click)
    expect(page.locator(".slide")).to_have_count(len(deck.slides))
    assert_accessible(page)
    question = next(slide for slide in deck.slides if "ask=beat" in link_of(slide))
    page.goto(link_of(question))
    expect(page.locator("#narration")).to_have_text(question.placeholders[1].text)


def test_a_lessons_share_dialog_shows_the_wait_a_refusal_and_then_the_deck(page):
    page.goto("/lessons/four-cases")
    page.click("[data-share]")
    button, dialog = page.get_by_role("link", name="Download slides"), page.locator("#making-slides")
    page.route("**progress=1", never_answer)
    button.click()
    expect(dialog).to_contain_text("Making the slides")
    dialog.get_by_role("button", name="Cancel").click()
    page.route("**progress=1", lambda route: route.fulfill(status=422, body="<p data-refusal>Too many.</p>"))
    button.click()
    expect(dialog).to_contain_text("Too many.")
    dialog.get_by_role("button", name="Close").click()
    page.unroute("**progress=1")
    name, deck = downloaded(page, button.click)
    assert (name, deck.slides[0].shapes.title.text) == ("clusterwalk-four-cases.pptx", "The four cases")
