"""Against the naive oracle, and a replay against the live run."""

import math
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from clusterwalk.hierarchy import LINKAGES, cure
from clusterwalk.hierarchy.state import State
from clusterwalk.hierarchy.workspace import Workspace
from tests.oracles import cure as oracle


def merged(points, k=1, **settings):
    return [step for step in cure(points, k, **settings) if step.kind == "merged"]


def settings_for(random, linkage):
    return {
        "linkage": linkage,
        "representatives": int(random.choice([1, 2, 3, 10])),
        "alpha": float(random.choice([0, 0.1, 0.5, 0.9, 1])),
    }


def grid(side):
    return np.indices((side, side)).reshape(2, -1).T.astype(float)


@pytest.fixture
def short_batches(monkeypatch):
    monkeypatch.setattr(Workspace, "batch_length", lambda self, clusters: 7)


@pytest.mark.usefixtures("short_batches")
@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("seed", range(8))
def test_every_merge_and_row_of_q_equals_the_oracles(linkage, seed):
    random = np.random.RandomState(seed)
    points = random.normal(size=(random.randint(20, 45), [1, 2, 3, 10][seed % 4]))
    settings = settings_for(random, linkage)
    if seed >= 6:
        settings["clusters"] = [part.tolist() for part in np.array_split(random.permutation(len(points)), 15)]
    expected = oracle.merges(points.tolist(), 2, **settings)
    for step, (u, v, distance, members, reps) in zip(merged(points, 2, **settings), expected, strict=True):
        assert (step.u, step.v, step.size) == (u, v, len(members[u]))
        assert step.distance == pytest.approx(distance)
        assert list(step.tree) == sorted(reps)
        for cluster, found in step.tree.items():
            wanted = np.array(reps[cluster])
            if linkage != "cure":
                found, wanted = np.sort(found, axis=0), np.sort(wanted, axis=0)
            assert np.allclose(found, wanted)
        assert np.array_equal(step.representatives, step.tree[u])
        table = oracle.all_distances(reps, linkage)
        rows = sorted((min(row.values()), y, min(row, key=row.get)) for y, row in table.items())
        assert [row[:2] for row in step.queue] == [row[1:] for row in rows]
        assert [row.distance for row in step.queue] == pytest.approx([row[0] for row in rows])
        assert [step.labels[rows[0]] for _, rows in sorted(members.items())] == list(range(len(members)))


@pytest.mark.usefixtures("short_batches")
@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("seed", range(6))
def test_on_ties_each_row_attains_the_least_distance_by_the_rules(linkage, seed):
    random = np.random.RandomState(seed)
    points = random.randint(0, 3 + seed, (36, 2)).astype(float) if seed else grid(6)
    settings = settings_for(random, linkage)
    for step in merged(points, 2, **settings):
        table = oracle.all_distances({u: reps.tolist() for u, reps in step.tree.items()}, linkage)
        before = {row.cluster: row for row in step.replay.before.queue}
        changes = {change.before.cluster: change for change in step.changes}
        if linkage == "cure":
            members = step.replay.members.tolist()
            assert step.scattered.tolist() == oracle.scattered(points, members, settings["representatives"])
        for y, closest, distance in step.queue:
            assert math.isclose(distance, min(table[y].values()), abs_tol=1e-9)
            assert math.isclose(distance, table[y][closest], abs_tol=1e-9)
            if y == step.w:
                assert closest == min(z for z, d in table[y].items() if d < distance + 1e-9)
                continue
            to_w = table[y][step.w]
            if before[y].closest in (step.u, step.v):
                assert changes[y].rule == ("3.2.1" if before[y].distance < to_w - 1e-9 else "3.2.2")
                assert (closest == step.w) == (to_w < distance + 1e-9)
            elif to_w < before[y].distance - 1e-9:
                assert (changes[y].rule, closest) == ("3.3.1", step.w)
            else:
                assert y not in changes and (y, closest, distance) == before[y]


@pytest.mark.parametrize("linkage", LINKAGES)
def test_a_table_in_tenths_behaves_like_the_same_table_times_ten(linkage):
    whole = np.random.RandomState(1).randint(0, 12, (80, 2))
    walks = [
        [(step.u, step.v, step.change_count, *step.scattered) for step in merged(points, linkage=linkage)]
        for points in (whole, whole / 10, whole / 10 + 100_000)
    ]
    assert walks[0] == walks[1] == walks[2]


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize(
    "points",
    [
        np.random.RandomState(0).normal(size=(900, 5)),
        np.random.RandomState(0).randint(0, 9, (900, 2)) / 10,
        grid(30),
        np.ones((2000, 2)),
    ],
    ids=["spread", "duplicates", "grid", "identical"],
)
def test_a_replayed_step_equals_the_live_one(points, linkage, monkeypatch):
    live, whole_batch = {}, Workspace.merge

    def watch(work, times):
        history, parts = work.history, []
        for _ in range(times):
            parts.append(whole_batch(work, 1))
            if len(work) % 97 == 1:
                live[len(work)] = State(work)
        work.history = (*history, type(parts[0])(*map(np.concatenate, zip(*parts, strict=True))))
        return work.history[-1]

    with monkeypatch.context() as patch:
        patch.setattr(Workspace, "merge", watch)
        steps = [step for step in merged(points, linkage=linkage) if step.clusters_left in live]
    assert len(steps) >= 10
    with ThreadPoolExecutor(3) as threads:
        replayed = list(threads.map(lambda step: step.state, reversed(steps)))
    for state in replayed:
        original = live[len(state.queue)]
        assert state.queue == original.queue
        assert state.cells == original.cells
        assert np.array_equal(state.owners, original.owners)
        assert np.array_equal(state.positions(state.all_picked), original.positions(original.all_picked))


@pytest.mark.parametrize(("n", "d"), [(25, 2), (200, 1), (600, 3)])
def test_each_representative_lies_in_its_cell(n, d):
    points = np.random.RandomState(n).randint(0, 40, (n, d))
    for step in merged(points, representatives=4)[:: n // 25]:
        state, found = step.state, []
        bounds = {0: (np.full(d, -np.inf), np.full(d, np.inf))}
        for position, cell in enumerate(state.cells):
            low, high = bounds[position]
            if cell.axis is None:
                spots = state.positions(np.array(cell.rows))
                assert ((low <= spots) & (spots <= high)).all()
                found += cell.rows
            else:
                at_cut = np.arange(d) == cell.axis
                bounds[cell.children[0]] = low, np.where(at_cut, cell.cut, high)
                bounds[cell.children[1]] = np.where(at_cut, cell.cut, low), high
        assert sorted(found) == state.all_picked.tolist()


def test_a_search_catches_the_cluster_that_its_row_takes():
    searched = 0
    for step in merged(np.random.RandomState(0).normal(size=(150, 2))):
        for change in step.changes:
            if change.rule == "3.2.1":
                search, searched = step.replay.search(change), searched + 1
                assert [*search.clusters, step.w][0] == change.after.closest
                assert [*search.distances, change.to_w][0] == pytest.approx(change.after.distance)
    assert searched > 50


def test_a_trace_of_ten_thousand_points_is_small_and_knows_its_size():
    points = np.random.RandomState(0).uniform(size=(10_000, 2))
    merged(points[:9])[0].queue  # noqa: B018 (loads the kernels)
    tracemalloc.start()
    steps = list(cure(points, 10))
    assert len(steps[100].queue) == 9900
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0.8 * held < sum(step.nbytes for step in steps) < min(1.5 * held, 100e6)


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("seed", range(3))
def test_q_equals_brute_force_where_scans_skip_whole_blocks(linkage, seed):
    random = np.random.RandomState(seed)
    points = random.standard_t(2, (400, [1, 2, 8][seed])).round(1)
    for step in merged(points, 2, **settings_for(random, linkage))[::23]:
        reps = [step.tree[row.cluster] for row in step.queue]
        sizes = np.array([len(spots) for spots in reps])
        starts, combine = (
            np.cumsum(sizes) - sizes,
            {"average": np.add, "complete": np.maximum}.get(linkage, np.minimum),
        )
        table = combine.reduceat(combine.reduceat(cdist(np.vstack(reps), np.vstack(reps)), starts), starts, 1)
        table /= np.outer(sizes, sizes) if linkage == "average" else 1
        np.fill_diagonal(table, np.inf)
        assert [row.distance for row in step.queue] == pytest.approx(table.min(axis=1))


@pytest.mark.parametrize("linkage", LINKAGES)
def test_a_replay_from_a_bookmark_equals_one_from_the_checkpoint(linkage, monkeypatch):
    random = np.random.RandomState(3)
    steps = merged(random.randint(0, 9, (90, 2)) / 10, linkage=linkage)
    visited = [steps[i] for i in (*range(14, 36), *range(50, 44, -1), *random.randint(0, len(steps), 15))]

    def walk():
        return [(step.queue, step.changes, step.state.cells) for step in visited]

    with_bookmarks = walk()
    assert steps[0].replay.bookmarks
    assert [bookmark.merges for bookmark in steps[40].replay.bookmarks] == [32, 41]
    monkeypatch.setattr("clusterwalk.hierarchy.replay.MOST_VALUES_FOR_A_BOOKMARK", 0)
    steps[0].replay.bookmarks.clear()
    assert walk() == with_bookmarks
