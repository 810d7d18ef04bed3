"""Puts the web app together from the list of its features."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI

from clusterwalk_app.features.analysis import routes as analysis
from clusterwalk_app.features.check_code import routes as check_code
from clusterwalk_app.features.check_work import routes as check_work
from clusterwalk_app.features.dragging import routes as dragging
from clusterwalk_app.features.exams import routes as exams
from clusterwalk_app.features.explorer import routes as explorer
from clusterwalk_app.features.export import routes as export
from clusterwalk_app.features.home import routes as home
from clusterwalk_app.features.lessons import routes as lessons
from clusterwalk_app.features.manual import routes as manual
from clusterwalk_app.features.practice import routes as practice
from clusterwalk_app.features.presenting import routes as presenting
from clusterwalk_app.features.slides import routes as slides
from clusterwalk_app.features.uploads import routes as uploads
from clusterwalk_app.methods.registry import ALGORITHMS, PLAYER_STYLES
from clusterwalk_app.methods.warm_up import warming_up
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.server import assets
from clusterwalk_app.server.assets import static_version
from clusterwalk_app.server.errors import handle_errors
from clusterwalk_app.server.guard import Guard
from clusterwalk_app.site import Site
from clusterwalk_app.web.scheduler import Scheduler
from clusterwalk_app.web.uploads import refuse_removed_upload

# Routes are matched in this order. Analysis is first, so that /api/analysis/… is not taken for an algorithm.
_FEATURES = (
    analysis,
    check_work,
    check_code,
    explorer,
    dragging,
    uploads,
    export,
    exams,
    home,
    lessons,
    manual,
    practice,
    presenting,
    slides,
)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # After each call to the system, a request waits this long behind any busy thread.
    sys.setswitchinterval(0.0001)
    with warming_up():
        yield


def create_app(site: Site | None = None) -> FastAPI:
    site = site or Site.from_environment()
    app = FastAPI(
        title="clusterwalk",
        summary="The steps, frames and results of clustering runs.",
        version=version("clusterwalk"),
        lifespan=_lifespan,
        dependencies=[Depends(refuse_removed_upload)],
        # FastAPI's own pages load scripts from another host, and its redirects lose a proxy's prefix.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.site = site
    app.state.static_version = static_version()
    app.state.player_styles = PLAYER_STYLES
    app.state.scheduler = Scheduler(Engine(ALGORITHMS, Path(site.data_dir) if site.data_dir else None))
    for router in (*(feature.router for feature in _FEATURES), assets.router):
        app.include_router(router)
    handle_errors(app)
    app.add_middleware(Guard, site=site)
    return app
