"""A page that steps with no server and no network."""

from collections.abc import Iterable, Mapping
from typing import Any

from clusterwalk_app.course.rendering import RenderedLesson
from clusterwalk_app.frames.frame import to_json
from clusterwalk_app.resources import PLAYER_STYLES
from clusterwalk_app.runs.links import query
from clusterwalk_app.sharing.bundle import import_map, packed, packed_plotly, styles
from clusterwalk_app.sharing.caption import caption_of
from clusterwalk_app.sharing.held_run import HeldRun
from clusterwalk_app.text.markup import render

_STYLES = ["css/base.css", "css/site.css", *PLAYER_STYLES, "css/sharing.css", "css/sharing-present.css"]


def _one_file(
    template: str,
    runs: Iterable[tuple[Mapping[str, str], HeldRun]],
    entries: list[str],
    sheets: Iterable[str] = (),
    **context: Any,
) -> str:
    """The template extends sharing/file.html. A run comes with the settings that the page knows it by."""
    held = [
        {"algorithm": run.run.algorithm.name, "settings": dict(settings), **run.finish().content()}
        for settings, run in runs
    ]
    html = render(
        template,
        offline=True,
        styles=styles([*_STYLES, *sheets]),
        modules=import_map("js/sharing/unpack.js", "js/page.js", *entries),
        entries=["js/page.js", *entries],
        plotly=packed_plotly(),
        held=packed(to_json(held)),
        **context,
    )
    return str(html)


def run_file(held: HeldRun, view: Mapping[str, str] | None = None) -> str:
    """It opens at the start, with the lasting view options that are given."""
    run = held.run
    return _one_file(
        "sharing/run_file.html",
        [({}, held)],
        ["js/sharing/lone-player.js"],
        caption=caption_of(run),
        coarse=held.notice,
        algorithm=run.algorithm.name,
        run_query="",
        moment=query(view),
    )


def lesson_file(lesson: RenderedLesson, held: list[HeldRun]) -> str:
    """`held` has each of the lesson's runs, in order."""
    return _one_file(
        "sharing/lesson_file.html",
        zip((link.settings for link in lesson.runs), held, strict=True),
        ["js/sharing/lesson-file.js"],
        ["css/lessons.css", "css/sharing-lesson.css"],
        lesson=lesson,
        is_coarse=any(run.notice for run in held),
    )
