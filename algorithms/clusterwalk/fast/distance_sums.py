"""Summing each object's distances to all the others, without storing the n×n matrix."""

import math
from collections.abc import Callable

import numpy as np

from clusterwalk.arrays import Floats, Rows
from clusterwalk.distances import Space
from clusterwalk.fast.cores import in_halves
from clusterwalk.fast.distance_kernels import TILE, WITH_ROOT, CodedMetric, measure
from clusterwalk.fast.jit import bare_kernel, inner_kernel
from clusterwalk.fast.loops import each
from clusterwalk.pauses import in_pieces

# To measure each pair only once, every object's sum for every cluster must be in memory together.
MOST_CLUSTERS_AT_ONCE = 128

SumsReceiver = Callable[[Rows, Floats], None]
"""Takes some rows, and a clusters × rows array of their sums. Two threads may call it at once."""


def distance_sums(space: Space, weights: Floats | None = None) -> Floats:
    """Return, for each object j, the sum over i of weights[i] × d(i, j). The weights default to 1."""
    totals = np.empty(space.n)

    def receive(rows: Rows, sums: Floats) -> None:
        totals[rows] = sums[0]

    one_cluster = np.zeros(space.n, np.intp)
    _sum_tile_by_tile(space, one_cluster, 1, np.ones(space.n) if weights is None else weights, receive)
    return totals


def sum_distances_by_cluster(space: Space, labels: Rows, sizes: Rows, receive: SumsReceiver) -> None:
    """Sum each object's distances to the members of each cluster, and pass the sums to `receive` in parts."""
    if space.n > TILE and len(sizes) <= MOST_CLUSTERS_AT_ONCE and space.metric != "precomputed":
        order = np.argsort(labels, kind="stable")
        receive(order, _sum_each_pair_once(space.subset(order), sizes))
    else:
        _sum_tile_by_tile(space, labels, len(sizes), np.ones(space.n), receive)


def _sum_tile_by_tile(space: Space, labels: Rows, k: int, weights: Floats, receive: SumsReceiver) -> None:
    def add(first_tile: int, stop_tile: int) -> None:
        for start in range(first_tile * TILE, stop_tile * TILE, TILE):
            rows = np.arange(start, min(start + TILE, space.n))
            sums = np.zeros((k, len(rows)))
            scratch = np.empty((2, TILE))
            for piece in in_pieces(0, space.n, space.n * len(rows) * space.effort):
                _add_to_tile(space.coded_metric, space.columns, labels, weights, start, sums, scratch, *piece)
            receive(rows, sums)

    in_halves(add, math.ceil(space.n / TILE), space.n**2 * space.effort)


def _sum_each_pair_once(space: Space, sizes: Rows) -> Floats:
    """Return the clusters × n sums, for objects that are sorted by cluster."""
    halves, ends = np.zeros((2, len(sizes), space.n)), sizes.cumsum()

    def add(first: int, stop: int) -> None:
        # A later tile has more objects before it, so the two halves take alternate tiles.
        for half in range(first, stop):
            for start in range(half * TILE, space.n, 2 * TILE):
                scratch, rows = np.empty((2, TILE)), min(start + TILE, space.n)
                for piece in in_pieces(0, rows, rows * TILE * space.effort):
                    _add_both_ways(
                        space.coded_metric, space.columns, ends, start, halves[half], scratch, *piece
                    )

    in_halves(add, 2, space.n**2 * space.effort // 2)
    sums: Floats = halves.sum(axis=0)
    return sums


@bare_kernel
def _add_to_tile(
    metric: CodedMetric,
    columns: Floats,
    labels: Rows,
    weights: Floats,
    start: int,
    sums: Floats,
    scratch: Floats,
    first: int,
    stop: int,
) -> None:
    """Add each object's weighted distances to the tile at `start` to its own cluster's row of `sums`.

    One call does the objects from `first` to `stop`.
    """
    distances = scratch[0, : sums.shape[1]]
    for row in range(first, stop):
        measure(metric, columns, row, columns, start, distances, scratch[1], WITH_ROOT)
        total, weight = sums[labels[row]], weights[row]
        for i in each(len(distances)):
            total[i] += weight * distances[i]


@bare_kernel
def _add_both_ways(
    metric: CodedMetric,
    columns: Floats,
    ends: Rows,
    start: int,
    sums: Floats,
    scratch: Floats,
    first: int,
    stop: int,
) -> None:
    """Measure a tile against itself and all earlier objects, and add each distance to both objects' sums.

    The objects are sorted by cluster, and cluster c stops at row `ends[c]`. `sums` is clusters × n.
    One call does the objects from `first` to `stop`, which is at most the end of the tile.
    """
    distances = scratch[0, : min(scratch.shape[1], columns.shape[1] - start)]
    label = first_label_in_tile = 0
    while ends[first_label_in_tile] <= start:
        first_label_in_tile += 1
    while ends[label] < first:
        label += 1
    for row in range(first, stop):
        label += row == ends[label]
        measure(metric, columns, row, columns, start, distances, scratch[1], WITH_ROOT)
        total = sums[label, start:]
        for i in each(len(distances)):
            total[i] += distances[i]
        other, low = first_label_in_tile, 0
        while row < start and low < len(distances):
            part = distances[low : ends[other] - start]
            sums[other, row] += _pairwise_sum(part)
            other, low = other + 1, low + len(part)


@inner_kernel
def _pairwise_sum(values: Floats) -> float:
    """Sum the values by adding one half onto the other, repeatedly. This vectorises, and overwrites them."""
    count, total = len(values), 0.0
    while count >= 32:
        half = count // 2
        count -= half
        upper = values[count:]
        for i in each(half):
            values[i] += upper[i]
    for i in range(count):
        total += values[i]
    return total
