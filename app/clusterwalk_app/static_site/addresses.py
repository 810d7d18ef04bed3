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


def _values(section: str, parameter: str, lessons: Collection[str]) -> Collection[str]:
    """Return what a route's parameter can stand for. There is nothing if only a page's own parts use it."""
    if listed := SECTIONS.get(section):
        return [name for name in listed if name]
    names = LABS if section == "labs" else ALGORITHMS
    return {"algorithm": ALGORITHMS, "name": names, "slug": lessons}.get(parameter, ())


def _filled_in(route: str, lessons: Collection[str]) -> Iterator[str]:
    section = route.partition("/")[0]
    choices = [_values(section, parameter, lessons) for parameter in _PARAMETER.findall(route)]
    return (_PARAMETER.sub("{}", route).format(*values) for values in product(*choices))


def addresses(app: FastAPI, lessons: Collection[str]) -> list[str]:
    """Return the paths from the site's root, with no slash at either end. `lessons` has the slugs."""
    routes = (route for route in iter_route_contexts(app.routes) if "GET" in (route.methods or ()))
    paths = {path for route in routes for path in _filled_in((route.path or "")[1:], lessons)}
    return sorted(paths | manual.files().keys())
