"""Record and replay of the slow measurements in a batch of merges.

Single, average and complete linkage measure every pair of points, or read a cache that is too large to keep.
A run therefore saves the answer of each search, in order. A replay asks the same questions in the same order,
so it reads the answers back and measures nothing. CURE and centroid linkage save no answers.
"""

import math
from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import inner_kernel
from clusterwalk.fast.loops import as_int64
from clusterwalk.hierarchy.geometry import NONE, Ids

# A search answers with the closest cluster, its distance, and a lower bound on the runner-up's distance.
SearchAnswer = tuple[int, float, float]
NO_ANSWER = as_int64(NONE), math.inf, math.inf
# One merge saves at most this many numbers for each cluster in Q: d(y, w), and the answer of one search.
MOST_PER_CLUSTER = 4


class SavedAnswers(NamedTuple):
    numbers: Floats
    position: Ids  # An array of one number: where the next number is written or read.
    replaying: bool


def for_saving() -> SavedAnswers:
    return SavedAnswers(np.empty(0), np.zeros(1, np.int32), False)


def for_replaying(numbers: Floats) -> SavedAnswers:
    return SavedAnswers(numbers, np.zeros(1, np.int32), True)


def enlarged(saved: SavedAnswers, cluster_count: int) -> SavedAnswers:
    """Return a copy with more than twice the room, and with room for at least two more merges."""
    extra = np.empty(len(saved.numbers) + 2 * MOST_PER_CLUSTER * cluster_count)
    return saved._replace(numbers=np.concatenate([saved.numbers, extra]))


def take_numbers(saved: SavedAnswers) -> Floats:
    """Return the numbers that were saved since the last call."""
    count, saved.position[0] = saved.position[0], 0
    return saved.numbers[:count].copy()


@inner_kernel
def can_save_a_merge(saved: SavedAnswers, cluster_count: int) -> bool:
    return saved.replaying or bool(saved.position[0] + MOST_PER_CLUSTER * cluster_count <= len(saved.numbers))


@inner_kernel
def save_or_recall(saved: SavedAnswers, number: float) -> float:
    """Save `number` and return it. In a replay, ignore it and return the number that was saved."""
    if not saved.replaying:
        saved.numbers[saved.position[0]] = number
    saved.position[0] += 1
    return float(saved.numbers[saved.position[0] - 1])


@inner_kernel
def save_or_recall_search(saved: SavedAnswers, answer: SearchAnswer) -> SearchAnswer:
    closest = int(save_or_recall(saved, float(answer[0])))
    return closest, save_or_recall(saved, answer[1]), save_or_recall(saved, answer[2])
