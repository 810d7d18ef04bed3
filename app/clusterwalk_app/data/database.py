"""The SQLite file behind the store: its permissions, its format, and the migrations from older formats."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from clusterwalk_app.limits import STORE_MB
from clusterwalk_app.platforms import IS_STATIC_SITE
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

# Each statement leads from one format to the next, starting from an empty file.
# The blobs come last in a row, so that a listing does not read them.
_MIGRATIONS = (
    """CREATE TABLE uploads (
        id TEXT PRIMARY KEY,
        added TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        title TEXT NOT NULL,  -- the first file's name, for the operator's listing
        kind TEXT NOT NULL,
        n INTEGER NOT NULL,
        size INTEGER NOT NULL,
        remarks BLOB NOT NULL,  -- empty, unless the row was written in format 1
        description BLOB NOT NULL,
        numbers BLOB NOT NULL
    )""",
    """CREATE TABLE uploaders (
        upload TEXT NOT NULL REFERENCES uploads (id) ON DELETE CASCADE,
        secret_hash TEXT NOT NULL,  -- empty for a table that a lesson added
        size INTEGER NOT NULL,
        remarks BLOB NOT NULL,
        spellings BLOB NOT NULL,
        PRIMARY KEY (upload, secret_hash)
    )""",
)
FORMAT_VERSION = len(_MIGRATIONS)
OWNER_ONLY = 0o600
_WAIT_SECONDS = 30
_creating = threading.Lock()


def no_room() -> Refusal:
    if IS_STATIC_SITE:
        message = Message(
            "This browser has no room for another file. Clearing this site's data in the browser's settings "
            "makes room, but it also clears your earlier files and your progress in the lessons."
        )
        return Refusal(message, field="file", status=503, limit=STORE_MB)
    message = Message(
        "This server has no room for another upload; ask its operator to free some, or paste a small table."
    )
    return Refusal(message, field="file", status=503)


def make_private(path: Path) -> None:
    """Take away other users' access to an existing file. Only the file's owner is able to."""
    with suppress(OSError):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & OWNER_ONLY)


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the file in the current format, and turn its errors into refusals.

    It uses SQLite's rollback journal and not the write-ahead log, so that a full disk can still be read.
    """
    try:
        _create(path)
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)) as database:
            database.executescript(
                "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON"
            )
            _migrate(database)
            yield database
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            raise no_room() from error
        message = Message(
            "The uploads cannot be reached ({cause}); ask the operator to check the data folder.",
            cause=error.strerror if isinstance(error, OSError) else str(error),
        )
        raise Refusal(message, field="file", status=503) from error


def _create(path: Path) -> None:
    """Create the file before SQLite does, so that it is private from its first moment."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    # Closing the new file would release any lock that another thread's connection had taken on it.
    with _creating, suppress(FileExistsError):
        path.touch(OWNER_ONLY, exist_ok=False)


def _format_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        message = Message("The uploads were saved by a newer clusterwalk; upgrade this one to use them.")
        raise Refusal(message, field="file", status=503)
    return version


def _migrate(database: sqlite3.Connection) -> None:
    if _format_of(database) == FORMAT_VERSION:
        return
    # With auto_vacuum, removing an upload gives its space back to the disk.
    database.executescript("PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE")
    # The format is read again, because another worker may have migrated while this one waited for the lock.
    for statement in _MIGRATIONS[_format_of(database) :]:
        database.execute(statement)
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    database.execute("COMMIT")
