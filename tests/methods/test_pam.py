import html
import re

import numpy as np
import pytest

from clusterwalk_app.data.inline import inline_reference
from clusterwalk_app.methods.registry import presenter_for
from clusterwalk_app.refusal import Refusal
from tests.support.frames import check_figures, every_frame, panel_text, text_of
from tests.support.links import FIVE_OBJECTS, TEN_POINTS


@pytest.fixture
def frame(engine):
    def at(settings, step=None, beat=None, **view):
        return presenter_for(engine.finished("pam", settings)).rendered(step, beat, view)

    return at


def explanations(frame):
    return [
        html.unescape(text)
        for p in frame["panels"]
        for text in re.findall('data-explain="([^"]*)"', p["html"])
    ]


def test_the_lectures_table_comes_first(frame):
    first = frame(TEN_POINTS, 0, 0)
    table = panel_text(first, "distances")
    assert "X1 (2, 6) 3 7 X2" in table
    assert "X10 (7, 6) 6 2 X8" in table
    assert "(3+4+4)+(3+1+1+2+2) = 20" in table
    assert "d(X1, X2) = |2−3|+|6−4| = 3" in explanations(first)


@pytest.mark.parametrize(
    ("settings", "step", "rows"),
    [
        (TEN_POINTS, 1, "X2 −2 −2 −2 +11 +8 +12 +12 +6 X8 +14 +14 +12 +8 +2 +2 +6 +6"),
        (TEN_POINTS, 3, "X1 +2 0 0 +13 +10 +14 +14 +8 X8 +16 +28 +22 +8 +2 +2 +6 +6"),
        (FIVE_OBJECTS, 1, "C D E A −2 −2 −1 B −2 −2 −2"),
        (FIVE_OBJECTS, 3, "A D E B 0 +2 0 C +2 0 +1"),
    ],
)
def test_swap_cost_tables(frame, settings, step, rows):
    assert panel_text(frame(settings, step), "swap-costs").endswith(rows)


def test_the_first_manhattan_distance_is_spelled_out(frame):
    told = text_of(frame(TEN_POINTS, 0, 1)["narration"])
    assert told.endswith("X1 joins X2. Their Manhattan distance is 1 across + 2 up = 3.")


def test_the_table_fills_cell_by_cell(frame):
    unknown = [panel_text(frame(TEN_POINTS, 1, beat), "swap-costs").count("·") for beat in range(18)]
    assert unknown == [*range(16, -1, -1), 0]


def test_a_rejected_swap_has_both_readings(frame):
    swap = {"leaving": "X8", "entering": "X7"}
    assert text_of(frame(TEN_POINTS, 1, 0, **swap)["narration"]) == (
        "If X7 replaces X8, 2 points get nearer to a medoid, and 4 get farther. "
        "The cost rises from 20 to 22, so the swap cost is TC = +2."
    )
    assert "22 − 20 = +2" in panel_text(frame(TEN_POINTS, 1, 0, sum="totals", **swap), "sum")
    assert "other points +1, X8 itself +1: TC = +2" in panel_text(frame(TEN_POINTS, 1, 0, **swap), "sum")


def test_a_tried_swap_opens_to_all_its_distances(frame):
    table = panel_text(frame(TEN_POINTS, 1, 0, leaving="X8", entering="X7", sum="distances"), "sum")
    assert "X1 (2, 6) 3 8 X2" in table
    assert "X8 (7, 4) 4 1 X7" in table
    assert "X10 (7, 6) 6 3 X7" in table
    assert "(3+4+4)+(2+2+1+3+3) = 22" in table
    assert table.endswith("TC = 22 − 20 = +2")


def test_all_six_swaps_open_side_by_side(frame):
    opened = frame(FIVE_OBJECTS, 1, show="swaps")
    pictures = next(panel["html"] for panel in opened["panels"] if panel["id"] == opened["focus"])
    captions = [text_of(caption) for caption in re.findall("</svg>(.*?)</button>", pictures, re.DOTALL)]
    assert captions == ["A → C −2", "A → D −2", "A → E −1", "B → C −2", "B → D −2", "B → E −2"]
    # After A → C, the points A and B have B's colour, and C and D have the colour that A had.
    assert re.findall(r"--cluster-(\d)", pictures)[:4] == list("1100")


def test_the_quiz_does_not_offer_every_swap_at_once(frame):
    hidden = frame(FIVE_OBJECTS, 1, 0, show="swaps", quiz="1")
    assert not re.search("<svg|show=swaps", str(hidden["panels"]))


def test_the_leaving_medoids_term_stands_apart(frame):
    assert "other points −5, X2 itself +3: TC = −2" in panel_text(frame(TEN_POINTS, 1, 1), "sum")


def test_the_cases_of_c_for_a(frame):
    opened = frame(FIVE_OBJECTS, 1, 1)
    assert re.findall(r'class="case case-(\d)"', opened["panels"][1]["html"]) == list("13223")
    assert "approximate" in opened["note"]


def test_ties_are_told(frame):
    told = text_of(frame(FIVE_OBJECTS, 0, 1)["narration"])
    assert "In a tie, C joins the first medoid, A." in told
    assert "The ties setting sends E to medoid B." in told
    assert "a tie between 3 swaps, so we take the first one: X2 → X1." in text_of(
        frame(TEN_POINTS, 1)["narration"]
    )


def test_the_start_says_what_a_medoid_and_the_cost_are(frame):
    assert text_of(frame(TEN_POINTS, 0, 0)["narration"]).startswith("A medoid ★ is the point that stands for")
    assert text_of(frame(TEN_POINTS, 0, 2)["narration"]).startswith("The cost is the sum of the distances")


def test_a_numbered_point_is_called_a_point(frame):
    said = text_of(frame({"data": "blobs", "k": "3"}, 2)["narration"])
    assert re.match(r"Now point \d+ replaces point \d+ as a medoid\.", said)


def test_the_end_says_why(frame):
    assert "TC = 0. That is not below 0" in text_of(frame(TEN_POINTS, 3)["narration"])
    assert text_of(frame(TEN_POINTS)["narration"]) == (
        "No swap lowers the cost any more, so PAM stops after 1 swap. "
        "The medoids are X1 and X8, and the cost is 18."
    )


def test_a_cluster_keeps_its_colour_when_its_medoid_changes_place_in_the_order(frame):
    settings = TEN_POINTS | {"swaps": "1:X2:X10"}

    def colours(step):
        stars = [
            t for t in frame(settings, step)["figure"]["data"] if t.get("marker", {}).get("symbol") == "star"
        ]
        return {trace["hovertext"][0]: trace["marker"]["color"] for trace in stars if "hovertext" in trace}

    before, after = colours(0), colours(2)
    assert after == {"X10": before["X2"], "X8": before["X8"]}


def test_the_serbian_notes_swap_can_be_made_instead(frame):
    panel = frame(TEN_POINTS, 1, 0, leaving="X8", entering="X7")["panels"][1]["html"]
    assert 'data-run="swaps=1:X8:X7&amp;step=2"' in panel
    assert "from 20 to 22" in text_of(frame(TEN_POINTS | {"swaps": "1:X8:X7"}, 2)["narration"])


def test_a_swap_needs_a_medoid_to_leave(frame):
    with pytest.raises(Refusal, match="a medoid leaves"):
        frame(TEN_POINTS, 1, 0, leaving="X1", entering="X7")


@pytest.mark.parametrize(("notation", "symbol"), [("pt", "CT"), ("sr", "S"), ("zh", "TC")])
def test_notation(frame, notation, symbol):
    assert f"{symbol} = −2" in frame(TEN_POINTS, 1, 1, notation=notation)["narration"]


@pytest.mark.parametrize(
    "settings",
    [
        {"metric": "euclidean"},
        {"metric": "sqeuclidean"},
        {"metric": "minkowski", "p": "3"},
        {"metric": "gower"},
    ],
)
def test_written_arithmetic_gives_the_written_result(frame, settings):
    points = np.random.RandomState(1).randint(-9, 9, (7, 3)) / 2
    opened = explanations(
        frame({"data": inline_reference(None, points), "k": "2"} | settings, 0, 0, show="matrix")
    )
    assert len(opened) > 49
    for text in opened:
        _name, formula, result = re.split(" [=≈] ", text)
        formula = re.sub(r"\|([^|]*)\|", r"abs(\1)", re.sub(r"\[[^]]*\]", "", formula))
        for ours, python in {"−": "-", "²": "**2", "^": "**", "√": "sqrt"}.items():
            formula = formula.replace(ours, python)
        assert eval(formula, {"sqrt": np.sqrt}) == pytest.approx(float(result), abs=1e-4)


def test_a_large_run_has_a_heat_map_and_paged_sums(frame, engine):
    settings = {"data": "blobs", "n": "4000", "k": "4"}
    verdict, step = frame(settings, 1), engine.finished("pam", settings).steps[1]
    assert verdict["beats"] == 2
    assert np.min(verdict["panels"][0]["figure"]["data"][0]["z"]) == step.best.cost
    assert verdict["panels"][1]["html"].count("<tr ") == 25
    counts = re.findall(r"(\d+) points?", panel_text(verdict, "sum"))
    assert sum(map(int, counts)) == 4000
    assert "3000 of the 4000 points" in verdict["note"]
    assert len(str(verdict)) < 150_000


@pytest.mark.parametrize(
    "settings",
    [
        FIVE_OBJECTS,
        {"data": "ten-points", "k": "10"},
        {"data": "nine-points", "k": "1", "init": "build"},
        {"data": "blobs", "n": "30", "k": "3", "init": "park-jun"},
        {"data": "blobs", "n": "400", "k": "12", "init": "build"},
        {"data": inline_reference(None, np.ones((4, 1))), "k": "2"},
        {"data": inline_reference(None, np.ones((1, 3))), "k": "1"},
    ],
)
def test_every_frame_is_valid(engine, settings):
    run = engine.finished("pam", settings)
    seen = set()
    for view in ({"show": "cost", "sum": "totals"}, {"show": "matrix"}):
        for drawn in every_frame(run, view):
            assert drawn["narration"]
            assert not re.search(
                r"\b(nan|None|inf)\b", drawn["narration"] + str([p["html"] for p in drawn["panels"]])
            )
            if (drawn["kind"], drawn["line"]) not in seen:
                seen.add((drawn["kind"], drawn["line"]))
                check_figures(drawn)


def test_a_swap_that_is_opened_at_the_verdict_lights_the_line_that_tries_swaps(frame):
    verdict, opened = frame(TEN_POINTS, 1, 17), frame(TEN_POINTS, 1, 17, leaving="X8", entering="X7")
    assert (verdict["heading"], verdict["line"]) == ("Iteration 1 · swap or stop?", 3)
    assert (opened["heading"], opened["line"]) == ("Iteration 1 · try each swap", 2)
