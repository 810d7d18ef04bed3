"""The topics of a lesson's deck: a cover, and then each passage. A question comes before its answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from markupsafe import Markup, escape

from clusterwalk_app.features.lessons import script
from clusterwalk_app.features.lessons.passage import Passage
from clusterwalk_app.features.lessons.rendering import RenderedLesson
from clusterwalk_app.features.slides.blocks import BlockReader
from clusterwalk_app.features.slides.content import Block, Exhibit, Gallery, Paragraph, Piece, Topic
from clusterwalk_app.features.slides.deck import Outline
from clusterwalk_app.features.slides.experiments import dragged, sampled
from clusterwalk_app.features.slides.galleries import thumbnail
from clusterwalk_app.features.slides.inline import line_from, parsed
from clusterwalk_app.features.slides.moments import picture_of, topic_of
from clusterwalk_app.frames.palette import ACCENT
from clusterwalk_app.methods.registry import frames_of
from clusterwalk_app.questions.question import ANSWER, Question
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import _, listed
from clusterwalk_app.text.languages import current_language
from clusterwalk_app.text.markup import rich
from clusterwalk_app.text.queries import query

Written = Iterable[tuple[script.Block, Markup]]
ROOT = "./"  # What the lesson must be rendered with, since a slide's links begin so.


def _paragraphs(blocks: Iterable[Block]) -> list[Paragraph]:
    return [block for block in blocks if isinstance(block, Paragraph)]


def _answer(question: Question) -> Paragraph:
    [blank] = question.blanks
    right = (
        question.answer_key.accepted()[ANSWER] if blank.options else [question.answer_key.solution[ANSWER]]
    )
    answers = [escape(blank.shown(value)) for value in right if value is not None]
    text = rich("Answer: {answer}", answer=Markup(listed(answers, len(answers))))
    return line_from(text, Piece("", ACCENT, bold=True))


def _without_sentence(topic: Topic) -> Topic:
    """Leave the moment's own sentence to the speaker."""
    return replace(topic, sentence=(), notes=[*topic.sentence, *topic.notes])


def _last_cue(cues: Mapping[str, Any]) -> Mapping[str, Any]:
    return cues.get("outcome") or cues.get("show") or {}


def _is_played(cue: Mapping[str, Any]) -> bool:
    """Return whether the reader is to watch the whole run, and not to step through a part of it."""
    return bool(cue.get("controls")) and cue["moment"].get("depth") == "overview"


class LessonOutline(Outline):
    def __init__(self, lesson: RenderedLesson, runs: Sequence[Run], notation: str = "") -> None:
        """`runs` are the lesson's own, in order and finished."""
        self._lesson, self._runs = lesson, runs
        self._reader = BlockReader(images=lesson.images)
        options = {"notation": notation} if notation else {}
        self._link = f"{ROOT}lessons/{quote(lesson.slug)}?{query(options, lang=current_language().code)}"
        self.title, self.data = lesson.title, ""
        self.object_count = max((run.objects.n for run in runs), default=0)

    def topics(self) -> Iterator[tuple[Topic, float]]:
        lesson = self._lesson
        yield (
            Topic(
                Paragraph.of(lesson.title), prose=self._read(lesson.opening), link=self._link, is_cover=True
            ),
            0,
        )
        for place, passage in enumerate(lesson.passages):
            for topic in self._passage(passage):
                titled = replace(topic, title=line_from(passage.heading), link=self._link_to(passage))
                yield titled, place / len(lesson.passages)

    def _link_to(self, passage: Passage) -> str:
        return f"{self._link}#{passage.id}"

    def _read(self, html: str) -> list[Block]:
        return list(self._reader.blocks(parsed(html)))

    def _of_kind(self, blocks: Written, *kinds: str) -> list[Block]:
        return [each for block, html in blocks if block.kind in kinds for each in self._read(html)]

    def _with_text(self, topic: Topic, blocks: Written, lead: Sequence[Block] = ()) -> Topic:
        """Add a passage's prose. Its asides go to the notes, unless they are all that it says."""
        blocks = list(blocks)
        prose, asides = self._of_kind(blocks, "text", "after"), self._of_kind(blocks, "aside")
        if not prose and not lead:
            prose, asides = asides, []
        return replace(topic, prose=[*lead, *prose], notes=[*_paragraphs(asides), *topic.notes])

    def _passage(self, passage: Passage) -> Iterator[Topic]:
        cues, question = passage.for_browser, passage.question
        hints = [
            Paragraph.of(f"{_('Hint')}: {each.text}")
            for each in _paragraphs(self._of_kind(passage.blocks, "hint"))
        ]
        if question:
            asking = self._with_text(self._asking(cues), passage.before_question())
            yield self._with_question(
                replace(asking, notes=[*asking.notes, *hints]), question, cues["answerKey"]["kind"]
            )
            answer = self._with_text(self._shown(cues), passage.after_question(), [_answer(question)])
            if answer.prose[1:] and "drag" not in cues:  # The lesson explains the answer in its own words.
                answer = _without_sentence(answer)
            advice = _paragraphs(self._of_kind(passage.blocks, "if"))
            lead = (
                [Paragraph.of(_("What to say to a student with a wrong answer:"), bold=True)]
                if advice
                else []
            )
            yield from self._live(replace(answer, notes=[*answer.notes, *lead, *advice]), passage)
        else:
            topic = self._with_text(self._shown(cues), passage.blocks)
            yield from self._live(replace(topic, notes=[*topic.notes, *hints]), passage)
        if worked := self._of_kind(passage.blocks, "answer"):
            yield Topic(Paragraph(()), prose=[Paragraph.of(_("Worked answer"), bold=True), *worked])

    def _live(self, topic: Topic, passage: Passage) -> Iterator[Topic]:
        """Say so if the passage has controls that a slide lacks, and then show what they lead to."""
        cues, cue = passage.for_browser, _last_cue(passage.for_browser)
        if not cue.get("controls") and cues.keys().isdisjoint({"drag", "samples", "sketch", "slider"}):
            yield topic
            return
        link = Piece(_("This part is done live: open it in the app."), bold=True, link=self._link_to(passage))
        topic = replace(topic, prose=[*topic.prose, Paragraph((link,))])
        if "slider" in cues:
            yield _without_sentence(topic)
            yield self._slider_results(cues["slider"])
        elif _is_played(cue):
            yield replace(_without_sentence(topic), exhibits=())
            yield self._result(cue)
        else:
            yield topic

    def _result(self, cue: Mapping[str, Any]) -> Topic:
        run = self._runs[cue["run"]]
        frame = frames_of(run).rendered(None, None, cue["moment"])
        prose = [Paragraph.of(_("Result"), ACCENT, bold=True), line_from(frame["narration"])]
        return Topic(Paragraph(()), prose=prose, picture=picture_of(frame, run.objects))

    def _slider_results(self, slider: Mapping[str, Any]) -> Topic:
        """Show the passage's picture at each of the slider's values."""
        pictures, notes = [], []
        for stop in slider["stops"]:
            frame, setting = self._frame(stop["cue"]), f"{slider['label']} = {stop['text']}"
            notes.append(Paragraph.of(f"{setting}: {line_from(frame['narration']).text}"))
            picture = picture_of(frame, self._runs[stop["cue"]["run"]].objects)
            pictures.append((thumbnail(picture, notes[-1].text), Paragraph.of(setting)))
        return Topic(Paragraph(()), prose=[Gallery(pictures)], notes=notes)

    def _with_question(self, topic: Topic, question: Question, kind: str) -> Topic:
        prompt = self._read(question.prompt)
        asked = [
            each._replace(pieces=tuple(piece._replace(colour=ACCENT, bold=True) for piece in each.pieces))
            for each in _paragraphs(prompt)
        ]
        labels = [option.label for option in question.blanks[0].options.values()] if kind == "choice" else []
        options = [line_from(escape(label))._replace(level=1, bullet=True) for label in labels]
        prose = [
            *topic.prose,
            *topic.sentence,
            *(block for block in prompt if not isinstance(block, Paragraph)),
        ]
        if topic.exhibits and options:
            exhibits = [Exhibit(None, [*options], is_needed=True), *topic.exhibits]
            return replace(topic, prose=prose, sentence=asked, exhibits=exhibits)
        return replace(topic, prose=prose, sentence=[*asked, *options])

    def _asking(self, cues: Mapping[str, Any]) -> Topic:
        """Return what stands beside an open question, which is only what the lesson's author chose."""
        if not (cue := cues.get("show")):
            return self._shown({key: cues[key] for key in cues.keys() & {"drag"}}, is_asking=True)
        run = self._runs[cue["run"]]
        if frame := cues.get("questionFrame"):
            return topic_of(frame, run.objects, only=cue["only"] or [])
        # A sketch takes the player's place. The picture of Hide answers gives as little away.
        return topic_of(self._frame(cue, ask="beat"), run.objects, only=[])

    def _frame(self, cue: Mapping[str, Any], **more: str) -> dict[str, Any]:
        moment = cue["moment"]
        return frames_of(self._runs[cue["run"]]).rendered(
            int(moment["step"]), int(moment["beat"]), moment | more
        )

    def _shown(self, cues: Mapping[str, Any], *, is_asking: bool = False) -> Topic:
        if "drag" in cues:
            return dragged(cues["drag"], with_outcome=not is_asking)
        if "samples" in cues:
            return sampled(cues["samples"])
        if cue := _last_cue(cues):
            only = [] if "sketch" in cues else cue["only"]
            return topic_of(self._frame(cue), self._runs[cue["run"]].objects, only=only)
        return Topic(Paragraph(()))
