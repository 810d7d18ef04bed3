"""`clusterwalk export`: a run or a lesson as one HTML file, or as a PowerPoint deck."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clusterwalk_app.commands.output import refuse_to_overwrite, write_file
from clusterwalk_app.commands.run_options import add_run_arguments, run_from
from clusterwalk_app.data.inline import reference_if_small
from clusterwalk_app.frames.depth import DEPTH
from clusterwalk_app.frames.notation import NOTATION
from clusterwalk_app.methods.registry import ALGORITHMS
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.resources import LESSONS
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.site import Site
from clusterwalk_app.text import Message, _
from clusterwalk_app.text.languages import LANGUAGES

if TYPE_CHECKING:
    from clusterwalk_app.features.lessons.course import CourseSnapshot
    from clusterwalk_app.features.slides.deck import Outline


def add_command(commands: Any) -> None:
    about = "Write a run or a lesson as one HTML file that steps with no server, or as slides."
    parser = commands.add_parser("export", help=about)
    subjects = add_run_arguments(parser, _add_run_options)
    lesson = subjects.add_parser("lesson", help="A lesson or a lecture route, in place of a run.")
    lesson.add_argument("lesson", metavar="NAME_OR_FOLDER", help="One of ours, or the folder of your own.")
    lesson.add_argument("--lang", default="en", choices=LANGUAGES, help="The language of the text.")
    lesson.add_argument("--homework-answers", action="store_true", help="Include the worked answers.")
    lesson.add_argument("--data-dir", type=Path, help="Where uploads are kept. A large table is put there.")
    _add_shared_options(lesson)
    lesson.set_defaults(perform=_export_lesson)


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="FILE.html, or FILE.pptx for slides."
    )
    add("--notation", choices=NOTATION.options, help=str(NOTATION.help))
    add(
        "--public-url",
        default=f"http://{Site.host}:{Site.port}/",
        help="The address of the site that the slides link back to. Default: %(default)s",
    )


def _add_run_options(parser: argparse.ArgumentParser) -> None:
    _add_shared_options(parser)
    parser.add_argument(
        "--depth", choices=DEPTH.options, help="The depth of the slides, or that the file opens at."
    )
    parser.add_argument(
        "--answers", choices=["shown", "hidden"], help="With hidden, a slide asks before each answer."
    )
    parser.set_defaults(perform=_export_run)


def _wants_slides(options: argparse.Namespace) -> bool:
    """Check the options that say what to write, before any work is done."""
    suffix = options.output.suffix.lower()
    if suffix in {".key", ".odp", ".pdf", ".ppt"}:
        raise Refusal(
            Message("Slides are written as FILE.pptx. For a PDF, open them in the app and choose to print.")
        )
    if not options.public_url.startswith(("http://", "https://")):
        raise Refusal(Message("--public-url must begin with http:// or https://."))
    return bool(suffix == ".pptx")


def _write_slides(outline: "Outline", options: argparse.Namespace) -> None:
    from clusterwalk_app.features.slides.deck import Deck
    from clusterwalk_app.features.slides.powerpoint import PowerPointWriter

    writer = PowerPointWriter(options.public_url.rstrip("/") + "/")
    write_file(options.output, Deck(outline, writer).finish().body)


def _export_run(options: argparse.Namespace) -> None:
    from clusterwalk_app.features.export.offline_run import OfflineRun
    from clusterwalk_app.features.export.one_file import run_file
    from clusterwalk_app.features.slides.run_topics import RunOutline, deck_view

    refuse_to_overwrite(options.output, options.data)
    view = {name: value for name in ("notation", "depth") if (value := getattr(options, name))}
    if not _wants_slides(options):
        if options.answers:
            raise Refusal(Message("--answers is for slides. In the HTML file, present it and press H."))
        offline = OfflineRun(run_from(options), [view])
        html = run_file(offline, view)
        if offline.notice:
            print(offline.notice, file=sys.stderr)
        write_file(options.output, html.encode())
        return
    run = run_from(options).finish()
    # No link can name a local file, but a small one's points can travel in the link.
    data = reference_if_small(run.objects.dataset) if run.data == "-" else run.data
    outline = RunOutline(run, deck_view(run, view | {"answers": options.answers}), data or "")
    unlinked = (
        "" if data else _("This file is too large for a link, so the slides do not link back to the app.")
    )
    for notice in filter(None, (outline.notice, unlinked)):
        print(notice, file=sys.stderr)
    _write_slides(outline, options)


def _course_with(name: str) -> tuple["CourseSnapshot", str]:
    """Return the course that has the lesson, and its name there. A folder's neighbours come with it."""
    from clusterwalk_app.features.lessons.course import course_in
    from clusterwalk_app.features.lessons.plan import PLAN_FILE

    folder = Path(name).resolve()
    folder = folder.parent if folder.is_file() else folder
    if not ((folder / PLAN_FILE).exists() or (folder / "en.md").exists()):
        snapshot = course_in("").snapshot()
        if name not in snapshot.lessons:
            message = Message(
                "“{name}” is neither a lesson’s folder nor one of our lessons, which are {lessons}.",
                name=name,
                lessons=", ".join(snapshot.lessons),
            )
            raise Refusal(message)
        return snapshot, name
    snapshot = course_in("" if folder.parent == LESSONS.resolve() else str(folder.parent)).snapshot()
    if folder.name in snapshot.unreadable:  # It may have the name of one of ours, which must not stand in.
        raise snapshot.unreadable[folder.name]
    return snapshot, folder.name


def _export_lesson(options: argparse.Namespace) -> None:
    from clusterwalk_app.features.export.offline_run import OfflineRun, budget_for
    from clusterwalk_app.features.export.one_file import lesson_file
    from clusterwalk_app.features.lessons.rendering import render_lesson
    from clusterwalk_app.features.slides.lesson_topics import ROOT, LessonOutline

    wants_slides, engine, notation = (
        _wants_slides(options),
        Engine(ALGORITHMS, options.data_dir),
        options.notation or "",
    )
    snapshot, slug = _course_with(options.lesson)
    lesson = render_lesson(
        snapshot, slug, engine, root=ROOT, notation=notation, homework_answers=options.homework_answers
    )
    runs = [engine.finished(*link) for link in lesson.runs]
    if wants_slides:
        _write_slides(LessonOutline(lesson, runs, notation), options)
        return
    offline_runs = [
        OfflineRun(run, lesson.moments_of(index), budget_for(run, len(runs)))
        for index, run in enumerate(runs)
    ]
    write_file(options.output, lesson_file(lesson, offline_runs).encode())
