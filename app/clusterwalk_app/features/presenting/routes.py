"""The page for instructors, a run embedded in another site, and the invitation for a room."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.features.check_code.labs import LABS
from clusterwalk_app.features.export.caption import caption_of
from clusterwalk_app.features.lessons.listing import entries
from clusterwalk_app.features.lessons.loading import snapshot_of
from clusterwalk_app.features.presenting.invitation import invitation
from clusterwalk_app.methods.registry import ALGORITHMS, method_named, method_of
from clusterwalk_app.runs.fitting import fitted_to
from clusterwalk_app.runs.links import complete_link
from clusterwalk_app.runs.position import Position
from clusterwalk_app.text.queries import query
from clusterwalk_app.web.responses import page, site_of
from clusterwalk_app.web.scheduler import scheduler_of

router = APIRouter(include_in_schema=False)


@router.get("/teach")
async def teach(request: Request) -> Response:
    runs = [
        (algorithm, EXAMPLES[algorithm.example], f"{name}?{query(complete_link(algorithm, {}))}")
        for name, algorithm in ALGORITHMS.items()
    ]
    routes = [entry for entry in entries(await snapshot_of(request)) if entry.shelf != "lesson"]
    return page(request, "presenting/teach.html", runs=runs, routes=routes, labs=LABS)


@router.get("/embed/{algorithm}")
async def embed(request: Request, algorithm: str) -> Response:
    given, size_notices = fitted_to(method_named(algorithm).algorithm.most_objects, request.query_params)
    run = await scheduler_of(request).open(algorithm, given)
    caption = caption_of(run)
    moment = Position.parse_or_start(given).link | method_of(run).presenter.view_in(given)
    return page(
        request,
        "presenting/embed.html",
        caption=replace(caption, notices=[*caption.notices, *map(str, size_notices)]),
        algorithm=run.algorithm.name,
        run_query=query(run.settings.link),
        moment=query(moment),
    )


@router.get("/api/invitation")
async def invite(request: Request, root: str, path: str = "", chosen: str = "") -> dict[str, str]:
    """`root` is the site's root as the browser has it, and `chosen` is the one that the lecturer picked."""
    return await scheduler_of(request).light(lambda: invitation(site_of(request), root, path, chosen))
