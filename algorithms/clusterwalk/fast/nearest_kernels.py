"""The loops that find each object's nearest centre. See `distance_kernels` for conventions."""

import math

from clusterwalk.arrays import ROUNDING, Floats, Rows
from clusterwalk.fast.distance_kernels import EUCLIDEAN, WITH_ROOT, WITHOUT_ROOT, CodedMetric, measure
from clusterwalk.fast.jit import bare_kernel, inner_kernel
from clusterwalk.fast.loops import choose, each, greater, lesser, root


@bare_kernel
def find_nearest(
    metric: CodedMetric,
    centres: Floats,
    rows: Rows,
    targets: Floats,
    start: int,
    stop: int,
    labels: Rows,
    first: Floats,
    second: Floats,
    scratch: Floats,
) -> None:
    """For the targets from `start` to `stop`, find the two nearest of `centres[:, rows]`.

    `first` and `second` get the two distances. `labels` gets the lowest label that ties for nearest.
    """
    for low in range(start, stop, scratch.shape[1]):
        count = min(scratch.shape[1], stop - low)
        least, runner_up = first[low:], second[low:]
        find_nearest_in_tile(
            metric, centres, rows, targets, low, labels[low : low + count], least, runner_up, scratch
        )
        if metric[0] == EUCLIDEAN:
            for i in each(count):
                least[i], runner_up[i] = root(least[i]), root(runner_up[i])


@inner_kernel
def find_nearest_in_tile(
    metric: CodedMetric,
    centres: Floats,
    rows: Rows,
    targets: Floats,
    start: int,
    labels: Rows,
    least: Floats,
    runner_up: Floats,
    scratch: Floats,
) -> None:
    """Do `find_nearest` for `len(labels)` targets from `start` on, but leave Euclidean distances squared."""
    count = len(labels)
    distances, tie_factor = scratch[0, :count], 1 + (2 * ROUNDING if metric[0] == EUCLIDEAN else ROUNDING)
    for i in each(count):
        least[i] = runner_up[i] = math.inf
    # The centres are visited from the highest label down to 0, so the last one that ties for nearest wins.
    # Its label equals the number of centres visited after it, and that is what `labels` counts.
    for j in range(len(rows) - 1, -1, -1):
        measure(metric, centres, rows[j], targets, start, distances, scratch[1], WITHOUT_ROOT)
        for i in each(count):
            d, so_far, visited_since = distances[i], least[i], labels[i] + 1
            labels[i] = choose(d <= so_far * tie_factor, 0, visited_since)
            least[i], runner_up[i] = lesser(so_far, d) + 0.0, lesser(runner_up[i], greater(so_far, d)) + 0.0


@bare_kernel
def sum_nearest(
    metric: CodedMetric,
    columns: Floats,
    medoids: Rows,
    start: int,
    stop: int,
    totals: Floats,
    scratch: Floats,
) -> None:
    """For each tile from `start` to `stop`, sum the distances to the nearest medoid into `totals`."""
    size, least = scratch.shape[1], scratch[2]
    for tile in range(start, stop):
        count = min(size, columns.shape[1] - tile * size)
        distances = scratch[0, :count]
        measure(metric, columns, medoids[0], columns, tile * size, least[:count], scratch[1], WITHOUT_ROOT)
        for j in range(1, len(medoids)):
            measure(metric, columns, medoids[j], columns, tile * size, distances, scratch[1], WITHOUT_ROOT)
            for i in each(count):
                least[i] = lesser(least[i], distances[i]) + 0.0
        if metric[0] == EUCLIDEAN:
            for i in each(count):
                least[i] = root(least[i])
        total = 0.0
        for i in range(count):
            total += least[i]
        totals[tile] = total


@bare_kernel
def sum_swap_changes(
    metric: CodedMetric,
    columns: Floats,
    leaving_label: int,
    entering: int,
    neighbours: tuple[Rows, Floats, Floats],
    scratch: Floats,
) -> float:
    """Return the TC of one swap, given each object's label and its two least distances before the swap."""
    size, totals = scratch.shape[1], scratch[2]
    for i in each(size):
        totals[i] = 0.0
    for low in range(0, columns.shape[1], size):
        labels, first, second = neighbours[0][low:], neighbours[1][low:], neighbours[2][low:]
        distances = scratch[0, : min(size, len(labels))]
        measure(metric, columns, entering, columns, low, distances, scratch[1], WITH_ROOT)
        for i in each(len(distances)):
            to_entering, before, runner_up = distances[i], first[i], second[i]
            to_staying = choose(labels[i] == leaving_label, runner_up, before)
            totals[i] += choose(to_entering < to_staying, to_entering, to_staying) - before
    total = 0.0
    for i in range(size):
        total += totals[i]
    return total
