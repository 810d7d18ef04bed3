import numpy as np
import pytest

from clusterwalk import InputError, clarans, pam
from tests.oracles import pam as oracle
from tests.oracles.distances import KINDS, METRICS, distance_matrix, random_case
from tests.oracles.lecture_examples import TEN_POINTS


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("max_neighbors", [6, "all"])
def test_every_try_follows_the_rules(metric, max_neighbors):
    for seed in range(8):
        data, keywords = random_case(seed, metric, KINDS[seed % 4], 14)
        d, costs = distance_matrix(data, **keywords), []
        *steps, last = clarans(data, 3, max_neighbors=max_neighbors, restarts=3, seed=seed, **keywords)
        for step in steps:
            if step.kind == "search_started":
                medoids, tried = step.medoids.tolist(), set()
            elif step.kind == "swap_tried":
                pair = step.swap[:2]
                assert pair in set(oracle.pairs(d, medoids)) - tried
                change = oracle.cost(d, oracle.after(medoids, *pair)) - oracle.cost(d, medoids)
                assert step.swap.cost == pytest.approx(change) == step.previous.preview(*pair).total
                assert step.taken == (change < -1e-9)
                medoids, tried = (
                    (oracle.after(medoids, *pair), set()) if step.taken else (medoids, {*tried, pair})
                )
                assert (step.medoids.tolist(), step.failures) == (medoids, len(tried))
            else:
                assert (len(tried), step.exhausted) == ((33, True) if max_neighbors == "all" else (6, False))
                assert not (step.exhausted and oracle.pam(d, medoids)[0])
                costs.append(oracle.cost(d, medoids))
        assert len(costs) == 3
        assert last.cost == pytest.approx(min(costs))
        assert last.best_search == 1 + oracle.first_lowest(range(3), costs.__getitem__)


@pytest.mark.parametrize(("n", "k", "expected"), [(10, 2, 16), (500, 2, 250), (3000, 10, 374), (3, 3, 0)])
def test_the_default_patience(n, k, expected):
    assert next(clarans(range(n), k)).max_neighbors == expected


def test_the_first_search_starts_where_pam_does():
    assert np.array_equal(
        next(clarans(TEN_POINTS, 3, seed=4)).medoids, next(pam(TEN_POINTS, 3, seed=4)).medoids
    )
    first, *_, last = clarans(TEN_POINTS, 2, metric="manhattan", medoids=[1, 7], restarts=1)
    assert (first.cost, last.cost) == (20, 18)


def test_with_every_object_a_medoid_there_is_nothing_to_try():
    kinds = [step.kind for step in clarans([0, 1], 2, restarts=1)]
    assert kinds == ["search_started", "search_ended", "finished"]


@pytest.mark.parametrize("keywords", [{"max_neighbors": 0}, {"max_neighbors": "some"}, {"restarts": 0}])
def test_bad_arguments_are_refused_at_the_call(keywords):
    with pytest.raises(InputError, match="whole number"):
        clarans(TEN_POINTS, 2, **keywords)
