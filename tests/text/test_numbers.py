import numpy as np
import pytest
from scipy.spatial.distance import pdist

from clusterwalk_app.text import Precision, listed, number, point, signed, told_apart, using_precision
from clusterwalk_app.text.languages import Language, first_offered, using_language
from clusterwalk_app.text.markup import rich
from clusterwalk_app.text.numbers import reusable


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (20.0, "20"),
        (-0.0, "0"),
        (5.4683, "5.47"),
        (2.675, "2.68"),
        (0.1 + 0.2, "0.3"),
        (-0.0012345, "−0.00123"),
        (1234567.891, "1,234,567.89"),
        (1.5e200, "1.5×10²⁰⁰"),
    ],
)
def test_numbers(value, written):
    assert number(value) == written


def test_a_decimal_comma():
    with using_language(Language("pt_BR")):
        assert (signed(12345.5), point([2.5, -3])) == ("+12.345,5", "(2,5; −3)")


def test_long_lists_are_counted():
    assert listed("abc") == "a, b and c"
    assert listed("abcdef", most=3) == "a, b and 4 others"


def test_values_stay_text():
    assert rich("<b>{name}</b>", name="<i>{x}") == "<b>&lt;i&gt;{x}</b>"


def test_an_unknown_language_falls_back_on_english():
    assert first_offered("tlh", "de-DE,fr;q=0.8").code == "en"


PLACES = np.array([[38.7369, -9.1427], [38.7372, -9.1391], [38.7412, -9.1355], [38.7405, -9.1349]])


@pytest.mark.parametrize(
    ("points", "position", "written"),
    [
        (PLACES, PLACES[0], "(38.7369, −9.1427)"),
        (PLACES, PLACES[:3].mean(axis=0), "(38.73843, −9.1391)"),
        ([*PLACES, [41.1579, -8.6291]], PLACES[3], "(38.7405, −9.1349)"),
        ([[2, 6], [3, 4], [3, 8]], [8 / 3, 6], "(2.67, 6)"),
        ([[12.345, 1], [20.678, 9]], [12.345, 1], "(12.345, 1)"),
        ([[-1.2], [0.1], [1.1]], [-1.11e-16], "(0)"),
        ([[1.00001e-20], [1.00002e-20]], [1.00002e-20], "(1.00002×10⁻²⁰)"),
        ([[1e150, 1], [3e150, 2]], [1e150, 1], "(1×10¹⁵⁰, 1)"),
        ([[0.1 + 0.2], [0.3], [5]], [16 / 3], "(5.33)"),
        ([[1, np.nan], [2, np.nan]], [1, np.nan], "(1, –)"),
        ([[7, 7]], [7, 7], "(7, 7)"),
    ],
)
def test_a_position_has_the_digits_that_its_data_need(points, position, written):
    with using_precision(Precision.of(np.array(points, float))):
        assert point(position) == written


def read(text):
    return float(text.replace(",", "").replace("−", "-"))


@pytest.mark.parametrize("seed", range(40))
def test_distances_follow_from_the_written_positions(seed):
    random = np.random.RandomState(seed)
    unit = 10 ** random.uniform(-3, 3)
    points = unit * (10 ** random.uniform(0, 5) + random.rand(8, 2))
    with using_precision(Precision.of(points)):
        written = np.array([[read(part) for part in point(p)[1:-1].split(", ")] for p in points])
    errors = np.abs(pdist(written) / pdist(points) - 1)
    assert errors.max() < 0.15
    assert np.median(errors) < 0.005


@pytest.mark.parametrize(
    ("values", "written"),
    [
        ([1.7312, 1.7338, 2.2361], ["1.731", "1.734", "2.24"]),
        ([0.045281, 0.045312], ["0.04528", "0.04531"]),
        ([20, 20.0004], ["20", "20.0004"]),
        ([-5.471, -5.468], ["−5.471", "−5.468"]),
        ([0.1 + 0.2, 0.3], ["0.3", "0.3"]),
        ([1.00001e20, 1.00002e20], ["1.00001×10²⁰", "1.00002×10²⁰"]),
    ],
)
def test_numbers_look_the_same_only_if_they_tie(values, written):
    assert told_apart(lambda: [number(value) for value in values]) == written


def test_positions_are_told_apart_too():
    assert told_apart(lambda: [point([1.231, 4]), point([1.233, 4])]) == ["(1.231, 4)", "(1.233, 4)"]


def test_a_reusable_text_is_written_again_only_if_its_numbers_get_more_digits():
    calls = []

    @reusable
    def cell(value):
        calls.append(value)
        return number(value)

    @reusable
    def row(*values):
        return " ".join(map(cell, values))

    def table():
        return [cell(1.231), row(1.231, 7.5), row(7.5, 9.25), number(1.233)]

    assert told_apart(table) == ["1.231", "1.231 7.5", "7.5 9.25", "1.233"]
    assert calls == [1.231, 7.5, 9.25, 1.231]
    assert told_apart(lambda: row(1.231, 7.5)) == row(1.231, 7.5) == "1.23 7.5"


@pytest.mark.parametrize("seed", range(20))
def test_numbers_that_are_told_apart_keep_their_order(seed):
    random = np.random.RandomState(seed)
    values = np.sort(10.0 ** random.randint(-3, 5) + random.normal(size=30) * 10 ** random.uniform(-4, -2))
    written = told_apart(lambda: [number(value) for value in values])
    assert (np.diff([read(text) for text in written]) > 0).all()
