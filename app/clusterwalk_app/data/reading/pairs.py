"""Distances written in other ways than a table with its names in front, rearranged into one."""

import re
from dataclasses import replace
from itertools import chain

import numpy as np
import pyarrow.compute as pc

from clusterwalk_app.data.reading.grid import Grid, mask
from clusterwalk_app.data.reading.headings import AXIS, DISTANCE
from clusterwalk_app.data.reading.numerals import numbers_and_words
from clusterwalk_app.limits import MATRIX_OBJECTS

_MOST_CHARACTERS = 200_000
_FIRST_ROWS = 50
_TYPED = re.compile(r"(?i)d(?:ist)? ?\( ?([^,;()\t]+?) ?[,;] ?([^,;()\t]+?) ?\) ?= ?(\d+(?:[.,]\d+)?)")


def typed_pairs(text: str) -> Grid | None:
    """`d(A,B) = 1, d(A,C) = 2`, as a list of pairs."""
    pairs = _TYPED.findall(text) if len(text) <= _MOST_CHARACTERS else []
    if len(pairs) < 3 or re.search(r"\d", _TYPED.sub("", text)):
        return None
    return Grid.of([["from", "to", "distance"], *map(list, pairs)])


def pairs_as_square(grid: Grid) -> Grid | None:
    """From rows such as `A,B,1`. Unless a heading says that these are distances, every pair must be there."""
    if grid.width != 3 or len(grid) < 3:
        return None
    numbers, words = numbers_and_words(grid.rows(slice(_FIRST_ROWS)))
    top = int(words[0].all())
    is_headed_so = bool(top) and grid.row(0)[2] in DISTANCE and grid.row(0)[0] not in AXIS
    if not (numbers[top:, 2].all() and grid.filled[top:].all() and (is_headed_so or words[top:, :2].all())):
        return None
    body = grid.rows(slice(top, None))
    firsts, seconds = (pc.unique(body.column(side)) for side in (0, 1))
    if max(len(firsts), len(seconds)) > MATRIX_OBJECTS.value or not mask(pc.is_in(firsts, seconds)).any():
        return None
    ends = [body.column(side).to_pylist() for side in (0, 1)]
    places = {name: place for place, name in enumerate(dict.fromkeys(chain(*zip(*ends, strict=True))), 1)}
    n = len(places)
    if n < 3:
        return None
    rows, columns = (np.array([places[name] for name in end]) for end in ends)
    at = np.zeros((n + 1, n + 1), np.int32)
    at[rows, columns] = body.at[:, 2]
    repeats, at = np.count_nonzero(at) < len(body), np.where(at > 0, at, at.T)
    missing = n * (n - 1) - np.count_nonzero(at) + np.count_nonzero(np.diagonal(at))
    # A list with gaps goes on, to be refused by name, only if nothing else could be meant.
    if repeats or (missing and not (is_headed_so and words[top:, :2].all() and missing < n * n / 2)):
        return None
    at[0, rows], at[0, columns] = body.at[:, 0], body.at[:, 1]
    at[:, 0] = at[0]
    lines = np.arange(1, n + 2, dtype=np.int32)
    return Grid(grid.cells, at, lines, np.full(n + 1, n + 1, np.int32), grid.delimiter)


def with_names_in_front(grid: Grid) -> Grid:
    """A road atlas writes each name at the end of its row of the triangle. Other grids stay as they are."""
    numbers, words = numbers_and_words(grid.rows(slice(-_FIRST_ROWS, None)))
    counts = grid.filled.sum(axis=1)
    top = max(np.flatnonzero(np.diff(counts) != 1), default=-1) + 1
    last = np.arange(grid.width) == counts[-len(words) :, None] - 1
    checked = slice(top - len(grid), None)
    if len(grid) - top < 3 or counts[top] > 2 or not np.where(last, words, ~words)[checked].all():
        return grid
    if not numbers[-1, : counts[-1] - 1].all():
        return grid
    at = grid.at.copy()
    for row in range(top, len(grid)):
        at[row, : counts[row]] = np.roll(at[row, : counts[row]], 1)
    return replace(grid, at=at)
