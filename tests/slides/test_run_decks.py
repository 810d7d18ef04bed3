"""A run's deck, as python-pptx reads it."""

import gc
import io
import re
from itertools import chain, pairwise
from urllib.parse import parse_qsl, quote, urlsplit

import pytest
from bs4 import BeautifulSoup
from pptx import Presentation

from clusterwalk_app.commands import main
from clusterwalk_app.data.inline import inline_reference
from clusterwalk_app.features.slides.deck import Deck
from clusterwalk_app.features.slides.powerpoint import PowerPointWriter
from clusterwalk_app.features.slides.run_topics import RunOutline
from clusterwalk_app.methods.registry import ALGORITHMS, frames_of, presenter_for
from tests.support.frames import every_frame, text_of
from tests.support.slides import (
    all_text,
    body_of,
    cells_of,
    deck_at,
    layout_faults,
    letters,
    link_of,
    pictures_of,
    runs_of,
    tables_of,
)

TEN_POINTS = dict(
    enumerate([(2, 6), (3, 4), (3, 8), (4, 7), (6, 2), (6, 4), (7, 3), (7, 4), (8, 5), (7, 6)], 1)
)


def moment_of(slide):
    return dict(parse_qsl(urlsplit(link_of(slide)).query))


def moments(deck):
    return [slide for slide in deck.slides if "step" in moment_of(slide)]


def has_blank(rows):
    return "?" in chain(*rows)


def is_filled_in(blanks, rows):
    pairs = zip(chain(*blanks), chain(*rows), strict=False)
    is_same_size = list(map(len, blanks)) == list(map(len, rows))
    return is_same_size and all(new not in ("", "?") if old == "?" else new == old for old, new in pairs)


def test_each_moment_is_a_slide_that_links_to_it(client, engine):
    deck = deck_at(client, "pam.pptx")
    assert (deck.slide_width.pt, deck.slide_height.pt) == (960, 540)
    frames = list(every_frame(engine.run("pam", {})))
    for slide, frame in zip(moments(deck), frames, strict=True):
        assert slide.shapes.title.text == frame["heading"]
        assert letters(body_of(slide)) == letters(text_of(frame["narration"]))
        assert link_of(slide).startswith("http://localhost/explore/pam?data=ten-points")
        assert [int(moment_of(slide)[part]) for part in ("step", "beat")] == [frame["step"], frame["beat"]]
        [picture] = pictures_of(slide)
        assert len(picture.shapes) > 20 and "medoid" in picture.element.xpath(".//@descr")[0]
        assert f"Line {frame['line']} of the algorithm" in slide.notes_slide.notes_text_frame.text
    assert layout_faults(deck) == []


def test_tables_are_real_with_their_marks_lit_rows_and_subscripts(client):
    slides = moments(deck_at(client, "pam.pptx"))
    [table] = tables_of(slides[1])

    def distance(a, b):
        return sum(abs(p - q) for p, q in zip(TEN_POINTS[a], TEN_POINTS[b], strict=True))

    assert cells_of(table)[1:] == [
        [f"X{i}", str(at), str(distance(i, 2)), str(distance(i, 8)), "● X2" if i < 5 else "■ X8"]
        for i, at in TEN_POINTS.items()
        if i not in (2, 8)
    ]
    lit = [row.cells[0].text for row in table.rows if row.cells[0]._tc.xpath("a:tcPr/a:solidFill")]
    assert lit == ["X1"]
    runs = runs_of(slides[4])
    assert "ij" in [run.text for run in runs if run.font._element.get("baseline") == "-25000"]
    assert "TC = −2" in [run.text for run in runs if run.font.bold]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(("depth", "lang"), [("overview", "zh"), ("steps", "sr"), ("detail", "pt")])
def test_a_question_comes_before_each_answer_at_every_depth(client, engine, algorithm, depth, lang):
    deck = deck_at(client, f"{algorithm}.pptx?depth={depth}&lang={lang}&answers=hidden")
    assert layout_faults(deck) == []
    shown = [
        (int(each["step"]), int(each["beat"]), each.get("ask") == "beat")
        for each in map(moment_of, moments(deck))
    ]
    shown = list(dict.fromkeys(shown))  # A long table goes on to another slide.
    run = engine.finished(algorithm, {})
    stops = [(step, beat) for step, beats in presenter_for(run).stops(depth).items() for beat in beats]
    answers = [(step, beat) for step, beat, is_question in shown if not is_question]
    assert answers == stops or (len(stops) > 64 and answers[-1] == stops[-1])
    for place, (step, beat, is_question) in enumerate(shown):
        assert not is_question or shown[place + 1] == (step, beat, False)
    for question, answer in pairwise(moments(deck)):
        for blanks in map(cells_of, tables_of(question)):
            if moment_of(answer).get("ask") != "beat" == moment_of(question).get("ask") and has_blank(blanks):
                assert any(is_filled_in(blanks, cells_of(table)) for table in tables_of(answer))
    asked = {
        step for step, beat in answers if "beat" in frames_of(run).while_hidden(step, beat, {"depth": depth})
    }
    assert asked and asked == {step for step, _beat, is_question in shown if is_question}


def test_a_swap_is_asked_and_answered_in_the_same_words_and_large_tables(client):
    slides = list(deck_at(client, "pam.pptx?depth=steps&answers=hidden").slides)
    count, _answer, question, answer, _decision, costs = slides[8:14]
    assert "how many swaps" in count.shapes.title.text and "How many swaps" in body_of(count)

    def nearest(i, medoids):
        return min(
            sum(abs(p - q) for p, q in zip(TEN_POINTS[i], TEN_POINTS[m], strict=True)) for m in medoids
        )

    working = cells_of(tables_of(answer)[0])
    assert [row[3] for row in working[1:-1]] == [str(nearest(i, (1, 8))) for i in TEN_POINTS]
    assert working[-1][-1] == "−2"
    for slide in (question, answer):
        assert {"enters", "leaves"} <= {shape.text_frame.text for shape in pictures_of(slide)[0].shapes}
    table = tables_of(costs)[-1]
    assert [row[:2] for row in cells_of(table)[:2]] == [["", "i enters"], ["j leaves", "X1"]]
    assert table.cell(2, 1).text_frame.paragraphs[0].runs[0].font.size.pt >= 18
    assert table.rows[2].height.pt > 45


def test_no_slide_tells_a_cost_before_it_is_asked_for(client):
    slides = list(deck_at(client, "pam.pptx?answers=hidden").slides)

    def first_with(pattern):
        return next(place for place, slide in enumerate(slides) if re.search(pattern, all_text(slide)))

    for answer in (r"\b20\b", r"\+11\b", r"\+12\b"):  # the first cost, and two swaps' costs
        place = first_with(answer)
        assert moment_of(slides[place]).get("ask") != "beat"
        assert moment_of(slides[place - 1])["ask"] == "beat"


def test_a_long_run_is_thinned_and_its_tables_are_windowed(client):
    deck = deck_at(client, "cure.pptx?data=blobs&n=400&k=3")
    assert re.search(r"These slides have \d\d of its [\d,]+ moments", body_of(deck.slides[0]))
    assert len(deck.slides) < 80 and "Result" in deck.slides[-1].shapes.title.text
    assert any("part of the table" in all_text(slide) for slide in deck.slides)
    assert layout_faults(deck) == []


def test_a_large_matrix_is_continued_whole(client):
    names, places = [f"Waterloo{i}" for i in range(12)], [i * i for i in range(12)]
    data = inline_reference(names, [[abs(a - b) for b in places] for a in places], "matrix")
    deck = deck_at(client, f"hierarchical.pptx?data={quote(data)}&depth=overview")
    parts = [cells_of(tables_of(each)[0]) for each in deck.slides if each.shapes.title.text == "The data"]
    found = {
        (row[0], name): text
        for part in parts
        for row in part[1:]
        for name, text in zip(part[0][1:], row[1:], strict=True)
    }
    assert len(parts) > 1
    assert found == {(names[a], names[b]): str(abs(a * a - b * b)) for a in range(12) for b in range(12)}


def test_names_stay_text(tmp_path, client):
    names = ["<b>A</b>", "R&D", "]]><a:t>", "{{7*7}}", "x\x01y", "שלום", "W" * 60]
    (tmp_path / "odd.csv").write_text(
        "name,x,y\n" + "".join(f"{name},{i},{i * i}\n" for i, name in enumerate(names)), "utf-8"
    )
    output = tmp_path / "odd.pptx"
    assert (
        main(["export", "pam", str(tmp_path / "odd.csv"), "--k", "2", "--depth", "steps", "-o", str(output)])
        == 0
    )
    deck = Presentation(output)
    assert [row[0] for row in cells_of(tables_of(deck.slides[1])[0])][:4] == names[:4]
    assert layout_faults(deck) == []
    link = urlsplit(link_of(deck.slides[-1]))  # The file's points travel in the link.
    assert link.netloc == "127.0.0.1:8000"
    page = BeautifulSoup(client.get(f"/slides/pam?{link.query}").text, "html.parser")
    assert not page.select(".slide b") and "<b>A</b>" in page.select(".slide")[1].text


@pytest.mark.parametrize(
    ("root", "expected"),
    [
        ("http://localhost/course/", "http://localhost/course/explore"),
        ("http://example.org/", "http://localhost/explore"),
    ],
)
def test_links_keep_a_proxys_path_but_never_lead_to_another_host(client, root, expected):
    assert link_of(deck_at(client, f"pam.pptx?depth=overview&root={root}").slides[-1]).startswith(expected)


def test_progress_is_reported_until_the_deck_is_ready(client):
    reports = [client.get("/slides/kmeans.pptx?depth=steps&progress=1").json()]
    while not reports[-1]["done"]:
        reports.append(client.get("/slides/kmeans.pptx?depth=steps&progress=1").json())
    shares = [report["progress"] for report in reports]
    assert shares == sorted(shares) and shares[-1] == 1
    response = client.get("/slides/kmeans.pptx?depth=steps")
    assert response.headers["content-disposition"] == 'attachment; filename="clusterwalk-kmeans.pptx"'
    assert Presentation(io.BytesIO(response.content)).slides


@pytest.mark.filterwarnings("error")
def test_the_job_pauses_at_each_slide_and_can_be_abandoned(engine, monkeypatch):
    monkeypatch.setattr("clusterwalk_app.runs.job.SLICE_SECONDS", 0)
    deck = Deck(RunOutline(engine.finished("pam", {}), {}), PowerPointWriter("http://localhost/"))
    for _slide in range(40):
        deck.advance()
    assert 0 < deck.progress < 1 and not deck.done
    del deck
    gc.collect()


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("dbscan.pptx", 404, "dbscan"),
        ("pam.pptx?depth=deep", 422, "deep"),
        ("pam?answers=maybe", 422, "maybe"),
        ("lessons/none.pptx", 404, "no lesson called"),
        ("pam.pptx?k=3", 422, "more than 5 slides"),
    ],
)
def test_refusals(client, monkeypatch, path, status, words):
    monkeypatch.setenv("CLUSTERWALK_DECK_SLIDES", "5")
    response = client.get(f"/slides/{path}")
    assert response.status_code == status
    assert words in BeautifulSoup(response.text, "html.parser").select_one("[data-refusal]").text
