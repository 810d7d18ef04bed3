import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from sklearn import metrics

from clusterwalk import InputError
from clusterwalk.distances import make_space
from clusterwalk.quality import adjusted_rand_index, best_matching, mean_distances, silhouette
from tests.oracles.distances import KINDS, METRICS, distance_matrix, random_case


@pytest.mark.parametrize("metric", METRICS)
def test_silhouettes_agree_with_scikit_learn(metric):
    for seed in range(8):
        data, keywords = random_case(seed, metric, KINDS[seed % 4], 16)
        space, labels = make_space(data, **keywords), np.random.RandomState(seed).randint(-1, 5, 16) * 3
        found, d = silhouette(space, labels), distance_matrix(data, **keywords)
        np.testing.assert_allclose(
            found.values, metrics.silhouette_samples(d, labels, metric="precomputed"), atol=1e-12
        )
        for row in range(16):
            means = mean_distances(space, labels, row)
            assert found.a[row] == pytest.approx(means.pop(labels[row]))
            assert found.b[row] == pytest.approx(min(means.values())) == means[found.neighbours[row]]


def test_a_large_silhouette():
    points = np.random.RandomState(0).rand(1300, 3)
    labels = (points[:, 0] * 4).astype(int)
    assert silhouette(make_space(points), labels).mean == pytest.approx(
        metrics.silhouette_score(points, labels)
    )


def test_a_silhouette_by_hand():
    space = make_space([0, 2, 10])
    found = silhouette(space, ["near", "near", "far"])
    assert (found.values.tolist(), found.neighbours.tolist()) == ([0.8, 0.75, 0], ["far", "far", "near"])
    assert silhouette(space, [0, 0, 0]) is None
    assert silhouette(space, [0, 1, 2]) is None


def test_agreement_and_matching_agree_with_their_peers():
    for seed in range(150):
        random = np.random.RandomState(seed)
        first, second = (random.randint(-1, random.randint(0, 12), 1 + seed) for _ in range(2))
        assert adjusted_rand_index(first, second) == pytest.approx(metrics.adjusted_rand_score(first, second))
        shared, matching = metrics.cluster.contingency_matrix(first, second), best_matching(first, second)
        assert len(first) - len(matching.disagreeing) == shared[linear_sum_assignment(-shared)].sum()
        assert len(set(matching.pairs.values())) == len(matching.pairs) == min(shared.shape)
        assert matching.disagreeing.tolist() == [
            row for row in range(len(first)) if matching.pairs.get(first[row]) != second[row]
        ]


def test_names_do_not_matter_and_large_counts_do_not_overflow():
    assert best_matching([0, 0, 1, 1], ["b", "b", "a", "a"]).pairs == {0: "b", 1: "a"}
    halves = np.arange(400_000) // 200_000
    assert adjusted_rand_index(halves, 1 - halves) == 1
    assert adjusted_rand_index(halves, np.arange(400_000) % 2) == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize(
    ("second", "words"), [([0], "one label for each"), ([0, np.nan], "no label"), (["a", None], "no label")]
)
def test_labels_are_never_dropped_silently(second, words):
    with pytest.raises(InputError, match=words):
        adjusted_rand_index([0, 1], second)


@pytest.mark.parametrize("clusters", [2, 7, 128, 129])
def test_silhouettes_are_the_same_whether_pairs_are_measured_once_or_twice(clusters):
    random = np.random.RandomState(clusters)
    points, labels = random.randn(1300, 9), random.permutation(1300) % clusters - 1
    found = silhouette(make_space(points), labels)
    np.testing.assert_allclose(found.values, metrics.silhouette_samples(points, labels), atol=1e-10)
    means = mean_distances(make_space(points), labels, 1299)
    assert means[found.neighbours[1299]] == pytest.approx(found.b[1299])
