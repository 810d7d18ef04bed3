"""A data set as bytes, for the store."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson

from clusterwalk_app.data.dataset import Coded, Column, Dataset, RowNumbers
from clusterwalk_app.text import Message


@dataclass(frozen=True)
class Packed:
    table: bytes  # JSON: everything in the table but its numbers
    numbers: bytes  # little-endian: the values, then each text column's codes
    remarks: bytes  # JSON: the title and the notices, which depend on how the file was written

    @property
    def id(self) -> str:
        digest = hashlib.sha256(self.table)
        digest.update(self.numbers)
        return digest.hexdigest()[:32]

    @property
    def size(self) -> int:
        return len(self.table) + len(self.numbers) + len(self.remarks)


def pack(dataset: Dataset) -> Packed:
    table = {
        "kind": dataset.kind,
        "shape": dataset.values.shape,
        "names": None if isinstance(dataset.names, RowNumbers) else dataset.names,
        "columns": [(column.name, column.role) for column in dataset.columns],
        "texts": [(text.name, text.levels) for text in dataset.texts],
    }
    arrays = [
        np.ascontiguousarray(dataset.values, "<f8"),
        *(text.codes.astype("<i4") for text in dataset.texts),
    ]
    remarks = orjson.dumps([dataset.title, dataset.notices], default=_spelled_out)
    return Packed(orjson.dumps(table), b"".join(array.ravel().data for array in arrays), remarks)


def unpack(packed: Packed) -> Dataset:
    table = orjson.loads(packed.table)
    n, width = table["shape"]
    values = np.frombuffer(packed.numbers, "<f8", n * width).reshape(n, width).astype(np.float64)
    codes = np.frombuffer(packed.numbers, "<i4", offset=values.nbytes).reshape(-1, n).astype(np.int32)
    texts = [Coded(name, row, levels) for (name, levels), row in zip(table["texts"], codes, strict=True)]
    roles = dict(table["columns"])
    title, notices = _restored(orjson.loads(packed.remarks))
    return Dataset(
        title,
        table["kind"],
        table["names"] or RowNumbers(n),
        values,
        tuple(Column(*column) for column in table["columns"]),
        categories=tuple(text for text in texts if roles[text.name] == "category"),
        known_labels=next((text for text in texts if roles[text.name] == "label"), None),
        notices=tuple(notices),
        unused=tuple(text for text in texts if roles[text.name] not in ("category", "label")),
    )


def _spelled_out(message: Message) -> dict[str, object]:
    """Untranslated, so that each reader gets it in their own language."""
    return {"template": message.template, "values": message.values}


def _restored(value: Any) -> Any:
    if isinstance(value, dict):
        return Message(value["template"], **{key: _restored(part) for key, part in value["values"].items()})
    return [_restored(item) for item in value] if isinstance(value, list) else value
