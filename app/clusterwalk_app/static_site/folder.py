"""The folder that a site is written to. Only files that an earlier build wrote are replaced or removed."""

from contextlib import suppress
from pathlib import Path

from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

LISTING = ".clusterwalk-site"  # has the path of each file that was written, one to a line


class SiteFolder:
    def __init__(self, path: Path) -> None:
        """Refuse a folder that holds something else. Hidden files, such as a git repository, do not count."""
        self.path = path
        if path.exists() and not path.is_dir():
            raise self._taken(path)
        if path.is_dir() and not (path / LISTING).is_file():
            for entry in sorted(path.glob("[!.]*")):
                raise self._taken(entry)

    def _taken(self, entry: Path) -> Refusal:
        message = Message(
            "{path} is not part of a clusterwalk site, so nothing was written; choose a new or empty folder.",
            path=str(entry),
        )
        return Refusal(message)

    def _is_inside(self, name: str) -> bool:
        return self.path.resolve() in (self.path / name).resolve().parents

    def _earlier_files(self) -> set[str]:
        listing = self.path / LISTING
        return set(
            filter(self._is_inside, listing.read_text("utf-8").splitlines() if listing.exists() else ())
        )

    def _write_listing(self, names: set[str]) -> None:
        (self.path / LISTING).write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")

    def _remove(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)
        with suppress(OSError):  # The first folder that still holds something ends the loop.
            for parent in Path(name).parents[:-1]:
                (self.path / parent).rmdir()

    def replace_with(self, files: dict[str, bytes]) -> None:
        """Write the files in their order, and remove the rest of the earlier site."""
        earlier = self._earlier_files()
        for name, content in files.items():
            path = self.path / name
            is_foreign = (
                name not in earlier and path.exists() and (path.is_dir() or path.read_bytes() != content)
            )
            if is_foreign or not self._is_inside(name):
                raise self._taken(path)
        self.path.mkdir(parents=True, exist_ok=True)
        self._write_listing(earlier | files.keys())  # so that a build which is broken off can be run again
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content)
        for name in earlier - files.keys():
            self._remove(name)
        self._write_listing(set(files))
