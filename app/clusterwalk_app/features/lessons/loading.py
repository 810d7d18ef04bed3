"""How a route gets the course, or one rendered lesson."""

from functools import partial

from fastapi import Request

from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.features.lessons.course import CourseSnapshot, Lesson, course_in
from clusterwalk_app.features.lessons.rendering import RenderedLesson, render_lesson
from clusterwalk_app.frames.notation import NOTATION
from clusterwalk_app.methods.warm_up import runs_as_plain_python
from clusterwalk_app.platforms import IS_STATIC_SITE
from clusterwalk_app.runs.job import MOST_LIGHT_OBJECTS
from clusterwalk_app.text.languages import current_language
from clusterwalk_app.web.responses import site_of
from clusterwalk_app.web.scheduler import scheduler_of


async def snapshot_of(request: Request) -> CourseSnapshot:
    return await scheduler_of(request).light(course_in(site_of(request).lessons_dir).snapshot)


def _notation(request: Request) -> str:
    asked = request.query_params.get("notation")
    return NOTATION.parse(asked) if asked else ""


def _key(request: Request, snapshot: CourseSnapshot, slug: str, root: str) -> tuple[object, ...]:
    return snapshot, slug, current_language().code, _notation(request), root


def _renderer(request: Request, snapshot: CourseSnapshot, slug: str, root: str) -> partial[RenderedLesson]:
    return partial(
        render_lesson,
        snapshot,
        slug,
        scheduler_of(request).engine,
        root=root,
        notation=_notation(request),
        homework_answers=site_of(request).homework_answers,
    )


async def rendered_lesson(request: Request, slug: str, root: str) -> RenderedLesson:
    """Rendered once for all who read it in one language and notation, until a file changes."""
    scheduler, snapshot = scheduler_of(request), await snapshot_of(request)
    key, make = _key(request, snapshot, slug, root), _renderer(request, snapshot, slug, root)
    return await scheduler.shared(key, make, scheduler.long_page)


async def first_passage_if_slow(request: Request, slug: str, root: str) -> RenderedLesson | None:
    """Return only the first passage, if a browser would wait for the lesson's large runs in plain Python.

    That page's script asks for the whole lesson, and changes to it when the reader goes on.
    """
    if IS_STATIC_SITE or "text/html" not in request.headers.get("accept", ""):
        return None
    scheduler, snapshot = scheduler_of(request), await snapshot_of(request)
    key = _key(request, snapshot, slug, root)
    if scheduler.engine.cache.peek(key) or not _has_large_runs(snapshot, snapshot.lesson(slug)):
        return None
    if not await scheduler.light(runs_as_plain_python):
        return None
    make = partial(_renderer(request, snapshot, slug, root), only_first_passage=True)
    return await scheduler.shared((*key, "first passage"), make)


def _has_large_runs(snapshot: CourseSnapshot, lesson: Lesson) -> bool:
    if lesson.shelf == "own":  # It may have a mistake, and then the whole lesson would never come.
        return False
    lenders = {plan.borrow.partition("/")[0] for plan in lesson.plan.passages.values() if plan.borrow}
    runs = [run for each in (lesson, *map(snapshot.lesson, lenders)) for run in each.plan.runs.values()]
    examples = [EXAMPLES.get(str((run.model_extra or {}).get("data"))) for run in runs]
    return any(example.size > MOST_LIGHT_OBJECTS for example in examples if example)
