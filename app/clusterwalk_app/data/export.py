"""A data set as a table again."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from clusterwalk.arrays import Rows
from clusterwalk_app.data.dataset import Coded, Column, Dataset, RowNumbers
from clusterwalk_app.data.inline import plain_numbers
from clusterwalk_app.data.reading.names import distinct

_CELLS_AT_ONCE = 50_000
_FORMULA = re.compile(r"(?![-+]?[\d.,]+(?:e-?\d+)?$)[-+=@\t\r]")


def table_columns(dataset: Dataset) -> list[Column]:
    """The user's columns. Names that came without a column of their own get one."""
    if dataset.kind == "matrix":
        return [Column("", "name"), *(Column(name, "feature") for name in dataset.names)]
    columns = list(dataset.columns)
    if dataset.known_labels and not any(column.role == "label" for column in columns):
        columns.append(Column(dataset.known_labels.name, "label"))
    if not isinstance(dataset.names, RowNumbers) and not any(column.role == "name" for column in columns):
        columns.insert(0, Column(unused_heading("name", columns), "name"))
    return columns


def unused_heading(wish: str, columns: Sequence[Column]) -> str:
    return distinct([*(column.name for column in columns), wish])[0][-1]


def _decoded(text: Coded, rows: slice) -> list[str]:
    return [text.levels[code] if code >= 0 else "" for code in text.codes[rows].tolist()]


def table_rows(dataset: Dataset, rows: slice, written: Callable[[str], str] = str) -> list[tuple[str, ...]]:
    """The cells under `table_columns`. Text passes through `written`."""
    texts = {text.name: text for text in dataset.texts}
    features = iter(dataset.values[rows].T)
    cells: list[Iterable[str]] = []
    for column in table_columns(dataset):
        words = map(written, _decoded(texts[column.name], rows)) if column.name in texts else None
        if column.role == "name":
            cells.append(map(written, dataset.names[rows]))
        elif column.role != "feature":
            cells.append(words or [])
        elif words:
            cells.append(map(str.__add__, plain_numbers(next(features)), words))  # one of each pair is empty
        else:
            cells.append(plain_numbers(next(features)))
    return list(zip(*cells, strict=True))


def inert(cell: str) -> str:
    """An apostrophe goes before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def clustered_csv(dataset: Dataset, labels: Rows) -> Iterator[bytes]:
    """The whole table and a `cluster` column, a piece at a time."""
    columns = table_columns(dataset)
    headings = [*(column.name for column in columns), unused_heading("cluster", columns)]
    words = [headings, *(text.levels for text in dataset.texts)]
    words += [] if isinstance(dataset.names, RowNumbers) else [dataset.names]
    yield as_csv([map(inert, headings)]).encode(csv_encoding(word for some in words for word in some))
    size = 1 + _CELLS_AT_ONCE // len(columns)
    for start in range(0, dataset.n, size):
        rows = slice(start, start + size)
        clusters = labels[rows].tolist()
        yield as_csv(
            (*row, cluster) for row, cluster in zip(table_rows(dataset, rows, inert), clusters, strict=True)
        ).encode()


def csv_encoding(texts: Iterable[str]) -> str:
    """Excel reads UTF-8 only after a byte-order mark, which trips other programs: add it if needed."""
    return "utf-8" if all(map(str.isascii, texts)) else "utf-8-sig"
