"""Puts the app together."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI

from clusterwalk_app.discovery import collect
from clusterwalk_app.frames.warm_up import warm_up_in_background
from clusterwalk_app.routes.assets import static_version
from clusterwalk_app.routes.errors import handle_errors
from clusterwalk_app.routes.guard import Guard, largest_body
from clusterwalk_app.routes.work import Work
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.site import Site


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # A request changes threads several times, and each change waits this long behind a busy run.
    sys.setswitchinterval(0.0005)
    warm_up_in_background()
    yield


def create_app(site: Site | None = None) -> FastAPI:
    site = site or Site.inherited()
    app = FastAPI(
        title="clusterwalk",
        summary="The steps, frames and results of clustering runs.",
        version=version("clusterwalk"),
        lifespan=_lifespan,
        # FastAPI's own pages load scripts from another host, and its redirects lose a proxy's prefix.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        max_body_size=largest_body(),
    )
    app.state.site = site
    app.state.static_version = static_version()
    app.state.work = Work(Engine(Path(site.data_dir) if site.data_dir else None))
    for router in collect("clusterwalk_app.routes", "router"):
        app.include_router(router)
    handle_errors(app)
    app.add_middleware(Guard, site=site)
    return app
