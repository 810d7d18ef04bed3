"""Turns a data set into bytes for the store, and back.

The table is packed apart from its remarks and spellings. Files that hold the same table then share one id
and one stored copy, whatever they were called and however they were typed.
"""

import hashlib
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from sqlite3 import Blob
from typing import Any

import numpy as np
from pydantic_core import from_json, to_json

from clusterwalk.arrays import Floats
from clusterwalk_app.data.dataset import Coded, Column, Dataset, RowNumbers
from clusterwalk_app.text import Message


@dataclass(frozen=True)
class PackedTable:
    """Links contain the hash of these bytes, so their layout must never change."""

    description: bytes  # JSON: everything in the table but its numbers
    numbers: bytes  # little-endian: the values, then each text column's codes

    @property
    def id(self) -> str:
        return id_of(self.description, [self.numbers])

    @property
    def size(self) -> int:
        return len(self.description) + len(self.numbers)


def id_of(description: bytes, numbers: Iterable[bytes]) -> str:
    """Return a table's id. Its numbers may come in pieces."""
    digest = hashlib.sha256(description)
    for piece in numbers:
        digest.update(piece)
    return digest.hexdigest()[:32]


def pack_table(dataset: Dataset) -> PackedTable:
    description = {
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
    return PackedTable(to_json(description), b"".join(array.ravel().data for array in arrays))


def unpack_table(description: bytes, numbers: Blob | BytesIO, values: Floats | None = None) -> Dataset:
    """Unpack a table. Pass its `values` if they are already in memory, and they are not read again."""
    table = from_json(description)
    n, width = table["shape"]
    if values is None:
        values = np.frombuffer(numbers.read(8 * n * width), "<f8").reshape(n, width).astype(np.float64)
    numbers.seek(values.nbytes)
    codes = np.frombuffer(numbers.read(), "<i4").reshape(-1, n).astype(np.int32)
    texts = [Coded(name, row, levels) for (name, levels), row in zip(table["texts"], codes, strict=True)]
    roles = dict(table["columns"])
    return Dataset(
        Message("Uploaded table"),
        table["kind"],
        table["names"] or RowNumbers(n),
        values,
        tuple(Column(*column) for column in table["columns"]),
        categories=tuple(text for text in texts if roles[text.name] == "category"),
        known_labels=next((text for text in texts if roles[text.name] == "label"), None),
        unused=tuple(text for text in texts if roles[text.name] not in ("category", "label")),
    )


def pack_remarks(dataset: Dataset) -> bytes:
    """Pack the title and the notices untranslated, so that each reader gets them in their own language."""
    return to_json([dataset.title, dataset.notices], fallback=_message_as_json)


def unpack_remarks(packed: bytes) -> tuple[str | Message, tuple[Message, ...]]:
    title, notices = _with_messages(from_json(packed))
    return title, tuple(notices)


def pack_spellings(as_written: Sequence[Coded]) -> bytes:
    """Pack the cells as they were typed. They are compressed, because nearly every code is −1."""
    words = to_json([(text.name, text.levels) for text in as_written])
    return zlib.compress(b"".join([words, b"\n", *(text.codes.astype("<i4").data for text in as_written)]), 1)


def unpack_spellings(packed: bytes, n: int) -> tuple[Coded, ...]:
    words, _, numbers = zlib.decompress(packed).partition(b"\n")
    codes = np.frombuffer(numbers, "<i4").reshape(-1, n).astype(np.int32, copy=False)
    return tuple(
        Coded(name, row, levels) for (name, levels), row in zip(from_json(words), codes, strict=True)
    )


def _message_as_json(message: Message) -> dict[str, object]:
    return {"template": message.template, "values": message.values}


def _with_messages(value: Any) -> Any:
    """Turn what `_message_as_json` wrote back into messages, at any depth."""
    if isinstance(value, dict):
        values = {key: _with_messages(part) for key, part in value["values"].items()}
        return Message(value["template"], **values)
    return [_with_messages(item) for item in value] if isinstance(value, list) else value
