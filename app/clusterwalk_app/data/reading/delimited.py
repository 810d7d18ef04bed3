"""Text with a row to a line: which lines are comments, and what separates the cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clusterwalk_app.data.reading.aligned import rejoin_words
from clusterwalk_app.data.reading.bounds import MARGIN, check_rows
from clusterwalk_app.data.reading.grid import CELL_ROWS, Cells, Grid, Mask, mask, matches
from clusterwalk_app.data.reading.log import Log
from clusterwalk_app.data.reading.names import some
from clusterwalk_app.data.reading.numerals import is_number
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

# The earlier a character stands here, the less likely it is to be part of a cell.
DELIMITERS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "spaces": " "}
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 300_000
_MOST_LINES_IN_A_ROW = 10
_MARKER = r"^\s*(?:#+|%+|//+)"
_DECORATION = r"^\s*(?:```.*|[|+: ]*(?:[-=_]{3,}[|+: ]*)+|\|[|: -]*-[|: -]*|\"?sep=.\"?)\s*$"
# Numbers with a delimiter still between or beside them: the line was cut at the wrong character.
_LUMP = r"^[-+\d.,;|\t ]*(?:\d[,;|\t ]+[-+.]?\d|\d[,;|]$)[-+\d.,;|\t ]*$"


def lines_of(text: str) -> tuple[Cells, np.ndarray[Any, Any]]:
    """The lines that are not blank, and their numbers."""
    lines = pc.split_pattern(pa.array([text]), "\n").flatten()
    written = matches(lines, r"[^\s,;|]")
    check_rows(int(written.sum()), 20 * MARGIN)
    return lines.filter(written), (np.flatnonzero(written) + 1).astype(np.int32)


def read_delimited(text: str, delimiter: str, log: Log) -> Grid:
    lines, numbers = lines_of(text)
    decoration = matches(lines, _DECORATION)
    comments = _comments(lines) & ~decoration
    kept = ~comments & ~decoration
    rows = lines.filter(kept)
    delimiter = log.guesses["delimiter"] = delimiter or _guess_delimiter(rows, log)
    if delimiter == "spaces":
        rows = pc.replace_substring_regex(rows, r"\s+#\s.*$", "") if "#" in text else rows
    if delimiter == "comma" and _names_stand_before_a_space(rows[:_SAMPLE_LINES]):
        rows = pc.replace_substring_regex(rows, r"^\s*(\S+)\s+", r"\1,")
        log.note(Message("The commas are read as separators; if they are decimal marks, set the delimiter."))
    cells, first_lines = split(rows, numbers[kept], delimiter)
    if delimiter == "spaces" and '"' not in text:
        cells = rejoin_words(rows, cells)
    grid = replace(Grid.of(cells, first_lines), delimiter=delimiter)
    if not comments.any():
        return grid
    skipped = some([str(line) for line in numbers[comments][:10]], int(comments.sum()))
    log.note(Message("Comments are skipped (line {lines}).", lines=skipped))
    above = lines.filter(comments & (np.cumsum(kept) == 0))[-1:].to_pylist()
    ways = [way for line in above for way in (re.sub(_MARKER, "", line), line) if way.count('"') % 2 == 0]
    headings = [split(pa.array([way]), numbers, delimiter)[0][0].as_py() for way in ways]
    return replace(
        grid, commented_headings=[[cell.strip() for cell in row if cell.strip()] for row in headings]
    )


def _comments(lines: Cells) -> Mask:
    """`#1` and `%{x}` may be names, if the other rows start with names too and numbers follow."""
    marked = matches(lines, _MARKER)
    if not marked.any():
        return marked
    marked &= ~matches(lines, r"^\s*#(?:N/[AD]|NV|[A-Z/0]+[!?])")  # a spreadsheet's errors
    others = lines.filter(~marked)[:_SAMPLE_LINES]
    if 2 * matches(others, r"^\s*[-+]?[\d.]+(?:[eE][-+]?\d+)?(?:[\s,;|]|$)").sum() > len(others):
        return marked
    return marked & ~matches(lines, r"^\s*[#%][^\s#%,;|].*[\s,;|]\"?[-+]?[\d.]+")


def split(
    lines: Cells, numbers: np.ndarray[Any, Any], delimiter: str, quote: str = '"', escape: str | None = None
) -> tuple[Any, np.ndarray[Any, Any]]:
    """Each row's cells, and the number of the line that it starts on."""
    character = DELIMITERS.get(delimiter, "\n")
    if delimiter == "spaces":
        lines = pc.utf8_trim_whitespace(pc.replace_substring(lines, "\u3000", " "))
    if not pc.any(pc.match_substring(lines, quote)).as_py():
        cells = (
            pc.ascii_split_whitespace(lines) if delimiter == "spaces" else pc.split_pattern(lines, character)
        )
        return cells, numbers[: len(lines)]
    if delimiter == "spaces":
        lines = pc.replace_substring(lines, "\t", " ")
    starts: list[int] = []
    rows = _quoted_rows(lines, numbers, starts, character.replace("\n", "\x1f"), quote, escape)
    batches = iter(lambda: list(islice(rows, 500)), [])
    return pa.concat_arrays([pa.array(batch, CELL_ROWS) for batch in batches]), numbers[starts]


def _quoted_rows(
    lines: Cells, numbers: Any, starts: list[int], character: str, quote: str, escape: str | None
) -> Iterator[list[str]]:
    spaced = pc.binary_join_element_wise(lines, "\n", "")
    texts = (
        line for start in range(0, len(lines), 5000) for line in spaced[start : start + 5000].to_pylist()
    )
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


def _guess_delimiter(lines: Cells, log: Log) -> str:
    lengths = np.cumsum(pc.binary_length(lines[:_SAMPLE_LINES]).to_numpy())
    sample = lines[: min(_SAMPLE_LINES, max(5, int(np.searchsorted(lengths, _SAMPLE_CHARACTERS))))]
    # What is quoted says nothing about the delimiter, except that a quoted number is a number.
    sample = pc.utf8_slice_codeunits(sample, 0, 20_000)
    sample = pc.replace_substring_regex(sample, r'"[-+]?\d[\d., ]*"', "0")
    sample = pc.replace_substring_regex(sample, r'"[^"]*"|"', "q")
    fits = {name: _fit(sample, name) for name in DELIMITERS}
    best = max(fits, key=fits.__getitem__)
    if not fits[best][0]:
        return "none"
    if best == "comma" and _commas_are_decimal(sample):
        return "spaces" if fits["spaces"][:2] == (True, True) else "none"
    if best == "comma" and matches(sample, r"^\s*-?\d+,\d+\s*$").all():
        log.note(
            Message(
                "Lines such as “{line}” are read as two columns; for decimals, set the delimiter to none.",
                line=sample[0].as_py().strip(),
            )
        )
    return best


def _fit(sample: Cells, delimiter: str) -> tuple[bool, bool, int]:
    """Whether it cuts most lines, whether that frees numbers, and how few lumps it leaves."""
    rows, _ = split(sample, np.arange(len(sample)), delimiter)
    cells = pc.utf8_trim_whitespace(rows.flatten())
    row_of = pc.list_parent_indices(rows).to_numpy()
    numbers = is_number(cells)
    has_digits = matches(sample, r"\d")
    judged = has_digits if has_digits.any() else np.ones(len(sample), bool)
    cut = judged & (pc.list_value_length(rows).to_numpy() > 1)
    freed = cut & (np.bincount(row_of[numbers], minlength=len(sample)) > 0)
    lumps = np.unique(row_of[matches(cells, _LUMP) & ~numbers & mask(pc.not_equal(cells, ""))])
    uncut = ~cut & (np.cumsum(freed) > 0) & matches(sample, r"^\S+\s+[-+.\d]+\s+[-+.\d\s]*\d\s*$")
    half = max(1, judged.sum() / 2)
    return bool(cut.sum() >= half), bool(freed.sum() >= half), -len(lumps) - int(uncut.sum())


def _names_stand_before_a_space(sample: Cells) -> bool:
    """`A 2,6` and `B 3,4` are named points, but `Team 1,6` and `Team 2,4` are teams."""
    if not matches(sample, r"^\s*[^\d\s,\"][^\s,]*\s+-?[\d.]+(?:,\s*-?[\d.]+)+\s*$").all():
        return False
    return len({line.split()[0] for line in sample.to_pylist()}) == len(sample) > 1


def _commas_are_decimal(sample: Cells) -> bool:
    """`2,6` is two columns, unless another line has one number, a `2,05`, or a single heading."""
    single = matches(sample, r"^\s*(?:[^\d\s,][^,]*\s)?-?(?:\d+|\d{1,3}(?:\.\d{3})+)(?:,\d+)?\s*$")
    if not single.any() or not single[np.argmax(single) :].all():
        return False
    first = int(np.argmax(single))
    heading = sample[first - 1].as_py().strip() if first else ""
    if "," in heading:
        return False
    rows = sample[first:]
    whole = ~matches(rows, ",")
    whole[0] &= rows[0].as_py().strip() != str(len(rows) - 1)  # a count of the rows
    words = len(re.sub(r"\s*[(\[].*", "", heading).split())
    headed = words == len(rows[-1].as_py().split()) and not heading.endswith(":")
    return bool(whole.any() or matches(rows, r",0\d").any() or headed)
