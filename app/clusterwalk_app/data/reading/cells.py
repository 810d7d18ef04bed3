"""Arrays of text, and the few operations on them that numpy lacks.

A million Python strings take several times the memory of a numpy array of them, so each operation
makes Python strings of only one batch at a time.
"""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterwalk.pauses import pause_point

Cells = NDArray[Any]  # of numpy's StringDType; no cell holds a line break
Mask = NDArray[np.bool_]
BATCH = 20_000
LETTER = r"(?u:[^\W\d_])"  # of any script, in a pattern that otherwise keeps to ASCII


def as_cells(texts: list[str]) -> Cells:
    return np.array(texts, np.dtypes.StringDType())


def batches(cells: Cells, size: int = BATCH) -> Iterator[list[str]]:
    for start in range(0, len(cells), size):
        pause_point()
        yield cells[start : start + size].tolist()


def each(cells: Cells) -> Iterator[str]:
    return chain.from_iterable(batches(cells))


def matches(cells: Cells, pattern: str) -> Mask:
    """Which cells hold the pattern. Its classes, such as digits and spaces, are those of ASCII."""
    compiled = re.compile(pattern, re.ASCII)
    find = compiled.match if pattern.startswith("^") else compiled.search
    return np.fromiter(map(bool, map(find, each(cells))), np.bool_, len(cells))


def rewritten(cells: Cells, rewrite: Callable[[str], str]) -> Cells:
    result = np.empty_like(cells)
    for number, batch in enumerate(batches(cells)):
        result[number * BATCH : (number + 1) * BATCH] = list(map(rewrite, batch))
    return result


def replaced(cells: Cells, pattern: str, replacement: str) -> Cells:
    compiled = re.compile(pattern, re.ASCII)
    return rewritten(cells, lambda cell: compiled.sub(replacement, cell))


def any_holds(cells: Cells, text: str) -> bool:
    return any(text in "\n".join(batch) for batch in batches(cells))


def encoded(cells: Cells) -> tuple[NDArray[np.int32], list[str]]:
    """Return each cell's place in the list of different texts, and that list, in order of first use."""
    places: dict[str, int] = {}
    codes = np.fromiter((places.setdefault(cell, len(places)) for cell in each(cells)), np.int32, len(cells))
    return codes, list(places)
