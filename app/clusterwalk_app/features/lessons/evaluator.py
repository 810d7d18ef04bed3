"""Works out a lesson's plan: its runs, values, cues and claims."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TypeVar, get_args

from markupsafe import Markup

from clusterwalk.step import Step
from clusterwalk_app.data.inline import inline_reference
from clusterwalk_app.features.lessons.course import Lesson
from clusterwalk_app.features.lessons.errors import at
from clusterwalk_app.features.lessons.expressions import evaluate
from clusterwalk_app.features.lessons.plan import CuePlan, RunPlan, Setting
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.depth import Depth
from clusterwalk_app.frames.notation import notation_for
from clusterwalk_app.frames.presenter import Presenter
from clusterwalk_app.methods.facts import counted, step_index
from clusterwalk_app.methods.registry import algorithm_named, facts_of, presenter_for
from clusterwalk_app.refusal import Refusal, unknown
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.runs.name_lists import joined
from clusterwalk_app.runs.position import Position
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message
from clusterwalk_app.text.direction import without_isolates
from clusterwalk_app.text.languages import ENGLISH, using_language

Value = TypeVar("Value")


@dataclass(frozen=True)
class Cue:
    """The moment of a run that a passage shows."""

    run: Run
    position: Position
    view: dict[str, str]
    only: list[str] | None  # the parts of the player that show beside the plot; None for all
    controls: bool  # whether the player's buttons show at once
    sentence: str  # in English, which `says` quotes

    @property
    def link(self) -> dict[str, str]:
        """The step, the beat and the view options, as the player takes them."""
        return {"step": str(self.position.step), "beat": str(self.position.beat), **self.view}


def _as_in_link(settings: Mapping[str, Setting] | None) -> dict[str, str]:
    def written(value: Setting) -> str:
        if isinstance(value, list):
            return joined(value)
        return str(value).lower() if isinstance(value, bool) else str(value)

    return {key: written(value) for key, value in (settings or {}).items()}


def _side_panels(presenter: Presenter[Step]) -> list[str]:
    """Return the panels that `show=` can open, which are those that the run's frames offer."""
    context = FrameContext.of(presenter.run.objects, {})
    one_of_each_kind = {step.kind: index for index, step in enumerate(presenter.steps)}.values()
    frames = [presenter.frame(*presenter.locate(index, None), context) for index in one_of_each_kind]
    by_readouts = {readout.show for frame in frames for readout in frame.readouts if readout.show}
    panels = "".join(panel.html for frame in frames for panel in frame.panels())
    return sorted(by_readouts | set(re.findall(r'data-go="show=(\w+)"', panels)))


class _Definitions(Mapping[str, Value]):
    """Named values. Each is worked out when it is defined or, if `is_lazy`, when it is first read."""

    def __init__(self, is_lazy: bool) -> None:
        self._is_lazy = is_lazy
        self._makers: dict[str, Callable[[], Value]] = {}

    def define(self, name: str, make: Callable[[], Value]) -> None:
        remembered = cache(make)
        if not self._is_lazy:
            remembered()
        self._makers[name] = remembered

    def __getitem__(self, name: str) -> Value:
        return self._makers[name]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


class LessonEvaluator:
    def __init__(self, lesson: Lesson, engine: Engine, notation: str, is_lazy: bool = False) -> None:
        """A lazy evaluator makes only the runs that are read, and so does not find every mistake."""
        self.lesson, self._engine, self._notation = lesson, engine, notation
        self._place = lesson.plan_text.place
        self.runs, self.scope = _Definitions[Run](is_lazy), _Definitions[object](is_lazy)
        for name, plan in lesson.plan.runs.items():
            self.runs.define(name, partial(self._run, name, plan))
            self.scope.define(name, partial(self._facts, name))
        symbols = notation_for(notation)
        written_symbols = {
            "TC": symbols.total,
            "TC_indexed": Markup("{}<sub>{}</sub>").format(symbols.total, symbols.pair),
            "C_indexed": Markup("C<sub>{}{}</sub>").format(symbols.member, symbols.pair),
        }
        for name in written_symbols.keys() - self.runs.keys():
            self.scope.define(name, partial(written_symbols.get, name))
        for name, expression in lesson.plan.values.items():
            self.scope.define(name, partial(self._value, name, expression))

    def _facts(self, name: str) -> object:
        return facts_of(self.runs[name])

    def _value(self, name: str, expression: str) -> object:
        with at(self._place("values", name)):
            return evaluate(expression, self.scope)

    def _run(self, name: str, plan: RunPlan) -> Run:
        settings = _as_in_link(plan.model_extra)
        with at(self._place("runs", name, "algorithm")):
            known = [parameter.name for parameter in algorithm_named(plan.algorithm).all_parameters]
        for key in sorted(settings.keys() - set(known)):
            with at(self._place("runs", name, key)):
                raise unknown(key, known)
        if plan.file:
            with at(self._place("runs", name, "file")):
                settings["data"] = self.lesson.folder.data_reference(plan.file, self._engine.catalog)
        elif plan.points:
            with at(self._place("runs", name, "points")):
                if len(set(map(len, plan.points.values()))) > 1 or not all(plan.points.values()):
                    raise Refusal(Message("Give every point the same number of coordinates."))
                settings["data"] = inline_reference(list(plan.points), list(plan.points.values()))
        try:
            return self._engine.finished(plan.algorithm, settings)
        except Refusal as refusal:
            with at(self._place("runs", name, *filter(settings.__contains__, [refusal.field]))):
                raise

    def run_named(self, name: str) -> Run:
        if name not in self.runs:
            raise unknown(name, self.runs)
        return self.runs[name]

    def varied(self, run: Run, changes: Mapping[str, Setting]) -> Run:
        """Return the finished run that differs from this one in those settings."""
        known = [parameter.name for parameter in run.algorithm.all_parameters]
        for key in sorted(changes.keys() - set(known)):
            raise unknown(key, known)
        return self._engine.finished(run.algorithm.name, run.settings.link | _as_in_link(changes))

    def cue(self, plan: CuePlan, variant: Run | None = None) -> Cue:
        """Find the moment in the run that the plan names, or in a variant of that run."""
        run = variant or self.run_named(plan.run)
        presenter, view = presenter_for(run), _as_in_link(plan.model_extra)
        for key in sorted(view.keys() - presenter.view_in(view).keys()):
            raise unknown(key, [*CuePlan.model_fields, *presenter.lasting(), *presenter.passing_options])
        if "show" in view and view["show"] not in (offered := _side_panels(presenter)):
            raise unknown(view["show"], offered)
        if "depth" in view and view["depth"] not in get_args(Depth):
            raise unknown(view["depth"], get_args(Depth))
        if self._notation:
            view["notation"] = self._notation
        index, context = step_index(run, plan.step, plan.nth), FrameContext.of(run.objects, view)
        beats: Sequence[int] = range(presenter.timeline_entry(index).beats)
        with using_language(ENGLISH):
            if plan.line is not None:
                beats = [beat for beat in beats if presenter.frame(index, beat, context).line == plan.line]
            beat = counted(beats, plan.beat)
            frame = presenter.frame(index, beat, context)
            sentence = without_isolates(frame.narration.striptags())
            parts = ["narration", *(panel.id for panel in frame.panels()), "pseudocode"]
        for part in sorted(set(plan.only or ()) - set(parts)):
            raise unknown(part, parts)
        return Cue(run, Position(index, beat), view, plan.only, plan.controls, sentence)

    def check_claims(self, name: str) -> None:
        for claim in self.lesson.plan.passages[name].claims:
            with at(self._place("passages", name, "claims", holding=claim)):
                if evaluate(claim, self.scope) is not True:
                    message = Message(
                        "The run does not bear out “{claim}”; mend the claim and its text.", claim=claim
                    )
                    raise Refusal(message)
