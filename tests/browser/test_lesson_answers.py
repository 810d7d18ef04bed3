"""How a lesson reads a typed number, and what it remembers of an answer."""

import json

import pytest
from playwright.sync_api import expect

from tests.questions.typed_numbers import JUDGED, UNREADABLE
from tests.support.server import serving

PLAN = """
[runs.ten]
algorithm = "pam"
data = "ten-points"
[passages.first]
show = { run = "ten", step = "started" }
ask = { kind = "number", answer = "FIRST" }
[passages.second]
show = { run = "ten", step = "started" }
ask = { kind = "object", answer = "'X1'" }
[passages.third]
show = { run = "ten", step = "started" }
ask = { kind = "number", answer = "20", within = 1 }
"""
TEXT = "# Sums\n\n" + "".join(
    f"## A {{#{name}}}\n::: question Well?\n" for name in ("first", "second", "third")
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course") / "sums"
    folder.mkdir()
    (folder / "en.md").write_text(TEXT)
    return folder


@pytest.fixture(scope="module")
def server(course, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), "--lessons", str(course.parent)) as served:
        yield served.url


def open_lesson(page, course, first, passage="first"):
    (course / "lesson.toml").write_text(PLAN.replace("FIRST", first))
    page.goto("/lessons")
    page.goto(f"/lessons/sums#{passage}")
    expect(page.locator(".passage[aria-current]")).to_have_attribute("data-id", passage)


def answer(page, text):
    page.fill(".passage[aria-current] [name=answer]", text)
    page.keyboard.press("Enter")


def states(page):
    return page.locator(".prediction").evaluate_all("forms => forms.map((form) => form.dataset.state)")


def test_the_browser_reads_numbers_as_the_server_does(page):
    page.goto("/lessons")
    accepted, readings = page.evaluate(
        """async ([judged, unreadable]) => {
            const script = document.querySelector('script[src$="js/theme.js"]').src;
            const {readNumber, standsFor} = await import(new URL('questions/typed-number.js', script));
            return [
                judged.map(([exact, decimals, accepted, refused]) =>
                    [...accepted, ...refused]
                        .filter((text) => standsFor(readNumber(text, exact), exact, decimals))),
                unreadable.map((text) => readNumber(text)),
            ];
        }""",
        [[list(case) for case in JUDGED], UNREADABLE],
    )
    assert accepted == [case[2] for case in JUDGED]
    assert readings == [None] * len(UNREADABLE)


def test_a_question_opens_again_only_when_its_answer_changes(page, course):
    open_lesson(page, course, "15 / 2")
    answer(page, "71/2")
    assert states(page) == ["wrong", "", ""]
    answer(page, "7 1/2")
    page.click("[data-lesson=next]")
    page.click(".passage[aria-current] [data-lesson=reveal]")
    page.click("[data-lesson=next]")
    answer(page, "21")
    open_lesson(page, course, "7.5")
    assert states(page) == ["right", "shown", "right"]

    open_lesson(page, course, "8")
    assert states(page) == ["", "shown", "right"]
    expect(page.locator("#lesson header progress")).to_have_attribute("value", "2")
    page.click(".passage[aria-current] [data-lesson=reveal]")
    open_lesson(page, course, "9")
    assert states(page) == ["", "shown", "right"]


@pytest.mark.parametrize(("first", "state"), [("2.236", "right"), ("3", "")])
def test_progress_saved_by_the_first_release_carries_over(page, course, first, state):
    answers = {"first": "2,245", "second": "X1", "third": None}
    saved = {"at": "third", "done": list(answers), "answers": answers}
    page.goto("/lessons")
    page.evaluate("saved => localStorage.setItem('lesson:sums', saved)", json.dumps(saved))
    for _visit in range(2):
        open_lesson(page, course, first, "third")
        assert states(page) == [state, "right", "shown"]
        expect(page.locator("#lesson header progress")).to_have_attribute("value", "3" if state else "2")


def test_an_offline_lesson_reads_numbers_too(page, course, tmp_path):
    open_lesson(page, course, "5")

    (tmp_path / "sums.html").write_bytes(page.request.get("/export/lessons/sums").body())
    page.context.set_offline(True)
    page.goto((tmp_path / "sums.html").as_uri())
    answer(page, "√25")
    assert states(page)[0] == "right"
