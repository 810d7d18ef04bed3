"""Sampling, partitions, outliers and labelling, and the shapes that CURE is known for."""

from itertools import groupby

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

from clusterwalk.hierarchy import LINKAGES, cure
from clusterwalk_app.data.examples import EXAMPLES
from tests.oracles import cure as oracle

POINTS = np.random.RandomState(0).standard_t(3, (600, 2))


def of_kind(steps, kind):
    return [step for step in steps if step.kind == kind]


@pytest.mark.parametrize("linkage", LINKAGES)
def test_all_stages_together(linkage):
    steps = list(cure(POINTS, 3, sample_size=240, partitions=2, drop_outliers=True, linkage=linkage))
    kinds = [kind for kind, _ in groupby(step.kind for step in steps) if kind != "merged"]
    assert kinds == [
        "sampled",
        "partitioned",
        *["started"] * 3,
        *["outliers_dropped"] * 2,
        "labelled",
        "finished",
    ]
    sample, last = steps[0].rows, steps[-1]
    assert np.array_equal(np.sort(np.concatenate(steps[1].parts)), sample)
    assert [(step.part, step.clusters_left, step.target) for step in of_kind(steps, "started")] == [
        (0, 120, 40),
        (1, 120, 40),
        (None, 80, 3),
    ]
    merges = of_kind(steps, "merged")
    assert [step.number for step in merges] == list(range(1, len(merges) + 1))
    assert {step.u for step in merges} <= set(sample)
    assert sorted(np.concatenate([step.rows for step in of_kind(steps, "outliers_dropped")])) == list(
        last.outliers
    )
    clustered = last.state.labels >= 0
    assert np.array_equal(np.flatnonzero(clustered), np.setdiff1d(sample, last.outliers))
    assert np.array_equal(last.labels[clustered], last.state.labels[clustered])
    nearest = np.argmin([cdist(POINTS, reps).min(axis=1) for reps in last.tree.values()], axis=0)
    assert np.array_equal(last.labels[~clustered], nearest[~clustered])


def test_partial_clusters_are_clustered_together_as_the_oracle_would():
    points = POINTS[:60]
    steps = list(cure(points, 2, partitions=3, seed=4))
    partial = []
    for part in steps[0].parts:
        *_, (*_, members, _) = oracle.merges(points.tolist(), 6, [[row] for row in part.tolist()])
        partial += members.values()
    joint = [(step.u, step.v) for step in of_kind(steps, "merged") if step.part is None]
    assert joint == [(u, v) for u, v, *_ in oracle.merges(points.tolist(), 2, partial)]


def test_each_outlier_phase_drops_what_it_should_and_leaves_k():
    steps = list(cure(POINTS, 4, drop_outliers=True))
    for step, left, largest in zip(of_kind(steps, "outliers_dropped"), (200, 8), (1, 5), strict=True):
        before = steps[steps.index(step) - 1].state
        small = sorted(pair for pair in zip(before.sizes, before.order, strict=True) if pair[0] <= largest)
        assert len(before.queue) == left
        assert step.clusters.tolist() == [cluster for _, cluster in small][: left - 4] != []
        assert {row.closest for row in step.queue} <= set(step.tree) == set(before.ids) - set(step.clusters)


def test_the_first_phase_is_skipped_on_few_points_and_the_second_stops_at_k():
    steps = list(cure([0, 1, 10, 11, 12, 30, 50], 2, drop_outliers=True))
    (step,) = of_kind(steps, "outliers_dropped")
    assert (step.phase, step.clusters.tolist(), step.spared) == (2, [5, 6], 2)
    assert steps[-1].labels.tolist() == [0, 0, 1, 1, 1, 1, 1]


def test_a_sample_of_everything_is_no_sample_and_a_seed_fixes_a_draw():
    assert next(cure(POINTS, 2, sample_size=10_000)).kind == "started"
    first, again, other = (
        next(cure(POINTS, 2, sample_size=50, seed=seed)).rows.tolist() for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_papers_shapes():
    data = EXAMPLES["cure-shapes"].dataset(100_000)
    known = data.known_labels.codes

    def labels(**settings):
        return list(cure(data.values, 5, sample_size=2500, drop_outliers=True, **settings))[-1].labels

    scores = [adjusted_rand_score(known[known >= 0], labels(seed=seed)[known >= 0]) for seed in range(5)]
    assert np.median(scores) >= 0.95
    big_disc = np.bincount(labels(alpha=0.9)[known == 0])
    assert big_disc.max() < 0.8 * big_disc.sum()


@pytest.mark.parametrize("name", ["rings", "moons", "unequal-sizes"])
def test_examples_are_recovered_with_their_opening_settings(name):
    data, opening = EXAMPLES[name].dataset(), EXAMPLES[name].openings["cure"]
    *_, last = cure(
        data.values, **{key: (float if key == "alpha" else int)(text) for key, text in opening.items()}
    )
    assert adjusted_rand_score(data.known_labels.codes, last.labels) == 1


@pytest.mark.parametrize("settings", [{}, {"sample_size": 500}, {"partitions": 2}])
def test_the_first_step_owns_up_to_the_memory_of_an_unfinished_run(settings):
    assert next(cure(POINTS, 2, **settings)).working_nbytes > 10 * POINTS.nbytes
