"""The `clusterwalk` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from clusterwalk.fast.background import compiling_in_background
from clusterwalk_app.commands import check, exam, export, run, serve, site, uploads
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text.languages import first_offered, using_language

_COMMANDS = (check, exam, export, run, serve, site, uploads)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see --help\n")


def _write_utf8() -> None:
    """On Windows, a file or a pipe gets an encoding such as cp1252, which has no −, α or ✓."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def main(arguments: Sequence[str] | None = None) -> int:
    _write_utf8()
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = _Parser(prog="clusterwalk", description="Learn and teach PAM, CLARA and CURE, step by step.")
    parser.add_argument("--version", action="version", version=version("clusterwalk"))
    parser.set_defaults(lang="")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for command in _COMMANDS:
        command.add_command(commands)
    if not words or (words[0].startswith("-") and words[0] not in {"-h", "--help", "--version"}):
        words.insert(0, "serve")
    options = parser.parse_args(words)
    status = 0
    with using_language(first_offered(options.lang)):
        try:
            # Other commands end too soon to get anything compiled, so their compiler goes on after them.
            with compiling_in_background(outlive=words[0] != "serve"):
                status = options.perform(options) or 0
            sys.stdout.flush()
        except Refusal as refusal:
            print(f"clusterwalk: {refusal}", file=sys.stderr)
            return 2
        except BrokenPipeError:  # The reader, such as `head`, has seen enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            return 130
    return status
