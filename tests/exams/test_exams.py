"""Exam sheets and keys, as pages and as LaTeX."""

import re
import shutil
import subprocess
from urllib.parse import urlencode

import numpy as np
import pytest
from pypdf import PdfReader

from clusterwalk.randomness import stream
from clusterwalk_app.data.inline import inline_reference
from clusterwalk_app.features.practice.kinds import KINDS
from clusterwalk_app.frames.notation import NOTATIONS
from clusterwalk_app.questions.marking import mark
from clusterwalk_app.text import number
from tests.oracles import practice as oracle
from tests.support.exams import drawn_sheets, own_sheet
from tests.support.frames import text_of

ALL = list(KINDS.values())
MEDOID_KINDS = [kind for kind in ALL if kind.algorithm.name != "cure"]
SEED = "kept-secret"
HOSTILE = ["São João", "Đorđe", r"\input{x}", "50% & $5", "a_b^c#~", "<b>x</b>", "[1]", "*", "é\u0301!"]
POINTS = [(2, 5), (2, 9), (4, 10), (10, 5), (7, 6), (19, 3), (15, 4), (15, 7), (12, 0)]
needs_pdflatex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def made(client, output="sheets", **fields):
    return client.post("/exams", data={"kind": list(KINDS), "seed": SEED, "output": output} | fields)


def compiled(source, folder):
    """The text of each page. A line that runs into the margin fails."""
    (folder / "exam.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "exam.tex"]
    log = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert log.returncode == 0 and "Overfull" not in log.stdout, log.stdout[-600:]
    return [page.extract_text() for page in PdfReader(folder / "exam.pdf").pages]


def outline(problem):
    """What makes two problems equally hard: their sizes, and the cases, rules and moves that occur."""
    question, answers = problem.question(NOTATIONS["en"]), oracle.answers(problem)
    sizes = [(len(table.rows), len(table.rows[0])) for table in [*question.givens, *question.tables]]
    cases = sorted(value for key, value in answers.items() if key.startswith(("case", "rule")))
    return sizes, cases, answers.get("move") == "stop", getattr(problem, "alpha", None)


def test_variants_share_their_outline_differ_in_their_numbers_and_agree_with_the_oracle():
    for variants in zip(*drawn_sheets(ALL, 8, SEED), strict=True):
        assert all(outline(problem) == outline(variants[0]) for problem in variants)
        assert len({str(oracle.answers(problem)) for problem in variants}) == 8
        assert all(problem.solution() == pytest.approx(oracle.answers(problem)) for problem in variants)


def test_a_seed_gives_the_same_problems_whatever_else_is_chosen(client):
    assert made(client).text == made(client).text != made(client, seed="another").text
    [[alone]], many = drawn_sheets([KINDS["cases"]], 1, SEED), drawn_sheets(ALL[:3], 3, SEED)
    assert alone.data.reference == many[0][1].data.reference


def test_an_exam_seed_is_no_practice_seed():
    kind = KINDS["assign"]
    [[problem]] = drawn_sheets([kind], 1, "7")
    assert problem.data.reference not in {kind.from_seed(seed).data.reference for seed in range(50)}


@pytest.mark.parametrize("fields", [{}, {"data": "nine-points"}])
def test_a_sheet_holds_no_link_seed_or_answer_and_its_key_has_the_same_code(client, fields):
    sheet, key = made(client, **fields), made(client, "key", **fields)
    assert not sheet.url.query
    body = sheet.text.partition("<body")[2]
    assert not re.search("href|<form|<input|solved|working", body)
    assert SEED not in sheet.text + made(client, "sheets.tex", **fields).text
    assert "nine-points" not in sheet.text
    assert SEED in key.text and re.search(r"Exam (\w{4})", body)[1] in key.text


def test_the_key_page_prints_the_oracles_numbers(client):
    printed = re.findall(r'class="solved[^>]*>([^<]*)<', made(client, "key", variants="1").text)
    [sheet] = drawn_sheets(ALL, 1, SEED)
    expected = [oracle.answers(problem)[key] for problem in sheet for key in problem.solution()]
    for text, value in zip(printed, expected, strict=True):
        assert isinstance(value, str) or text.removeprefix("+") == number(value)


@pytest.mark.parametrize(
    ("settings", "kinds"),
    [
        ({"data": "ten-points"}, MEDOID_KINDS),
        ({"data": "nine-points", "metric": "gower"}, MEDOID_KINDS),
        ({"data": "nine-points", "k": "3", "alpha": "0.3"}, ALL),
        ({"data": "five-objects", "k": "2", "medoids": "A,B"}, MEDOID_KINDS),
        (
            {"data": inline_reference(None, stream(1).rand(12, 3).round(3)), "metric": "minkowski", "p": "3"},
            ALL,
        ),
        ({"data": inline_reference(None, [0.5, 2, 7])}, ALL),
    ],
)
def test_the_key_on_own_data_agrees_with_the_oracle(engine, settings, kinds):
    sheet = own_sheet(kinds, engine, settings, SEED)
    for problem in sheet:
        assert problem.solution() == pytest.approx(oracle.answers(problem)), problem.slug


def test_own_data_full_of_ties_still_has_a_key_that_earns_full_marks(engine):
    for points in [np.ones((5, 2)), [(x, y) for x in range(3) for y in range(3)]]:
        sheet = own_sheet(ALL, engine, {"data": inline_reference(None, points)}, SEED)
        for problem in sheet:
            question = problem.question(NOTATIONS["en"])
            assert mark(question, oracle.typed(problem.solution())).score == len(question.blanks)
            assert problem.working(NOTATIONS["en"])


def test_on_own_data_no_problem_prints_anothers_answer(client, engine):
    sheet = text_of(made(client, data="ten-points", kind=["assign", "cases", "swap-row"]).text)
    assert "Medoid now" not in sheet and "20" not in sheet.partition("Problem 1")[2]
    [_, cases, row, _, _, merge, shrinking, update] = own_sheet(ALL, engine, {"data": "nine-points"}, SEED)
    assert cases.leaving == row.best.leaving and update.merge.number < merge.merge.number
    printed = [*merge.clusters.values(), *update.clusters.values(), update.merged]
    assert shrinking.data.names not in [merge.data.named(members) for members in printed]


def test_a_link_from_the_explorer_brings_its_settings_and_ties_are_told(client):
    link = "http://localhost/explore/pam?" + urlencode(
        {"data": "ten-points", "metric": "manhattan", "medoids": "X2,X8"}
    )
    key = text_of(made(client, "key", data=link, kind=["assign", "swap-row"]).text)
    assert "Total cost 20" in key and "Equally right: X3 replaces X2 and X4 replaces X2" in key


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"kind": []}, "tick at least one"),
        ({"variants": "301"}, "from 1 to 300"),
        ({"seed": " "}, "Give a seed"),
        ({"data": "cure-shapes"}, "3 to 20 points"),
        ({"data": "five-objects"}, "leave out CURE"),
        ({"data": "ten-points", "k": "1"}, "choose k from 2 to 5"),
        ({"data": "ten-points", "medoids": "X2,Y"}, "no object called"),
        ({"data": "explore/pam?k=2"}, "names no data"),
    ],
)
def test_a_refusal_is_one_sentence_above_the_form_as_it_was_filled(client, fields, told):
    response = made(client, **{"variants": "3"} | fields)
    assert response.status_code == 422 and told in text_of(response.text)
    assert f'value="{fields.get("variants", 3)}"' in response.text


def test_the_form_keeps_one_fresh_seed_in_its_address(client):
    first, second = client.get("/exams?data=ten-points"), client.get("/exams")
    assert first.url.params["seed"] != second.url.params["seed"] and len(first.url.params["seed"]) >= 16
    assert first.url.params["seed"] in first.text and 'value="ten-points"' in first.text


@pytest.mark.slow
@needs_pdflatex
@pytest.mark.parametrize(("output", "paper"), [("sheets.tex", "a4"), ("key.tex", "letter")])
def test_the_latex_compiles_and_each_variant_starts_a_page(client, tmp_path, output, paper):
    pages = compiled(made(client, output, paper=paper).text, tmp_path)
    assert all(len(set(re.findall(r"ariant (\d)", page))) == 1 for page in pages)
    feet = [re.search(r"xam\w{4}.Variant(\d).(\d+)$", "".join(page.split())).groups() for page in pages]
    assert feet[:2] == [("1", "1"), ("1", "2")] and ("2", "1") in feet
    assert sum(len(re.findall(r"problem \d", page)) for page in pages) == 2 * len(KINDS)


def test_names_stay_text_on_the_page(client):
    page = made(client, "key", data=inline_reference(HOSTILE, POINTS)).text
    assert "<b>x" not in page and "&lt;b&gt;x" in page and "&amp;lt;" not in page


@pytest.mark.slow
@needs_pdflatex
def test_names_stay_text_in_latex(client, tmp_path):
    source = made(
        client, "key.tex", data=inline_reference([*HOSTILE[:-1], "e\u0301"], POINTS), seed="%}"
    ).text
    assert source.startswith("% !TeX program = pdflatex")
    text = "".join(compiled(source, tmp_path)).replace(" ", "")
    assert all(name in text for name in ["SãoJoão", r"\input{x}", "50%&$5", "<b>x</b>"])


@pytest.mark.parametrize(("name", "needed"), [("北京", "{ctex}"), ("Ниш", "{DejaVu Serif}")])
def test_latex_that_pdflatex_cannot_set_names_its_engine(client, name, needed):
    source = made(client, "sheets.tex", data=inline_reference([name, *"ABCDEFGH"], POINTS)).text
    assert source.startswith("% !TeX program = xelatex") and r"\RequireXeTeX" in source and needed in source
