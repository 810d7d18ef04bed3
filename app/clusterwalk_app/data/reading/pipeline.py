"""The reader from start to end: decode the file, cut it into cells, and read points or a matrix."""

import codecs
import re
import unicodedata
from dataclasses import replace

import chardet

from clusterwalk_app.data.dataset import Dataset
from clusterwalk_app.data.reading.aligned import close_doubled_tabs
from clusterwalk_app.data.reading.arff import is_arff, read_arff
from clusterwalk_app.data.reading.bounds import check_size, is_workbook
from clusterwalk_app.data.reading.delimited import read_delimited, with_usual_punctuation
from clusterwalk_app.data.reading.exercise import stated_settings
from clusterwalk_app.data.reading.file_types import refuse_other_types
from clusterwalk_app.data.reading.grid import Grid
from clusterwalk_app.data.reading.ledger import Ledger
from clusterwalk_app.data.reading.lists import numbers_in_a_sentence, unfold_list
from clusterwalk_app.data.reading.log import ReadingLog, excerpt
from clusterwalk_app.data.reading.matrix import read_matrix
from clusterwalk_app.data.reading.numerals import is_mistyped, is_number, numbers_and_words
from clusterwalk_app.data.reading.options import ENCODINGS, ReadingOptions
from clusterwalk_app.data.reading.pairs import typed_pairs
from clusterwalk_app.data.reading.points import cut_out_data_rows, read_points
from clusterwalk_app.data.reading.tuples import read_tuples
from clusterwalk_app.data.reading.workbook import read_workbook
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

_CONTROL_CHARACTERS = dict.fromkeys({*range(32), 127} - {ord("\t"), ord("\n")})
_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0b-\x1f\x7f]")
_TERMINAL_COLOUR = re.compile(rb"\x1b\[[\d;]*m")
_ROW_COUNTS = ("header", "footer")
_OBJECT_NAME = re.compile(r"[A-Z]|[PpOo]\d+")


def read(content: bytes, filename: str, options: ReadingOptions, log: ReadingLog) -> Dataset:
    check_size(len(content))
    refuse_other_types(content)
    title = excerpt(filename, 80) or Message("Your data")
    if is_workbook(content):
        grid, ledger = read_workbook(content, options.sheet, log), Ledger()
    else:
        grid, ledger, options = _read_text(_decoded(content, options.encoding, log), options, log)
    if not len(grid):
        raise Refusal(Message("There is nothing to read; give one row for each object."), field="file")
    ledger.enter_cells(grid)
    if options.kind != "points" and (dataset := read_matrix(grid, title, options, log, ledger)):
        ledger.close(log)
    else:
        log.guesses["kind"] = "points"
        body = cut_out_data_rows(_with_objects_in_rows(grid, options, log), options, log, ledger)
        ledger.close(log)
        del grid  # frees a large file's cells before its numbers are read
        dataset = read_points(body, title, options, log)
    log.stated_settings = stated_settings(ledger.unused_text, dataset)
    return replace(dataset, notices=tuple(log.notices))


def _read_text(text: str, options: ReadingOptions, log: ReadingLog) -> tuple[Grid, Ledger, ReadingOptions]:
    """Cut text into cells. The options come back with what the format settles."""
    if is_arff(text):
        settled = replace(options, header=1, footer=0, decimal="point", kind=options.kind or "points")
        ledger, log.settled = Ledger(text), (*_ROW_COUNTS, "decimal")
        return read_arff(ledger), ledger, settled
    text = with_usual_punctuation(text if options.delimiter else unfold_list(text))
    ledger = Ledger(text)
    typed = typed_pairs(text, ledger)
    if not options.delimiter:
        typed = typed or read_tuples(text, ledger) or numbers_in_a_sentence(text, ledger)
    del text
    if typed:  # Its rows, and the headings above them, are the reader's own.
        log.settled = _ROW_COUNTS
    return typed or read_delimited(ledger, options, log), ledger, options


def _decoded(content: bytes, encoding: str, log: ReadingLog) -> str:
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
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # str.translate is much the faster of the two on ASCII, and much the slower on other text.
    text = text.translate(_CONTROL_CHARACTERS) if text.isascii() else _CONTROL_CHARACTER.sub("", text)
    return unicodedata.normalize("NFC", text)


def _with_objects_in_rows(grid: Grid, options: ReadingOptions, log: ReadingLog) -> Grid:
    if grid.delimiter == "tab":
        grid = close_doubled_tabs(grid, log)
    log.guesses["objects"] = options.objects or ("columns" if _lies_on_its_side(grid) else "rows")
    if log.guesses["objects"] == "rows":
        return grid
    if not options.objects and len(grid) > 1:
        log.note(Message("Each column is read as an object."))
    return grid.transposed()


def _lies_on_its_side(grid: Grid) -> bool:
    """Whether the objects are the columns: one line of numbers, or rows that are headed x and y."""
    are_names = len(grid) == 2 and grid.width > 3 and all(map(_OBJECT_NAME.fullmatch, grid.row(0)[1:]))
    if len(grid) == 1 or are_names:
        cells = grid.texts(grid.ids[-1, 1:])
        return grid.width > 1 and bool((is_number(cells) | is_mistyped(cells)).all())
    if len(grid) > 4:
        return False
    stubs = [cell.lower().rstrip(":=") for cell in grid.column(0).tolist()]
    count = 3 if stubs[-1] == "z" else 2
    are_axes = stubs[-count:] == list("xyz"[:count]) or (stubs[1:] == ["x1", "x2"] and grid.width > 4)
    if not are_axes or grid.width <= count + 1:
        return False
    numbers, _ = numbers_and_words(grid)
    return bool(numbers[-count:, 1:].all() and (len(grid) <= count + 1))
