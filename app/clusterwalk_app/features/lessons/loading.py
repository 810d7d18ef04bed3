"""How a route gets the course, or one rendered lesson."""

from functools import partial

from fastapi import Request

from clusterwalk_app.features.lessons.course import CourseSnapshot, course_in
from clusterwalk_app.features.lessons.rendering import RenderedLesson, render_lesson
from clusterwalk_app.frames.notation import NOTATION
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


async def rendered_lesson(request: Request, slug: str, root: str) -> RenderedLesson:
    """Rendered once for all who read it in one language and notation, until a file changes."""
    scheduler, snapshot = scheduler_of(request), await snapshot_of(request)
    key = _key(request, snapshot, slug, root)
    make = partial(
        render_lesson,
        snapshot,
        slug,
        scheduler.engine,
        root=root,
        notation=_notation(request),
        homework_answers=site_of(request).homework_answers,
    )
    cached: RenderedLesson | None = scheduler.engine.cache.peek(key)
    return cached or await scheduler.loading({}, lambda: scheduler.engine.cache.get(key, make))
