"""On a first start, a lesson with large runs opens with its first passage, and the rest follows."""

import pytest
from playwright.sync_api import expect

from clusterwalk_app.server.app import create_app
from clusterwalk_app.site import Site
from tests.support.server import serving_in_this_process

LESSON = "/lessons/cure-in-practice"
SAVED = "JSON.parse(localStorage.getItem('lesson:cure-in-practice'))"


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr("clusterwalk_app.features.lessons.loading.runs_as_plain_python", lambda: True)
    with serving_in_this_process(create_app(Site(data_dir=str(tmp_path)))) as url:
        yield url


def test_the_first_passage_can_be_answered_and_leads_on_to_the_whole_lesson(page):
    held = []
    page.route(
        f"**{LESSON}",
        lambda route: held.append(route) if route.request.resource_type == "fetch" else route.continue_(),
    )
    page.goto(LESSON)
    expect(page.locator(".passage")).to_have_count(1)
    expect(page.locator("[data-contents] summary")).to_contain_text("1 / 7")
    page.check("[name=answer][value=halves]")
    page.get_by_role("button", name="Check").click()
    page.click("[data-lesson=next]")
    expect(page.get_by_text("still being computed")).to_be_visible()
    held.pop().continue_()
    expect(page.locator(".passage[data-id=shapes]")).to_be_visible()
    expect(page.locator(".passage")).to_have_count(7)
    assert page.evaluate(SAVED)["answers"] == {"rings": "halves"}


def test_a_returning_reader_loses_no_progress(page):
    page.goto("/lessons")
    page.evaluate("""localStorage.setItem('lesson:cure-in-practice', '{"at":"sizes","done":["shapes"]}')""")
    page.goto(LESSON)
    expect(page.locator(".passage[data-id=sizes]")).to_be_visible()
    assert page.evaluate(SAVED)["done"] == ["shapes"]
