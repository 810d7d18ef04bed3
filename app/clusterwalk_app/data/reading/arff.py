"""Weka's ARFF: declared attributes, then comma-separated or sparse rows."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clusterwalk_app.data.reading.bounds import check_shape, check_size
from clusterwalk_app.data.reading.grid import CELL_ROWS, Grid, matches
from clusterwalk_app.data.reading.splitting import lines_of, split
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))\s*(.*)""")
_SPARSE_ENTRY = re.compile(r"""(?<!\d)(\d{1,6})\s+('[^']*'|"[^"]*"|[^,}]+)""")


def is_arff(text: str) -> bool:
    return re.search(r"(?im)^[ \t]*@attribute\s", text[:200_000]) is not None


def read_arff(text: str) -> Grid:
    lines, numbers = lines_of(text)
    markers = np.flatnonzero(matches(lines, r"(?i)^\s*@data\b"))
    if not len(markers):
        raise Refusal(Message("The ARFF file has no @data line; add one above the rows."), field="file")
    start = int(markers[0])
    declared = [found for line in lines[:start].to_pylist() if (found := _ATTRIBUTE.match(line))]
    headings = [found[1] or found[2] or found[3] or "" for found in declared]
    types = [found[4].strip() for found in declared]
    is_numeric = [kind.lower().startswith(("numeric", "real", "integer")) for kind in types]

    kept = (np.arange(len(lines)) > start) & ~matches(lines, r"^\s*%")
    body, numbers = lines.filter(kept), numbers[kept]
    check_shape(len(body), len(headings))
    check_size(len(body) * len(headings))
    if matches(body, r"^\s*\{").any():
        # What a sparse row leaves out is 0, or a nominal attribute's first value.
        firsts = [kind.strip("{}").split(",")[0].strip(" '\"") for kind in types]
        zeros = ["0" if numeric else first for numeric, first in zip(is_numeric, firsts, strict=True)]
        rows = pa.array((_filled_in(line, zeros) for line in body.to_pylist()), CELL_ROWS)
    else:
        delimiter = "comma" if matches(body, ",").any() or len(headings) == 1 else "spaces"
        quote = "'" if pc.any(pc.match_substring_regex(body, r"(^|[,\s])'")).as_py() else '"'
        rows, numbers = split(body, numbers, delimiter, quote, escape="\\")
    grid = Grid.of(pa.concat_arrays([pa.array([headings], CELL_ROWS), rows]), np.append(start, numbers))
    text_columns = {heading for heading, numeric in zip(headings, is_numeric, strict=True) if not numeric}
    return replace(grid, declared_text=frozenset(text_columns))


def _filled_in(line: str, zeros: list[str]) -> list[str]:
    given = {int(place): value.strip(" '\"") for place, value in _SPARSE_ENTRY.findall(line)}
    return [given.get(place, zero) for place, zero in enumerate(zeros)]
