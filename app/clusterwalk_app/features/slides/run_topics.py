"""The topics of a run's deck: a cover, the data, the algorithm, and then its moments."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from markupsafe import escape

from clusterwalk.step import Step
from clusterwalk_app.features.export.caption import caption_of
from clusterwalk_app.features.export.handout import (
    given_rows,
    handout_beats,
    handout_steps,
    is_lecture_size,
    pseudocode,
)
from clusterwalk_app.features.slides.blocks import EMPTY_CELL
from clusterwalk_app.features.slides.content import Cell, Chart, Exhibit, Paragraph, Piece, Table, Topic
from clusterwalk_app.features.slides.deck import Outline
from clusterwalk_app.features.slides.inline import line_from
from clusterwalk_app.features.slides.moments import Rendered, picture_of, topic_of, with_filled_tables
from clusterwalk_app.frames.charts import axis, chart
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.depth import Depth, depth_in
from clusterwalk_app.frames.frame import Frame, Line
from clusterwalk_app.frames.palette import ACCENT, INK, MUTED
from clusterwalk_app.frames.presenter import Presenter
from clusterwalk_app.methods.registry import frames_of, method_of, presenter_for
from clusterwalk_app.parameters import Choice
from clusterwalk_app.questions.questioner import unclustered_plot
from clusterwalk_app.runs.links import explorer_link
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, _, number
from clusterwalk_app.text.languages import current_language
from clusterwalk_app.text.queries import LinkValues

ANSWERS = Choice(
    "answers",
    Message("answers"),
    Message("Whether a slide with a question comes before each answer."),
    options={"shown": Message("Show the answers at once"), "hidden": Message("Ask before each answer")},
)
_MOST_MOMENTS, _MOST_LARGE_MOMENTS = 200, 60
_MOST_CHARTED_STEPS = 200
_MOST_OBJECTS_BESIDE_A_MATRIX = 7
_GIVEN_ROWS = 12  # More points than this stand in several columns.


def deck_view(run: Run, given: LinkValues) -> dict[str, str]:
    """Pick the options of a run's deck out of a link. A side panel would be repeated on every slide."""
    view = {key: given[key] for key in method_of(run).presenter.lasting() if given.get(key) and key != "show"}
    depth_in(view)  # This refuses an unknown one before any work is done.
    return view | (
        {"answers": "hidden"} if ANSWERS.parse(given.get("answers") or "shown") == "hidden" else {}
    )


def chosen_moments(presenter: Presenter[Step], depth: Depth) -> list[tuple[int, int]]:
    """Tell the handout's steps in full while there is room, and the rest by their last moments."""
    steps = handout_steps(presenter, depth)
    spare = (_MOST_MOMENTS if is_lecture_size(presenter.run.objects) else _MOST_LARGE_MOMENTS) - len(steps)
    moments = []
    for step in steps:
        beats = handout_beats(presenter.timeline_entry(step).stops(depth))
        spare -= len(beats) - 1
        moments += [(step, beat) for beat in (beats if spare >= 0 else beats[-1:])]
    return moments


class RunOutline(Outline):
    def __init__(self, run: Run, view: Mapping[str, str], data: str | None = None) -> None:
        """The run must be finished. `data` is what links call its data set, or "" if no link can name it."""
        self._run, self._presenter, self._frames = run, presenter_for(run), frames_of(run)
        self._view = {key: value for key, value in view.items() if key != "answers"}
        self._asks, self._depth = "answers" in view, depth_in(view)
        self._context = FrameContext.of(run.objects, self._view)
        self._settings = run.settings.link | ({} if data is None else {"data": data})
        self._moments = chosen_moments(self._presenter, self._depth)
        self._caption = caption_of(run)
        self.title, self.data, self.object_count = self._caption.title, run.data, run.objects.n

    @property
    def notice(self) -> str:
        """The sentence that says what was left out of a long run, or nothing."""
        shown, total = len(self._moments), sum(map(len, self._presenter.stops(self._depth).values()))
        if shown == total:
            return ""
        return _(
            "This run is too long to show in full. These slides have {shown} of its {total} moments.",
            shown=shown,
            total=total,
        )

    def topics(self) -> Iterator[tuple[Topic, float]]:
        for topic in filter(None, (self._cover(), self._given(), self._algorithm())):
            yield topic, 0
        asked_before = None
        for place, (step, beat) in enumerate(self._moments):
            share = place / len(self._moments)
            hidden = self._frames.while_hidden(step, beat, self._view) if self._asks else {}
            answer: Rendered = hidden.get("shown") or self._presenter.rendered(step, beat, self._view)
            if question := hidden.get("beat"):
                asked = step, question["narration"], question["panels"]
                if asked != asked_before:  # Several sentences can share one question.
                    yield self._topic(question, present=1, answers="hidden", ask="beat"), share
                    if "blanks" in hidden:
                        answer = with_filled_tables(answer, hidden["blanks"])
                asked_before = asked
            if "shown" in hidden:
                yield self._topic(answer, present=1, answers="hidden", ask="shown"), share
            else:
                yield self._topic(answer), share

    def _link(self, **moment: object) -> str:
        if not self._settings["data"]:
            return ""
        moment = {**self._view, **moment, "lang": current_language().code}
        return "./" + explorer_link(self._run.algorithm, self._settings, **moment)

    def _topic(self, frame: Rendered, **mode: object) -> Topic:
        topic = topic_of(frame, self._run.objects, self._link(step=frame["step"], beat=frame["beat"], **mode))
        has_chart = any(panel["id"] == "progress" for panel in frame["panels"])
        return (
            replace(topic, exhibits=[*topic.exhibits, *self._progress(frame["step"])]) if has_chart else topic
        )

    def _progress(self, step: int) -> Iterator[Exhibit]:
        """Draw Overview's chart, as far as the run has got."""
        entries = (self._presenter.timeline_entry(index) for index in range(step + 1))
        values = [float(entry.progress) for entry in entries if entry.progress is not None]
        if len(values) < 2:
            return
        overview = self._presenter.overview(self._context)
        places = sorted({*range(0, len(values), len(values) // _MOST_CHARTED_STEPS + 1), len(values) - 1})
        common = {"type": "scatter", "showlegend": False}
        line = {"x": places, "y": [values[place] for place in places], "line": {"color": INK, "width": 2}}
        line |= {
            "mode": "lines" if overview.chart == "line" else "markers",
            "marker": {"color": INK, "size": 8},
        }
        now = {"x": places[-1:], "y": values[-1:], "mode": "markers", "marker": {"color": ACCENT, "size": 11}}
        figure = chart([common | line, common | now], xaxis=axis(visible=False), yaxis=axis())
        title = f"{overview.chart_title}: {number(values[-1])}"
        yield Exhibit(Paragraph.of(overview.chart_title, bold=True), [Chart(figure, title)])

    def _cover(self) -> Topic:
        caption, pieces = self._caption, [Piece(self._caption.size)]
        for label, value in caption.settings:
            pieces += [Piece(f" · {label} "), Piece(value, bold=True)]
        # The notices at the end of a run speak of its result.
        notices = [*map(str, self._run.notices)] if self._asks else [*caption.notices]
        prose = [
            Paragraph(tuple(pieces)),
            *(Paragraph.of(notice, MUTED) for notice in (*notices, self.notice) if notice),
        ]
        return Topic(Paragraph.of(self.title), prose=prose, link=self._link(), is_cover=True)

    def _given(self) -> Topic | None:
        objects = self._run.objects
        if not (given := given_rows(objects)):
            return None
        names = [Cell(Paragraph.of(name, bold=True)) for name, _position in given]
        if objects.is_matrix:
            rows = [[EMPTY_CELL, *(Cell(name.paragraph._replace(align="right")) for name in names)]]
            for name, values in zip(names, objects.values.tolist(), strict=True):
                rows.append(
                    [name, *(Cell(Paragraph.of(number(each))._replace(align="right")) for each in values)]
                )
            table = Table(rows, 1)
        else:
            pairs = [[name, Cell(Paragraph.of(row[1]))] for name, row in zip(names, given, strict=True)]
            across = -(-len(pairs) // _GIVEN_ROWS) if objects.values.shape[1] <= 2 else 1
            down = -(-len(pairs) // across)
            pairs += [[EMPTY_CELL] * 2] * (across * down - len(pairs))
            table = Table([[cell for pair in pairs[row::down] for cell in pair] for row in range(down)])
        frame = Frame("", escape(""), lambda: unclustered_plot(self._context))
        rendered = self._presenter.with_enough_digits(frame).rendered() | {"view": self._view}
        is_wide = objects.is_matrix and objects.n > _MOST_OBJECTS_BESIDE_A_MATRIX
        exhibit = Exhibit(None, [table], is_needed=True)
        return Topic(
            Paragraph.of(_("The data")),
            picture=None if is_wide else picture_of(rendered, objects),
            exhibits=[exhibit],
            link=self._link(),
        )

    def _algorithm(self) -> Topic:
        prose = []
        for place, line in enumerate(pseudocode(self._presenter, self._view), 1):
            text, rules = (line.text, line.rules) if isinstance(line, Line) else (line, {})
            prose.append(line_from(escape(text))._replace(level=1, bullet=place))
            for label, rule in rules.items():
                pieces = (Piece(f"{label} ", bold=True), *line_from(escape(rule)).pieces)
                prose.append(Paragraph(pieces, level=2))
        title = _("The idea") if self._depth == "overview" else _("Algorithm")
        return Topic(Paragraph.of(title), prose=prose, link=self._link())
