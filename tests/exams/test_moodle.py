"""The quiz for Moodle, read and marked by an independent reader of its grammar."""

from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
from cachetools import cached
from markupsafe import escape

from clusterwalk_app.data.inline import inline_reference
from clusterwalk_app.features.exams import alone, moodle
from clusterwalk_app.features.exams.exam import Exam
from clusterwalk_app.features.practice.kinds import KINDS
from clusterwalk_app.frames.notation import NOTATIONS
from clusterwalk_app.questions.marking import mark
from clusterwalk_app.text.languages import LANGUAGES, using_language
from tests.oracles import practice as oracle
from tests.oracles.cloze import as_seen, read_quiz
from tests.support.exams import drawn_sheets, own_problems, own_sheet

pytestmark = pytest.mark.slow

SEED = "kept-secret"
NOTATION = NOTATIONS["en"]
NAMES = ["a}b", "#1", "~=x", "<b>x</b>", "{1:SA:=y}", "=z", "&lt;\\", "%100%", "{#1}'\""]
POINTS = [(2, 5), (2, 9), (4, 10), (10, 5), (7, 6), (19, 3), (15, 4), (15, 7), (12, 0)]


def quiz(client, language="en", **fields):
    form = {"kind": list(KINDS), "seed": SEED, "output": "moodle.xml"} | fields
    response = client.post("/exams", data=form, headers={"Accept-Language": language}).raise_for_status()
    assert response.headers["content-disposition"].endswith('-moodle.xml"')
    return read_quiz(response.content)


def written(problems):
    [questions] = read_quiz(moodle.document("".join(moodle.entries(Exam([problems], []), NOTATION)))).values()
    return questions


def marked(question, cloze, typed):
    """Moodle's mark and feedback for each blank that is filled in."""
    marks = {}
    for ours, theirs in zip(question.blanks, cloze.blanks, strict=True):
        if (given := typed.get(ours.key)) is not None:
            marks[ours.key] = theirs.marked(as_seen(escape(ours.shown(given))) if ours.options else given)
    return marks


def attempts(problem):
    """What the oracle types, rightly and under each misconception, and whether a blank may earn its mark."""
    question = problem.question(NOTATION)
    mistaken = {each: oracle.typed(oracle.answers(problem, each.slug)) for each in problem.misconceptions}
    verdicts = cache(lambda misconception: mark(question, mistaken[misconception]).verdicts)

    @cache
    def is_fair(misconception, key):
        return verdicts(misconception)[key] != "wrong" or is_right_alone(
            question, key, mistaken[misconception][key]
        )

    return oracle.typed(oracle.answers(problem)), mistaken, is_fair


def check(problem, cloze, right, mistaken, is_fair):
    question = problem.question(NOTATION)
    assert list(marked(question, cloze, right).values()) == [(1, "")] * len(cloze.blanks), cloze.name
    for misconception, typed in mistaken.items():
        advice = str(misconception.advice)
        for key, (share, feedback) in marked(question, cloze, typed).items():
            assert share == 1 or advice in feedback, (cloze.name, misconception.slug, key)
            assert share == 0 or is_fair(misconception, key), (cloze.name, misconception.slug, key)


def is_right_alone(question, key, text):
    """Whether a number is right, or differs only as one worked from numbers with one decimal can."""
    right = question.answer_key.solution[key]
    is_near = isinstance(right, float) and abs(float(text) - right) < 0.1
    return is_near or mark(question, {key: text}).verdicts[key] == "right"


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_kind_is_a_category_of_variants_with_their_pictures_and_solutions(client, language):
    categories = quiz(client, language, variants="2", notation="en")
    variants = zip(*drawn_sheets(KINDS.values(), 2, SEED), strict=True)
    with using_language(LANGUAGES[language]):
        for problems, (category, questions) in zip(variants, categories.items(), strict=True):
            assert category.startswith("$course$/top/clusterwalk ") and category.endswith(
                str(problems[0].title)
            )
            for problem, cloze in zip(problems, questions, strict=True):
                check(problem, cloze, *attempts(problem))
                assert cloze.text.count("<td>□</td>") == len(cloze.blanks)
                assert as_seen(escape(problem.working(NOTATION)[0])) in as_seen(cloze.general_feedback)
                assert len(cloze.files) == bool(problem.question(NOTATION).diagram)
                for picture in cloze.files.values():
                    assert ElementTree.fromstring(picture).tag.endswith("}svg") and b"var(" not in picture


@pytest.mark.parametrize("slug", KINDS)
def test_300_variants_give_the_oracle_full_marks_and_each_misconception_its_feedback(slug, monkeypatch):
    """Every language writes every variant. Their numbers and pictures are worked out in the first alone."""
    problems = [problem for [problem] in drawn_sheets([KINDS[slug]], 300, SEED)]
    assert len(problems) == 300
    once_for_a_problem = cached({}, lambda question, cause, _decimals: (question.answer_key.rework, cause))
    monkeypatch.setattr(alone, "_values", once_for_a_problem(alone._values))
    once_for_its_points = cached({}, lambda diagram: diagram.points.tobytes())
    monkeypatch.setattr(moodle, "_picture_file", once_for_its_points(moodle._picture_file))
    tried = list(map(attempts, problems))
    for language in LANGUAGES.values():
        with using_language(language):
            for problem, cloze, answers in zip(problems, written(problems), tried, strict=True):
                check(problem, cloze, *answers)


@pytest.mark.parametrize("slug", ["next-merge", "best-sample", "representatives"])
def test_a_number_earns_the_mark_in_moodle_exactly_when_it_does_here(slug):
    [[problem]] = drawn_sheets([KINDS[slug]], 1, SEED)
    question, [cloze] = problem.question(NOTATION), written([problem])
    for key, value in problem.solution().items():
        if isinstance(value, float):
            for text in {f"{round(value + step / 100, 2):g}" for step in range(-12, 13)}:
                # Moodle cannot tell 3 from 3.0, which is how our own marking takes 2.96 to one decimal.
                typed = {key: str(float(text))}
                is_right = mark(question, typed).verdicts[key] == "right"
                assert marked(question, cloze, typed)[key][0] == is_right, (key, text)


def test_a_total_of_rounded_distances_is_right(engine):
    [problem] = own_sheet([KINDS["assign"]], engine, {"data": "nine-points", "metric": "euclidean"}, SEED)
    question, [cloze] = problem.question(NOTATION), written([problem])
    for decimals in (1, 2):
        total = f"{problem.assignment.distances.round(decimals).sum():.2f}"
        assert marked(question, cloze, {"cost": total}) == {"cost": (1, "")}


def test_every_tied_answer_is_right(engine):
    link = {"data": "ten-points", "metric": "manhattan", "medoids": "X2,X8"}
    [[*_, move, _]] = [cloze.blanks for cloze in written(own_sheet([KINDS["swap-row"]], engine, link, SEED))]
    right = [each.answer for each in move.alternatives if each.share]
    assert right == ["X1 replaces X2", "X3 replaces X2", "X4 replaces X2"]


def test_what_follows_from_the_other_side_of_a_tie_is_right(engine):
    link = {"data": inline_reference(None, [(0, 0), (4, 0), (0, 4), (4, 4), (2, 2)])}
    [problem] = own_sheet([KINDS["representatives"]], engine, link, SEED)
    question, [cloze] = problem.question(NOTATION), written([problem])
    for row, (x, y) in enumerate(problem.data.values[:4]):
        typed = {"pick0": str(row), "shrunk0-0": str(x / 2 + 1), "shrunk0-1": str(y / 2 + 1)}
        assert set(marked(question, cloze, typed).values()) == {(1, "")}


@pytest.mark.parametrize("points", [np.ones((5, 2)), [0.5, 2, 7], [1e-4, 3e-4, 9e-4, 2e-3], [1e9, 3e9, 8e9]])
def test_awkward_data_still_gives_blanks_that_moodle_takes(engine, points):
    for problem in own_sheet(KINDS.values(), engine, {"data": inline_reference(None, points)}, SEED):
        typed = {key: str(value) for key, value in problem.solution().items()}
        assert set(marked(problem.question(NOTATION), *written([problem]), typed).values()) == {(1, "")}


def test_the_width_of_a_box_tells_nothing():
    for problem in drawn_sheets(KINDS.values(), 1, SEED)[0]:
        boxes = [blank for blank in written([problem])[0].blanks if blank.kind == "NUMERICAL"]
        assert len({max(len(each.answer) for each in box.alternatives) for box in boxes}) == 1


def test_names_stay_text(client, engine):
    link = {"data": inline_reference(NAMES, POINTS)}
    categories = quiz(client, variants="3", **link)
    for kind, questions in zip(KINDS.values(), categories.values(), strict=True):
        for problem, cloze in zip(own_problems(kind, engine, link, SEED, 3), questions, strict=True):
            question = problem.question(NOTATION)
            assert "<b>" not in cloze.text + cloze.general_feedback
            assert all(ElementTree.fromstring(picture) is not None for picture in cloze.files.values())
            for ours, theirs in zip(question.blanks, cloze.blanks, strict=True):
                if ours.options:
                    labels = [as_seen(escape(option.label)) for option in ours.options.values()]
                    assert [as_seen(each.answer) for each in theirs.alternatives] == labels
            typed = oracle.typed(problem.solution())
            assert set(marked(question, cloze, typed).values()) == {(1, "")}
    assign = next(iter(categories.values()))[0]
    assert all(name in as_seen(assign.text) for name in NAMES)
