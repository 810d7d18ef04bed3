"""Which cells are numbers, however they are written, and what their values are."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clusterwalk.arrays import Floats
from clusterwalk.pauses import pause_point
from clusterwalk_app.data.reading.cells import BATCH, Cells, Mask, batches, matches
from clusterwalk_app.data.reading.grid import Grid
from clusterwalk_app.data.reading.log import ReadingLog, excerpt
from clusterwalk_app.text import Message

_MISSING_WORD = re.compile(
    r"(?i)|na|n/a|[ns]/d|n\.a\.?|<na>|nan|null|none|nd|n\.d\.?|\?|\.{1,3}|…|-{1,3}|–|—|#n/a|#nv|#n/d"
)
_LONGEST_MISSING_WORD = 4
_CURRENCY = r"(?:R\$|US\$|[$€£¥₹₽])"
_MEASURE = r"(?:[ckm]m|[km]g| [mgsh]|km/h|min|lbs?)"
_UNIT = rf"(?:{_CURRENCY}|{_MEASURE}|[%‰]|°[CF]?)"
_MAY_BE_NUMBER = re.compile(r"(?:R|US|\W)*+\d")
_LONGEST_NUMBER = 400  # characters
# Larger values are cut down to this, so that nothing overflows before they are refused.
_CEILING = 1e150


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = (
        rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+|[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    )
    return re.compile(
        rf"[+-]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?", re.ASCII
    )


_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")
_REWRITES = [
    (re.compile(pattern, re.ASCII | re.MULTILINE), replacement)
    for pattern, replacement in (
        ("[−–]", "-"),
        (" ?%$", "e-2"),  # 10% is 0.1, as it is in a workbook
        (rf"^([+(-]?){_CURRENCY} ?| ?{_UNIT}$", r"\1"),
        (r"^\(([\d., ]+)\)$", r"-\1"),
        (r"^([\d., ]+)-$", r"-\1"),
        (r"^- ", "-"),
        (r"[dD](?<=\d.)(?=[+-]\d+$)", "e"),
    )
]

# What is known of a cell, as bit flags.
_FITS = {"point": 1, "comma": 2}  # it is a number, if this is the decimal mark
_NUMBER = 1 | 2
_MISSING = 4
_HAS_POINT = 8
_HAS_COMMA = 16
_UNUSUAL = 32  # it is a number only after `_plain`
_HAS_UNIT = 64  # or an accountant's minus sign
_HUNDREDS = 128  # a whole number of three digits
_DIGITS_AS_ONES = bytes.maketrans(b"23456789", b"11111111")


def _plain(text: str) -> str:
    """Rewrite each line without its unit, and with ordinary digits and signs."""
    text = unicodedata.normalize("NFKC", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def _fitting_marks(cell: str) -> int:
    fits_point, fits_comma = _WITH_POINT.fullmatch(cell), _WITH_COMMA.fullmatch(cell)
    return (_FITS["point"] if fits_point else 0) | (_FITS["comma"] if fits_comma else 0)


def _flags_of(cell: str) -> int:
    if not _MAY_BE_NUMBER.match(cell) or len(cell) > _LONGEST_NUMBER:
        return _MISSING if _MISSING_WORD.fullmatch(cell) else 0
    if not (flags := _fitting_marks(cell)):
        has_unit = re.search(rf"{_UNIT}|^\(|-$", cell) is not None
        if not (flags := _fitting_marks(cell := _plain(cell))):
            return 0
        flags |= _UNUSUAL | _HAS_UNIT * has_unit
    digits = cell.removeprefix("-")
    is_hundreds = len(digits) == 3 and digits.isdecimal()
    return flags | _HAS_POINT * ("." in cell) | _HAS_COMMA * ("," in cell) | _HUNDREDS * is_hundreds


def _flags(cells: Cells) -> NDArray[np.uint8]:
    """Judge every cell. With all digits but 0 written as 1, few cells differ, and each is judged once."""
    parts = [np.empty(0, np.uint8)]
    for batch in batches(cells):
        forms = "\n".join(batch).encode().translate(_DIGITS_AS_ONES).split(b"\n")
        judged = {form: _flags_of(form.decode()) for form in set(forms)}
        parts.append(np.frombuffer(bytes(map(judged.__getitem__, forms)), np.uint8))
    return np.concatenate(parts)


def is_number(cells: Cells) -> Mask:
    return _flags(cells) & _NUMBER > 0


def is_missing(cells: Cells) -> Mask:
    missing = np.strings.str_len(cells) <= _LONGEST_MISSING_WORD
    missing[missing] = _flags(cells[missing]) & _MISSING > 0
    return missing


def is_mistyped(cells: Cells) -> Mask:
    """Return which cells would be numbers but for a letter that looks like a digit, as in `2O`."""
    return matches(cells, r"^-?\d[\d.,]*+[OolI][\d.,OolI]*$")


def numbers_and_words(grid: Grid) -> tuple[Mask, Mask]:
    """Return which cells are numbers, and which are words. A cell that is neither is missing."""
    # A large grid is judged a few rows at a time, so that its cells are never all copied.
    parts = np.array_split(grid.ids, 1 + grid.ids.size // BATCH)
    flags = np.concatenate([_flags(grid.texts(part)) for part in parts]).reshape(grid.ids.shape)
    return flags & _NUMBER > 0, flags & (_NUMBER | _MISSING) == 0


class _JudgedColumn:
    """A column, and which decimal marks each cell fits. `1.5` fits one mark, and `1.234` both."""

    def __init__(self, cells: Cells) -> None:
        pause_point()
        self.cells = cells
        self.flags = _flags(cells)

    def having(self, flags: int) -> Mask:
        """Return which cells have any of these flags."""
        return self.flags & flags > 0

    def fitting_only(self, mark: str) -> Mask:
        return self.having(_FITS[mark]) & ~self.having(_NUMBER - _FITS[mark])

    def ambiguous(self, marks: int = _HAS_POINT | _HAS_COMMA) -> Mask:
        """Return which cells have one value with the decimal point, and another with the comma."""
        return self.having(_FITS["point"]) & self.having(_FITS["comma"]) & self.having(marks)

    def values(self, mark: str) -> Floats:
        """Return the values under this decimal mark, with NaN for the cells that do not fit it."""
        pause_point()
        values = np.full(len(self.cells), np.nan)
        self.fill_in(values, self.having(_FITS[mark]), mark)
        return values

    def fill_in(self, values: Floats, rows: Mask, mark: str) -> None:
        is_unusual = self.having(_UNUSUAL)[rows].any()
        parts = [np.empty(0)]
        for batch in batches(self.cells if rows.all() else self.cells[rows]):
            text = written = "\n".join(batch)
            text = _plain(text) if is_unusual else text
            for separator in " '’" + ("," if mark == "point" else "."):
                text = text.replace(separator, "")
            text = text.replace(",", ".")
            parts.append(np.array(batch if text == written else text.split("\n"), np.float64))
        values[rows] = np.concatenate(parts).clip(-_CEILING, _CEILING) + 0.0  # no −0


def _unproven_mark(columns: Sequence[_JudgedColumn], delimiter: str) -> str:
    """Guess the mark when no cell settles it. `1.234` is a decimal; so is `1,234`, unless among hundreds."""
    with_commas = [column for column in columns if column.ambiguous(_HAS_COMMA).any()]
    if not with_commas or delimiter == "comma":
        return "point"
    among_hundreds = any(column.having(_HUNDREDS).any() for column in with_commas)
    return "point" if among_hundreds and delimiter != "semicolon" else "comma"


def read_numbers(
    columns: Sequence[Cells], headings: Sequence[str], decimal: str, delimiter: str, log: ReadingLog
) -> list[Floats]:
    """Return each column's values, with NaN where a cell is no number."""
    judged = [_JudgedColumn(cells) for cells in columns]
    has_commas = any(column.having(_HAS_COMMA).any() for column in judged)
    # Semicolons come from the places where the point marks thousands.
    in_doubt = has_commas or delimiter == "semicolon" or any(c.fitting_only("comma").any() for c in judged)
    if decimal or not in_doubt:
        log.guesses["decimal"] = decimal or "point"
        values = [column.values(decimal or "point") for column in judged]
    else:
        values = _with_guessed_marks(judged, headings, delimiter, has_commas, log)
    _note_units(judged, values, headings, log)
    return values


def _with_guessed_marks(
    columns: Sequence[_JudgedColumn],
    headings: Sequence[str],
    delimiter: str,
    has_commas: bool,
    log: ReadingLog,
) -> list[Floats]:
    """Read each column with the mark that its own cells prove, or else with the one that the table's do."""
    proofs = [[int(column.fitting_only(mark).sum()) for mark in ("point", "comma")] for column in columns]
    points, commas = np.sum([[0, 0], *proofs], axis=0)
    usual = "comma" if commas > points else "point" if points else _unproven_mark(columns, delimiter)
    log.guesses["decimal"] = usual
    if usual == "comma":
        log.note(Message("The comma is read as the decimal mark."))
    is_settled = points > 0 and not has_commas
    result, mixed, doubts = [], [], []
    for column, heading, (points, commas) in zip(columns, headings, proofs, strict=True):
        mark = usual if points == commas else "point" if points > commas else "comma"
        other = "comma" if mark == "point" else "point"
        values = column.values(mark)
        column.fill_in(values, column.fitting_only(other), other)
        if points == commas and not is_settled:
            doubts += [
                (heading, column.cells[row], values[row]) for row in np.flatnonzero(column.ambiguous())[:1]
            ]
        if mark != usual or (points and commas):
            mixed.append(heading)
        result.append(values)
    for heading, cell, value in doubts[:1]:
        log.note(
            Message(
                "“{cell}” in column “{column}” is read as {value}; if that is wrong, set the decimal mark.",
                cell=cell,
                column=excerpt(heading),
                value=f"{value:.15g}",
            )
        )
    if mixed:
        log.note(Message("Both decimal points and decimal commas are read, in {columns}.", columns=mixed))
    return result


def _note_units(
    columns: Sequence[_JudgedColumn], values: Sequence[Floats], headings: Sequence[str], log: ReadingLog
) -> None:
    converted = [
        (excerpt(heading), column.cells[row], numbers[row])
        for column, numbers, heading in zip(columns, values, headings, strict=True)
        for row in np.flatnonzero(column.having(_HAS_UNIT) & ~np.isnan(numbers))[:1]
    ]
    for heading, cell, value in converted[:1]:
        log.note(
            Message(
                "In column “{column}”, cells such as “{cell}” are read as numbers: {value}.",
                column=heading,
                cell=excerpt(cell),
                value=f"{value:.15g}",
            )
        )
    if others := [heading for heading, _, _ in converted[1:]]:
        log.note(Message("So are such cells in {columns}.", columns=others))
