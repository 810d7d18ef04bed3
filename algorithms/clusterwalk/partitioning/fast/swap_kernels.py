"""The loops behind PAM's table of swap costs. `swap_costs` explains gains, losses and slots."""

import math

from clusterwalk.arrays import ROUNDING, Floats, Rows
from clusterwalk.fast.distance_kernels import EUCLIDEAN, WITHOUT_ROOT, CodedMetric, measure
from clusterwalk.fast.jit import bare_kernel, inner_kernel
from clusterwalk.fast.loops import choose, each, root

NearestMedoids = tuple[Rows, Floats, Floats]
"""For each object: its medoid's slot, and its distances to the nearest and the second-nearest medoid."""
TwoDistances = tuple[float, float]
"""Those two distances for one object. With (0, 0), the object adds nothing to any TC."""


@inner_kernel
def _gain_and_loss(d: float, two_distances: TwoDistances) -> tuple[float, float]:
    """Return one object's gain and loss for a candidate at distance d. This covers all four cases."""
    first, second = two_distances
    if_medoid_stays = choose(d < first, d, first)  # Case 4, or else case 3.
    if_medoid_leaves = choose(d < second, d, second)  # Case 2, or else case 1.
    return if_medoid_stays - first, if_medoid_leaves - if_medoid_stays


@inner_kernel
def _replace_terms(
    distances: Floats, squared: bool, new: TwoDistances, old: TwoDistances, gains: Floats, losses: Floats
) -> None:
    """Replace one object's old gain and loss with its new ones, in the sums of each candidate.

    Square roots are slow, so they are taken here, where the processor can overlap them with other work.
    """
    for i in each(len(distances)):
        d = distances[i] = root(distances[i]) if squared else distances[i]
        new_gain, new_loss = _gain_and_loss(d, new)
        old_gain, old_loss = _gain_and_loss(d, old)
        gains[i] += new_gain - old_gain
        losses[i] += new_loss - old_loss


@bare_kernel
def update_sums(
    metric: CodedMetric,
    columns: Floats,
    rows: Rows,
    old: NearestMedoids,
    new: NearestMedoids,
    candidates: Floats,
    boxes: Floats,
    block_size: int,
    start: int,
    stop: int,
    gains: Floats,
    losses: Floats,
    far_losses: Floats,
    corners: tuple[Floats, Floats],
    scratch: Floats,
) -> None:
    """Replace the old terms of the objects in `rows`, for the blocks of candidates from `start` to `stop`.

    Every candidate that is farther from an object than its second-nearest medoid gets the same loss from it.
    A block whose whole box is that far is therefore not measured. Its loss is added once to `far_losses`,
    which must start at 0, and is passed on to the block's candidates at the end.

    `corners` is working memory for the nearest point of each box: one array, writable and read-only.
    """
    blocks, n, has_boxes = stop - start, len(gains), len(boxes) > 0
    to_boxes, spare = scratch[2, :blocks], scratch[1]
    zero = blocks * 0  # Numba would compile `measure` again for a literal 0.
    squared, no_terms = metric[0] == EUCLIDEAN, (0.0, 0.0)
    for row in rows:
        slot, now = new[0][row], (new[1][row], new[2][row])
        old_slot, before = old[0][row], (old[1][row], old[2][row])
        far = max(now[1], before[1])
        far = far * far if squared else far
        if has_boxes:
            for j in range(len(columns)):
                x, corner = columns[j, row], corners[0][j]
                lows, highs = boxes[0, j, start:], boxes[1, j, start:]
                for i in each(blocks):
                    above = choose(x > lows[i], x, lows[i])
                    corner[i] = choose(above < highs[i], above, highs[i])
            measure(metric, columns, row, corners[1], zero, to_boxes, spare, WITHOUT_ROOT)
        # Near blocks that follow each other are measured together, when a far block or the end is reached.
        first_near = 0
        for block in range(blocks + 1):
            if block < blocks and not (has_boxes and to_boxes[block] >= far):
                continue
            if first_near < block:
                low = (start + first_near) * block_size
                distances = scratch[0, : min((start + block) * block_size, n) - low]
                measure(metric, columns, row, candidates, low, distances, spare, WITHOUT_ROOT)
                in_this_slot = before if slot == old_slot else no_terms
                _replace_terms(distances, squared, now, in_this_slot, gains[low:], losses[slot, low:])
                if slot != old_slot:
                    still_squared = bool(zero)  # False, as the call above took the roots.
                    _replace_terms(
                        distances, still_squared, no_terms, before, gains[low:], losses[old_slot, low:]
                    )
            if block < blocks:
                far_losses[slot, block] += now[1] - now[0]
                far_losses[old_slot, block] -= before[1] - before[0]
            first_near = block + 1
    for slot in range(len(far_losses)):
        for block in range(blocks):
            low = (start + block) * block_size
            loss, sums = far_losses[slot, block], losses[slot, low : low + block_size]
            if loss:
                for i in each(len(sums)):
                    sums[i] += loss


@bare_kernel
def list_changed(
    old: NearestMedoids, new: NearestMedoids, changed: Rows, loss_bounds: Floats
) -> tuple[int, float]:
    """List in `changed` the objects whose slot or distances differ.

    Return their number, and an upper bound on every sum of losses. `loss_bounds` must start as k zeros.
    """
    count, largest = 0, 0.0
    slots, first, second = new
    for row in range(len(slots)):
        changed[count] = row
        count += (slots[row] != old[0][row]) | (first[row] != old[1][row]) | (second[row] != old[2][row])
        bound = loss_bounds[slots[row]] = loss_bounds[slots[row]] + (second[row] - first[row])
        largest = bound if bound > largest else largest
    return count, largest


@inner_kernel
def highest_tied(cost: float, lowest: float) -> float:
    """Return the highest TC that still ties with the `lowest` one."""
    return lowest + ROUNDING * (cost + lowest if lowest > 0 else cost)


@bare_kernel
def find_lowest(
    gains: Floats, losses: Floats, slots: Rows, order: Rows, medoid_places: Rows, cost: float, scratch: Floats
) -> tuple[int, int, float, int]:
    """Return the best swap's leaving label, entering row and TC, and the number of swaps with that TC."""
    least = scratch  # Each candidate's lowest TC, whichever medoid leaves.
    for slot in range(len(losses)):
        row = losses[slot]
        for i in each(len(least)):
            tc = gains[i] + row[i]
            least[i] = choose((slot == 0) | (tc < least[i]), tc, least[i]) + 0.0
    for place in medoid_places:
        least[place] = math.inf
    lowest = math.inf
    for tc in least:
        lowest = tc if tc < lowest else lowest
    limit, tied = highest_tied(cost, lowest), 0
    leaving, entering = len(slots), len(order)
    for place in range(len(least)):
        if least[place] <= limit:
            for label in range(len(slots)):
                tc = gains[place] + losses[slots[label], place]
                if tc <= limit:
                    tied += 1
                    if label < leaving or (label == leaving and order[place] < entering):
                        leaving, entering, lowest = label, order[place], tc
    return leaving, entering, lowest, tied
