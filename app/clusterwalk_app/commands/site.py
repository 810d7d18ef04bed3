"""`clusterwalk site`: the whole app as a folder of static files."""

import argparse
from pathlib import Path
from typing import Any

from clusterwalk_app.commands.lesson_options import add_lesson_options, check_lesson_options
from clusterwalk_app.commands.output import refusing_failed_writes
from clusterwalk_app.limits import MEGABYTE
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message


def add_command(commands: Any) -> None:
    parser = commands.add_parser("site", help="Write the app as static files, which need no server of ours.")
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="A new folder, or a site to bring up to date."
    )
    add_lesson_options(parser)
    parser.set_defaults(perform=_perform)


def _perform(options: argparse.Namespace) -> None:
    from clusterwalk_app.static_site.build import site_files
    from clusterwalk_app.static_site.folder import SiteFolder

    check_lesson_options(options)
    path, lessons = options.folder, Path(options.lessons) if options.lessons else None
    if lessons and path.resolve().is_relative_to(lessons.resolve()):
        raise Refusal(Message("The site cannot be inside the folder of lessons; choose another folder."))
    with refusing_failed_writes(path):
        folder = SiteFolder(path)
    print("Making the site. The first time, this takes a few minutes.", flush=True)
    files = site_files(lessons, options.homework_answers)
    with refusing_failed_writes(path):
        folder.replace_with(files)
    print(f"The site is in {path} ({sum(map(len, files.values())) / MEGABYTE:.0f} MB).")
    print("Copy all of that folder to any web space that has https.")
    print("To try it here, run `python -m http.server` in it, and open http://localhost:8000/")
