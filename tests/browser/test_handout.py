"""Handouts, printed to PDF by Chromium."""

import io
import unicodedata

import pytest
from pypdf import PdfReader

from tests.support.browser import markers_drawn
from tests.support.frames import every_frame, text_of

CLIPPED = """(sheet) => [...sheet.querySelectorAll('.panel, .scroll')].filter((box) =>
    box.getBoundingClientRect().right > sheet.getBoundingClientRect().right + 1
    || (!box.querySelector('[data-figure]') && box.scrollWidth > box.clientWidth + 2)
).map((box) => box.textContent.replace(/\\s+/g, ' ').slice(0, 80))"""


def letters(text):
    """Some fonts join “fi” into one character."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def open_handout(page, path):
    page.goto(f"/handout/{path}")
    page.wait_for_selector("#print:enabled")
    page.emulate_media(media="print")
    assert page.locator(".sheet").evaluate(CLIPPED) == []
    assert page.locator("figure .js-plotly-plot").count() == page.locator(".worked").count()


@pytest.mark.parametrize("algorithm", ["pam", "cure"])
def test_every_sentence_is_printed_on_a4_and_letter(page, engine, algorithm):
    open_handout(page, algorithm)
    sentences = [letters(text_of(frame["narration"])) for frame in every_frame(engine.run(algorithm, {}))]
    for paper in ("A4", "Letter"):
        pages = [
            letters(sheet.extract_text()) for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        ]
        assert [sentence for sentence in sentences if not any(sentence in text for text in pages)] == []


def test_wide_and_long_tables_of_lecture_size_are_whole(page):
    open_handout(page, "pam?data=thousand&n=40&k=2&init=build")
    assert page.locator("[data-panel=distances]").first.locator("tbody tr").count() == 38
    assert page.locator(".pager").count() == 0


def test_a_long_run_is_thinned_and_says_so(page):
    open_handout(page, "cure?data=thousand&n=320&k=3")
    assert page.locator(".worked").count() == 30
    assert "these are 30 of its" in page.inner_text(".sheet > header")
    assert markers_drawn(page.locator(".worked").last.locator("figure").first) >= 320
