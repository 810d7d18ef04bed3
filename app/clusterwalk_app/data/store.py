"""Uploads, in one SQLite file that any number of worker processes share.

A table is stored once, under the hash of its contents. Each person who uploads it gets a row of their own,
under the hash of their secret, for their file's name, their notices and their spelling of its cells.
A table stored in format 1 had no secret, so its link goes on opening all of its columns.
"""

import hashlib
import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import platformdirs

from clusterwalk.arrays import Floats
from clusterwalk_app.data.database import OWNER_ONLY, connected, make_private, no_room
from clusterwalk_app.data.dataset import Dataset
from clusterwalk_app.data.packing import (
    PackedTable,
    id_of,
    pack_remarks,
    pack_spellings,
    pack_table,
    unpack_remarks,
    unpack_spellings,
    unpack_table,
)
from clusterwalk_app.limits import MEGABYTE, STORE_MB
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

_BYTES_USED = "SELECT (SELECT total(size) FROM uploads) + (SELECT total(size) FROM uploaders)"
# What unpacking damaged remarks or spellings can raise. The table is whole without them, so it still opens.
_DAMAGE = (ValueError, TypeError, KeyError, AttributeError, zlib.error)


@dataclass(frozen=True)
class Upload:
    """A line in the operator's listing."""

    id: str
    added: str  # UTC
    title: str
    kind: str
    n: int
    size: int


def _hashed(secret: str) -> str:
    return secret and hashlib.sha256(secret.encode()).hexdigest()


class Store:
    def __init__(self, data_dir: Path | None = None) -> None:
        self.path = (data_dir or platformdirs.user_data_path("clusterwalk")) / "uploads.sqlite3"
        self._withdrawals = self.path.with_suffix(".withdrawals")
        make_private(self.path)

    def add(self, dataset: Dataset, secret: str = "") -> str:
        """Store a table, and return its id once it is on the disk.

        Its private parts open only with `secret`. If there is none, they open for nobody.
        """
        table, remarks = pack_table(dataset), pack_remarks(dataset)
        upload_id, spellings = table.id, pack_spellings(dataset.as_written)
        with connected(self.path) as database:
            # The write lock is taken first, so that two workers cannot both claim the last of the quota.
            database.execute("BEGIN IMMEDIATE")
            (used_before,) = database.execute(_BYTES_USED).fetchone()
            room = max(0, STORE_MB.value * MEGABYTE - used_before)
            found = database.execute("SELECT rowid FROM uploads WHERE id = ?", [upload_id]).fetchone()
            if not found and table.size > room:
                raise no_room()
            if not found or not _is_intact(database, found[0], upload_id):
                _write_table(database, upload_id, dataset, table)
            hides_old_remarks = bool(secret and _open_remarks(database, upload_id))
            database.execute(
                "INSERT INTO uploaders VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
                " SET size = excluded.size, remarks = excluded.remarks, spellings = excluded.spellings",
                [upload_id, _hashed(secret), len(remarks) + len(spellings), remarks, spellings],
            )
            if database.execute(_BYTES_USED).fetchone()[0] > used_before + room:
                raise no_room()
            database.execute("COMMIT")
            if hides_old_remarks:
                self._announce_withdrawal()
        return upload_id

    def get(self, upload_id: str, secret: str = "", values: Floats | None = None) -> Dataset | None:
        """Return the upload as the holder of `secret` may see it; without one, as its link shows it.

        Pass the upload's `values` if they are already in memory.
        """
        if not self.path.exists():
            return None
        with connected(self.path) as database:
            database.execute("BEGIN")  # so that a removal cannot come between the reads
            found = database.execute(
                "SELECT rowid, length(remarks) > 0, CAST(description AS BLOB) FROM uploads WHERE id = ?",
                [upload_id],
            ).fetchone()
            if not found:
                return None
            rowid, is_open, description = found
            if values is None and not _is_intact(database, rowid, upload_id):
                raise _damaged()
            with database.blobopen("uploads", "numbers", rowid, readonly=True) as numbers:
                dataset = unpack_table(description, numbers, values)
            own = _own_remarks(database, upload_id, secret)
            dataset = _with_remarks(dataset, own or _open_remarks(database, upload_id))
            # The spellings are the viewer's own if there are any, and otherwise the first uploader's.
            for (spellings,) in database.execute(
                "SELECT spellings FROM uploaders WHERE upload = ? ORDER BY secret_hash != ?, rowid LIMIT 1",
                [upload_id, _hashed(secret) if own else None],
            ):
                with suppress(*_DAMAGE):
                    dataset = replace(dataset, as_written=unpack_spellings(spellings, dataset.n))
        return dataset if own or is_open else dataset.without_ignored_columns()

    def with_own_remarks(self, dataset: Dataset, upload_id: str, secret: str) -> Dataset:
        """Give a loaded upload the title and notices that belong to `secret`, if any do."""
        with connected(self.path) as database:
            return _with_remarks(dataset, _own_remarks(database, upload_id, secret))

    def is_open(self, upload_id: str) -> bool:
        """Whether the table was stored without a secret, so that its link gives its ignored columns too."""
        return bool(self._query("SELECT 1 FROM uploads WHERE id = ? AND length(remarks) > 0", upload_id))

    def __contains__(self, upload_id: str) -> bool:
        return bool(self._query("SELECT 1 FROM uploads WHERE id = ?", upload_id))

    def size(self, upload_id: str) -> int:
        """Return the table's size in bytes, or 0 if it is not here."""
        return sum(size for (size,) in self._query("SELECT size FROM uploads WHERE id = ?", upload_id))

    def uploads(self) -> list[Upload]:
        rows = self._query(
            "SELECT id, added, title, kind, n,"
            " size + (SELECT coalesce(sum(size), 0) FROM uploaders WHERE upload = id)"
            " FROM uploads ORDER BY rowid"
        )
        return [Upload(*row) for row in rows]

    def remove(self, upload_ids: Sequence[str]) -> None:
        """Remove tables, with all that their uploaders stored, from the file and from every worker."""
        with connected(self.path) as database:
            database.execute("BEGIN IMMEDIATE")
            database.executemany("DELETE FROM uploads WHERE id = ?", [[each] for each in upload_ids])
            database.execute("COMMIT")
            self._announce_withdrawal()
            # Deleting overwrote the rows, but old copies of them can lie in the unused parts of other pages.
            # Rebuilding the file drops those. It needs free space, and a full disk must not stop a removal.
            with suppress(sqlite3.OperationalError):
                database.execute("VACUUM")

    def withdrawals(self) -> int:
        """Count the times that something which links used to show has been taken away.

        The count is the length of a small file, so reading it never waits for the database's lock.
        """
        try:
            return self._withdrawals.stat().st_size
        except OSError:
            return 0

    def _announce_withdrawal(self) -> None:
        self._withdrawals.touch(OWNER_ONLY)
        with self._withdrawals.open("ab") as tally:
            tally.write(b".")

    def _query(self, statement: str, *values: str) -> list[Any]:
        if not self.path.exists():
            return []
        with connected(self.path) as database:
            return database.execute(statement, values).fetchall()


def _damaged() -> Refusal:
    message = Message("This server's copy of the upload is damaged; upload the same file again to mend it.")
    return Refusal(message, field="data", status=404)


def _is_intact(database: sqlite3.Connection, rowid: int, upload_id: str) -> bool:
    """Whether the stored table still has the hash that is its id."""
    description, are_blobs = database.execute(
        "SELECT CAST(description AS BLOB), typeof(description) = 'blob' AND typeof(numbers) = 'blob'"
        " FROM uploads WHERE rowid = ?",
        [rowid],
    ).fetchone()
    if not are_blobs:
        return False
    with database.blobopen("uploads", "numbers", rowid, readonly=True) as numbers:
        return id_of(description, iter(lambda: numbers.read(MEGABYTE), b"")) == upload_id


def _write_table(database: sqlite3.Connection, upload_id: str, dataset: Dataset, table: PackedTable) -> None:
    """Add a table, or write it over its damaged copy."""
    summary = [upload_id, str(dataset.title), dataset.kind, dataset.n, table.size]
    database.execute(
        "INSERT INTO uploads (id, title, kind, n, size, remarks, description, numbers)"
        " VALUES (?, ?, ?, ?, ?, x'', ?, zeroblob(?))"
        " ON CONFLICT DO UPDATE SET description = excluded.description, numbers = excluded.numbers",
        [*summary, table.description, len(table.numbers)],
    )
    (rowid,) = database.execute("SELECT rowid FROM uploads WHERE id = ?", [upload_id]).fetchone()
    # As a parameter, the numbers would be copied twice more.
    with database.blobopen("uploads", "numbers", rowid) as numbers:
        numbers.write(table.numbers)


def _own_remarks(database: sqlite3.Connection, upload_id: str, secret: str) -> bytes:
    found = database.execute(
        "SELECT remarks FROM uploaders WHERE upload = ? AND secret_hash = ? AND secret_hash != ''",
        [upload_id, _hashed(secret)],
    ).fetchone()
    return found[0] if found else b""


def _open_remarks(database: sqlite3.Connection, upload_id: str) -> bytes:
    """Return the remarks that a link to a table of format 1 shows.

    Once someone has uploaded the same table, the link is theirs too, and must not show another's file name.
    """
    found = database.execute(
        "SELECT remarks FROM uploads WHERE id = ?"
        " AND NOT EXISTS (SELECT 1 FROM uploaders WHERE upload = id AND secret_hash != '')",
        [upload_id],
    ).fetchone()
    return found[0] if found else b""


def _with_remarks(dataset: Dataset, remarks: bytes) -> Dataset:
    try:
        title, notices = unpack_remarks(remarks)
    except _DAMAGE:  # No remarks at all end here too.
        return dataset
    return replace(dataset, title=title, notices=notices)
