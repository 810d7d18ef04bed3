import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from clusterwalk import InputError, clara, pam
from tests.oracles import pam as oracle
from tests.oracles.distances import KINDS, METRICS, distance_matrix, random_case


def of_kind(steps, kind):
    return [step for step in steps if step.kind == kind]


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("keep_best", [False, True])
def test_each_round_is_pam_on_its_sample_scored_on_all(metric, keep_best):
    for seed in range(8):
        data, keywords = random_case(seed, metric, KINDS[seed % 4], 30)
        d = distance_matrix(data, **keywords)
        steps = list(clara(data, 3, sample_size=8, keep_best=keep_best, seed=seed, **keywords))
        best = []
        for drawn, scored in zip(of_kind(steps, "sample_drawn"), of_kind(steps, "round_scored"), strict=True):
            rows = drawn.rows.tolist()
            assert rows == sorted(set(rows)) and len(rows) == 8
            assert drawn.kept.tolist() == (best if keep_best else []) and set(drawn.kept) <= set(rows)
            small = [[d[a][b] for b in rows] for a in rows]
            swaps, places = oracle.pam(small, oracle.build(small, 3))
            inside = [step for step in of_kind(steps, "pam_on_sample") if step.round == drawn.round]
            made = [step.swap[:2] for step in inside if step.inner.kind == "swapped"]
            assert made == [(rows[leaving], rows[entering]) for leaving, entering in swaps]
            medoids = [rows[place] for place in places]
            assert inside[-1].medoids.tolist() == scored.medoids.tolist() == medoids
            assert scored.sample_mean == pytest.approx(oracle.cost(small, places) / 8)
            assert scored.mean == pytest.approx(oracle.cost(d, medoids) / 30)
            assert scored.is_best == (not best or oracle.cost(d, medoids) < oracle.cost(d, best) - 1e-9)
            best = medoids if scored.is_best else best
        last = steps[-1]
        assert last.scores[last.best_round - 1].medoids.tolist() == last.medoids.tolist() == best
        assert last.assignment.nearest.tolist() == oracle.nearest(d, best)


def test_the_whole_set_runs_once_and_equals_pam_from_build():
    points = np.random.RandomState(0).rand(45, 2)
    steps, (*_, expected) = list(clara(points, 3)), pam(points, 3, init="build")
    assert len(of_kind(steps, "sample_drawn")) == 1
    assert (steps[-1].medoids.tolist(), steps[-1].cost) == (expected.medoids.tolist(), expected.cost)


def test_samples_come_from_all_rows():
    values = np.random.RandomState(0).randn(200) + np.repeat([0, 1000], 100)
    steps = list(clara(values, 2))
    assert [len(step.rows) for step in of_kind(steps, "sample_drawn")] == [44] * 5
    assert steps[-1].labels.tolist() == [0] * 100 + [1] * 100
    later = of_kind(clara(range(12), 2, samples=40, sample_size=4, keep_best=True), "sample_drawn")[1:]
    assert {row for step in later for row in step.rows} == set(range(12))


def test_given_draws_keep_row_order_and_an_equal_mean_does_not_replace_the_best():
    steps = list(clara([0.1, 0.2, 0.3, 0.6, 0.7, 0.8], 1, draws=[[5, 3, 0], [2]]))
    assert steps[0].rows.tolist() == [0, 3, 5]
    assert (steps[-1].medoids.tolist(), steps[-1].best_round) == ([3], 1)


def test_too_few_distinct_points_is_said_of_the_data_and_not_of_a_sample():
    assert list(clara([0] * 50 + [1] * 50, 3))[-1].distinct == 2
    assert list(clara([0, 0, 0, 1], 2, draws=[[0, 1]]))[-1].distinct is None


def test_a_million_points_in_linear_memory():
    points = np.random.RandomState(0).rand(1_000_000, 2)
    list(clara(points[:30_000], 10))  # Loading the kernels is no part of the run.
    tracemalloc.start()
    steps = list(clara(points, 10))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * points.nbytes
    table = cdist(points, points[steps[-1].medoids])
    assert steps[-1].cost == pytest.approx(table.min(axis=1).sum(), rel=1e-12)
    assert np.array_equal(steps[-1].labels_of(range(0, 10**6, 999)), table[::999].argmin(axis=1))


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"samples": 0}, "1 or more"),
        ({"sample_size": 1}, "at least k = 2"),
        ({"sample_size": 6}, "at most all 5"),
        ({"draws": []}, "at least one sample"),
        ({"draws": [[0, 1], [2]]}, "Sample 2"),
        ({"draws": [[0, 0]]}, "row 0 twice"),
        ({"draws": [0, 1]}, "list"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(keywords, words):
    with pytest.raises(InputError, match=words):
        clara(range(5), 2, **keywords)
