import threading
from collections import deque

import numpy as np
import pytest

import clusterwalk
from clusterwalk import pauses
from clusterwalk.distances import make_space
from clusterwalk.fast import cores
from clusterwalk.hierarchy import five_distances
from clusterwalk.quality import silhouette

POINTS = np.random.RandomState(3).randint(6, size=(120, 9)) / 7
MANY = np.random.RandomState(4).rand(600, 2)


def merges(steps):
    steps = list(steps)
    return [(s.u, s.v, s.distance) for s in steps if s.kind == "merged"], steps[-1].labels.tolist()


def ending(steps):
    last = deque(steps, maxlen=1)[0]
    return last.cost, last.labels.tolist()


WORK = {
    "cure": lambda: merges(clusterwalk.cure(POINTS, 3, sample_size=80)),
    "cure's cache": lambda: merges(clusterwalk.cure(POINTS, 3, linkage="average")),
    "spanning tree": lambda: merges(clusterwalk.hierarchical(POINTS, 3, linkage="single")),
    "matrix": lambda: merges(clusterwalk.hierarchical(POINTS, 3)),
    "stored distances": lambda: ending(clusterwalk.pam(POINTS, 3, init="build")),
    "swap costs": lambda: ending(clusterwalk.pam(MANY, 3)),
    "k-means": lambda: ending(clusterwalk.kmeans(np.tile(MANY, (25, 1)), 3, max_iterations=3)),
    "silhouette": lambda: silhouette(make_space(MANY), np.arange(600) % 3).values.tolist(),
    "five distances": lambda: [
        (d.distance, d.points) for d in five_distances(POINTS[:50], POINTS[50:]).values()
    ],
}


@pytest.mark.parametrize("name", WORK)
def test_work_in_the_smallest_pieces_gives_the_same_bits(name, monkeypatch):
    few, many = [], []
    with pauses.handled_by(lambda: few.append(1)):
        whole = WORK[name]()
    for constant in ("FIRST_COMPILED_WORK", "FIRST_PLAIN_WORK", "PIECE_SECONDS"):
        monkeypatch.setattr(pauses, constant, 1e-9 if constant == "PIECE_SECONDS" else 1)
    monkeypatch.setattr(cores, "WORTH_A_THREAD", 0)
    with pauses.handled_by(lambda: many.append(1)):
        assert WORK[name]() == whole
    assert len(many) > len(few)


def test_the_second_thread_stops_with_the_first(monkeypatch):
    monkeypatch.setattr(cores, "HAS_SECOND_THREAD", True)
    has_begun, has_ended = threading.Event(), threading.Event()

    def job(start, _stop):
        try:
            while start:
                has_begun.set()
                pauses.pause_point()
        finally:
            if start:
                has_ended.set()

    def stop_once_begun():
        if has_begun.is_set():
            raise TimeoutError

    with pauses.handled_by(stop_once_begun), pytest.raises(TimeoutError):
        cores.in_halves(job, 2, cores.WORTH_A_THREAD)
    assert has_ended.wait(30)
