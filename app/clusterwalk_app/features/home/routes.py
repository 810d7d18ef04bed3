"""The home page, the API's reference page, and the health check."""

from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from clusterwalk_app.data.examples import EXAMPLES, Example
from clusterwalk_app.features.explorer.settings_form import example_links
from clusterwalk_app.features.home.live_figure import CLUSTER_COUNTS, SIZE, LiveFigure
from clusterwalk_app.features.home.thumbnail import thumbnail
from clusterwalk_app.frames.depth import opening_view
from clusterwalk_app.frames.palette import cluster_colour
from clusterwalk_app.methods.registry import METHODS
from clusterwalk_app.runs.algorithm import Algorithm
from clusterwalk_app.runs.links import explorer_link
from clusterwalk_app.text.markup import render
from clusterwalk_app.web.responses import page
from clusterwalk_app.web.scheduler import scheduler_of

router = APIRouter()

_FOR_THE_FIGURE: dict[str, Any] = {"size": SIZE, "cluster_counts": CLUSTER_COUNTS, "colour": cluster_colour}


@cache
def _first_figure() -> LiveFigure:
    return LiveFigure.of({})


def _first_visit(algorithm: Algorithm, example: Example) -> str:
    return explorer_link(algorithm, {"data": example.name}, **opening_view(example.size))


@router.get("/", include_in_schema=False)
async def home(request: Request) -> Response:
    shown = [method.algorithm for method in METHODS.values() if method.is_on_home_page]
    return page(
        request,
        "home/page.html",
        algorithms=[(a, _first_visit(a, EXAMPLES[a.example])) for a in shown],
        examples=[(example, a, _first_visit(a, example)) for example, a, _link in example_links()],
        thumbnail=thumbnail,
        figure=await scheduler_of(request).light(_first_figure),
        **_FOR_THE_FIGURE,
    )


@router.get("/live-figure", include_in_schema=False)
async def live_figure(request: Request) -> Response:
    """The home page's figure, for points that have been dragged."""

    def html() -> str:
        return render("home/live_figure.html", figure=LiveFigure.of(request.query_params), **_FOR_THE_FIGURE)

    return HTMLResponse(await scheduler_of(request).light(html))


@router.get("/docs", include_in_schema=False)
async def api_reference(request: Request) -> Response:
    return page(request, "home/api_reference.html", spec=request.app.openapi())


@router.get("/healthz")
async def health() -> dict[str, str]:
    """Answers as long as the server is up."""
    return {"status": "ok"}
