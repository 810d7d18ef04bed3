"""Limits are lower with no compiler, and lower still on a static site."""

import pytest
from fastapi.testclient import TestClient

from clusterwalk_app import limits, refusal
from clusterwalk_app.methods.registry import ALGORITHMS
from clusterwalk_app.runs.links import complete_link
from clusterwalk_app.server.app import create_app
from clusterwalk_app.site import Site


@pytest.fixture
def without_compiler(monkeypatch, tmp_path):
    for limit in limits.LIMITS.values():
        monkeypatch.delenv(limit.variable, raising=False)
    monkeypatch.setattr(limits, "HAS_COMPILER", False)
    return TestClient(create_app(Site(data_dir=str(tmp_path))), base_url="http://localhost")


@pytest.fixture
def on_static_site(without_compiler, monkeypatch):
    for module in (limits, refusal):
        monkeypatch.setattr(module, "IS_STATIC_SITE", True)
    return without_compiler


def detail(client, link):
    return client.get(f"/api/{link}").json()["detail"]


def test_the_refusal_says_that_there_is_no_compiler(without_compiler):
    said = detail(without_compiler, "pam/result?data=blobs&n=5001")
    assert said.startswith("PAM takes up to 5000 objects")
    assert said.endswith("Limits are lower here, because the compiler numba is not installed.")


def test_a_limit_that_the_operator_set_is_not_blamed_on_the_platform(without_compiler, monkeypatch):
    monkeypatch.setenv("CLUSTERWALK_PAM_OBJECTS", "20")
    assert "lower here" not in detail(without_compiler, "pam/result?data=blobs")


@pytest.mark.parametrize(
    "link",
    [
        "pam/result?data=blobs&n=3001",
        "clarans/result?data=blobs&n=3001",
        "cure/result?data=blobs&n=3001",
        "hierarchical/result?data=blobs&n=2001",
        "kmeans/result?data=blobs&n=3001&update=medoid",
        "clara/result?data=blobs&n=50001",
    ],
)
def test_on_a_static_site_the_refusal_names_the_installed_app(on_static_site, link):
    assert detail(on_static_site, link).endswith("The installed clusterwalk app takes larger data.")


def test_a_number_that_is_too_small_is_not_blamed_on_the_platform(on_static_site):
    assert "lower here" not in detail(on_static_site, "pam/result?data=blobs&n=3")


def test_a_form_still_calls_the_setting_by_its_label(on_static_site):
    page = on_static_site.get("/explore/clara?data=blobs&change=n%3D50001").text
    assert "“size” must be a whole number from 10 to 50,000, not “50001”. Limits are lower here" in page


@pytest.mark.parametrize(
    ("link", "asked", "size"),
    [
        ("explore/clara?data=thousand", 1_000_000, 50_000),
        ("explore/pam?data=blobs", 10_000, 3_000),
        ("embed/clara?data=thousand", 1_000_000, 50_000),
        ("analyse/work?algorithm=clara&data=thousand", 60_000, 50_000),
    ],
)
def test_a_page_opens_a_link_that_is_too_large_here_at_a_smaller_size(on_static_site, link, asked, size):
    page = on_static_site.get(f"/{link}&n={asked}").raise_for_status().text
    notice = f"has {size} points here instead of the {asked} that the link asks for. Limits are lower"
    assert notice in page.replace(",", "")
    assert f"&amp;n={size}&amp;" in page


def test_without_a_compiler_only_pages_lower_the_size(without_compiler):
    assert "has 5000 points here" in without_compiler.get("/explore/pam?data=blobs&n=5001").text
    assert without_compiler.get("/api/pam/frame?data=blobs&n=5001").status_code == 422


def test_a_size_that_no_installation_takes_is_still_refused(on_static_site):
    answer = on_static_site.get("/explore/clara?data=blobs&n=1000001")
    assert answer.status_code == 422 and "Limits are lower here" in answer.text


def test_a_large_example_opens_smaller_and_its_link_says_how_large(on_static_site):
    page = on_static_site.get("/explore/clara?data=cure-shapes").text
    assert "This example has 50,000 points here, instead of its usual 100,000. Limits are lower" in page
    assert complete_link(ALGORITHMS["cure"], {"data": "cure-shapes"})["n"] == "50000"
    assert "n" not in complete_link(ALGORITHMS["cure"], {"data": "moons"})


def test_the_smaller_size_does_not_go_along_to_another_example(on_static_site):
    link = "/explore/clara?algorithm=clara&data=cure-shapes&n=50000&k=5&change=data%3Dblobs"
    page = on_static_site.get(link).text
    assert "data=blobs&amp;k=" in page
    assert "data=blobs&amp;n=" not in page
