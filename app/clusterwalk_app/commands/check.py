"""`clusterwalk check`: tests a student's own PAM, CLARA or CURE."""

import argparse
import json
import os
from pathlib import Path
from typing import Any

from clusterwalk_app.features.check_code.checker import USUAL_SECONDS, check_file
from clusterwalk_app.methods.registry import CODINGS
from clusterwalk_app.text.languages import LANGUAGES, machine_language


def add_command(commands: Any) -> None:
    parser = commands.add_parser("check", help="Test your own code for an algorithm, and name its mistake.")
    add = parser.add_argument
    signatures = "; ".join(coding.main.signature for coding in CODINGS.values())
    add("algorithm", choices=CODINGS)
    add("file", type=Path, metavar="FILE.py", help=f"Your file, with one of these functions: {signatures}.")
    add("--json", action="store_true", help="Print the report as JSON.")
    add(
        "--site",
        default="",
        metavar="URL",
        help="Your course's site, for links. Default: the app on this machine.",
    )
    add(
        "--lang", default=machine_language().code, choices=LANGUAGES, help="Default: this machine's language."
    )
    add("--seconds", type=float, default=USUAL_SECONDS, help="Time for one call. Default: %(default)g.")
    parser.set_defaults(perform=_perform)


def _perform(options: argparse.Namespace) -> int:
    os.environ["MPLBACKEND"] = "agg"  # A plot in the student's file must not open a window and wait.
    report = check_file(options.algorithm, options.file, options.site, options.seconds)
    print(json.dumps(report.as_json()) if options.json else report.text)
    return 0 if report.ok else 1
