"""Writes the file that a command's -o names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message


def refuse_to_overwrite(output: Path, data: str) -> None:
    if output.resolve() == Path(data).resolve():
        raise Refusal(Message("{path} is the data file; give -o another name.", path=str(output)))


@contextmanager
def refusing_failed_writes(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = Message("{path} cannot be written: {cause}.", path=str(output), cause=error.strerror)
        raise Refusal(message) from None


def write_file(output: Path, content: bytes) -> None:
    with refusing_failed_writes(output):
        output.write_bytes(content)
