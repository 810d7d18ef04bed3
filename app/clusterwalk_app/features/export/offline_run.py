"""Chooses and renders the frames of one run for an offline file.

The stops of all three depths come first. A best-first search then adds the frames that clicks lead to,
those that take the fewest clicks first, until the budget is spent. Last come the questions of Hide answers.
"""

import heapq
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass
from itertools import count, islice
from typing import Any

from clusterwalk_app.features.export.clicks import Changes, figure_clicks, markup_clicks
from clusterwalk_app.features.export.selection import key_steps
from clusterwalk_app.frames.depth import DEPTHS, Depth, at_depth, depth_in
from clusterwalk_app.frames.frame import to_json
from clusterwalk_app.frames.viewport import AXES, ORIENTATION, viewport_of
from clusterwalk_app.methods.registry import frames_of, presenter_for
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.job import Job
from clusterwalk_app.runs.position import Position
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import _
from clusterwalk_app.text.queries import LinkValues

View = tuple[tuple[str, str], ...]  # view options and their values, sorted
Moment = tuple[int, int, View]  # step, beat, view


@dataclass(frozen=True)
class Budget:
    """How much a file may include. It is counted in frames, so that every machine makes the same file."""

    beats: int  # A depth with more stops than this is thinned out,
    steps: int  # to this many steps. Detail then keeps only the last beat of each.
    near: int  # The most frames that are added for clicks.
    far: int  # Frames more than one click away are added only while fewer than this have been.
    megabytes: int  # No click is followed once the detailed frames take this much, uncompressed.


LECTURE = Budget(beats=1_500, steps=300, near=2_000, far=850, megabytes=40)
LARGE = Budget(beats=250, steps=120, near=150, far=150, megabytes=10)
_MOST_LECTURE_OBJECTS = 100
_STOPS_IN_A_STEP = 4  # Steps has up to this many, so it keeps that many times fewer steps.
_SMALLEST_SHARE = 10  # Each run of a lesson gets at least one part in this many.
# A frame's distance is its number of clicks, plus these penalties for frames that are wanted less.
_MID_STEP = 2.2  # The last beat of its step can be shown in its place.
_IN_A_FIGURE = 0.4  # It takes a click on a figure, and not on a button.
_LASTING = 0.5  # It differs only in a lasting view option.
_NEAR = 1 + _IN_A_FIGURE


def budget_for(run: Run, run_count: int = 1) -> Budget:
    """Return the budget of one of the `run_count` runs that share a file."""
    whole = LECTURE if run.objects.n <= _MOST_LECTURE_OBJECTS else LARGE
    return Budget(*(max(count // run_count, count // _SMALLEST_SHARE) for count in astuple(whole)))


class OfflineRun(Job):
    """Gathers the frames for a file. The frames of `moments` are included whatever the budget."""

    def __init__(
        self, run: Run, moments: Iterable[LinkValues] = (), budget: Budget | None = None, key: Hashable = None
    ) -> None:
        self.run = run
        self._nbytes = 0
        self._presenter = presenter_for(run.reach())
        self._budget = budget or budget_for(run)
        self._wanted = [self._nearest_moment(link) for link in moments] or [(0, 0, ())]
        shared = set.intersection(*(set(view) for _step, _beat, view in self._wanted))
        self._base_view = at_depth(dict(self._lasting(tuple(shared))), "detail")
        self._stops = {depth: self._choose_stops(depth) for depth in DEPTHS}
        self._frames: dict[Moment, dict[str, Any]] = {}
        self._parts: dict[bytes, int] = {}  # Each trace and panel is stored once, as frames share most.
        self._points: dict[str, object] = {}
        self._queue: list[tuple[float, int, int, Moment]] = []
        self._distances: dict[Moment, float] = {}
        self._lasting_seen: set[View] = set()
        self._arrivals = count()
        super().__init__(key, self._gather(), run.data, run.objects.weight)

    @property
    def nbytes(self) -> int:
        return self._nbytes

    def check_limits(self) -> None:
        """The budget bounds the work, so a file is never refused."""

    @property
    def notice(self) -> str:
        """The sentence that says what was left out of a long run, or nothing."""
        included, total = len(self._stops["detail"]), len(self.run.steps)
        if included < total:
            return _(
                "This run is too large for one file, which holds only its coarse steps: "
                "{held} of the {total}.",
                held=included,
                total=total,
            )
        if any(beats[0] > 0 for beats in self._stops["detail"].values()):
            return _(
                "This run is too large for one file, which holds only its coarse steps: "
                "the last sentence of each."
            )
        return ""

    def content(self) -> dict[str, Any]:
        """Return what offline-source.js reads."""
        return {
            "lasting": self._presenter.lasting(),
            "walked": dict(sorted(self._base_view.items())),
            "steps": self._summaries(),
            "frames": list(self._frames.values()),
            "parts": [part.decode() for part in self._parts],
            "points": self._points,
        }

    def _nearest_moment(self, link: LinkValues) -> Moment:
        """Return the nearest moment that the run has."""
        presenter = self._presenter
        step, beat = Position.parse(link).nearest(
            len(self.run.steps), lambda i: presenter.timeline_entry(i).beats
        )
        return step, beat, tuple(sorted(presenter.view_in(link).items()))

    def _choose_stops(self, depth: Depth) -> dict[int, list[int]]:
        stops = self._presenter.stops(depth)
        if sum(map(len, stops.values())) <= self._budget.beats:
            return stops
        in_full = {0, *(step for step, _beat, _view in self._wanted if step in stops)}
        most = max(self._budget.steps // _STOPS_IN_A_STEP, 2) if depth == "steps" else self._budget.steps
        steps = sorted({*key_steps(self._presenter, most, depth), *in_full})
        return {s: stops[s][-1:] if depth == "detail" and s not in in_full else stops[s] for s in steps}

    def _summaries(self) -> list[dict[str, Any]]:
        """Describe the steps that are included, each with only the stops that are."""
        weights = self._overview_weights()
        return [
            self._presenter.summary(step)
            | {"stops": {depth: stops.get(step, []) for depth, stops in self._stops.items()}}
            | {"weight": weights.get(step, 1)}
            for step in sorted({step for stops in self._stops.values() for step in stops})
        ]

    def _overview_weights(self) -> dict[int, float]:
        """Give each step the time of those left out after it, so that Play keeps the pace it has online."""
        included = self._stops["overview"]
        weights, latest = dict.fromkeys(included, 0.0), min(included)
        for step, beats in self._presenter.stops("overview").items():
            latest = step if step in included else latest
            weights[latest] += (
                self._presenter.timeline_entry(step).weight * len(beats) / len(included[latest])
            )
        return weights

    def _gather(self) -> Iterator[None]:
        for moment in self._wanted:
            self._add_frame(moment, 0)
            yield
        yield from self._add_stops("overview")
        yield from self._add_stops("steps")
        most_bytes = self.nbytes + self._budget.megabytes * 1e6
        yield from self._add_stops("detail")
        base_count = len(self._frames)
        most = base_count + self._budget.near
        while self._queue and len(self._frames) < most and self.nbytes < most_bytes:
            distance, _rank, _arrival, moment = heapq.heappop(self._queue)
            if distance > _NEAR and len(self._frames) >= base_count + self._budget.far:
                break
            try:
                self._add_frame(moment, distance)
            except Refusal:  # A view that one moment offers need not suit another.
                continue
            yield
        yield from self._add_questions()

    def _add_questions(self) -> Iterator[None]:
        """Give frames what Hide answers shows in their place. A lasting view shares that of the base view."""
        frames = frames_of(self.run)
        for (step, beat, view), frame in self._frames.items():
            if view == self._lasting(view) and at_depth(dict(view), "detail") != self._base_view:
                continue
            asked = frames.while_hidden(step, beat, dict(view))
            frame["asked"] = {ask: self._packed(each) for ask, each in asked.items()}
            yield

    def _add_stops(self, depth: Depth) -> Iterator[None]:
        for moment in self._every_stop(at_depth(self._base_view, depth)):
            self._add_frame(moment, 0)
            yield

    def _every_stop(self, options: Mapping[str, str]) -> list[Moment]:
        view, stops = tuple(sorted(options.items())), self._stops[depth_in(options)]
        return [(step, beat, view) for step, beats in stops.items() for beat in beats]

    def _lasting(self, view: View) -> View:
        return tuple(option for option in view if option[0] in self._presenter.lasting())

    def _add_frame(self, moment: Moment, distance: float) -> None:
        if moment in self._frames:
            return
        step, beat, view = moment
        frame = self._presenter.rendered(step, beat, dict(view))
        self._frames[moment] = self._packed(frame)
        if (lasting := self._lasting(view)) not in self._lasting_seen:
            self._lasting_seen.add(lasting)
            for rank, elsewhere in enumerate(self._every_stop(dict(lasting))):
                self._enqueue(elsewhere, max(distance, 1 + _LASTING), rank)
        if frame["depth"] != "detail":  # A click there shows the frame that it has in detail.
            return
        for rank, changes in enumerate(markup_clicks(frame)):
            self._follow_click(moment, changes, distance + 1, rank)
        if not distance:  # A figure has many points to click, and much the same ones in every view.
            for rank, changes in enumerate(islice(figure_clicks(frame), self._budget.near)):
                self._follow_click(moment, changes, 1 + _IN_A_FIGURE, rank)

    def _packed(self, frame: dict[str, Any]) -> dict[str, Any]:
        """Store a frame's large members as parts, and return the frame with their positions instead.

        A figure becomes its layout and then its traces, since a step seldom changes more than a few of those.
        """
        self._add_points(frame)
        figure = frame["figure"]
        return frame | {
            "panels": [self._part_index(panel) for panel in frame["panels"]],
            "figure": [self._part_index(part) for part in (figure["layout"], *figure["data"])],
            **{name: self._part_index(frame[name]) for name in ("legend", "readouts")},
        }

    def _add_points(self, frame: Mapping[str, Any]) -> None:
        axes = "\n".join(frame["view"].get(key, "") for key in (*AXES, *ORIENTATION))
        if axes not in self._points and any("pick" in t.get("meta", {}) for t in frame["figure"]["data"]):
            self._points[axes] = viewport_of(self.run.objects, frame["view"]).shared_points(self.run.objects)

    def _part_index(self, part: object) -> int:
        text = to_json(part)
        if text not in self._parts:
            self._parts[text] = len(self._parts)
            self._nbytes += len(text)
        return self._parts[text]

    def _follow_click(self, moment: Moment, changes: Changes, distance: float, rank: int) -> None:
        """Queue the moment that a click leads to, by the same rules as the player's `go`."""
        step, beat, view = moment
        if "step" in changes or "beat" in changes:
            view, beat = self._lasting(view), 0 if "step" in changes else beat
        step, beat, view = self._nearest_moment(
            {**dict(view), "step": str(step), "beat": str(beat), **changes}
        )
        if not (beats := self._stops["detail"].get(step)):
            return
        if view == self._lasting(view):
            distance += _LASTING
        elif beat != beats[-1]:
            self._enqueue((step, beats[-1], view), distance, rank)
            distance += _MID_STEP
        self._enqueue((step, max(beat, beats[0]), view), distance, rank)

    def _enqueue(self, moment: Moment, distance: float, rank: int) -> None:
        """Queue by distance and then rank, so every step gets its first clicks before any gets its last."""
        if distance < self._distances.get(moment, float("inf")):
            self._distances[moment] = distance
            heapq.heappush(self._queue, (distance, rank, next(self._arrivals), moment))
