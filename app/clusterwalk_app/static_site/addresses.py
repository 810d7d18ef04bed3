"""Every address that the app answers. A new visitor's link works only if a file lies at it."""

import re
from collections.abc import Collection, Iterator
from itertools import product

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from clusterwalk_app.features.check_code.labs import LABS
from clusterwalk_app.features.lessons.links import SECTIONS
from clusterwalk_app.features.manual import pages as manual
from clusterwalk_app.methods.registry import ALGORITHMS

_PARAMETER = re.compile(r"\{([^}]*)\}")


def _values(route: str, parameter: str, lessons: Collection[str]) -> Collection[str]:
    """Return what a route's parameter can stand for. There is nothing if only a page's own parts use it."""
    section = route.partition("/")[0]
    if parameter not in {"algorithm", "name", "slug"}:
        return ()
    if listed := SECTIONS.get(section):
        return [name for name in listed if name]
    names = lessons if "lessons/" in route else LABS if section == "labs" else ALGORITHMS
    return [*names, *(f"{name}.pptx" for name in names if section == "slides")]


def _filled_in(route: str, lessons: Collection[str]) -> Iterator[str]:
    choices = [_values(route, parameter, lessons) for parameter in _PARAMETER.findall(route)]
    return (_PARAMETER.sub("{}", route).format(*values) for values in product(*choices))


def addresses(app: FastAPI, lessons: Collection[str]) -> list[str]:
    """Return the paths from the site's root, with no slash at either end. `lessons` has the slugs."""
    routes = (route for route in iter_route_contexts(app.routes) if "GET" in (route.methods or ()))
    paths = {path for route in routes for path in _filled_in((route.path or "")[1:], lessons)}
    return sorted(paths | manual.files().keys())
