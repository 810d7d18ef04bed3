"""The summary of a result, against pandas."""

import io
import re
from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.datasets import load_iris
from sklearn.metrics.pairwise import haversine_distances

from clusterwalk_app.commands import main
from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.frames.depth import DEPTHS
from clusterwalk_app.methods.registry import ALGORITHMS
from tests.support.frames import check_figures, panel_text, text_of

FILES = files("clusterwalk_app.data.examples") / "files"
IRIS, PENGUINS = (pd.read_csv(FILES / f"{name}.csv") for name in ("iris", "penguins"))


def last_frame(client, algorithm, **link):
    response = client.get(f"/api/{algorithm}/frame", params={"step": "last", "beat": "last", **link})
    assert response.status_code == 200, response.text
    return response.json()


def result(client, algorithm, **link):
    return client.get(f"/api/{algorithm}/result", params=link).json()


def upload(client, table, **fields):
    file = ("table.csv", io.BytesIO(table.to_csv(index=False).encode()))
    return client.post("/api/datasets", files={"file": file}, data=fields).json()["id"]


def soup_of(frame, name):
    return BeautifulSoup(next(p["html"] for p in frame["panels"] if p["id"] == name), "html.parser")


def table_of(frame, name="summary"):
    """The panel's table as text, with a row for each cluster, whichever way it is shown."""
    rows = [[cell.text for cell in row.select("th, td")] for row in soup_of(frame, name).select("tr")]
    if rows[1][0] == "points":
        rows = list(zip(*rows, strict=True))
    return pd.DataFrame(rows[1:], columns=rows[0]).drop(columns="cluster")


def traits_of(frame):
    return [words.text for words in soup_of(frame, "summary").select("dd")]


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_run_ends_with_its_clusters_in_the_original_units(client, algorithm, depth):
    link = {"data": "iris", "k": "3", "scale": "zscore"}
    found, frame = result(client, algorithm, **link), last_frame(client, algorithm, depth=depth, **link)
    labels, numbers = np.array(found["labels"]), IRIS.drop(columns="species")
    expected = numbers.groupby(labels).mean()
    if found["medoids"]:
        expected = numbers.iloc[[int(name) - 1 for name in found["medoids"]]]
    shown = table_of(frame).astype(float)
    assert shown.pop("points").tolist() == np.bincount(labels).tolist()
    assert list(shown) == list(numbers)
    assert shown.to_numpy() == pytest.approx(expected.to_numpy(), abs=0.0051)
    known = table_of(frame, "known").astype(int)
    assert known.to_dict("list") == pd.crosstab(labels, IRIS.species).to_dict("list")
    assert frame["focus"] == "summary"
    if found["cost"] is not None:
        assert f"{found['cost']:.2f}".rstrip("0") in text_of(frame["narration"])
    assert "summary" not in [p["id"] for p in last_frame(client, algorithm, **link, step="0")["panels"]]


def test_the_words_name_the_columns_that_differ_most_and_give_their_means(client):
    labels = np.array(result(client, "pam", data="penguins")["labels"])
    frame = last_frame(client, "pam", data="penguins")
    columns = pd.get_dummies(PENGUINS.drop(columns="species"), prefix_sep="=").astype(float)
    for label, words in enumerate(traits_of(frame)):
        inside, outside = columns[labels == label].mean(), columns[labels != label].mean()
        contrast = (inside - outside) / columns.std(ddof=0)
        contrast = contrast.where(contrast.index.str.contains("="), contrast.abs())
        mean = (
            r"The mean (.+?) is (\w+) in this cluster \(([\d.]+)\) than among the other points \(([\d.]+)\)"
        )
        share = r"The (\w+) is (\w+) for (\d+)% of this cluster, and for (\d+)% of the other points"
        said = [filter(None, found) for found in re.findall(f"{mean}|{share}", words)]
        for strongest, (column, how, own, others) in zip(contrast.nlargest(2).index, said, strict=True):
            unit = 100 if "=" in strongest else 1
            assert strongest in (column, f"{column}={how}")
            assert unit == 100 or how == ("higher" if inside[column] > outside[column] else "lower")
            means = [unit * inside[strongest], unit * outside[strongest]]
            assert [float(own), float(others)] == pytest.approx(means, abs=0.5)
    medoids = PENGUINS.iloc[[int(name) - 1 for name in result(client, "pam", data="penguins")["medoids"]]]
    assert table_of(frame)[["island", "sex"]].values.tolist() == medoids[["island", "sex"]].values.tolist()


def test_a_centre_that_is_not_yet_a_mean_is_shown_where_it_is(client):
    link = {"data": "iris", "k": "3", "scale": "range", "medoids": "1,2,3", "max_iterations": "1"}
    numbers = IRIS.drop(columns="species")
    scaled = ((numbers - numbers.min()) / (numbers.max() - numbers.min())).to_numpy()
    first = ((scaled[:, None] - scaled[:3]) ** 2).sum(axis=2).argmin(axis=1)
    shown = table_of(last_frame(client, "kmeans", **link)).astype(float).drop(columns="points")
    assert shown.to_numpy() == pytest.approx(numbers.groupby(first).mean().to_numpy(), abs=0.0051)


def test_a_matrix_is_described_by_members_and_distances(client):
    cities = EXAMPLES["cities"].dataset()
    distances = pd.DataFrame(cities.values, cities.names, cities.names)
    found, frame = result(client, "pam", data="cities"), last_frame(client, "pam", data="cities")
    labels, shown = np.array(found["labels"]), table_of(frame).astype(float)
    for label, (medoid, words) in enumerate(zip(found["medoids"], traits_of(frame), strict=True)):
        own = distances[medoid][labels == label]
        assert shown.iloc[label].tolist() == pytest.approx([len(own), own.mean(), own.max()], abs=0.005)
        apart = distances[own.index].mean(axis=1).groupby(labels).mean().drop(label)
        assert all(city in words for city in own.index)
        assert f"is {found['medoids'][apart.idxmin()]}, at a mean distance of {int(apart.min())}" in words


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_cluster_has_the_same_colour_in_the_summary_as_on_the_plot(client, algorithm):
    link = {"data": "iris", "k": "4", "depth": "overview"}
    frame, labels = last_frame(client, algorithm, **link), result(client, algorithm, **link)["labels"]
    colours = [key["style"].removeprefix("color:") for key in soup_of(frame, "summary").select("dt .key")]
    figures = filter(None, [frame["figure"], *(panel["figure"] for panel in frame["panels"])])
    layers = [trace for figure in figures for trace in figure["data"] if "hovertemplate" in trace]
    drawn = {(labels[row], trace["marker"]["color"]) for trace in layers for row in trace["customdata"]}
    assert drawn == set(enumerate(colours))


def test_without_medoids_a_matrix_shows_each_clusters_most_central_member(client):
    cities = EXAMPLES["cities"].dataset()
    distances = pd.DataFrame(cities.values, cities.names, cities.names)
    labels = np.array(result(client, "hierarchical", data="cities")["labels"])
    central = [distances.loc[labels == label, labels == label].sum().idxmin() for label in range(3)]
    assert table_of(last_frame(client, "hierarchical", data="cities")).medoid.tolist() == central


@pytest.mark.parametrize("metric", ["jaccard", "hamming"])
def test_columns_of_yes_and_no_are_shown_as_their_words(client, metric):
    table = pd.DataFrame(
        {"home": list("aabbcc"), "flies": ["yes"] * 3 + ["no"] * 3, "swims": ["no"] * 3 + ["yes"] * 3}
    )
    link = {
        "data": upload(client, table, roles="home=category,flies=category,swims=category"),
        "metric": metric,
    }
    shown = table_of(last_frame(client, "hierarchical", k="2", **link))
    assert shown[["flies", "swims"]].values.tolist() == [["yes", "no"], ["no", "yes"]]
    assert ("home" in shown) == (metric == "hamming")


def test_a_median_is_shown_in_the_original_units(client):
    link = {"data": "iris", "k": "3", "scale": "zscore", "update": "median", "metric": "manhattan"}
    medians = (
        IRIS.drop(columns="species").groupby(np.array(result(client, "kmeans", **link)["labels"])).median()
    )
    shown = table_of(last_frame(client, "kmeans", **link)).astype(float).drop(columns="points")
    assert shown.to_numpy() == pytest.approx(medians.to_numpy())


def test_users_text_stays_text_and_ignored_columns_stay_out(client):
    table = pd.DataFrame(
        {
            "name": ["<i>a</i>", "b", "c", "d", "e"],
            "<u>x</u>": [1, 2, None, 50, 51],
            "kind": ["<s>%{y}", "<s>%{y}", "<s>%{y}", "q", "q"],
            "class": ["<em>", "<em>", None, "z", "z"],
            "salary": [7771, 7772, 7773, 7774, 7775],
        }
    )
    data = upload(client, table, roles="name=name,kind=category,class=label,salary=ignored")
    frame = last_frame(client, "pam", data=data, k="2", metric="gower")
    assert not re.search("salary|777[1-5][^0-9]*<|<i>a|<u>|<s>|<em>", str(frame["panels"]))
    assert table_of(frame, "known").to_dict("list") == {
        "<em>": ["2", "0"],
        "z": ["0", "2"],
        "no label": ["1", "0"],
    }
    assert "The kind is <s>%{y} for 100% of this cluster, and for 0%" in panel_text(frame, "summary")
    hovered = {
        text for trace in frame["figure"]["data"] if "hovertemplate" in trace for text in trace["text"]
    }
    assert "&lt;u&gt;x&lt;/u&gt;: –<br>kind: &lt;s&gt;%&#123;y}<br>class: –" in hovered
    assert "salary" not in str(hovered)
    check_figures(frame)


def test_many_clusters_are_paged_and_many_columns_are_chosen(client):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(60, 20)).round(3)).add_prefix("v")
    table["v17"] += 100 * (np.arange(60) % 12)
    link = {"data": upload(client, table), "k": "12", "init": "build"}
    pages = [table_of(last_frame(client, "pam", **link, cluster_page=page)) for page in "12"]
    assert [page.shape for page in pages] == [(10, 9), (2, 9)]
    assert sorted(round(float(v.replace("−", "-")) / 100) for page in pages for v in page.v17) == [*range(12)]


def test_the_middle_of_three_clusters_and_a_lone_cluster_have_words_too(client):
    data = upload(
        client, pd.DataFrame({"age": [1, 2, 11, 12, 21, 22], "same": 5}), roles="age=feature,same=feature"
    )
    middle = traits_of(last_frame(client, "pam", data=data, medoids="1,3,5"))[1]
    assert middle == "The mean age of this cluster lies between those of other clusters."
    assert traits_of(last_frame(client, "kmeans", data=data, k="1")) == ["It holds all the points."]


def test_pointing_shows_the_values_before_scaling(client):
    frame = last_frame(client, "pam", data="iris", k="3", scale="zscore")
    for trace in (trace for trace in frame["figure"]["data"] if "customdata" in trace):
        for row, text in zip(trace["customdata"], trace["text"], strict=True):
            flower = IRIS.iloc[row].items()
            assert text.split("<br>") == [
                f"{name}: {str(value).removesuffix('.0')}" for name, value in flower
            ]


def test_the_command_and_an_overview_handout_have_the_summary(client, capsys):
    main(["run", "pam", "iris", "--depth", "overview"])
    printed = " ".join(capsys.readouterr().out.split())
    assert "The final cost is 98.13." in printed
    assert "point 8 50 5 3.4 1.5 0.2" in printed
    assert "point 79 0 48 14" in printed
    handout = BeautifulSoup(client.get("/handout/pam?data=iris&depth=overview").text, "html.parser")
    assert [panel["data-panel"] for panel in handout.select("[data-panel]")] == ["summary", "known"]


def test_the_real_examples_hold_their_sources_data_and_give_credit(client):
    assert (EXAMPLES["iris"].dataset().values == load_iris().data).all()
    assert PENGUINS.species.value_counts().to_dict() == {"Adelie": 146, "Gentoo": 119, "Chinstrap": 68}
    places = np.radians(pd.read_csv(FILES / "cities.csv", index_col="city"))
    assert EXAMPLES["cities"].dataset().values == pytest.approx(6371 * haversine_distances(places), abs=0.5)
    for name, credit in {"iris": "CC BY 4.0", "penguins": "CC0", "cities": "great-circle"}.items():
        assert credit in last_frame(client, "pam", data=name, step="0")["note"]
        assert f"data={name}" in client.get("/").text


@pytest.mark.parametrize(("rows", "has_good_start"), [(40, False), (150, True)])
def test_the_data_page_gives_a_large_set_a_good_start(client, rows, has_good_start):
    html = client.post("/data/preview", data={"data": upload(client, IRIS[:rows])}).json()["html"]
    links = {a["data-start"]: a["href"] for a in BeautifulSoup(html, "html.parser").select("[data-start]")}
    assert ("init=build" in links["pam"]) == has_good_start
    assert ("init=k-means%2B%2B" in links["kmeans"]) == has_good_start
    if has_good_start:
        found = client.get(links["pam"].replace("explore/pam", "/api/pam/result")).json()
        assert round(found["cost"], 2) == 98.13  # as R's cluster::pam


def test_a_map_is_flipped_and_then_turned_and_a_plain_plot_is_not(client):
    def places(data, **view):
        labels = last_frame(client, "pam", data=data, **view)["figure"]["data"][-1]
        return np.array(labels["x"]) + 1j * np.array(labels["y"])

    turned = -places("cities").conjugate() * np.exp(1j * np.radians(30))
    assert places("cities", flip="1", turn="30") == pytest.approx(turned)
    assert (places("ten-points", flip="1", turn="30") == places("ten-points")).all()
    assert last_frame(client, "pam", data="cities", turn="30")["lasting"] == {"turn": "30"}
    assert client.get("/api/pam/frame?data=cities&turn=north").status_code == 422
