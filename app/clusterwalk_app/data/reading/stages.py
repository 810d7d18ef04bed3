"""The reader's stages, in order."""

import codecs
import re
import unicodedata
from dataclasses import replace

import chardet
import pyarrow as pa

from clusterwalk_app.data.dataset import Dataset
from clusterwalk_app.data.reading.aligned import close_doubled_tabs
from clusterwalk_app.data.reading.arff import is_arff, read_arff
from clusterwalk_app.data.reading.bounds import check_size, is_workbook
from clusterwalk_app.data.reading.delimited import read_delimited
from clusterwalk_app.data.reading.grid import Grid
from clusterwalk_app.data.reading.lists import unfold_list
from clusterwalk_app.data.reading.log import Log, excerpt
from clusterwalk_app.data.reading.matrix import read_matrix
from clusterwalk_app.data.reading.numerals import is_number, numbers_and_words
from clusterwalk_app.data.reading.options import ENCODINGS, ReadingOptions
from clusterwalk_app.data.reading.pairs import typed_pairs
from clusterwalk_app.data.reading.points import read_points, read_table
from clusterwalk_app.data.reading.tuples import read_tuples
from clusterwalk_app.data.reading.workbook import read_workbook
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

# Arrow's own pool keeps what is freed, where numpy cannot use it: a third more memory for a large file.
pa.set_memory_pool(pa.system_memory_pool())

_CONTROL_CHARACTERS = dict.fromkeys({*range(32), 127} - {ord("\t"), ord("\n")})

_TERMINAL_COLOUR = re.compile(rb"\x1b\[[\d;]*m")
_OBJECT_NAME = re.compile(r"[A-Z]|[PpOo]\d+")


def read(content: bytes, filename: str, options: ReadingOptions, log: Log) -> Dataset:
    try:
        return _read(content, filename, options, log)
    finally:
        pa.default_memory_pool().release_unused()


def _read(content: bytes, filename: str, options: ReadingOptions, log: Log) -> Dataset:
    check_size(len(content))
    title = excerpt(filename, 80) or Message("Your data")
    if is_workbook(content):
        grid = read_workbook(content, options.sheet, log)
    else:
        grid, options = _read_text(_decoded(content, options.encoding, log), options, log)
    pa.default_memory_pool().release_unused()
    if not len(grid):
        raise Refusal(Message("There is nothing to read; give one row for each object."), field="file")
    if options.kind != "points" and (matrix := read_matrix(grid, title, options, log)):
        return matrix
    log.guesses["kind"] = "points"
    if grid.delimiter == "tab":
        grid = close_doubled_tabs(grid, log)
    log.guesses["objects"] = options.objects or ("columns" if _lies_on_its_side(grid) else "rows")
    if log.guesses["objects"] == "columns":
        grid = grid.transposed()
        if not options.objects and grid.width > 1:
            log.note(Message("Each column is read as an object."))
    table = read_table(grid, options, log)
    del grid
    return read_points(table, title, options, log)


def _read_text(text: str, options: ReadingOptions, log: Log) -> tuple[Grid, ReadingOptions]:
    """Also the options, as far as the format settles them."""
    if is_arff(text):
        settled = replace(options, header=1, footer=0, decimal="point", kind=options.kind or "points")
        return read_arff(text), settled
    if pairs := typed_pairs(text):
        return pairs, options
    if not options.delimiter and (typed := read_tuples(text := unfold_list(text))) is not None:
        return typed, options
    return read_delimited(text, options.delimiter, log), options


def _decoded(content: bytes, encoding: str, log: Log) -> str:
    content = content.rstrip(b"\x1a")  # ends a file from DOS
    content = _TERMINAL_COLOUR.sub(b"", content)
    offered = [*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be"]
    found = (
        encoding or chardet.detect(content, include_encodings=offered, max_bytes=len(content) + 1)["encoding"]
    )
    if not found:
        message = Message("This is not a table that can be read; save it as CSV, xlsx, xls, ods or ARFF.")
        raise Refusal(message, field="file")
    log.guesses["encoding"] = re.sub("-(sig|le|be)$", "", codecs.lookup(found).name)
    text = content.decode(found, errors="replace").removeprefix("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n").translate(_CONTROL_CHARACTERS)
    return unicodedata.normalize("NFC", text)


def _lies_on_its_side(grid: Grid) -> bool:
    """One line of numbers is a list of them, also under A B C D; rows headed x and y are the coordinates."""
    are_names = len(grid) == 2 and grid.width > 3 and all(map(_OBJECT_NAME.fullmatch, grid.row(0)[1:]))
    if len(grid) == 1 or are_names:
        return grid.width > 1 and bool(is_number(grid.rows(slice(-1, None)).flat())[1:].all())
    if len(grid) > 4:
        return False
    stubs = [cell.lower().rstrip(":=") for cell in grid.column(0).to_pylist()]
    count = 3 if stubs[-1] == "z" else 2
    are_axes = stubs[-count:] == list("xyz"[:count]) or (stubs[1:] == ["x1", "x2"] and grid.width > 4)
    if not are_axes or grid.width <= count + 1:
        return False
    numbers, _ = numbers_and_words(grid)
    return bool(numbers[-count:, 1:].all() and (len(grid) <= count + 1))
