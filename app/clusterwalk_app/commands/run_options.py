"""The arguments that name a run: ALGORITHM DATA and the algorithm's settings."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from clusterwalk_app.commands.reading_options import add_reading_arguments, dataset_from_file
from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.methods.registry import ALGORITHMS
from clusterwalk_app.parameters import Choice, Switch
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.engine import Engine, run_on
from clusterwalk_app.runs.run import Run
from clusterwalk_app.runs.shared_parameters import DATA
from clusterwalk_app.text import Message
from clusterwalk_app.text.languages import LANGUAGES


def add_run_arguments(
    command: argparse.ArgumentParser, add_own: Callable[[argparse.ArgumentParser], object]
) -> Any:
    """Add a subcommand for each algorithm. `add_own` adds the command's own options to each.

    Return the subcommands, for a command that has more.
    """
    algorithms = command.add_subparsers(dest="algorithm", metavar="ALGORITHM", required=True)
    for algorithm in ALGORITHMS.values():
        parser = algorithms.add_parser(algorithm.name, help=str(algorithm.summary))
        parser.add_argument(
            "data", metavar="FILE_OR_EXAMPLE", help=f"A file, or one of {', '.join(EXAMPLES)}."
        )
        for parameter in algorithm.all_parameters:
            if parameter is DATA:
                continue
            about = str(parameter.help).replace("%", "%%")
            about += f" Default: {parameter.default}." if parameter.default else ""
            flags = dict.fromkeys([f"--{parameter.name.replace('_', '-')}", f"--{parameter.name}"])
            if isinstance(parameter, Switch):
                parser.add_argument(*flags, nargs="?", const="true", metavar="true|false", help=about)
            else:
                choices = "|".join(parameter.options) if isinstance(parameter, Choice) else None
                parser.add_argument(*flags, metavar=choices, help=about)
        parser.add_argument("--lang", default="en", choices=LANGUAGES, help="The language of the text.")
        parser.add_argument("--data-dir", type=Path, help="Where uploads are kept, to run on one by its id.")
        add_reading_arguments(parser)
        add_own(parser)
    return algorithms


def run_from(options: argparse.Namespace) -> Run:
    """Return the run that the arguments name, not yet begun. Its notices go to standard error."""
    algorithm = ALGORITHMS[options.algorithm]
    link = {p.name: text for p in algorithm.all_parameters if (text := getattr(options, p.name))}
    if is_data_file(options.data):
        run = run_on(dataset_from_file(Path(options.data), options), algorithm, link)
    else:
        try:
            run = Engine(ALGORITHMS, options.data_dir).run(algorithm.name, link)
        except Refusal as refusal:
            if refusal.status != 404:
                raise
            message = Message(
                "“{name}” is neither a file nor an example; the examples are {examples}.",
                name=options.data,
                examples=", ".join(EXAMPLES),
            )
            raise Refusal(message) from None
    for notice in run.notices:
        print(notice, file=sys.stderr)
    return run


def is_data_file(name: str) -> bool:
    try:
        return name not in EXAMPLES and Path(name).exists()
    except OSError:  # Typed points can be too long for a file name.
        return False
