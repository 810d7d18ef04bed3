"""Cuts lines into cells, as CSV does."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from clusterwalk_app.data.reading.bounds import MARGIN, check_rows
from clusterwalk_app.data.reading.grid import CELL_ROWS, Cells, mask, matches, may_hold
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

LineNumbers = NDArray[np.integer[Any]]
# The earlier a character stands here, the less likely it is to be part of a cell.
DELIMITERS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "spaces": " "}
_UNUSED = "\x1f"  # decoding removes control characters
_MOST_LINES_IN_A_ROW = 10


def lines_of(text: str) -> tuple[Cells, LineNumbers]:
    """The lines that are not blank, and their numbers."""
    check_rows(text.count("\n") // 3, MARGIN)  # quickly, allowing for blank lines between the rows
    lines = pc.split_pattern(pa.array([text]), "\n").flatten()
    written = matches(lines, r"[^\s,;|]")
    check_rows(int(written.sum()), 20 * MARGIN)
    return lines.filter(written), (np.flatnonzero(written) + 1).astype(np.int32)


def split(
    lines: Cells, numbers: LineNumbers, delimiter: str, quote: str = '"', escape: str | None = None
) -> tuple[Any, LineNumbers]:
    """Each row's cells, and the number of the line that it starts on."""
    character = DELIMITERS.get(delimiter, "\x1e")
    if delimiter == "spaces":
        for blank in filter(lambda blank: may_hold(lines, blank), "\t\u3000"):
            lines = pc.replace_substring(lines, blank, " ")
        lines = pc.utf8_trim_whitespace(lines)
    if not (quote and may_hold(lines, quote)):
        return _cut(lines, character), numbers[: len(lines)]
    between = re.escape(character) if delimiter != "tab" else r"\t"
    cell = rf"(?: *(?:{quote}[^{quote}]*{quote})+ *|[^{quote}{between}]*)"
    if not (escape and may_hold(lines, escape)) and matches(lines, rf"^{cell}(?:{between}{cell})*$").all():
        rows = _cut(_unquoted(lines, character, quote), character)
        cells = rows.flatten()
        if may_hold(cells, _UNUSED):
            rows = pa.ListArray.from_arrays(rows.offsets, pc.replace_substring(cells, _UNUSED, character))
        return rows, numbers[: len(lines)]
    starts: list[int] = []
    records = _records(lines, numbers, starts, character, quote, escape)
    batches = iter(lambda: list(islice(records, 500)), [])
    return pa.concat_arrays([pa.array(batch, CELL_ROWS) for batch in batches]), numbers[starts]


def _cut(lines: Cells, character: str) -> Any:
    return pc.ascii_split_whitespace(lines) if character == " " else pc.split_pattern(lines, character)


def _unquoted(lines: Cells, character: str, quote: str) -> Cells:
    """For well-formed lines, without a loop over them. A delimiter that was in quotes becomes `_UNUSED`."""
    pieces = pc.split_pattern(lines, quote)
    texts, offsets = pieces.flatten(), pieces.offsets.to_numpy()
    counts = np.diff(offsets)
    place = np.arange(len(texts), dtype=np.int32) - np.repeat(offsets[:-1], counts)
    inside, empty = place % 2 == 1, mask(pc.equal(texts, ""))
    texts = pc.if_else(inside, pc.replace_substring(texts, character, _UNUSED), texts)
    doubled = empty & ~inside & (place > 0) & (place < np.repeat(counts - 1, counts))
    if doubled.any():
        texts = pc.if_else(doubled, quote, texts)
    if character == " ":  # an empty cell between spaces must not vanish
        texts = pc.if_else(empty & inside & ~np.roll(doubled, 1) & ~np.roll(doubled, -1), _UNUSED, texts)
    return pc.binary_join(pa.ListArray.from_arrays(pieces.offsets, texts), "")


def _records(
    lines: Cells, numbers: LineNumbers, starts: list[int], character: str, quote: str, escape: str | None
) -> Iterator[list[str]]:
    """For stray quotation marks, and cells of several lines. Adds each row's first line to `starts`."""
    ended = pc.binary_join_element_wise(lines, "\n", "")
    texts = (line for start in range(0, len(lines), 5000) for line in ended[start : start + 5000].to_pylist())
    reader = csv.reader(texts, delimiter=character, quotechar=quote, escapechar=escape, skipinitialspace=True)
    start = 0
    try:
        for row in reader:
            end = reader.line_num
            if end > start + 1:
                quotes = "".join(lines[start:end].to_pylist()).count(quote)
                if end - start > _MOST_LINES_IN_A_ROW or quotes % 2:
                    raise csv.Error
                row = [cell.replace("\n", " ") for cell in row]
            starts.append(start)
            start = end
            yield row
    except csv.Error:
        message = Message(
            "A quotation mark in row {row} is never closed; close it or remove it.", row=str(numbers[start])
        )
        raise Refusal(message, field="file") from None
