"""Small data sets that travel in the link itself, so that it works on any installation.

    points~x_y~2_6~3_4            headings, then a row for each object
    points~_x_y~A_2_6~B_3_4       an empty first heading stands over names
    matrix~A~B_1~C_2_2            each name, and its distances to the objects before it

Only characters that a URL leaves alone are used. In text, any other byte is a dot and two hex digits.
static/js/editor/inline.js writes the same format.
"""

import re
from collections.abc import Sequence
from typing import Literal
from urllib.parse import unquote

import numpy as np
from numpy.typing import ArrayLike
from pydantic_core import to_json

from clusterwalk.arrays import Floats
from clusterwalk_app.data.dataset import Column, Dataset, RowNumbers, axis_names
from clusterwalk_app.limits import LINK_CHARACTERS, LINK_OBJECTS
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

_NUMBER = re.compile(r"-?\d+(\.\d+)?(e-?\d+)?")


def is_inline(reference: str) -> bool:
    return reference.startswith(("points~", "matrix~"))


def _escaped(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9-]", lambda found: "".join(f".{byte:02X}" for byte in found[0].encode()), text)


def _unescaped(text: str) -> str:
    return unquote(text.replace(".", "%"), errors="strict")


def plain_numbers(values: Floats) -> list[str]:
    """Write each value as the shortest text that reads back the same. A missing value is empty."""
    text = to_json((values + 0.0).tolist(), inf_nan_mode="null").decode()[1:-1] + ","
    return text.replace(".0,", ",").replace("null", "").replace("+", "").split(",")[: len(values)]


def _value(text: str) -> float:
    if text and not (_NUMBER.fullmatch(text) and abs(float(text)) <= 1e150):
        raise ValueError(text)
    return float(text or "nan")


def inline_reference(
    names: Sequence[str] | None,
    values: ArrayLike,
    kind: Literal["points", "matrix"] = "points",
    headings: Sequence[str] = (),
) -> str:
    """Write a data set as `data=` takes it. Without names, the objects are numbered."""
    table = np.asarray(values, dtype=np.float64)
    rows = [plain_numbers(row) for row in table.reshape(len(table), -1)]
    numbers = list(RowNumbers(len(rows)))
    labels = [_escaped(name) for name in names or numbers]
    if kind == "matrix":
        rows = [[labels[place], *row[:place]] for place, row in enumerate(rows)]
    else:
        rows.insert(0, [_escaped(heading) for heading in headings or axis_names(len(rows[0]))])
        if labels != numbers:
            rows = [[label, *row] for label, row in zip(["", *labels], rows, strict=True)]
    return "~".join([kind, *map("_".join, rows)])


def reference_if_small(dataset: Dataset) -> str | None:
    """Write the names and the features as `data=` takes them, or return None if they do not fit in a link."""
    if dataset.n > LINK_OBJECTS.value or not 0 < dataset.values.size <= LINK_CHARACTERS.value:
        return None
    reference = inline_reference(dataset.names, dataset.values, dataset.kind, dataset.feature_names)
    return reference if len(reference) <= LINK_CHARACTERS.value else None


def read_inline(reference: str) -> Dataset:
    kind, *rows = (row.split("_") for row in reference.split("~"))
    try:
        if len(reference) > 10 * max(LINK_CHARACTERS.value, LINK_CHARACTERS.default):
            raise ValueError(len(reference))
        dataset = _matrix(rows) if kind == ["matrix"] else _points(rows)
        if not dataset.values.size or not all(dataset.names) or len(set(dataset.names)) < dataset.n:
            raise ValueError(dataset.names)
    except ValueError:
        message = Message("The data in this link is cut short or damaged; copy the whole link again.")
        raise Refusal(message, field="data") from None
    return dataset


def _points(rows: list[list[str]]) -> Dataset:
    headings, *body = rows
    named = not headings[0]
    if any(len(row) != len(headings) for row in body) or len(set(headings)) < len(headings):
        raise ValueError(headings)
    names = [_unescaped(row[0]) for row in body] if named else RowNumbers(len(body))
    values = np.array([[_value(cell) for cell in row[named:]] for row in body])
    columns = tuple(Column(_unescaped(heading), "feature") for heading in headings[named:])
    return Dataset(Message("Your points"), "points", names, values, columns)


def _matrix(rows: list[list[str]]) -> Dataset:
    if any(len(row) != place + 1 for place, row in enumerate(rows)):
        raise ValueError(rows)
    values = np.zeros((len(rows), len(rows)))
    values[np.tril_indices(len(rows), -1)] = [_value(cell) for row in rows for cell in row[1:]]
    if not (values >= 0).all():
        raise ValueError(values)
    return Dataset(
        Message("Your distances"), "matrix", [_unescaped(row[0]) for row in rows], values + values.T
    )
