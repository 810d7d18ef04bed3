"""Text with a row to a line: which lines are comments, and what separates the cells."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clusterwalk_app.data.reading.aligned import rejoin_words
from clusterwalk_app.data.reading.bounds import check_shape
from clusterwalk_app.data.reading.grid import Cells, Grid, Mask, mask, matches
from clusterwalk_app.data.reading.log import Log
from clusterwalk_app.data.reading.names import some
from clusterwalk_app.data.reading.numerals import is_number
from clusterwalk_app.data.reading.splitting import DELIMITERS, lines_of, split
from clusterwalk_app.text import Message

_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 300_000
_MARKER = r"^\s*(?:#+|%+|//+)"
_ASSIGNED = r"^\s*(\pL[\pL\d_]*) ?[:=]\s*"  # A: 2, 6
_DECORATION = r"^\s*(?:```.*|[|+: ]*(?:[-=_]{3,}[|+: ]*)+|\|[|: -]*-[|: -]*|\"?sep=.\"?)\s*$"
_SETTING = r"\w ?= ?\d+"
_ASIDE = re.compile(
    r"(?i)k ?= ?\d+|\[\d+ rows x \d+ columns\]|(?:exerc[ií][sc]\w+|homework|problem|question|quest[aã]o|task"
    r"|example|exemplo|exemple|table|tabela|tableau|zadatak|primer|vežba) \d[\d.]*"
)
# Weka's single quotation marks, and the ="007" that keeps a spreadsheet from dropping zeros.
_OTHER_QUOTES = [
    re.compile(rf"(?<![^,;\t\n]) ?{cell}(?![^,;\t\n])") for cell in (r"'([^'\"\n]*)'", r'="([^"\n]*)"')
]
# Numbers with a delimiter still between or beside them: the line was cut at the wrong character.
_LUMP = r"^[-+\d.,;|\t ]*(?:\d[,;|\t ]+[-+.]?\d|\d[,;|]$)[-+\d.,;|\t ]*$"


def read_delimited(text: str, delimiter: str, log: Log) -> Grid:
    for wide, narrow in ("，,", "；;"):  # typed on a Chinese keyboard
        if text.count(wide) > max(text.count(","), text.count(narrow), text.count("\t")):
            text = text.replace(wide, narrow)
    for quoted in _OTHER_QUOTES:
        if len(quoted.findall(text, 0, _SAMPLE_CHARACTERS)) > 1:
            text = quoted.sub(r'"\1"', text)
    lines, numbers = lines_of(text)
    decoration = matches(lines, _DECORATION)
    comments = (_comments(lines) | _asides(lines)) & ~decoration
    kept = ~comments & ~decoration
    rows = lines if kept.all() else lines.filter(kept)
    if len(rows) and matches(rows[:_SAMPLE_LINES], rf"{_ASSIGNED}[-+.]?\d").all():
        found = delimiter or _guess_delimiter(pc.replace_substring_regex(rows, _ASSIGNED, ""), log)
        delimiter = "spaces" if found == "none" else found
        rows = pc.replace_substring_regex(rows, _ASSIGNED, rf"\1{DELIMITERS[delimiter]}")
    if not delimiter and _spaces_follow_the_separating_commas(rows[:_SAMPLE_LINES]):
        rows = pc.replace_substring(rows, ", ", ";")
    delimiter = log.guesses["delimiter"] = delimiter or _guess_delimiter(rows, log)
    if delimiter == "spaces":
        rows = pc.replace_substring_regex(rows, r"\s+#\s.*$", "") if "#" in text else rows
    if delimiter == "comma" and _names_stand_before_a_space(rows[:_SAMPLE_LINES]):
        rows = pc.replace_substring_regex(rows, r"^\s*(\S+)\s+", r"\1,")
        log.note(Message("The commas are read as separators; if they are decimal marks, set the delimiter."))
    if len(rows) > 1 and _is_one_column_from_r(rows[:_SAMPLE_LINES]) and delimiter != "none":
        rows = pa.concat_arrays([pa.array([f'""{DELIMITERS[delimiter]}{rows[0].as_py()}']), rows[1:]])
    _check_shape_early(rows, delimiter)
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


def _check_shape_early(lines: Cells, delimiter: str) -> None:
    """By the middle line, before all the others are cut up."""
    middle = lines[len(lines) // 2 :][:1]
    if len(middle) and delimiter != "none":
        line, between = middle[0].as_py(), DELIMITERS[delimiter]
        if '"' not in line:
            check_shape(
                len(lines), line.count(between) - 2 * line.count(between * 2) - line.endswith(between)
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


def _asides(lines: Cells) -> Mask:
    """`Exercise 2` above the rows or `k = 2` below them would pass for one, unless there are more like it."""
    asides = np.zeros(len(lines), bool)
    if len(lines) > 2:
        for end, neighbour in ((0, 1), (-1, -2)):
            line, other = (lines[place].as_py().strip() for place in (end, neighbour))
            is_alike = re.sub(r"\d+", "", other).startswith(line[:2]) or bool(re.fullmatch(_SETTING, other))
            asides[end] = bool(_ASIDE.fullmatch(line)) and not is_alike
    return asides


def _spaces_follow_the_separating_commas(sample: Cells) -> bool:
    """`1,5, 2,25` is two decimals."""
    cell = r"(?:-?\d+(?:,\d+)?|[^\d\s,;][^,;]*)"
    return bool(
        matches(sample, rf"^\s*{cell}(?:, +{cell})+\s*$").all()
        and matches(sample, r"\d,\d+, +-?\d+,\d").any()
    )


def _is_one_column_from_r(sample: Cells) -> bool:
    """write.table puts no heading over the row names, so its one heading would pass for a title."""
    rows = matches(sample[1:], r'^"[^"]*"[ \t,;](?:-?[\d.]+(?:e[-+]\d+)?|NA)$')
    return bool(matches(sample[:1], r'^"[^"]+"$').all() and rows.all())


def _guess_delimiter(lines: Cells, log: Log) -> str:
    lengths = np.cumsum(pc.binary_length(lines[:_SAMPLE_LINES]).to_numpy())
    sample = lines[: min(_SAMPLE_LINES, max(5, int(np.searchsorted(lengths, _SAMPLE_CHARACTERS))))]
    # What is quoted says nothing about the delimiter, except that a quoted number is a number.
    sample = pc.utf8_slice_codeunits(sample, 0, 20_000)
    sample = pc.replace_substring_regex(sample, r'"[-+]?\d[\d., ]*"', "0.5")
    sample = pc.replace_substring_regex(sample, r'"[^"]*"|"', "q")
    fits = {name: _fit(sample, name) for name in DELIMITERS}
    best = max(fits, key=fits.__getitem__)
    if not fits[best][0]:
        return "none"
    if best == "comma" and _commas_are_decimal(sample):
        return "spaces" if fits["spaces"][:2] == (True, True) else "none"
    if best == "comma" and len(sample) > 1 and matches(sample, r"^\s*-?\d+,\d+\s*$").all():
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
