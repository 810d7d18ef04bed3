"""The loops of k-means. `lloyd` explains the margins and the tallies that they keep up to date.

- `centres` is k×d, and `centre_columns` holds the same centres as d×k.
- A cluster's row of `tallies` holds the sum of its objects' differences from the centre in each column, then
  the sum of their squared distances, and then their number. Summing differences loses fewer digits than
  summing coordinates would.
- An object is doubtful if it has no margin left. Doubtful objects are measured in batches, and a batch's
  rivals are the centres that could be nearest to one of its objects.
"""

import math
import sys

from clusterwalk.arrays import Floats, Rows
from clusterwalk.fast.distance_kernels import WITHOUT_ROOT, CodedMetric, measure
from clusterwalk.fast.jit import bare_kernel, inlined_kernel, inner_kernel
from clusterwalk.fast.loops import each, lesser, root
from clusterwalk.fast.nearest_kernels import find_nearest_in_tile

# The last two places in a tally.
SQUARES, SIZE = -2, -1
# Bounds are widened by this factor, which is far more than a tie, and by this amount, which is more than a
# square can lose to underflow.
SAFETY_FACTOR, SAFETY_AMOUNT = 1 + 1e-9, 1e-150
# A batch is long enough to vectorise, and short enough to stay in the processor's cache.
SHORTEST_BATCH, LONGEST_BATCH = 32, 256
# Masking an index with this shows the compiler that it is not negative, which saves a test for each object.
UNSIGNED = sys.maxsize

LloydScratch = tuple[Floats, Floats, Rows, Floats]
"""One thread's working memory: the doubtful objects' columns (writable, and the same array read-only), four
rows of integers, and four rows of floats."""


@bare_kernel
def reassign(
    metric: CodedMetric,
    columns: Floats,
    centres: Floats,
    centre_columns: Floats,
    margin_losses: Floats,
    all_labels: Rows,
    all_margins: Floats,
    is_tallied: bool,
    chunk_size: int,
    start: int,
    stop: int,
    chunk_tallies: Floats,
    scratch: LloydScratch,
) -> tuple[int, int]:
    """Give the doubtful objects in chunks `start` to `stop` their nearest centre, and tally the moves.

    Return the number of objects that moved, and roughly the work done. Before the first tally, all move.
    """
    to_gather, gathered, integers, floats = scratch
    rows, ends, rivals, nearest = integers[0], integers[1], integers[2], integers[3]
    first, second, k = floats[0], floats[1], len(centres)
    moves = work = 0
    for chunk in range(start, stop):
        base, tallies = chunk * chunk_size, chunk_tallies[chunk]
        labels, margins = all_labels[base : base + chunk_size], all_margins[base : base + chunk_size]
        count = _list_doubtful(labels, margins, margin_losses, rows, ends, nearest)
        for j in range(len(columns)):
            column, copy = columns[j, base:], to_gather[j]
            for i in each(count):
                copy[i] = column[rows[i] & UNSIGNED]
        low = count * 0  # Numba would compile the callees again for a literal 0.
        rival_count, to_others, unpruned_batches = k, math.inf, 0
        while low < count:
            if unpruned_batches:
                high, unpruned_batches = min(low + LONGEST_BATCH, count), unpruned_batches - 1
            else:
                # A batch stops at the end of a cluster if it can, because then it has the fewest rivals.
                high = min(ends[labels[rows[min(low + SHORTEST_BATCH, count) - 1]]], low + LONGEST_BATCH)
                rival_count, to_others = _list_rivals(metric, centre_columns, labels, low, high, scratch)
                # If no centre could be ruled out, the next few batches do not try.
                unpruned_batches = 4 if rival_count == k else 0
            size = high - low
            find_nearest_in_tile(
                metric,
                centre_columns,
                rivals[:rival_count],
                gathered,
                low,
                nearest[:size],
                first,
                second,
                floats[2:],
            )
            new_margins = first  # They overwrite the squared distances, in a loop that vectorises.
            for i in each(size):
                to_second = lesser(root(second[i]), to_others) * (1 / SAFETY_FACTOR)
                new_margins[i] = to_second - root(first[i]) * SAFETY_FACTOR - SAFETY_AMOUNT
            for i in range(size):
                row, label = rows[low + i], rivals[nearest[i]]
                margins[row] = new_margins[i]
                if label != labels[row] or not is_tallied:
                    if is_tallied:
                        _tally(gathered, low + i, centres, labels[row], -1.0, tallies)
                    _tally(gathered, low + i, centres, label, 1.0, tallies)
                    labels[row] = label
                    moves += 1
            work += size * (rival_count + 8) * (len(columns) + 8)
            low = high
    return moves, work + 8 * chunk_size * (stop - start)


@inner_kernel
def _list_doubtful(
    labels: Rows, margins: Floats, margin_losses: Floats, rows: Rows, ends: Rows, scratch: Rows
) -> int:
    """Shrink the margins, list the doubtful objects in `rows`, and return their number.

    They are put in order of cluster by a counting sort, and cluster c stops at place `ends[c]`.
    """
    count, unsorted, k = 0, scratch, len(margin_losses)
    for row in range(len(labels)):
        margin = margins[row] = margins[row] - margin_losses[labels[row] & UNSIGNED]
        unsorted[count] = row
        count += margin <= 0
    for label in range(k + 1):
        ends[label] = 0
    for i in range(count):
        ends[labels[unsorted[i]] + 1] += 1
    for label in range(k):
        ends[label + 1] += ends[label]
    for i in range(count):
        label = labels[unsorted[i]]
        rows[ends[label]] = unsorted[i]
        ends[label] += 1
    return count


@inner_kernel
def _list_rivals(
    metric: CodedMetric, centre_columns: Floats, labels: Rows, low: int, high: int, scratch: LloydScratch
) -> tuple[int, float]:
    """List a batch's rivals. Return their number, and a lower bound on the distance to any other centre.

    By the triangle inequality, an object at distance r from its own centre cannot be nearer to a centre that
    is more than 2r from that one.
    """
    _, gathered, integers, floats = scratch
    rows, ends, rivals = integers[0], integers[1], integers[2]
    k, zero, largest_radius = centre_columns.shape[1], low * 0, 0.0
    between_centres, lower_bounds, spare = floats[0, :k], floats[1], floats[2]
    for j in each(k):
        lower_bounds[j] = math.inf
    while low < high:
        label = labels[rows[low]]
        to_own_centre, radius = floats[3, : min(ends[label], high) - low], 0.0
        measure(metric, centre_columns, label, gathered, low, to_own_centre, spare, WITHOUT_ROOT)
        for square in to_own_centre:
            radius = square if square > radius else radius
        radius = math.sqrt(radius) * SAFETY_FACTOR + SAFETY_AMOUNT
        measure(metric, centre_columns, label, centre_columns, zero, between_centres, spare, WITHOUT_ROOT)
        for j in each(k):
            lower_bounds[j] = lesser(lower_bounds[j], root(between_centres[j]) - radius) + 0.0
        low, largest_radius = low + len(to_own_centre), max(largest_radius, radius)
    count, to_others = 0, math.inf
    for j in range(k):
        rivals[count] = j
        count += lower_bounds[j] <= largest_radius
        to_others = min(to_others, lower_bounds[j] if lower_bounds[j] > largest_radius else math.inf)
    return count, to_others


@inlined_kernel
def _tally(columns: Floats, row: int, centres: Floats, label: int, sign: float, tallies: Floats) -> None:
    """Add an object to a cluster's tally, or take it out if the sign is −1."""
    square, width = 0.0, len(columns)
    for j in range(width):
        difference = columns[j, row] - centres[label, j]
        tallies[label, j] += sign * difference
        square += difference * difference
    tallies[label, width] += sign * square
    tallies[label, width + 1] += sign


@bare_kernel
def tally_chunks(
    columns: Floats,
    labels: Rows,
    centres: Floats,
    chunk_size: int,
    start: int,
    stop: int,
    chunk_tallies: Floats,
) -> None:
    """Tally every object of the chunks from `start` to `stop`."""
    for chunk in range(start, stop):
        tallies = chunk_tallies[chunk]
        for row in range(chunk * chunk_size, min((chunk + 1) * chunk_size, len(labels))):
            _tally(columns, row, centres, labels[row], 1.0, tallies)


@bare_kernel
def add_up_chunks(
    chunk_tallies: Floats, tallies: Floats, peak_squares: Floats, sizes: Rows
) -> tuple[float, float]:
    """Empty the chunks' tallies into the clusters' tallies, and fill in `sizes`.

    Return the cost, and the largest factor by which a cluster's sum of squares has shrunk from its peak.
    """
    for chunk in range(len(chunk_tallies)):
        for label in range(len(tallies)):
            for j in range(tallies.shape[1]):
                tallies[label, j] += chunk_tallies[chunk, label, j]
                chunk_tallies[chunk, label, j] = 0.0
    cost, shrinkage = 0.0, 1.0
    for label in range(len(tallies)):
        squares, sizes[label] = tallies[label, SQUARES], int(tallies[label, SIZE])
        cost += squares
        peak = peak_squares[label] = max(peak_squares[label], abs(squares))
        if peak > squares:
            shrinkage = max(shrinkage, peak / max(squares, peak * 1e-9, 5e-324))
    return cost, shrinkage


@bare_kernel
def move_centres(
    centres: Floats, tallies: Floats, means: Floats, centre_columns: Floats, margin_losses: Floats
) -> None:
    """Fill in the `means`, and rewrite the tallies as differences from them.

    `centre_columns` comes in holding the centres of the last assignment, and leaves holding the means. An
    object's margin loses the distance that its own centre moves, plus the longest move of any other centre.
    """
    longest = runner_up = 0.0
    for label in range(len(centres)):
        size, squared_move = tallies[label, SIZE], 0.0
        for j in range(len(centre_columns)):
            differences = tallies[label, j]
            mean = means[label, j] = centres[label, j] + differences / size
            change, since_assignment = mean - centres[label, j], mean - centre_columns[j, label]
            tallies[label, j] = differences - size * change
            tallies[label, SQUARES] -= change * (differences + tallies[label, j])
            centre_columns[j, label] = mean
            squared_move += since_assignment * since_assignment
        move = margin_losses[label] = math.sqrt(squared_move) * SAFETY_FACTOR + SAFETY_AMOUNT
        longest, runner_up = max(longest, move), max(runner_up, min(longest, move))
    for label in range(len(centres)):
        margin_losses[label] += runner_up if margin_losses[label] == longest else longest
