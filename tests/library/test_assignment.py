import numpy as np
import pytest

from clusterwalk import InputError
from clusterwalk.assignment import assign
from clusterwalk.distances import make_space
from tests.oracles import pam as oracle
from tests.oracles.distances import KINDS, METRICS, distance_matrix, random_case
from tests.oracles.lecture_examples import FIVE_OBJECTS, TEN_POINTS


def test_ten_points_add_up_to_20_and_the_notes_swap_to_22():
    start = assign(make_space(TEN_POINTS, "manhattan"), [7, 1])
    assert start.labels.tolist() == [0] * 4 + [1] * 6
    assert start.distances.tolist() == [3, 0, 4, 4, 3, 1, 1, 0, 2, 2]
    assert (start.cost, start.preview(7, 6).cost_after, start.preview(7, 6).total) == (20, 22, 2)
    changes = start.preview(1, 0).changes
    assert (changes.sum(), changes.sum() - changes[1]) == (-2, -5)  # With the leaving medoid, and without.


def test_five_objects_have_the_notes_cases_once_e_joins_b():
    space = make_space(FIVE_OBJECTS, "precomputed")
    assert assign(space, [0, 1]).nearest.tolist() == [0, 1, 0, 0, 0]
    start = assign(space, [0, 1], {4: 1, 3: 1})
    assert start.nearest.tolist() == [0, 1, 0, 0, 1]
    assert start.tied.tolist() == [False, False, True, False, True]
    assert start.preview(0, 2).changes.tolist() == [1, 0, -2, -1, 0]
    assert start.preview(0, 2).cases.tolist() == [1, 3, 2, 2, 3]


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_preview_follows_the_four_cases(metric, kind):
    for seed in range(3):
        data, keywords = random_case(seed, metric, kind, 10)
        d, random = distance_matrix(data, **keywords), np.random.RandomState(seed)
        medoids = sorted(random.permutation(10)[: seed + 1].tolist())
        ties = dict(enumerate(random.randint(0, 10, 10).tolist()))
        now, homes = assign(make_space(data, **keywords), medoids, ties), oracle.nearest(d, medoids, ties)
        assert now.nearest.tolist() == homes
        assert now.of([9, 2, 2]).labels.tolist() == now.labels[[9, 2, 2]].tolist()
        for leaving, entering in oracle.pairs(d, medoids):
            preview, then = now.preview(leaving, entering), oracle.after(medoids, leaving, entering)
            assert preview.destinations.tolist() == oracle.nearest(d, then, ties)
            for o, (home, destination) in enumerate(zip(homes, preview.destinations, strict=True)):
                moves = {entering: 2} if home == leaving else {home: 3, entering: 4}
                assert preview.cases[o] == moves.get(destination, 1 if home == leaving else None)
                assert preview.changes[o] == pytest.approx(d[o][destination] - d[o][home])
            assert preview.total == pytest.approx(oracle.cost(d, then) - oracle.cost(d, medoids))
            assert preview.total == pytest.approx(now.swap_cost(medoids.index(leaving), entering))


def test_a_large_assignment_is_the_same_whole_and_in_part():
    points = np.random.RandomState(0).randint(0, 30, (150_001, 3))
    found = assign(make_space(points), np.arange(0, 70, 10))
    table = np.linalg.norm(points[:, None] - points[found.medoids], axis=2)
    assert np.array_equal(found.labels, table.argmin(axis=1))
    assert found.cost == pytest.approx(table.min(axis=1).sum(), rel=1e-13)
    rows = np.arange(150_000, 0, -997)
    assert np.array_equal(found.of(rows).first, found.distances[rows])


@pytest.mark.parametrize(("swap", "words"), [((2, 3), "row 2 is not one"), ((1, 7), "row 7 is one")])
def test_an_impossible_swap_is_refused(swap, words):
    with pytest.raises(InputError, match=words):
        assign(make_space(TEN_POINTS), [1, 7]).preview(*swap)
