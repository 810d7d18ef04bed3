"""The base class of the presenters, which turn one algorithm's steps into frames."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

from clusterwalk.pauses import pause_point
from clusterwalk.step import Step
from clusterwalk_app.frames.context import FrameContext, precision_of
from clusterwalk_app.frames.depth import Depth, TimelineEntry, at_depth
from clusterwalk_app.frames.frame import Frame, Pseudocode
from clusterwalk_app.frames.overview import Overview, overview_panels
from clusterwalk_app.frames.palette import using_palette
from clusterwalk_app.frames.viewport import AXES, ORIENTATION
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, number, told_apart, using_precision

StepT = TypeVar("StepT", bound=Step, covariant=True)
KindT = TypeVar("KindT", bound=Step)
Text = TypeVar("Text")

QUESTION_OPTIONS = ("ask", "answer", "past")  # questions/question_frames.py describes them.
CLUSTER_PAGE = "cluster_page"  # The view option that turns the pages of the result's summary.


class Presenter(ABC, Generic[StepT]):
    """Turns one run's steps into frames.

    The run may still be computing, so a frame that needs a later step must `reach` it first.
    """

    lasting_options: ClassVar[tuple[str, ...]] = ()  # View options that stay on from beat to beat.
    passing_options: ClassVar[tuple[str, ...]] = ()  # View options that end with the beat.

    def __init__(
        self, run: Run[StepT], with_summary: Callable[["Presenter[Any]", Frame, FrameContext], Frame]
    ) -> None:
        """`with_summary` adds what the run found to its last frame."""
        self.run = run
        self._with_summary = with_summary
        self.steps: Sequence[StepT] = run.steps

    @abstractmethod
    def timeline_entry(self, index: int) -> TimelineEntry:
        """Return a step's place in the timeline. This is called for every step, so it must be cheap."""

    @abstractmethod
    def pseudocode(self, context: FrameContext) -> Pseudocode:
        """Return the lines that a frame's `line` counts."""

    @abstractmethod
    def compose(self, index: int, beat: int, context: FrameContext) -> Frame:
        """Make the frame of one beat. Other code asks for it through `frame`."""

    @abstractmethod
    def overview(self, context: FrameContext) -> Overview:
        """Return the idea of the algorithm in a few lines, and what its chart of progress shows."""

    @abstractmethod
    def compose_overview(self, index: int, beat: int, context: FrameContext) -> Frame:
        """Make the frame of one of Overview's stops: a picture, one plain sentence, and no tables."""

    def frame(self, index: int, beat: int, context: FrameContext) -> Frame:
        """Return the frame of one beat, with numbers that can be worked with."""
        pause_point()
        compose = self._overview_frame if context.depth == "overview" else self.compose
        frame = self.written(lambda: compose(index, beat, context))
        if self._is_last_stop(index, beat, context.depth):
            frame = self._with_summary(self, frame, context)
        return self.with_enough_digits(frame)

    def _is_last_stop(self, index: int, beat: int, depth: Depth) -> bool:
        if self.steps[index].kind != "finished":
            return False
        shown = self.overview_stop(index, beat)[1] if depth == "overview" else beat
        return shown >= self.timeline_entry(index).stops(depth)[-1]

    def written(self, write: Callable[[], Text]) -> Text:
        """Write positions with the digits that the data need, and two numbers alike only if they tie."""
        with using_precision(precision_of(self.run.objects)):
            return told_apart(write)

    def with_enough_digits(self, frame: Frame) -> Frame:
        """Give a frame's plot and panels, which are made later, the digits that they need."""
        plot = using_precision(precision_of(self.run.objects))(frame.plot)
        return replace(frame, plot=plot, panels=lambda: self.written(frame.panels))

    def stops(self, depth: Depth) -> dict[int, list[int]]:
        """Return the steps at which a depth stops, each with its beats."""
        every_step = ((index, self.timeline_entry(index).stops(depth)) for index in range(len(self.steps)))
        return {index: beats for index, beats in every_step if beats}

    def overview_stop(self, index: int, beat: int) -> tuple[int, int]:
        """Return the stop that Overview shows for a position: one in its step, or else the one before it."""
        if stops := self.timeline_entry(index).stops("overview"):
            return index, next((stop for stop in stops if stop >= beat), stops[-1])
        for earlier in reversed(range(index)):
            if stops := self.timeline_entry(earlier).stops("overview"):
                return earlier, stops[-1]
        raise AssertionError("The first step of a run must have a stop in Overview.")

    def _overview_frame(self, index: int, beat: int, context: FrameContext) -> Frame:
        index, beat = self.overview_stop(index, beat)
        frame = self.compose_overview(index, beat, context)
        charted = index if frame.charted_step is None else frame.charted_step
        values = self._first_progress(range(index + 1)), self._first_progress(range(charted, -1, -1))
        overview = self.overview(context)
        return replace(frame, panels=lambda: [*overview_panels(overview, frame, *values), *frame.panels()])

    def _first_progress(self, indexes: range) -> str:
        values = (self.timeline_entry(index).progress for index in indexes)
        return next((number(value) for value in values if value is not None), "")

    def step_at(self, index: int, kind: type[KindT]) -> KindT:
        """Return a step whose kind follows from its place in the run, such as the first or the last."""
        step = self.steps[index]
        assert isinstance(step, kind)
        return step

    def result_slots(self, context: FrameContext) -> list[int]:
        """Return the palette slot of each cluster of the finished run, in the order of the labels."""
        return list(range(self.run.options["k"]))

    def closing_notices(self) -> list[str]:
        """Return the warnings that somebody who reads only the result must still see."""
        return []

    @classmethod
    def lasting(cls) -> tuple[str, ...]:
        """Return the names of all the view options that stay on from beat to beat."""
        return ("depth", "notation", *AXES, *ORIENTATION, "show", *cls.lasting_options)

    @classmethod
    def view_in(cls, given: Mapping[str, str]) -> dict[str, str]:
        """Pick the view options out of a link's keys."""
        keys = (*cls.lasting(), "page", CLUSTER_PAGE, *cls.passing_options, *QUESTION_OPTIONS)
        view = {key: given[key] for key in keys if given.get(key)}
        return at_depth(view, "detail") if view.get("depth") == "detail" else view

    def summary(self, index: int) -> dict[str, Any]:
        """Return a step's timeline entry as the player receives it."""
        return {"step": index, "kind": self.steps[index].kind, **self.timeline_entry(index).summary()}

    def locate(self, step: int | None, beat: int | None) -> tuple[int, int]:
        """Check a step and a beat, where None means the last one. The run must have got that far."""
        last = len(self.steps) - 1
        index = last if step is None else step
        if index > last:
            raise Refusal(
                Message("This run has steps 0 to {last}; ask for one of those.", last=last), status=404
            )
        last = self.timeline_entry(index).beats - 1
        if beat is not None and beat > last:
            raise Refusal(
                Message("This step has beats 0 to {last}; ask for one of those.", last=last), status=404
            )
        return index, last if beat is None else beat

    def rendered(self, step: int | None, beat: int | None, given: Mapping[str, str]) -> dict[str, Any]:
        """Return a frame as the player receives it, with its place in the run and its view options."""
        index, beat = self.locate(step, beat)
        with self.viewing(given) as context:
            return self.for_player(index, beat, context, self.frame(index, beat, context))

    @contextmanager
    def viewing(self, given: Mapping[str, str]) -> Iterator[FrameContext]:
        """Put a link's colours in force, and yield the context that its view options describe."""
        with using_palette(given.get("looks", "")):
            context = FrameContext.of(self.run.objects, self.view_in(given))
            yield replace(context, hides_next_move=bool(given.get("quiz")))

    def for_player(self, index: int, beat: int, context: FrameContext, frame: Frame) -> dict[str, Any]:
        """Render a frame, and add its place in the run and its view options."""
        view = dict(context.view)
        return {
            **{key: value for key, value in self.summary(index).items() if key != "progress"},
            "depth": context.depth,
            "beat": beat,
            "view": view,
            "lasting": {key: view[key] for key in self.lasting() if key in view},
            **frame.rendered(() if context.depth == "overview" else self.pseudocode(context)),
        }
