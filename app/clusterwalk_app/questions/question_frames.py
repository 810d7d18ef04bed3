"""Chooses the question that a link asks for, and makes its frame.

| In the link | The frame |
|---|---|
| `ask=move` | The quiz's question at or after `step`. With `answer=` it is marked, or answered by `shown` |
| `since=4` | The quiz's first question from step 4 up to `step`, or the usual frame if there is none |
| `past=9.2` | The quiz's question also offers to jump past it, to step 9, beat 2 |
| `ask=beat` | The question of Hide answers about this beat. `ask=blanks` has its blanks filled in |
| `ask=shown` | The usual frame, without what Hide answers is going to ask for next |
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain
from typing import Any

from markupsafe import Markup

from clusterwalk.step import Step
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.frame import Frame, Panel, panel
from clusterwalk_app.frames.presenter import QUESTION_OPTIONS, Presenter
from clusterwalk_app.questions.marking import mark
from clusterwalk_app.questions.question import ANSWER, Question, QuestionTable
from clusterwalk_app.questions.questioner import Questioner, RunQuestion
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.position import STEP, Position
from clusterwalk_app.text import Message, _
from clusterwalk_app.text.markup import sentences
from clusterwalk_app.text.queries import query

SHOW_ME = "shown"  # The `answer` of a student who gives up.
_STEPS_TO_NEXT_QUESTION = 12  # No algorithm takes more steps than this between two moves.

Rendered = dict[str, Any]


def last_step_needed(step: int | None, given: Mapping[str, str]) -> int | None:
    """Return how far a run must be computed for the frame that a link asks for."""
    return step + _STEPS_TO_NEXT_QUESTION if step is not None and given.get("ask") == "move" else step


def table_panel(table: QuestionTable, filled: Question | None = None) -> Panel:
    """Show one of a question's tables. Its blanks stay empty unless the question is given as `filled`."""
    solution = filled.answer_key.solution if filled else {}
    return panel(table.panel_id, "questions/table_panel.html", table=table, solution=solution)


def _frame_of(asked: RunQuestion, own: Callable[[], list[Panel]], context: FrameContext, focus: str) -> Frame:
    givens = () if context.depth == "overview" else asked.question.givens
    return Frame(
        asked.heading,
        asked.question.prompt,
        asked.plot,
        lambda: [*own(), *asked.panels(), *map(table_panel, givens)],
        line=asked.line,
        focus=focus,
        readouts=asked.readouts,
    )


def _is_right(question: Question, chosen: str) -> bool:
    verdict = mark(question, {ANSWER: chosen}).verdicts[ANSWER]
    if verdict in {"empty", "unreadable"} and chosen != SHOW_ME:
        raise Refusal(Message("That is not one of the options; choose one of those shown."), field=ANSWER)
    return verdict == "right"


class QuestionFrames:
    """Renders a run's frames, and a question's frame in their place where the link asks for one."""

    def __init__(self, presenter: Presenter[Step], questioner: Questioner[Step]) -> None:
        self._presenter, self._questioner = presenter, questioner

    def rendered(self, step: int | None, beat: int | None, given: Mapping[str, str]) -> Rendered:
        plain = {key: text for key, text in given.items() if key not in QUESTION_OPTIONS}
        ask = given.get("ask")
        if ask == "move":
            return self._next_move(step, given) or self._without_moves(plain)
        if ask in {"beat", "blanks", "shown"}:
            index, beat = self._presenter.locate(step, beat)
            asked = None if ask == "shown" else self._beat_question(index, beat, plain | {"ask": "beat"})
            if asked and ask == "blanks":
                return self._filled_in(asked, plain | {"ask": ask})
            return asked or self._trimmed(index, beat, plain) or self._presenter.rendered(step, beat, plain)
        if given.get("since"):
            steps = range(STEP.parse(given["since"]), self._presenter.locate(step, beat)[0] + 1)
            if asked := self._first_move(steps, given):
                return asked
        return self._presenter.rendered(step, beat, plain)

    def while_hidden(self, index: int, beat: int, view: Mapping[str, str]) -> dict[str, Rendered]:
        """Return the frames that Hide answers shows in place of a moment's usual one, by their `ask`."""
        frames = {
            "beat": self._beat_question(index, beat, {**view, "ask": "beat"}),
            "shown": self._trimmed(index, beat, view),
        }
        if frames["beat"] and any("data-blank" in each["html"] for each in frames["beat"]["panels"]):
            frames["blanks"] = self._filled_in(frames["beat"], {**view, "ask": "blanks"})
        return {ask: frame for ask, frame in frames.items() if frame}

    def _filled_in(self, frame: Rendered, given: Mapping[str, str]) -> Rendered:
        """Fill in the blanks of a question's frame. Only their tables are rendered again."""
        with self._presenter.viewing(given) as context:
            asked = self._presenter.written(
                partial(self._about_moment, frame["step"], frame["beat"], context)
            )
            assert asked
            question = asked.question
            tables = self._presenter.written(
                lambda: [table_panel(table, question) for table in question.tables]
            )
        filled = {table.id: {"html": str(table.html)} for table in tables}
        panels = [each | filled.get(each["id"], {}) for each in frame["panels"]]
        return frame | {"view": dict(context.view), "panels": panels}

    def _for_player(self, index: int, beat: int, context: FrameContext, frame: Frame) -> Rendered:
        return self._presenter.for_player(index, beat, context, self._presenter.with_enough_digits(frame))

    def _next_move(self, step: int | None, given: Mapping[str, str]) -> Rendered | None:
        """Ask for the next move. After the last one, the quiz begins again."""
        count = len(self._presenter.steps)
        first = count if step is None else min(step, count)
        return self._first_move(chain(range(first, count), range(first)), given)

    def _without_moves(self, given: Mapping[str, str]) -> Rendered:
        frame = self._presenter.rendered(0, 0, given)
        notice = _("This run never has a choice to make, so the quiz has nothing to ask.")
        return frame | {"narration": str(sentences(notice, Markup(frame["narration"])))}

    def _first_move(self, steps: Iterable[int], given: Mapping[str, str]) -> Rendered | None:
        asking = {key: text for key, text in given.items() if key != "since"} | {"ask": "move"}
        with self._presenter.viewing(asking) as context:
            for index in steps:
                if asked := self._presenter.written(partial(self._questioner.about_move, index, context)):
                    return self._move_question(index, asked, context)
        return None

    def _move_question(self, index: int, asked: RunQuestion, context: FrameContext) -> Rendered:
        question, chosen = asked.question, context.view.get(ANSWER, "")
        marks = {}
        if chosen:
            marks = {"isRight": _is_right(question, chosen), "onward": self._onward(index, asked, context)}
        form = panel(
            "question",
            "questions/quiz_panel.html",
            question=question,
            chosen=chosen,
            answer_key=question.answer_key if chosen else None,
            onward=marks.get("onward"),
            past=_link_past_questions(context.view.get("past", "")),
        )
        frame = _frame_of(asked, lambda: [form], context, form.id)
        return self._for_player(index, 0, context, frame) | marks

    def _onward(self, index: int, asked: RunQuestion, context: FrameContext) -> str:
        """Return the link to the moment that shows a move, at the viewer's depth."""
        entry = self._presenter.timeline_entry(index)
        if context.depth != "overview":
            return query(step=index, beat=asked.answer_beat % entry.beats)
        stops = entry.stops("overview")
        return query(step=index, beat=stops[-1]) if stops else query(step=index + 1)

    def _about_moment(self, index: int, beat: int, context: FrameContext) -> RunQuestion | None:
        presenter, questioner = self._presenter, self._questioner
        if presenter.run.done and index == len(presenter.steps) - 1 and index > 0:
            return questioner.about_result(context)
        if context.depth != "overview":
            return questioner.about_beat(index, beat, context)
        # A stop of Overview shows the outcome of the latest move since the stop before it.
        stop = presenter.overview_stop(index, beat)[0]
        first = presenter.overview_stop(stop - 1, 0)[0] + 1 if stop else 0
        return next(
            filter(None, (questioner.about_move(i, context) for i in range(stop, first - 1, -1))), None
        )

    def _beat_question(self, index: int, beat: int, given: Mapping[str, str]) -> Rendered | None:
        with self._presenter.viewing(given) as context:
            asked = self._presenter.written(partial(self._about_moment, index, beat, context))
            if not asked:
                return None
            # The class answers aloud, so a move's options are not listed.
            tables = [] if any(blank.options for blank in asked.question.blanks) else asked.question.tables
            focus = next((table.panel_id for table in (*tables, *asked.question.givens)), "")
            frame = _frame_of(asked, lambda: [table_panel(table) for table in tables], context, focus)
            return self._for_player(index, beat, context, frame)

    def _trimmed(self, index: int, beat: int, given: Mapping[str, str]) -> Rendered | None:
        """Render the usual frame without the answers to later questions. Return None if it has none."""
        with self._presenter.viewing({**given, "ask": "shown"}) as context:
            questioner = self._questioner
            is_overview = context.depth == "overview"
            trim = (
                questioner.overview_trimming() if is_overview else questioner.trimming(index, beat, context)
            )
            if not trim:
                return None
            return self._for_player(index, beat, context, trim(self._presenter.frame(index, beat, context)))


def _link_past_questions(position: str) -> str:
    """Return the link to where a jump was going, given that position as “step.beat”."""
    if not position:
        return ""
    step, _dot, beat = position.partition(".")
    return query({"step": 0, **Position.parse({"step": step, "beat": beat}).link, "ask": "none"})
