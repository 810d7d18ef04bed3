"""A lesson as HTML in the reader's language, with the runs and moments that it shows."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from clusterwalk_app.features.lessons import experiments
from clusterwalk_app.features.lessons.course import CourseSnapshot, Lesson
from clusterwalk_app.features.lessons.errors import LessonError, Place, at
from clusterwalk_app.features.lessons.evaluator import Cue, LessonEvaluator
from clusterwalk_app.features.lessons.glossary import definitions
from clusterwalk_app.features.lessons.images import Image, read_image
from clusterwalk_app.features.lessons.links import LinkResolver
from clusterwalk_app.features.lessons.passage import Passage, check_blocks
from clusterwalk_app.features.lessons.plan import CuePlan, PassagePlan, SliderPlan
from clusterwalk_app.features.lessons.predictions import for_browser, prediction
from clusterwalk_app.features.lessons.prose import prose
from clusterwalk_app.features.lessons.question_frame import question_frame
from clusterwalk_app.features.lessons.script import Block, Section, for_reader
from clusterwalk_app.refusal import Refusal, unknown
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.text import Message
from clusterwalk_app.text.languages import current_language
from clusterwalk_app.text.markup import render
from clusterwalk_app.text.numbers import exact


class RunLink(NamedTuple):
    algorithm: str
    settings: dict[str, str]


@dataclass(frozen=True)
class RenderedLesson:
    slug: str
    title: str
    body: Markup  # all of #lesson, the player included
    runs: list[RunLink]
    moments: list[tuple[int, dict[str, str]]]  # each is an index of `runs`, and a cue's link
    images: dict[str, Image]  # by their links in `body`
    opening: Markup  # This and the passages are what `body` is made from.
    passages: list[Passage]

    @property
    def nbytes(self) -> int:
        return 8 * len(self.body) + sum(len(image.content) for image in self.images.values())

    def moments_of(self, index: int) -> list[dict[str, str]]:
        """Return the links of the cues that show one of `runs`."""
        return [moment for shown, moment in self.moments if shown == index]

    def body_with_images(self) -> Markup:
        """Return the body for a page that can load nothing, with each image in place of its link."""
        body = self.body
        for link, image in self.images.items():
            body = body.replace(link, image.data_url)
        return body


def _sections(lesson: Lesson) -> dict[str, Section]:
    sections = for_reader(lesson.scripts).sections
    for name in sections.keys() - lesson.plan.passages.keys():
        message = Message("lesson.toml has no [passages.{name}]; add it, or mend this name.", name=name)
        raise LessonError(sections[name].heading.place, message)
    for name in lesson.plan.passages.keys() - sections.keys():
        file = f"{for_reader(lesson.scripts).language}.md"
        message = Message("{file} has no heading that ends in {{#{name}}}; add one.", file=file, name=name)
        raise LessonError(lesson.plan_text.place("passages", name), message)
    return sections


class _Renderer:
    def __init__(
        self,
        snapshot: CourseSnapshot,
        slug: str,
        engine: Engine,
        root: str,
        notation: str,
        homework_answers: bool,
        is_lazy: bool,
    ) -> None:
        self._is_lazy = is_lazy
        self.snapshot, self.engine, self.notation = snapshot, engine, notation
        self.homework_answers = homework_answers
        self.resolver = LinkResolver(root, snapshot)
        self.images: dict[str, Image] = {}
        self._images_folder = f"{root}lessons/{quote(slug)}/images"
        self.runs: list[RunLink] = []
        self.moments: list[tuple[int, dict[str, str]]] = []
        self._evaluators: dict[str, LessonEvaluator] = {}

    def evaluator(self, lesson: Lesson) -> LessonEvaluator:
        if lesson.slug not in self._evaluators:
            self._evaluators[lesson.slug] = LessonEvaluator(lesson, self.engine, self.notation, self._is_lazy)
        return self._evaluators[lesson.slug]

    def html(self, lesson: Lesson, block: Block, *, inline: bool = False) -> Markup:
        evaluator = self.evaluator(lesson)
        linker, image_link = partial(self.resolver.in_lesson, evaluator), partial(self._image_link, lesson)
        return prose(block, evaluator.scope, linker, image_link, inline=inline)

    def _image_link(self, lesson: Lesson, file: str) -> str:
        image = read_image(lesson.folder, file)
        link = f"{self._images_folder}/{image.digest}?lang={current_language().code}"
        self.images[link] = image
        return link

    def _blocks(self, lesson: Lesson, section: Section) -> list[tuple[Block, Markup]]:
        return [
            (block, self.html(lesson, block, inline=block.kind == "option"))
            for block in section.blocks
            if block.text.strip() and (block.kind != "answer" or self.homework_answers)
        ]

    def _checked_cue(self, evaluator: LessonEvaluator, plan: CuePlan, place: Place) -> Cue:
        """Find a cue's moment. A sentence that is not the one quoted is reported, but stops nothing."""
        with at(place):
            cue = evaluator.cue(plan)
        for words in plan.says:
            if words not in cue.sentence:
                message = Message(
                    "This moment does not say “{words}”, but: {sentence}", words=words, sentence=cue.sentence
                )
                self.snapshot.warn(LessonError(place, message))
                break
        return cue

    def _for_browser(self, cue: Cue) -> dict[str, Any]:
        """Write a cue as stage.js reads it, and note its run and moment for the offline file."""
        link = RunLink(cue.run.algorithm.name, cue.run.settings.link)
        if link not in self.runs:
            self.runs.append(link)
        self.moments.append((self.runs.index(link), cue.link))
        return {"run": self.runs.index(link), "moment": cue.link, "only": cue.only, "controls": cue.controls}

    def _slider(self, plan: SliderPlan, cue_plan: CuePlan, evaluator: LessonEvaluator) -> dict[str, Any]:
        """Find the cue's moment in one run for each value. The slider starts at the run's own value."""
        run = evaluator.run_named(cue_plan.run)
        runs = [evaluator.varied(run, {plan.setting: value}) for value in plan.values]
        own = [each.options == run.options for each in runs]
        if True not in own:
            raise Refusal(Message("The slider starts at the run’s own value; add that to “values”."))
        stops = [
            {
                "value": str(value),
                "text": exact(value),
                "cue": self._for_browser(evaluator.cue(cue_plan, each)),
            }
            for value, each in zip(plan.values, runs, strict=True)
        ]
        label = next(each.label for each in run.algorithm.all_parameters if each.name == plan.setting)
        return {"label": str(label), "start": own.index(True), "stops": stops}

    def passage(self, lesson: Lesson, name: str) -> Passage:
        plan, section = lesson.plan.passages[name], _sections(lesson)[name]
        evaluator, place = self.evaluator(lesson), partial(lesson.plan_text.place, "passages", name)
        heading, blocks = self.html(lesson, section.heading, inline=True), self._blocks(lesson, section)
        evaluator.check_claims(name)
        if misfit := plan.misfit():
            raise LessonError(place(misfit.key), misfit.message)
        if plan.borrow:
            check_blocks(section, None, None)
            with at(place("borrow")):
                lent = self._borrowed(plan.borrow)
            own = Passage(name, heading, lent.for_browser, lent.question, blocks)
            return replace(
                own, blocks=own.of_kind("text") + lent.blocks + own.of_kind("aside", "hint", "answer")
            )
        passage = Passage(name, heading, {}, blocks=blocks)
        script = passage.for_browser
        shown = self._checked_cue(evaluator, plan.show, place("show")) if plan.show else None
        if shown:
            script["show"] = self._for_browser(shown)
        if plan.then:
            script["outcome"] = self._for_browser(self._checked_cue(evaluator, plan.then, place("then")))
        if plan.ask:
            with at(place("ask")):
                objects = shown.run.objects if shown else None
                passage.question = prediction(plan.ask, objects, evaluator.scope, blocks)
            script["answerKey"] = for_browser(passage.question)
            if shown and not plan.sketch:
                script["questionFrame"] = question_frame(shown)
        check_blocks(section, plan.ask, passage.question)
        if key := next(iter(plan.figures), None):
            with at(place(key)):
                script[key] = self._figure(plan, evaluator)
        return passage

    def _figure(self, plan: PassagePlan, evaluator: LessonEvaluator) -> dict[str, Any]:
        """Work out the one figure of a passage that the student can experiment with."""
        if plan.drag:
            return experiments.drag(plan.drag, evaluator)
        if plan.samples:
            return experiments.samples(plan.samples, evaluator)
        assert plan.show
        if plan.sketch:
            return experiments.sketch(plan.sketch, evaluator.run_named(plan.show.run))
        assert plan.slider
        return self._slider(plan.slider, plan.then or plan.show, evaluator)

    def _borrowed(self, reference: str) -> Passage:
        slug, _, name = reference.partition("/")
        lender = self.snapshot.lesson(slug)
        on_offer = [key for key, plan in lender.plan.passages.items() if not plan.borrow]
        if name not in on_offer:
            raise unknown(name, on_offer)
        return self.passage(lender, name)


def render_lesson(
    snapshot: CourseSnapshot,
    slug: str,
    engine: Engine,
    *,
    root: str = "../",
    notation: str = "",
    homework_answers: bool = False,
    only_first_passage: bool = False,
) -> RenderedLesson:
    """Run all that the lesson shows, and raise `LessonError` for whatever does not hold.

    `root` leads from the page to the site. A lesson's own notation gives way to `notation`.
    """
    lesson = snapshot.lesson(slug)
    script = for_reader(lesson.scripts)
    notation, names = notation or lesson.plan.notation, list(lesson.plan.passages)
    renderer = _Renderer(snapshot, slug, engine, root, notation, homework_answers, only_first_passage)
    passages = [renderer.passage(lesson, name) for name in (names[:1] if only_first_passage else names)]
    shelf = [other for other in snapshot.lessons.values() if other.shelf == lesson.shelf != "route"]
    opening = Markup().join(renderer.html(lesson, block) for block in script.opening.of_kind("text"))
    body = render(
        "lessons/body.html",
        root=root,
        slug=slug,
        script=script,
        opening=opening,
        passages=passages,
        to_come=names[len(passages) :],
        runs=[run._asdict() for run in renderer.runs],
        definitions=definitions(snapshot, root),
        following=dict(pairwise(shelf)).get(lesson),
    )
    return RenderedLesson(
        slug, script.title, body, renderer.runs, renderer.moments, renderer.images, opening, passages
    )
