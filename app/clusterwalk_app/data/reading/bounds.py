"""The limits on a file, checked before the work that they bound."""

from clusterwalk.checks import LARGEST_VALUE
from clusterwalk_app.data.reading.log import excerpt
from clusterwalk_app.limits import FILE_COLUMNS, FILE_MB, FILE_ROWS, MATRIX_OBJECTS, MEGABYTE
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

# Titles, headings and notes get this much room until it is known which rows they are.
MARGIN = 50


def is_workbook(content: bytes) -> bool:
    """Whether the file is a workbook, whose size says little about the work of reading it."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def too_large() -> Refusal:
    message = Message(
        "The file is larger than {limit} MB; keep a sample of its rows, or fewer columns.",
        limit=FILE_MB.value,
    )
    return Refusal(message, field="file", status=413, limit=FILE_MB)


def check_size(size: int) -> None:
    if size > FILE_MB.value * MEGABYTE:
        raise too_large()


def check_rows(rows: int, margin: int = 0) -> None:
    if rows > FILE_ROWS.value + margin:
        message = Message(
            "The file has more than {limit} rows; keep a sample of them.", limit=FILE_ROWS.value
        )
        raise Refusal(message, field="file", status=413, limit=FILE_ROWS)


def too_wide() -> Refusal:
    message = Message(
        "The table is too wide: keep at most {columns} columns, or {objects} objects in a distance matrix.",
        columns=FILE_COLUMNS.value,
        objects=MATRIX_OBJECTS.value,
    )
    return Refusal(message, field="file", status=413, limit=MATRIX_OBJECTS)


def too_large_a_value(row: str, column: str, cell: str) -> Refusal:
    message = Message(
        "Row {row}, column “{column}”: “{cell}” is beyond ±{most}, too large to compute with; "
        "use a larger unit.",
        row=excerpt(row),
        column=excerpt(column),
        cell=excerpt(cell),
        most=f"{LARGEST_VALUE:g}",
    )
    return Refusal(message, field="file")


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table that is too large both as points and as a matrix."""
    check_rows(max(rows, columns if rows == 1 else 0), MARGIN)  # a single line is a list of numbers
    may_be_matrix = max(rows, columns) <= MATRIX_OBJECTS.value + MARGIN
    if rows > 1 and columns > FILE_COLUMNS.value + MARGIN and not may_be_matrix:
        raise too_wide()
