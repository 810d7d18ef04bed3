"""The built-in lessons. Rendering one checks its moments, values, answers and claims."""

import re
from html import unescape
from itertools import product
from pathlib import Path
from urllib.parse import urldefrag

import numpy as np
import pytest
from fastapi.testclient import TestClient

from clusterwalk_app.features.lessons.course import Course
from clusterwalk_app.features.lessons.evaluator import LessonEvaluator
from clusterwalk_app.features.lessons.experiments import drag
from clusterwalk_app.features.lessons.glossary import glossary
from clusterwalk_app.features.lessons.links import LinkResolver
from clusterwalk_app.features.lessons.rendering import render_lesson
from clusterwalk_app.methods.registry import presenter_for
from clusterwalk_app.server.app import create_app
from clusterwalk_app.site import Site
from clusterwalk_app.text.languages import LANGUAGES, using_language

pytestmark = pytest.mark.slow

SNAPSHOT = Course().snapshot()
SCRIPTS = {slug: lesson.scripts for slug, lesson in SNAPSHOT.lessons.items()} | {
    "glossary": SNAPSHOT.glossaries[0]
}


def skeleton(section):
    """What a translation must keep."""
    blocks = [section.heading, *(block for block in section.blocks if block.text.strip())]
    return [
        (
            block.kind,
            block.name,
            {expression.strip() for expression in re.findall(r"\{\{(.*?)\}\}", block.text)},
            set(re.findall(r"\]\((\S+?)\)", block.text)),
            block.text.count("$$"),
        )
        for block in blocks
    ]


def test_the_course_is_whole():
    assert SNAPSHOT.errors() == []
    shelves = [lesson.shelf for lesson in SNAPSHOT.lessons.values()]
    assert shelves == ["lesson"] * 11 + ["route"] * 4


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("slug", SCRIPTS)
def test_every_language_has_the_same_passages(slug, language):
    english, script = SCRIPTS[slug]["en"], SCRIPTS[slug][language]
    assert script.sections.keys() == english.sections.keys()
    assert skeleton(script.opening) == skeleton(english.opening)
    for name, section in script.sections.items():
        assert skeleton(section) == skeleton(english.sections[name]), section.heading.place


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("slug", SNAPSHOT.lessons)
def test_every_lesson_renders_and_asks(engine, slug, language):
    with using_language(LANGUAGES[language]):
        body = render_lesson(SNAPSHOT, slug, engine, homework_answers=True).body
    assert body.count('class="prediction"') >= 4
    text = body.striptags()
    assert not re.search(r"\{\{|:::|\*\*|\$|\]\(|\\[a-z]", text), "markup was left in the text"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_glossary_renders(language):
    with using_language(LANGUAGES[language]):
        terms = glossary(SNAPSHOT, "../")
    assert all(term.html and term.language == language for term in terms)


@pytest.mark.parametrize("slug", SNAPSHOT.lessons)
def test_every_moment_draws(engine, slug):
    lesson = render_lesson(SNAPSHOT, slug, engine)
    for run, moment in lesson.moments:
        frame = presenter_for(engine.finished(*lesson.runs[run])).rendered(
            int(moment["step"]), int(moment["beat"]), moment
        )
        assert frame["figure"]["data"]
        assert frame["view"].get("notation", "") == SNAPSHOT.lessons[slug].plan.notation


def test_every_moment_says_what_its_lesson_quotes(engine):
    snapshot = Course().snapshot()
    for slug in snapshot.lessons:
        render_lesson(snapshot, slug, engine)
    assert [str(warning) for warning in snapshot.warnings.values()] == []


def test_every_term_on_a_screen_is_in_the_glossary():
    root = Path(__file__).parents[2]
    files = [path for folder in ("app", "templates") for path in (root / folder).rglob("*.*")]
    text = "".join(path.read_text() for path in files if path.suffix in {".py", ".html"})
    assert set(re.findall(r"data-term=\W+([a-z-]+)\\?[\"']", text)) <= SNAPSHOT.terms().keys()


@pytest.mark.parametrize("slug", SNAPSHOT.lessons)
def test_a_passage_that_names_a_button_of_the_player_shows_it(slug):
    for name, plan in SNAPSHOT.lessons[slug].plan.passages.items():
        text = " ".join(block.text for block in SCRIPTS[slug]["en"].sections[name].blocks)
        assert not re.search(r"\*\*(Next|Play)\*\*", text) or (plan.then or plan.show).controls, name


def test_only_the_routes_remark_on_the_lecture_notes():
    for slug, lesson in SNAPSHOT.lessons.items():
        has_remarks = any(section.of_kind("aside") for section in SCRIPTS[slug]["en"].sections.values())
        assert has_remarks == (lesson.shelf == "route"), slug


def test_every_outcome_of_the_dragged_outlier_is_the_true_mean_and_medoid(engine):
    lesson = SNAPSHOT.lessons["why-medoids"]
    figure = drag(lesson.plan.passages["drag"].drag, LessonEvaluator(lesson, engine, ""))
    for (y, x), outcome in zip(product(figure["ys"], figure["xs"]), figure["outcomes"], strict=True):
        points = np.array([*figure["others"], [x, y]])
        mean, medoid = (np.array(centres["positions"][0]) for centres in outcome["centres"])
        totals = [np.linalg.norm(points - point, axis=1).sum() for point in (medoid, *points)]
        assert mean == pytest.approx(points.mean(axis=0))
        assert totals[0] == pytest.approx(min(totals[1:]))


def test_a_lesson_may_link_to_every_page_of_the_site(client):
    pages = "".join(client.get(page).text for page in ("/", "/teach", "/practice", "/data", "/explore/pam"))
    links = set(re.findall(r'<a [^>]*href="\.\.?(/[^"]*)"', pages))
    assert len(links) > 20
    for link in links:
        assert LinkResolver("/", SNAPSHOT).plain(link)["href"] == link


def test_every_link_leads_somewhere(engine, client):
    bodies = "".join(render_lesson(SNAPSHOT, slug, engine, root="/").body for slug in SNAPSHOT.lessons)
    links = {urldefrag(unescape(link)).url for link in re.findall(r'href="(/[^"]*)"', bodies)}
    assert {link: client.get(link).status_code for link in links} == dict.fromkeys(links, 200)


def test_a_notation_changes_the_symbols_in_the_text(client):
    assert "CT = 22 − 20" in client.get("/lessons/pam-ten-points?notation=pt").text
    assert "S = 22 − 20" in client.get("/lessons/route-serbian").text
    assert client.get("/lessons/route-serbian?notation=roman").status_code == 422


@pytest.mark.parametrize("slug", ["cure-q-and-t", "route-cure"])
def test_homework_answers_are_sent_only_when_turned_on(client, tmp_path, slug):
    generous = TestClient(create_app(Site(data_dir=str(tmp_path), homework_answers=True)), "http://localhost")
    answers = ["Distance is symmetric", "CURE is unharmed", "the search misses no such"]
    withheld, given = (each.get(f"/lessons/{slug}").text for each in (client, generous))
    assert [answer in withheld for answer in answers] == [False] * 3
    assert [answer in given for answer in answers] == [True] * 3
    assert "Count the rows that hold the least distance" in withheld


def test_an_unknown_lesson_is_not_found(client):
    assert client.get("/lessons/nothing").status_code == 404
