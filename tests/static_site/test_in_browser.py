"""The app's Python gives in Pyodide what it gives on a server."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest

from clusterwalk_app.methods.registry import ALGORITHMS
from tests.data.test_workbooks import TABLE, ods, xlsx
from tests.releases import pages
from tests.releases.test_releases import RELEASES, check_links
from tests.support.pyodide import python_in

INPUTS = sorted((Path(__file__).parents[1] / "data" / "inputs").iterdir())
CITIES = "grad;širina;dužina\nČačak;43,9;20,3\nNiš;43,3;21,9\nUžice;43,8;19,8\nŠabac;44,7;19,7\n"
_NUMBER = re.compile(r"-?\d+\.\d{7,}(e[-+]?\d+)?")


@pytest.fixture(scope="module")
def python(browser, tmp_path_factory):
    with python_in(browser, tmp_path_factory.mktemp("runtime")) as python:
        python.start()
        yield python


def rounded(text):
    """The last digits of a sum depend on the processor."""
    return _NUMBER.sub(lambda found: f"{float(found[0]):.6g}", text)


def same_answer(python, client, link):
    here, there = python.client.get(link), client.get(link)
    assert (here.status_code, rounded(here.text)) == (200, rounded(there.text)), link


def upload(client, name, content):
    answer = client.post("/api/datasets", files={"file": (name, content)})
    return answer.status_code, {key: value for key, value in answer.json().items() if key != "secret"}


def test_every_module_can_be_imported(python):
    """Some are imported only when they are needed, and could lack a library that the site leaves out."""
    imported = python.run(
        """
import importlib, pkgutil, clusterwalk_app
names = [module.name for module in pkgutil.walk_packages(clusterwalk_app.__path__, "clusterwalk_app.")]
len([importlib.import_module(name) for name in names])
"""
    )
    assert imported > 300


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_releases_store_and_links_give_their_results(python, release):
    python.write("/data/uploads.sqlite3", (release / "uploads.sqlite3").read_bytes())
    check_links(python.client, release)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_kind_of_step_has_the_same_frames(python, client, algorithm):
    run = f"data=blobs&n=40&k=3&seed={2**32 - 1}&lang=sr"
    steps = pages.steps(python.client, f"{algorithm}?{run}")
    assert steps == pages.steps(client, f"{algorithm}?{run}")
    for step, beats in {kind: (step, beats) for step, (kind, beats) in enumerate(steps)}.values():
        for beat in {0, beats - 1}:
            same_answer(python, client, f"/api/{algorithm}/frame?{run}&step={step}&beat={beat}")


def test_practice_and_exams_set_the_same_problems(python, client):
    for kind in pages.practice_kinds(client):
        link = f"/practice/{kind}?seed=7"
        assert pages.practice_problem(python.client, link) == pages.practice_problem(client, link)
    form = json.loads((RELEASES[0] / "exams.jsonl").read_text("utf-8").splitlines()[0])["form"]
    assert pages.exam(python.client, form, "key") == pages.exam(client, form, "key")


def test_files_are_read_alike_and_get_the_same_ids(python, client):
    files = {path.name: path.read_bytes() for path in INPUTS} | {
        "book.xlsx": xlsx({"Data": TABLE}),
        "book.ods": ods([["name", "x"], ["A", 1.5], ["B", 2]]),
        "cut.xlsx": xlsx({"Data": TABLE})[:900],
        "windows.csv": CITIES.encode("cp1250"),
        "wide.csv": CITIES.encode("utf-16"),
    }
    for name, content in files.items():
        assert upload(python.client, name, content) == upload(client, name, content), name


def test_a_file_that_a_server_would_keep_on_disk_is_read(python, client):
    content = "".join(f"{row / 7:.30f},{row / 11:.30f}\n" for row in range(20_000))
    assert len(content) > 2**20
    assert upload(python.client, "long.csv", content) == (201, upload(client, "long.csv", content)[1])


def test_the_uploaders_cookie_is_kept_in_the_data_folder(python):
    _, table = upload(python.client, "my-towns.csv", CITIES)
    assert "my-towns" in python.client.get(f"/explore/pam?data={table['id']}").text
    assert "upload_secret" in python.run("open('/data/cookies.json').read()")


def test_every_lesson_is_made_and_its_claims_hold(python, client):
    """A claim that fails makes the page an error."""
    for slug in pages.lesson_slugs(client):
        assert pages.passage_ids(python.client, slug), slug


def test_a_refusal_names_the_installed_app(python):
    refusal = python.client.get("/api/hierarchical/result?data=blobs&n=2001")
    assert refusal.status_code == 422
    assert re.search("up to 2000 points.*Limits are lower here.*installed", refusal.json()["detail"])


def test_a_run_stops_when_its_client_goes(python):
    answer = python.client.get("/api/cure/result?data=blobs&n=1000&k=3", headers={"X-Leave": "1"})
    assert answer.status_code == 499


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("/manual/pam", "<h1"),
        ("/export/cure?data=points~x~1~2~4&k=2", "<!doctype html>"),
        ("/handout/pam?data=ten-points", "X8"),
        ("/check/pam?data=ten-points", "X8"),
        ("/lessons/pam-ten-points?lang=zh", "<math"),
        ("/docs", "/frame"),
    ],
)
def test_the_other_pages_are_made(python, link, expected):
    assert expected in python.client.get(link).raise_for_status().text


def test_a_deck_is_made(python):
    deck = python.client.get("/slides/pam.pptx?data=five-objects").raise_for_status()
    assert "ppt/slides/slide2.xml" in zipfile.ZipFile(io.BytesIO(deck.content)).namelist()
