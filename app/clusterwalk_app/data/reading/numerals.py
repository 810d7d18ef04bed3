"""Which cells are numbers, however they are written, and what their values are."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clusterwalk.arrays import Floats
from clusterwalk_app.data.reading.grid import Cells, Grid, Mask, mask, matches, may_hold
from clusterwalk_app.data.reading.log import Log, excerpt
from clusterwalk_app.text import Message

_MISSING = (
    r"(?i)^(|na|n/a|[ns]/d|n\.a\.?|<na>|nan|null|none|nd|n\.d\.?|\?|\.{1,3}|…|-{1,3}|–|—|#n/a|#nv|#n/d)$"
)
_CURRENCY = r"(?:R\$|US\$|[$€£¥₹₽])"
_MEASURE = r"(?:[ckm]m|[km]g| [mgsh]|km/h|min|lbs?)"
_UNIT = rf"(?:{_CURRENCY}|{_MEASURE}|[%‰]|°[CF]?)"
# Beyond this a square overflows, and every distance with it.
_LARGEST = 1e150


def _pattern(decimal: str, thousands: str) -> str:
    grouped = (
        rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+|[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    )
    return rf"^[+-]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?$"


_WRITTEN_WITH = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}
_OTHER = {"point": "comma", "comma": "point"}
_REWRITES = (
    ("[−–]", "-"),
    (rf"^([+(-]?){_CURRENCY} ?| ?{_UNIT}$", r"\1"),
    (r"^\(([\d., ]+)\)$", r"-\1"),
    (r"^([\d., ]+)-$", r"-\1"),
    (r"^- ", "-"),
    (r"(\d)[dD]([+-]\d+)$", r"\1e\2"),
)


def _plain(cells: Cells) -> Cells:
    """Without units, and with ordinary digits and signs."""
    odd = pc.match_substring_regex(cells, rf"[^\x00-\x7f]|[$%(]|-$|^- |\d[dD][+-]|\d ?{_MEASURE}$")
    if not pc.any(odd).as_py():
        return cells
    rewritten = pc.utf8_normalize(cells.filter(odd), "NFKC")
    for pattern, replacement in _REWRITES:
        rewritten = pc.replace_substring_regex(rewritten, pattern, replacement)
    return pc.replace_with_mask(cells, odd, rewritten)


def is_number(cells: Cells) -> Mask:
    return matches(_plain(cells), "|".join(_WRITTEN_WITH.values()))


def is_missing(cells: Cells) -> Mask:
    return matches(cells, _MISSING)


def numbers_and_words(grid: Grid) -> tuple[Mask, Mask]:
    """Cell by cell. What is neither is missing."""
    cells = grid.flat()
    numbers = is_number(cells)
    return numbers.reshape(grid.at.shape), (~numbers & ~is_missing(cells)).reshape(grid.at.shape)


def _cast(cells: Cells) -> Floats:
    values = np.array(pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False), dtype=np.float64)
    values[np.abs(values) > _LARGEST] = np.nan
    return values + 0.0  # no −0


def _cast_if_plain(cells: Cells) -> Floats | None:
    try:
        _cast(cells[:100])  # a cast that fails is slow, in proportion to its failures
        return _cast(cells)
    except pa.ArrowInvalid:
        return None


def _values(cells: Cells, mark: str) -> Floats:
    valid = matches(cells, _WRITTEN_WITH[mark])
    digits = cells if valid.all() else cells.filter(valid)
    for old, new in {
        " ": "",
        "'": "",
        "’": "",
        **({",": ""} if mark == "point" else {".": "", ",": "."}),
    }.items():
        if may_hold(digits, old):
            digits = pc.replace_substring(digits, old, new)
    values = np.full(len(cells), np.nan)
    values[valid] = _cast(digits)
    return values


class _Readings:
    """A column's values under each decimal mark. `1.5` fits one mark, and `1.234` both."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.written: Cells | None = None  # None for plain numbers, which most are
        self._under: dict[str, Floats] = {}
        has_points = may_hold(cells, ".")
        if (plain := _cast_if_plain(cells)) is not None:
            self._under = {"point": plain} if has_points else {"point": plain, "comma": plain}
        elif not has_points and (plain := _cast_if_plain(pc.replace_substring(cells, ",", "."))) is not None:
            self.written, self._under = cells, {"comma": plain}
        else:
            self.written = _plain(cells)

    def under(self, mark: str) -> Floats:
        if mark not in self._under:
            self._under[mark] = _values(self.cells if self.written is None else self.written, mark)
        return self._under[mark]


def _proofs(column: _Readings) -> tuple[int, int]:
    """How many cells fit only a decimal point, and how many only a decimal comma."""
    point, comma = ~np.isnan(column.under("point")), ~np.isnan(column.under("comma"))
    return int((point & ~comma).sum()), int((comma & ~point).sum())


def _unproven_mark(columns: Sequence[_Readings], delimiter: str) -> str:
    """No cell settles it. `1.234` is then a decimal; so is `1,234`, unless it stands among hundreds."""
    with_commas = [c for c in columns if c.written is not None and matches(c.written, r"^-?\d+,\d{3}$").any()]
    if not with_commas or delimiter == "comma":
        return "point"
    among_hundreds = any(matches(column.written, r"^-?\d{3}$").any() for column in with_commas)
    return "point" if among_hundreds and delimiter != "semicolon" else "comma"


def read_numbers(
    columns: Sequence[Cells], headings: Sequence[str], decimal: str, delimiter: str, log: Log
) -> list[Floats]:
    """Each column's values, NaN where a cell is no number. A column's own cells outweigh the others'."""
    readings = [_Readings(cells) for cells in columns]
    _note_units(readings, headings, log)
    in_doubt = any(c.written is not None and matches(c.written, r"\d,\d|\.\d{3}\.").any() for c in readings)
    # Semicolons come from the places where the point marks thousands.
    in_doubt |= delimiter == "semicolon"
    if decimal or not in_doubt:
        log.guesses["decimal"] = decimal or "point"
        return [column.under(decimal or "point") for column in readings]

    proofs = [_proofs(column) for column in readings]
    points, commas = np.sum([(0, 0), *proofs], axis=0)
    usual = "comma" if commas > points else "point" if points else _unproven_mark(readings, delimiter)
    log.guesses["decimal"] = usual
    if usual == "comma":
        log.note(Message("The comma is read as the decimal mark."))
    is_settled = points > 0 and not any(may_hold(c.cells, ",") for c in readings)
    result, mixed, doubts = [], [], []
    for column, heading, (points, commas) in zip(readings, headings, proofs, strict=True):
        mark = usual if points == commas else "point" if points > commas else "comma"
        values, others = column.under(mark), column.under(_OTHER[mark])
        twofold = np.flatnonzero(np.abs(values - others) > 0)
        if points == commas and len(twofold) and not is_settled:
            doubts.append((heading, column.cells[twofold[0]].as_py(), values[twofold[0]]))
        if mark != usual or (points and commas):
            mixed.append(heading)
        result.append(np.where(np.isnan(values), others, values))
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


def _note_units(readings: Sequence[_Readings], headings: Sequence[str], log: Log) -> None:
    converted = []
    for column, heading in zip(readings, headings, strict=True):
        if column.written is None or column.written is column.cells:
            continue
        changed = column.cells.filter(mask(pc.not_equal(column.cells, column.written)))
        changed = changed.filter(matches(changed, rf"{_UNIT}|^\(|-$"))[:100]
        converted += [(excerpt(heading), cell) for cell in changed.filter(is_number(changed))[:1].to_pylist()]
    for heading, cell in converted[:1]:
        log.note(
            Message(
                "In column “{column}”, cells such as “{cell}” are read as numbers: {value}.",
                column=heading,
                cell=excerpt(cell),
                value=excerpt(_plain(pa.array([cell]))[0].as_py()),
            )
        )
    if others := [heading for heading, _ in converted[1:]]:
        log.note(Message("So are such cells in {columns}.", columns=others))
