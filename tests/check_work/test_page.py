"""The page of Check my work, on a small exercise whose numbers can be checked by hand.

With the medoids A and D, the Manhattan distances are B 3, C 7, E 4 and F 9, so the cost is 23.
"""

import html
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup

from clusterwalk_app.data.inline import inline_reference
from clusterwalk_app.methods.registry import METHODS
from clusterwalk_app.text.queries import query
from tests.oracles import pam
from tests.oracles.distances import distance_matrix
from tests.support.frames import text_of


def points(*rows):
    return inline_reference(list("ABCDEFGH"[: len(rows)]), np.array(rows, float), "points", ("x", "y"))


DATA = points((0, 0), (1, 2), (3, 4), (20, 20), (21, 23), (25, 24))
RUN = {"data": DATA, "metric": "manhattan", "medoids": "A,D"}


def checked(client, cells, algorithm="pam", run=RUN, **more):
    response = client.get(f"/check/{algorithm}?{query({**run, 'show': 'marks', **more, **cells})}")
    assert response.status_code == 200
    return response.text


def causes(page):
    return re.findall(r'data-mistake="([^"]+)"', page)


def verdicts(page):
    return {
        key: kind
        for kind, key in re.findall(r'<td class="(\w+)[^"]*"><span class="cell">\s*<\w+ name="([^"]+)"', page)
    }


def link_named(page, text):
    found = re.search(rf'href="([^"]+)">[^<]*{text}', page)
    return found and "/check/" + html.unescape(found[1])


@pytest.mark.parametrize(
    ("total", "cause"),
    [("16", "left-out"), ("16.8", "euclidean"), ("81", "squared"), ("186", "every-medoid")],
)
def test_a_lone_total_gets_the_cause_that_fits(client, total, cause):
    page = checked(client, {"0.cost": total})
    assert causes(page) == [cause]
    assert "can also match by chance" in page


def test_a_lone_total_without_a_cause_asks_for_the_cells_that_it_adds_up(client):
    page = checked(client, {"0.cost": "21"})
    assert causes(page) == [] and 'id="no-cause"' in page
    asked = re.findall(r'href="#([^"]+)"', page.partition('id="telling"')[2].partition("</p>")[0])
    assert asked == [f"d{row}-{medoid}" for row in (1, 2, 4, 5) for medoid in (0, 3)]


def test_several_causes_are_all_named_with_the_cells_that_tell_them_apart(client):
    run = RUN | {"data": points((0, 0), (1, 2), (3, 4), (20, 20), (21, 22), (25, 24))}
    page = checked(client, {"0.cost": "19"}, run=run)
    assert causes(page) == ["left-out", "left-out"]
    assert 'id="several-causes"' in page and 'id="telling"' in page


def test_the_first_slip_is_marked_and_what_follows_keeps_its_mark(client):
    page = checked(client, {"0.d1-0": "3", "0.d2-0": "5.5", "0.cost": "21.5"})
    assert verdicts(page) == {"0.d1-0": "right", "0.d2-0": "wrong", "0.cost": "follows"}
    assert "Marks: 2 of 3" in page and re.search(r'id="first-slip".*href="#d2-0"', page)


def test_the_right_answer_is_in_the_page_only_on_request(client):
    def numbers(page):
        return re.findall(r"\d+", text_of(page.partition('id="work-title"')[2]))

    assert "23" not in numbers(checked(client, {"0.cost": "21"}))
    assert "23" in numbers(checked(client, {"0.cost": "21"}, show="solution"))


def test_a_sum_of_rounded_distances_is_right(client):
    # Three distances of √2 make 4.24, but 4.23 or 4.2 when each is rounded first.
    run = {"data": points((0, 0), (1, 1), (1, -1), (-1, 1), (9, 9)), "medoids": "A,E"}
    found = [
        verdicts(checked(client, {"0.cost": total}, run=run))["0.cost"] for total in ("4.24", "4.23", "4.26")
    ]
    assert found == ["right", "right", "wrong"]


def test_a_reversed_sign_and_the_way_to_one_swap(client):
    # B in place of A: A is 3 from B and C is 4, so the cost falls from 10 to 7.
    page = checked(client, {"1.tc0-1": "3"}, step=1)
    assert "sign-reversed" in causes(page)
    one_swap = client.get(link_named(page, "point by point")).text
    assert "B replaces A" in one_swap and 'name="1.tc0-1" value="3"' in one_swap
    assert (
        'name="1tc0-1.total"'
        in client.get(f"/check/pam?{query(RUN, step=1, leaving='A', entering='B')}").text
    )


def test_a_tie_settled_the_other_way(client):
    # B is as far from A as from C. The run puts it with A, so c2 moves to x = 7. With B, it would be 6.
    run = {"data": points((0, 0), (3, 0), (6, 0), (7, 0), (8, 0)), "medoids": "A,C"}
    page = checked(client, {"2.centre0-0": "0", "2.centre1-0": "6"}, "kmeans", run, step=2)
    assert causes(page) == ["tie"]


def test_a_lone_final_cost_from_a_tie_between_swaps(client):
    # Some seeded start has two best swaps that lead to different ends. The naive PAM finds it.
    for seed in range(300):
        rows = np.random.RandomState(seed).randint(12, size=(7, 2)).tolist()
        d, start = distance_matrix(rows, "manhattan"), [0, 1, 2]
        firsts = [pam.after(start, *swap) for swap in pam.pairs(d, start)]
        least = min(pam.cost(d, medoids) for medoids in firsts)
        ends = [pam.cost(d, pam.pam(d, each)[1]) for each in firsts if pam.cost(d, each) == least]
        if least < pam.cost(d, start) and ends[0] != ends[-1]:
            break
    run = {"data": points(*rows), "metric": "manhattan", "medoids": "A,B,C"}
    step = re.search(r'name="([0-9]+)\.cost"', checked(client, {}, run=run, step="last"))[1]
    assert "tie" in causes(checked(client, {f"{step}.cost": ends[-1]}, run=run, step=step))


def test_k_means_takes_plain_or_squared_distances(client):
    run = {"data": DATA, "medoids": "A,D"}
    for distance in ("5", "25"):
        page = checked(client, {"1.d2-0": distance, "1.cost": "81"}, "kmeans", run)
        assert set(verdicts(page).values()) == {"right"}


def test_k_means_does_not_take_a_sum_of_plain_distances(client):
    cells = {"1.d1-0": "2.24", "1.d2-0": "5", "1.d4-1": "3.16", "1.d5-1": "6.4", "1.cost": "16.8"}
    page = checked(client, cells, "kmeans", {"data": DATA, "medoids": "A,D"})
    assert verdicts(page)["1.cost"] == "wrong" and causes(page) == ["not-squared"]


@pytest.mark.parametrize("algorithm", METHODS)
def test_next_leads_through_the_whole_run_and_keeps_the_work(client, algorithm):
    link = f"/check/{algorithm}?{query(data=DATA, k=2, max_neighbors=2, restarts=1)}&99.cost=7"
    seen = []
    while link:
        seen.append(link)
        page = client.get(link + "&show=solution").text
        assert 'id="solution"' in page and 'name="99.cost" value="7"' in page
        link = link_named(page, "Next sheet")
    assert len(seen) == len(set(seen)) >= 3 and "last sheet" in page


@pytest.mark.parametrize(
    "link",
    [
        "pam?data=five-objects&step=1",
        f"pam?{query(RUN, metric='gower')}",
        f"pam?{query(RUN, metric='minkowski', p=3, scale='zscore', step='last')}",
        f"pam?{query(data=DATA, k=1, step=1, part='tc2-0')}",
        f"clarans?{query(data=DATA, k=1, step=1)}",
        f"cure?{query(data=DATA, k=1, step='last')}",
        f"cure?{query(data=DATA, k=2, sample_size=5, step=3, part='q')}",
        f"kmeans?{query(data=DATA, k=1, step='oops')}",
    ],
)
def test_unusual_runs_have_sheets_that_can_be_marked(client, link):
    first = re.search(
        r'<input name="([^"]+)" id', client.get(f"/check/{link}").text.partition("work-title")[2]
    )[1]
    assert verdicts(client.get(f"/check/{link}&show=solution&{first}=123.4").text) == {first: "wrong"}


def test_a_run_that_is_too_large_says_so(client):
    response = client.get("/check/cure?data=moons&step=7")
    assert response.status_code == 422
    assert "too many to work by hand" in response.text and "step=7" in response.text


def test_typed_text_stays_text(client):
    page = checked(client, {"0.cost": '"><b>x'})
    assert verdicts(page) == {"0.cost": "unreadable"} and "><b>x" not in page


def test_a_full_link_says_so_before_it_leaves_out_any_work(client):
    def page_with(count):
        cells = {f"2.c{number}": "12.345" for number in range(count)}
        return client.get(f"/check/pam?{query({**RUN, **cells})}").text

    assert "2.c3=12.345" in page_with(4) and "Save the address now" not in page_with(4)
    assert "Save the address now" in page_with(500)


@pytest.mark.parametrize("metric", ["gower", "hamming"])
@pytest.mark.parametrize("run", ["pam?k=2", "hierarchical?step=1", "kmeans?k=2&update=medoid"])
def test_a_sheet_of_mixed_data_prints_them_as_they_were_typed(client, metric, run):
    table = b"name,age,colour\nAna,31.5,red\nBo,,blue\nCy,40,red\nDi,22,<b>\nEd,25,blue\nFay,50,red\n"
    data = client.post("/api/datasets", files={"file": ("people.csv", table)}).json()["id"]
    page = BeautifulSoup(client.get(f"/check/{run}&data={data}&metric={metric}").text, "html.parser")
    rows = [
        [cell.text for cell in row.select("th, td")] for row in page.select_one(".givens table").select("tr")
    ]
    assert rows[:3] == [["Point", "age", "colour"], ["Ana", "31.5", "red"], ["Bo", "–", "blue"]]
    assert rows[4] == ["Di", "22", "<b>"] and not page.select(".diagram")
