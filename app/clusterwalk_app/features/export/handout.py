"""A run as a worked solution: for each step, its sentences, and the figure and tables that it ends with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup

from clusterwalk.step import Step
from clusterwalk_app.features.export.selection import key_steps
from clusterwalk_app.frames.context import PAGE_ROWS, FrameContext, Page, precision_of
from clusterwalk_app.frames.depth import Depth
from clusterwalk_app.frames.frame import Pseudocode, to_json
from clusterwalk_app.frames.presenter import Presenter
from clusterwalk_app.methods.summary.showing import SUMMARY_PANELS
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.text import point, using_precision
from clusterwalk_app.text.direction import isolated

_MOST_LECTURE_OBJECTS = 60
_MOST_STEPS, _MOST_LARGE_STEPS = 64, 30
_MOST_SENTENCES = 60
_MOST_GIVEN_COLUMNS = 12


class _PrintContext(FrameContext):
    def page(self, length: int, option: str = "page", size: int = PAGE_ROWS, holding: int = 0) -> Page:
        """Show a table of lecture size whole, since its pages cannot be turned on paper."""
        whole = max(size, length) if self.n <= _MOST_LECTURE_OBJECTS else size
        return super().page(length, option, whole, holding)


@dataclass(frozen=True)
class HandoutSection:
    heading: str
    sentences: list[Markup]
    left_out: int  # how many sentences are skipped before the last one
    frame: dict[str, Any]  # rendered, without its pseudocode
    figures: str  # as JSON: the plot's, and then each panel's


def is_lecture_size(objects: Objects) -> bool:
    return objects.n <= _MOST_LECTURE_OBJECTS


def handout_steps(presenter: Presenter[Step], depth: Depth) -> list[int]:
    most = _MOST_STEPS if is_lecture_size(presenter.run.objects) else _MOST_LARGE_STEPS
    return key_steps(presenter, most, depth)


def handout_beats(stops: list[int]) -> list[int]:
    """Choose among a step's stops: all of them, or the first ones and the last."""
    return [*stops[:-1][: _MOST_SENTENCES - 1], stops[-1]]


def _shared_heading(headings: list[str]) -> str:
    """Return what the headings share, such as “Merge 2” for “Merge 2 · shrink” and its neighbours."""
    first, *others = (heading.split(" · ") for heading in headings)
    return " · ".join(part for part in first if all(part in other for other in others)) or headings[0]


def section(presenter: Presenter[Step], step: int, view: Mapping[str, str]) -> HandoutSection:
    context = _PrintContext.of(presenter.run.objects, view)
    stops = presenter.timeline_entry(step).stops(context.depth)
    beats = handout_beats(stops)
    frames = [presenter.frame(step, beat, context) for beat in beats]
    rendered = frames[-1].rendered()
    if context.depth == "overview":  # Its other panels are for finding one's way on a screen.
        rendered["panels"] = [panel for panel in rendered["panels"] if panel["id"] in SUMMARY_PANELS]
    figures = [rendered["figure"], *(panel["figure"] for panel in rendered["panels"] if panel["figure"])]
    sentences = [frame.narration for frame in frames]
    heading = _shared_heading([frame.heading for frame in frames])
    return HandoutSection(heading, sentences, len(stops) - len(beats), rendered, to_json(figures).decode())


def pseudocode(presenter: Presenter[Step], view: Mapping[str, str]) -> Pseudocode:
    context = FrameContext.of(presenter.run.objects, view)
    return presenter.overview(context).idea if context.depth == "overview" else presenter.pseudocode(context)


def given_rows(objects: Objects) -> list[tuple[str, str]]:
    """Return the objects' names and values, if there are few enough to work with by hand."""
    if objects.n > _MOST_LECTURE_OBJECTS or objects.values.shape[1] > _MOST_GIVEN_COLUMNS:
        return []
    if objects.categorical or np.isnan(objects.values).any():
        return []
    with using_precision(precision_of(objects)):
        return [(isolated(objects.name(row)), point(objects.values[row])) for row in range(objects.n)]
