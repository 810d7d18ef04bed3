"""A lesson's deck, and the command that exports a lesson."""

import pytest
from fastapi.testclient import TestClient
from PIL import Image
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE

from clusterwalk_app.commands import main
from clusterwalk_app.features.export.offline_run import Budget
from clusterwalk_app.features.lessons.course import course_in
from clusterwalk_app.features.lessons.formulas import mathml
from clusterwalk_app.features.slides.inline import line_from
from clusterwalk_app.server.app import create_app
from clusterwalk_app.site import Site
from tests.support.slides import (
    all_text,
    body_of,
    cells_of,
    deck_at,
    layout_faults,
    link_of,
    pictures_of,
    runs_of,
    tables_of,
)

LESSONS = course_in("").snapshot().lessons
LONG = " ".join(f"Sentence number {i} is one of many." for i in range(90))
PLAN = """
[runs.ten]
algorithm = "pam"
data = "ten-points"
[passages.words]
[passages.photo]
[passages.cost]
show = { run = "ten", step = "started", beat = 1, only = [] }
ask = { kind = "number", answer = "1234 + 1" }
"""
TEXT = f"""# My lecture

An opening.

## Words alone {{#words}}

{LONG}

3. third, with $x_i^2$
4. fourth, with [a link](https://example.org/a?b=1&c=2)

| row | value |
|---|--:|
{"".join(f"| r{i} | {i} |{chr(10)}" for i in range(40))}
## Pictures {{#photo}}

![A wide photo](wide.png)

![A drawing](drawing.svg)

## A question {{#cost}}

::: question What is the number?
::: hint Think.
::: after
It is 1235.
::: answer
The secret working.
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "course" / "mine"
    folder.mkdir(parents=True)
    (folder / "lesson.toml").write_text(PLAN)
    (folder / "en.md").write_text(TEXT)
    Image.new("RGB", (1500, 500), "teal").save(folder / "wide.png")
    (folder / "drawing.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 200"><circle cy="100" r="90"/></svg>'
    )
    return folder


def export(lesson, output, *options):
    return main(
        ["export", "lesson", str(lesson), "-o", str(output), "--data-dir", str(output.parent), *options]
    )


@pytest.mark.slow
@pytest.mark.parametrize(("place", "slug"), list(enumerate(LESSONS)))
def test_every_passage_of_our_lessons_has_slides(client, place, slug):
    deck = deck_at(client, f"lessons/{slug}.pptx?lang={['en', 'pt', 'sr', 'zh'][place % 4]}")
    passages = [link_of(slide).partition("#")[2] for slide in deck.slides]
    assert list(dict.fromkeys(passages)) == ["", *LESSONS[slug].plan.passages]
    assert all(body_of(slide) or pictures_of(slide) or tables_of(slide) for slide in deck.slides)
    assert layout_faults(deck) == []


def test_an_instructors_lesson_keeps_all_its_text_and_images(folder, tmp_path):
    assert export(folder, tmp_path / "mine.pptx", "--public-url", "https://example.org/walk") == 0
    deck = Presentation(tmp_path / "mine.pptx")
    assert layout_faults(deck) == []
    words = [slide for slide in deck.slides if slide.shapes.title.text == "Words alone"]
    assert link_of(words[0]) == "https://example.org/walk/lessons/mine?lang=en#words"
    assert " ".join(" ".join(map(body_of, words)).split()) == f"{LONG} third, with xi2 fourth, with a link"
    assert body_of(words[0]).strip().endswith("many.")
    parts = [cells_of(table) for slide in words for table in tables_of(slide)]
    assert {tuple(part[0]) for part in parts} == {("row", "value")}
    assert [row for part in parts for row in part[1:]] == [[f"r{i}", str(i)] for i in range(40)]
    images = [
        each for slide in deck.slides for each in slide.shapes if each.shape_type == MSO_SHAPE_TYPE.PICTURE
    ]
    assert [(each.element.xpath(".//@descr")[0], round(each.width / each.height, 2)) for each in images] == [
        ("A wide photo", 3),
        ("A drawing", 0.5),
    ]
    assert images[0].image.blob == (folder / "wide.png").read_bytes()
    question, answer = map(all_text, list(deck.slides)[-2:])
    assert "What is the number?" in question and "Hint: Think." in question and "235" not in question
    assert "Answer: 1235" in answer and "It is 1235." in answer


@pytest.mark.parametrize("options", [[], ["--homework-answers"]])
def test_worked_answers_are_included_only_when_asked_for(folder, tmp_path, options):
    assert export(folder, tmp_path / "mine.pptx", *options) == 0
    text = "".join(map(all_text, Presentation(tmp_path / "mine.pptx").slides))
    assert ("The secret working." in text) == bool(options)


def test_a_sketchs_question_does_not_show_its_change(client):
    question, answer = [
        each for each in deck_at(client, "lessons/four-cases.pptx").slides if "#case-1" in link_of(each)
    ]
    change = body_of(answer).splitlines()[0].removeprefix("Answer: ")
    assert f"Om +{change}" in all_text(answer) and f"+{change}" not in all_text(question)


def test_a_live_part_says_so_and_shows_its_outcome_and_an_answer_is_explained_once(client):
    slides = deck_at(client, "lessons/cure-representatives.pptx").slides
    (play, result), (slider, values), (_question, answer) = (
        [each for each in slides if link_of(each).endswith(name)] for name in ("#watch", "#bridge", "#first")
    )
    for slide in (play, slider):
        assert [run.hyperlink.address for run in runs_of(slide) if "live:" in run.text] == [link_of(slide)]
    assert "We have the 2 clusters" in body_of(result) and pictures_of(result)
    assert len(pictures_of(values)) == 7 and "α = 0.7" in all_text(values)
    assert (
        body_of(answer).count("5.39") == 1 and "The first is q1" in answer.notes_slide.notes_text_frame.text
    )
    assert min(run.font.size.pt for run in runs_of(answer) if "5.39" in run.text) >= 20


@pytest.mark.parametrize(("data", "count", "names"), [("ten-points", 16, ""), ("five-objects", 6, "ABCDE")])
def test_each_swap_has_its_picture(folder, tmp_path, data, count, names):
    swaps = 'show = { run = "ten", step = "swaps_evaluated", beat = -1, show = "swaps" }'
    (folder / "lesson.toml").write_text(
        PLAN.replace("ten-points", data).replace("photo]", f"photo]\n{swaps}")
    )
    assert export(folder, tmp_path / "mine.pptx") == 0
    deck = Presentation(tmp_path / "mine.pptx")
    [slide] = (each for each in deck.slides if "The clusters after each swap" in all_text(each))
    _main, *swaps = pictures_of(slide)
    assert len({each.element.xpath(".//@descr")[0] for each in swaps}) == count and layout_faults(deck) == []
    for picture in swaps:
        assert len(picture.shapes) >= 5 and sorted(picture.element.xpath(".//a:t/text()")) == list(names)


def test_the_command_writes_the_same_html_file_as_the_site(folder, tmp_path, monkeypatch):
    monkeypatch.setattr("clusterwalk_app.features.export.offline_run.LECTURE", Budget(5, 5, 5, 5, 1))
    assert export(folder, tmp_path / "mine.html", "--lang", "pt") == 0
    app = create_app(Site(data_dir=str(tmp_path), lessons_dir=str(folder.parent)))
    served = TestClient(app, base_url="http://localhost").get("/export/lessons/mine?lang=pt")
    assert b"data:image/png" in served.content and (tmp_path / "mine.html").read_bytes() == served.content


def test_the_command_names_what_is_wrong(folder, tmp_path, capsys):
    def refusal(lesson, name="out.pptx"):
        assert export(lesson, tmp_path / name) == 2 and not (tmp_path / name).exists()
        return capsys.readouterr().err

    assert "route-chinese" in refusal("no-such-lesson")
    assert "choose to print" in refusal(folder, "out.pdf")
    (folder / "wide.png").unlink()
    assert "mine/en.md" in refusal(folder)
    assert "Rename this folder" in refusal(folder.rename(folder.with_name("clara")))


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"s = \frac{b - a}{\max(a, b)}", "s = (b − a)/(max(a, b))"),
        (r"TC_{ih} = \sum_j C_{jih}", "TC[ih] = ∑[j] C[jih]"),
        (r"\sqrt{(x_1 - x_2)^2}", "√((x[1] − x[2]){2})"),
        (r"\frac{1}{n_1 n_2} \sum_p d(p, q)", "1/(n[1]n[2]) ∑[p] d(p, q)"),
        (r"(\left|a\right|^p)^{1/p} \le -1", "(|a|{p}){1/p} ≤ −1"),
        (r"e^{x_i} + \bar{x}", "e{x_i} + x\u0304"),
        (r"d = \min_{p, q} d(p, q)", "d = min[p,q] d(p, q)"),
    ],
)
def test_a_formula_reads_on_one_line(latex, expected):
    forms = {"normal": "%s", "sub": "[%s]", "sup": "{%s}"}
    written = "".join(forms[piece.script] % piece.text for piece in line_from(mathml(latex)).pieces)
    assert written.replace("][", "").replace("}{", "") == expected
