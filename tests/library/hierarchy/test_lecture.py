"""The worked example, and the edge cases that can be checked by hand."""

import math

import numpy as np
import pytest

from clusterwalk.errors import InputError
from clusterwalk.hierarchy import LINKAGES, cure, five_distances

NINE = [(2, 5), (2, 9), (4, 10), (10, 5), (7, 6), (19, 3), (15, 4), (15, 7), (12, 0)]
P1, P2, P3, Q1, Q2, R1, R2, R3, R4 = range(9)

# u, v, distance, w.rep, and for each other row that changes: y, rule, y.mp, d(y, y.mp).
TABLE = [
    (P2, P3, 2.2361, [(2.5, 9.25), (3.5, 9.75)], [(P1, "3.2.1", P2, 4.2793)]),
    (R2, R3, 3, [(15, 4.75), (15, 6.25)], [(R1, "3.2.1", R2, 4.3661), (R4, "3.2.1", Q1, 5.3852)]),
    (Q1, Q2, 3.1623, [(9.25, 5.25), (7.75, 5.75)], [(R4, "3.2.1", R2, 5.6181)]),
    (P1, P2, 4.2793, [(2.3333, 6.5), (3.3333, 9), (2.3333, 8.5)], [(Q1, "3.3.1", P1, 5.4683)]),
    (R1, R2, 4.3661, [(17.6667, 3.8333), (15.6667, 5.8333), (15.6667, 4.3333)], [(R4, "3.2.1", R1, 5.6765)]),
    (P1, Q1, 5.4683, [(7.5, 6), (3.5, 8), (3.5, 6)], []),
    (R1, R4, 5.6765, [(13.625, 1.75), (17.125, 3.25), (15.125, 5.25)], [(P1, "3.2.2", R1, 7.4551)]),
]


def nine_points(**settings):
    return list(cure(NINE, 2, representatives=3, alpha=0.5, **settings))


def test_nine_points_rule_by_rule():
    start, *merges, end = nine_points()
    assert (start.kind, end.kind) == ("started", "finished")
    for step, (u, v, distance, reps, changes) in zip(merges, TABLE, strict=True):
        assert (step.kind, step.u, step.v, round(step.distance, 4)) == ("merged", u, v, distance)
        assert step.representatives == pytest.approx(np.array(reps), abs=5e-5)
        assert step.change_count == len(changes)
        assert [
            (c.after.cluster, c.rule, c.after.closest, round(c.after.distance, 4)) for c in step.changes
        ] == changes
    assert end.labels.tolist() == [0] * 5 + [1] * 4


def test_the_slides_merge_from_given_clusters():
    step = nine_points(clusters=[[P1, P2, P3], [Q2, Q1], [R1, R2, R3]])[1]
    assert step.centroid == pytest.approx([5, 7])
    assert [(pick.row, round(pick.distance, 2)) for pick in step.picks] == [(Q1, 5.39), (P2, 8.94), (P1, 4)]
    assert step.picks[2].nearest.tolist() == [P2, P2, P2, Q1, Q1]


def test_what_cluster_mp_catches():
    step = nine_points()[2]
    nothing, q1 = map(step.replay.search, step.changes)
    assert len(nothing.caught) == 0
    assert (q1.clusters.tolist(), q1.centres.tolist()) == ([Q1], [[12, 0]])
    assert (q1.radius, q1.distances[0]) == pytest.approx((5.6181, 5.3852), abs=5e-5)


def test_five_distances():
    links = five_distances(NINE[:3], NINE[3:5], representatives=3, alpha=0.5)
    pairs = [math.dist(p, q) for p in NINE[:3] for q in NINE[3:5]]
    expected = [math.dist((8 / 3, 8), (8.5, 5.5)), 5, sum(pairs) / 6, math.sqrt(80), 5.46834]
    assert [link.distance for link in links.values()] == pytest.approx(expected, abs=1e-5)
    assert [link.points for link in links.values()] == [None, (2, 1), None, (1, 0), (0, 1)]


def test_tree_removes_by_identity():
    *_, last = cure([0, 0, 0, 5, 5, 9], 2)
    assert last.labels.tolist() == [0, 0, 0, 1, 1, 1]


def test_corners_represent_a_square():
    *_, step, _ = cure([(1, 1), (0, 0), (0, 2), (2, 0), (2, 2)], 1, representatives=4, alpha=0)
    assert step.representatives.tolist() == [[0, 0], [2, 2], [0, 2], [2, 0]]
    assert step.picks[0].tied.tolist() == [2, 3, 4]
    assert step.queue == ((0, None, math.inf),)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_tiny_inputs(linkage):
    assert [step.labels.tolist() for step in cure([7], 1, linkage=linkage)] == [[0], [0]]
    assert list(cure([0, 1, 2], 3, linkage=linkage))[-1].labels.tolist() == [0, 1, 2]
    assert list(cure([1, 1, 1, 1], 2, linkage=linkage))[-1].labels.tolist() == [0, 0, 0, 1]
    assert list(cure([1e9, 1e9 + 1], 1, linkage=linkage))[1].distance == 1


def test_one_far_point_makes_no_ties():
    assert [(step.u, step.v) for step in list(cure([0, 2, 3, 1e18], 2))[1:-1]] == [(1, 2), (0, 1)]


@pytest.mark.parametrize(
    ("settings", "parameter"),
    [
        ({"k": 10}, "k"),
        ({"data": [1e200, 0]}, "data"),
        ({"metric": "manhattan"}, "metric"),
        ({"metric": "precomputed"}, "metric"),
        ({"alpha": 1.1}, "alpha"),
        ({"alpha": math.nan}, "alpha"),
        ({"alpha": "0.3"}, "alpha"),
        ({"representatives": 0}, "representatives"),
        ({"linkage": "ward"}, "linkage"),
        ({"sample_size": 1}, "sample_size"),
        ({"partitions": 10}, "partitions"),
        ({"drop_outliers": "no"}, "drop_outliers"),
        ({"seed": -1}, "seed"),
        ({"clusters": [0, 1]}, "clusters"),
        ({"clusters": [[0, 1], [1, 2]]}, "clusters"),
        ({"clusters": [[0, 9]]}, "clusters"),
        ({"clusters": [[]]}, "clusters"),
        ({"clusters": [range(9)]}, "clusters"),
        ({"clusters": [[0, 1]], "sample_size": 5}, "clusters"),
    ],
)
def test_bad_input_is_refused_at_the_call(settings, parameter):
    with pytest.raises(InputError) as refusal:
        cure(**{"data": NINE, "k": 2} | settings)
    assert refusal.value.parameter == parameter
