import json
import re
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import pytest
from sklearn.metrics import adjusted_rand_score, pairwise_distances, silhouette_samples, silhouette_score

from clusterwalk_app.methods.registry import ALGORITHMS
from tests.support.frames import text_of

PAGES = ("compare", "choose-k", "starts", "work")
MIXED = (
    "name,height,weight,colour,class\n<b>a,1,2,red,p\nb,2,1,red,p\nc,1,,blue,p\n"
    "d,8,9,blue,q\ne,9,9,green,q\nf,9,7,green,q\ng,5,6,red,q\n"
)


def facts(client, name, link):
    response = client.get(f"/api/analysis/{name}?{link}")
    assert response.status_code == 200, response.text
    return response.json()


def result(client, algorithm, link):
    return client.get(f"/api/{algorithm}/result?{link}").json()


def streamed(client, name, link):
    """The last report, and the event that ends the stream with its data."""
    *reports, ending = (
        block
        for block in client.get(f"/api/analysis/{name}/report?{link}").text.split("\n\n")
        if "data:" in block
    )
    event, data = (line.partition(": ")[2] for line in ending.splitlines())
    return reports and json.loads(reports[-1].removeprefix("data: "))["report"], event, json.loads(data)


def said(client, name, link):
    report, event, data = streamed(client, name, link)
    assert event == "done", data
    return text_of(report["html"])


@pytest.fixture(scope="module")
def mixed(client):
    return client.post("/api/datasets", files={"file": ("mixed.csv", MIXED)}).json()["id"]


def test_compare_agrees_with_scikit_learn(client, engine):
    found = facts(client, "compare", "data=thousand&a=kmeans&a.k=10&b=clara&b.k=8&b.metric=manhattan")
    dataset = engine.dataset({"data": "thousand"})
    a = result(client, "kmeans", "data=thousand&k=10")
    b = result(client, "clara", "data=thousand&k=8&metric=manhattan")
    assert found["adjusted_rand_index"] == pytest.approx(adjusted_rand_score(a["labels"], b["labels"]))
    for side, run, metric in (("a", a, "euclidean"), ("b", b, "manhattan")):
        assert found[side] == {
            "cost": run["cost"],
            "silhouette": pytest.approx(silhouette_score(dataset.values, run["labels"], metric=metric)),
            "known_labels": pytest.approx(adjusted_rand_score(dataset.known_labels.codes, run["labels"])),
            "judged": 1000,
        }
    agreeing = [name not in set(found["disagreeing"]) for name in a["names"]]
    pairs = set(zip(np.array(a["labels"])[agreeing], np.array(b["labels"])[agreeing], strict=True))
    assert len(pairs) == len({first for first, _ in pairs}) == len({second for _, second in pairs})


def test_compare_writes_out_its_index_and_rings_the_objects(client):
    link = "data=two-minima&a=pam&b=pam&b.metric=manhattan&b.medoids=C,G"
    report = streamed(client, "compare", link)[0]
    assert "A costs 13.33% more than B." in text_of(report["html"])
    assert (
        len(report["figures"]["a"]["data"][0]["x"]) == len(facts(client, "compare", link)["disagreeing"]) > 0
    )
    text = said(client, "compare", "data=kmeans-trap&a=kmeans&b=pam")
    assert "(24 − 14) / ((49 + 30) / 2 − 14) ≈ 0.392" in text
    assert "The costs cannot be compared" in text


def test_a_run_alone_is_compared_with_its_rival_from_the_same_start(client):
    page = client.get("/analyse/compare?algorithm=pam&data=outlier&medoids=A1,Z").text
    assert "b=kmeans&amp;b.k=2&amp;b.medoids=A1,Z" in page
    found = facts(client, "compare", "algorithm=clara&data=clara-by-hand")
    assert (found["a"]["cost"], found["b"]["cost"]) == (39, 37)


def test_compare_leaves_out_a_row_that_one_run_lacks(client, mixed):
    link = f"data={mixed}&a=pam&a.k=2&a.metric=gower&b=pam&b.k=3"
    a, b = (result(client, "pam", f"data={mixed}&{run}")["labels"] for run in ("k=2&metric=gower", "k=3"))
    assert b[2] == -1
    expected = adjusted_rand_score(np.delete(a, 2), np.delete(b, 2))
    assert facts(client, "compare", link)["adjusted_rand_index"] == pytest.approx(expected)


def test_the_silhouette_picks_k(client, engine):
    found = facts(client, "choose-k", "algorithm=pam&data=blobs&k_to=5")
    points = engine.dataset({"data": "blobs"}).values
    assert (found["best_k"], found["runs"][0]["silhouette"]) == (3, None)
    for row in found["runs"][1:]:
        run = result(client, "pam", f"data=blobs&k={row['k']}&seed={row['seed']}")
        assert (row["cost"], row["silhouette"]) == pytest.approx(
            (run["cost"], silhouette_score(points, run["labels"]))
        )


def test_silhouettes_of_a_matrix_agree_with_scikit_learn(client, engine):
    found = facts(client, "silhouette", "algorithm=pam&data=five-objects")
    matrix = engine.dataset({"data": "five-objects"}).values
    assert found["values"] == pytest.approx(silhouette_samples(matrix, found["labels"], metric="precomputed"))


def test_an_objects_a_and_b_are_opened(client, engine):
    distances = pairwise_distances(engine.dataset({"data": "ten-points"}).values, metric="manhattan")[3]
    text = said(client, "silhouette", "algorithm=pam&data=ten-points&object=X4")
    a, b = (" + ".join(f"{d:g}" for d in part) for part in (distances[:3], distances[4:]))
    assert f"a, its own cluster medoid X1 ({a}) / 3 = 3 b, the nearest" in text
    assert f"b, the nearest other medoid X8 ({b}) / 6 ≈ 5.8333" in text
    assert "(5.83 − 3) / 5.83 ≈ 0.486" in text
    assert "There is no object called “Y”" in said(
        client, "silhouette", "algorithm=pam&data=ten-points&object=Y"
    )
    for k in (1, 10):
        assert "undefined" in said(client, "silhouette", f"algorithm=pam&data=ten-points&k={k}")


@pytest.mark.parametrize(("algorithm", "clustered"), [("pam", 200), ("clara", 450), ("kmeans", 450)])
def test_above_pams_limit_a_sample_is_used_and_owned_up_to(client, monkeypatch, algorithm, clustered):
    monkeypatch.setenv("CLUSTERWALK_PAM_OBJECTS", "200")
    link = f"algorithm={algorithm}&data=blobs&n=450&k=3&k_to=4"
    found = facts(client, "choose-k", link)
    assert (found["n"], found["clustered"], found["judged"]) == (450, clustered, 200)
    assert client.get(f"/analyse/choose-k?{link}").status_code == 200
    assert "a random sample of 200" in said(client, "choose-k", link)
    assert "a random sample of 200" in said(client, "silhouette", link)


def test_each_start_links_to_a_run_with_its_cost(client):
    found = facts(client, "starts", "algorithm=pam&data=two-minima&metric=manhattan&starts=12&seed=5")
    assert (found["lowest"], found["highest"], found["distinct_costs"]) == (30, 34, 2)
    assert [run["seed"] for run in found["runs"]] == list(range(5, 17))
    for run in found["runs"]:
        opened = result(client, "pam", run["link"].partition("?")[2])
        assert (opened["cost"], opened["medoids"]) == (run["cost"], run["medoids"])


def test_work_is_the_textbooks_count(client):
    counts = {row.pop("n"): row for row in facts(client, "work", "algorithm=clara&data=thousand")["counts"]}
    assert counts[1000] == {"pam": 9_801_000, "clara_iteration": 25_000, "clara": 5 * 34_900, "cure": 10**6}
    assert counts[10**6]["pam"] == 10 * 999_990**2
    text = said(client, "work", "algorithm=clara&data=clara-by-hand")
    assert "3 × [2 × (5 − 2)² + 2 × (15 − 2)] 132" in text
    assert "as the textbook gives them" in text


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_analysis_takes_every_algorithm_on_an_upload(client, mixed, algorithm):
    link = f"algorithm={algorithm}&data={mixed}&k=2&starts=3"
    for name in [*PAGES, "silhouette"]:
        report, event, data = streamed(client, name, link)
        if name == "starts" and algorithm in {"hierarchical", "cure"}:
            assert "no start and no cost" in data["detail"]
            continue
        assert event == "done"
        assert "<b>a" not in report["html"].replace("<b>a</b>", "")
        assert name == "silhouette" or client.get(f"/analyse/{name}?{link}").status_code == 200
        if algorithm == "pam":
            for figure in report["figures"].values():
                go.Figure(figure)


@pytest.mark.parametrize(
    ("name", "link", "field"),
    [
        ("compare", "data=five-objects&a=pam&b=kmeans", "b"),
        ("compare", "data=ten-points&a=pam&b=pam&b.k=11", "b.k"),
        ("choose-k", "data=ten-points&k_from=8&k_to=3", "k_from"),
        ("choose-k", "data=ten-points&k_to=101", "k_to"),
        ("choose-k", "data=blobs&n=x", "n"),
        ("starts", "data=ten-points&starts=101", "starts"),
        ("starts", "data=blobs&n=10001", "data"),
        ("work", "data=ten-points&k=11", "k"),
    ],
)
def test_a_refusal_stands_beside_its_control(client, name, link, field):
    answer, page = client.get(f"/api/analysis/{name}?{link}"), client.get(f"/analyse/{name}?{link}")
    assert answer.status_code == page.status_code == 422
    shown = page.text.partition(f'id="error-{field}"')[2].partition(">")[2].partition("</p>")[0]
    label = text_of(page.text.partition(f'<label for="set-{field}">')[2].partition("</label>")[0])
    assert text_of(shown) == re.sub(f"^{field} (?=must)", f"“{label}” ", answer.json()["detail"])


def test_unknown_names_are_not_found(client):
    for path in ("/analyse/x", "/api/analysis/x", "/analyse/starts?algorithm=x", "/analyse/compare?data=x"):
        assert client.get(path).status_code == 404


def test_an_analysis_stops_at_the_time_limit(client, monkeypatch):
    monkeypatch.setenv("CLUSTERWALK_RUN_SECONDS", "0")
    monkeypatch.setattr("clusterwalk_app.runs.job.SLICE_SECONDS", 0)
    _, event, data = streamed(client, "starts", "algorithm=pam&data=blobs&starts=100&n=3000")
    assert (event, "stopped after 0 seconds" in data["detail"]) == ("failed", True)


def test_the_manuals_links_open(client):
    links = re.findall(
        r"analyse/[a-z-]+\?[^\s`)]+", (Path(__file__).parents[2] / "docs/comparing.md").read_text()
    )
    assert len(links) > 8
    assert [link for link in links if client.get(f"/{link}").status_code != 200] == []


@pytest.mark.parametrize(
    ("a", "b"), [("kmeans", "pam"), ("pam", "cure"), ("cure", "clarans"), ("clarans", "clara")]
)
def test_objects_that_two_runs_agree_on_have_one_colour(client, a, b):
    def colours(algorithm, settings):
        link = f"/api/{algorithm}/frame?data=blobs&n=60&k=4&step=last&{settings}"
        traces = client.get(link).json()["figure"]["data"]
        return {name: t["marker"]["color"] for t in traces if "customdata" in t for name in t["hovertext"]}

    link = f"data=blobs&n=60&a={a}&a.k=4&a.seed=1&b={b}&b.k=4&b.seed=5"
    looks = re.search(r"data-looks-b>([\d,]+)", streamed(client, "compare", link)[0]["html"])[1]
    ours, theirs = colours(a, "seed=1"), colours(b, f"seed=5&looks={looks}")
    differing = {name for name in ours if ours[name] != theirs[name]}
    assert differing == set(facts(client, "compare", link)["disagreeing"])


def test_an_a_and_b_that_nearly_tie_print_differently(client):
    text = said(client, "silhouette", "algorithm=kmeans&data=blobs&k=3&object=7")
    assert "(1.302 − 1.303) / 1.303" in text


def test_compare_says_that_an_outlier_has_dragged_a_centre(client):
    """With Z at (28, 16), five points around (16, 4) have their mean at (18, 6), which is √8 away."""
    text = said(client, "compare", "data=outlier&a=kmeans&b=pam")
    assert "But centre c2 in run A and medoid B1 in run B are 2.83 apart." in text
    assert "The far point Z has dragged the centre away in run A." in text
    assert "cannot be compared" in text and "A lower cost is better" not in text
    assert "dragged the centre away in run B" in said(client, "compare", "data=outlier&a=pam&b=kmeans")


@pytest.mark.parametrize("data", ["blobs&a.k=3", "points~x~0.1~0.1~0.1~7~9&a.k=2"])
def test_compare_is_silent_about_centres_that_are_close(client, data):
    text = said(client, "compare", f"data={data}&a=pam&a.init=build&b=kmeans")
    assert "the same clusters" in text and "But " not in text


def test_numbered_medoids_and_points_say_what_they_are(client):
    link = "algorithm=pam&data=blobs&k=3&object=32"
    report, _event, _data = streamed(client, "silhouette", link)
    medoids = result(client, "pam", link)["medoids"]
    assert report["figures"]["bars"]["layout"]["yaxis"]["ticktext"] == [f"medoid {name}" for name in medoids]
    assert "The distances from point 32 to its own cluster" in text_of(report["html"])
