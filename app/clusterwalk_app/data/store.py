"""Uploads, in one SQLite file that any number of worker processes share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from clusterwalk_app.data.dataset import Dataset
from clusterwalk_app.data.packing import Packed, pack, unpack
from clusterwalk_app.limits import MEGABYTE, STORE_MB
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

FORMAT_VERSION = 1
_WAIT_SECONDS = 30
# The blobs come last, so that a listing does not read them.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS uploads (
    id TEXT PRIMARY KEY,
    added TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    title TEXT NOT NULL,
    kind TEXT NOT NULL,
    n INTEGER NOT NULL,
    size INTEGER NOT NULL,
    remarks BLOB NOT NULL,
    description BLOB NOT NULL,
    numbers BLOB NOT NULL
)"""


@dataclass(frozen=True)
class Upload:
    id: str
    added: str  # UTC
    title: str
    kind: str
    n: int
    size: int


def _full() -> Refusal:
    message = Message(
        "This server has no room for another upload; ask its operator to free some, or paste a small table."
    )
    return Refusal(message, field="file", status=503)


class Store:
    def __init__(self, data_dir: Path | None = None) -> None:
        self.path = (data_dir or platformdirs.user_data_path("clusterwalk")) / "uploads.sqlite3"

    def add(self, dataset: Dataset) -> str:
        """Returns the id once the upload is on the disk."""
        packed = pack(dataset)
        upload_id = packed.id
        with self._opened() as database:
            # The write lock is taken first, so that two workers cannot both claim the last of the quota.
            database.execute("BEGIN IMMEDIATE")
            if database.execute("SELECT 1 FROM uploads WHERE id = ?", [upload_id]).fetchone():
                return upload_id
            (used,) = database.execute("SELECT total(size) FROM uploads").fetchone()
            if used + packed.size > STORE_MB.value * MEGABYTE:
                raise _full()
            summary = [upload_id, str(dataset.title), dataset.kind, dataset.n, packed.size]
            added = database.execute(
                "INSERT INTO uploads (id, title, kind, n, size, remarks, description, numbers)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, zeroblob(?))",
                [*summary, packed.remarks, packed.table, len(packed.numbers)],
            )
            # As a parameter, the numbers would be copied twice more.
            with database.blobopen("uploads", "numbers", added.lastrowid or 0) as numbers:
                numbers.write(packed.numbers)
            database.execute("COMMIT")
        return upload_id

    def get(self, upload_id: str) -> Dataset | None:
        rows = self._query("SELECT description, numbers, remarks FROM uploads WHERE id = ?", upload_id)
        return unpack(Packed(*rows[0])) if rows else None

    def __contains__(self, upload_id: str) -> bool:
        return bool(self._query("SELECT 1 FROM uploads WHERE id = ?", upload_id))

    def size(self, upload_id: str) -> int:
        """In bytes; 0 for an upload that is not here."""
        return sum(size for (size,) in self._query("SELECT size FROM uploads WHERE id = ?", upload_id))

    def uploads(self) -> list[Upload]:
        rows = self._query("SELECT id, added, title, kind, n, size FROM uploads ORDER BY rowid")
        return [Upload(*row) for row in rows]

    def remove(self, upload_id: str) -> bool:
        return bool(self._query("DELETE FROM uploads WHERE id = ? RETURNING id", upload_id))

    def _query(self, statement: str, *values: str) -> list[sqlite3.Row]:
        if not self.path.exists():
            return []
        with self._opened() as database:
            return database.execute(statement, values).fetchall()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """With SQLite's rollback journal, and not its write-ahead log, a full disk can still be read."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, _WAIT_SECONDS, isolation_level=None)) as database:
                database.execute("PRAGMA synchronous = EXTRA")
                self._prepare(database)
                yield database
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                raise _full() from error
            message = Message(
                "The uploads cannot be reached ({cause}); ask the operator to check the data folder.",
                cause=error.strerror if isinstance(error, OSError) else str(error),
            )
            raise Refusal(message, field="file", status=503) from error

    def _prepare(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            message = Message("The uploads were saved by a newer clusterwalk; upgrade this one to use them.")
            raise Refusal(message, field="file", status=503)
        if version == 0:
            # With auto_vacuum, removing an upload gives its space back to the disk.
            database.executescript(
                f"PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE; {_SCHEMA};"
                f"PRAGMA user_version = {FORMAT_VERSION}; COMMIT"
            )
