"""The options that choose the lessons, for a server and for a static site."""

import argparse
from pathlib import Path

from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message


def add_lesson_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--lessons", default="", metavar="DIR", help="A folder of your own lessons and data sets.")
    add("--homework-answers", action="store_true", help="Show the worked answers to the homework exercises.")


def check_lesson_options(options: argparse.Namespace) -> None:
    if options.lessons and not Path(options.lessons).is_dir():
        raise Refusal(Message("“{folder}” is not a folder; check --lessons.", folder=options.lessons))
