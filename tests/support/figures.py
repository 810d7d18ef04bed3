"""A survey of the figures that the product makes, for the tests of still pictures."""

import json
import re
from base64 import b64decode
from typing import NamedTuple

import numpy as np

from clusterwalk_app.data.inline import inline_reference
from clusterwalk_app.features.uploads.preview import blank_figure
from clusterwalk_app.frames.frame import to_json
from clusterwalk_app.frames.still.theme import light_colour
from clusterwalk_app.frames.viewport import viewport_of
from clusterwalk_app.methods.registry import presenter_for

_SAMPLED = {"n": "400", "k": "3", "sample_size": "200", "partitions": "2", "drop_outliers": "true"}
RUNS = [
    ("pam", {"data": "ten-points"}, {}),
    ("pam", {"data": "ten-points"}, {"show": "cost"}),
    ("pam", {"data": "five-objects"}, {"show": "swaps"}),
    ("pam", {"data": "cities", "init": "build"}, {}),
    ("pam", {"data": "iris", "k": "8"}, {}),
    ("pam", {"data": inline_reference(None, [1e5, 3e5, 8e5, 9e5, 2e6]), "k": "2"}, {}),
    ("clara", {"data": "clara-by-hand"}, {}),
    ("clara", {"data": "thousand"}, {}),
    ("clarans", {"data": "ten-points"}, {}),
    ("kmeans", {"data": "outlier"}, {}),
    ("kmeans", {"data": "penguins"}, {}),
    ("hierarchical", {"data": "six-objects"}, {}),
    ("hierarchical", {"data": "cities"}, {}),
    ("hierarchical", {"data": "moons", "n": "60"}, {}),
    ("cure", {"data": "nine-points"}, {}),
    ("cure", {"data": "nine-points"}, {"tree": "kd", "show": "dendrogram"}),
    ("cure", {"data": "nine-points"}, {"show": "distances"}),
    ("cure", {"data": "cure-shapes", **_SAMPLED}, {}),
]
ANALYSES = [
    "choose-k/report?data=ten-points",
    "silhouette/report?data=ten-points",
    "silhouette/report?data=iris",
    "starts/report?data=two-minima",
    "work/report?data=ten-points",
]


class Found(NamedTuple):
    where: str
    figure: dict
    points: np.ndarray | None = None


def figures_of(run, view):
    """Those of the first and the last step of each kind, at each beat and in Overview."""
    presenter, points = presenter_for(run), viewport_of(run.objects, view).visible_xy
    kinds = [step.kind for step in run.steps]
    for step in sorted({*map(kinds.index, kinds), *{kind: i for i, kind in enumerate(kinds)}.values()}):
        entry = presenter.timeline_entry(step)
        for depth in ("detail", "overview"):
            for beat in entry.stops(depth):
                frame = presenter.rendered(step, beat, view | {"depth": depth})
                where = f"{run.settings.explorer_link()} {view} {depth} {step}.{beat}"
                yield Found(where, frame["figure"], points)
                yield from (Found(f"{where} {p['id']}", p["figure"]) for p in frame["panels"] if p["figure"])


def survey(engine, client):
    """Every figure as the browser gets it, once."""
    found = [Found("blank", blank_figure())]
    for algorithm, settings, view in RUNS:
        found += figures_of(engine.finished(algorithm, settings), view)
    for link in ANALYSES:
        *_, last, _done = filter(None, client.get(f"/api/analysis/{link}").text.split("\n\n"))
        figures = json.loads(last.removeprefix("data: "))["report"]["figures"]
        found += [Found(f"{link} {name}", figure) for name, figure in figures.items()]
    return list({to_json(each.figure): each for each in found}.values())


def features_of(part, path=""):
    """The attributes that a figure sets, with the values of those that choose a way to draw."""
    if isinstance(part, dict):
        return {feature for key, value in part.items() for feature in features_of(value, f"{path}.{key}")}
    if isinstance(part, list) and part and isinstance(part[0], dict):
        return {feature for item in part for feature in features_of(item, path)}
    is_choice = path.endswith(("type", "mode", "symbol", "dash")) and isinstance(part, str)
    return {f"{path}={part}" if is_choice else path}


def telling(found):
    """A few of the figures, which between them have every feature."""
    waiting, seen = [(each, features_of(each.figure)) for each in found], set()
    while True:
        each, features = max(waiting, key=lambda pair: len(pair[1] - seen))
        if features <= seen:
            return
        seen |= features
        yield each


def for_plotly(found):
    """The figure as the player gives it to Plotly, with its points and its colours filled in."""
    text = to_json(found.figure).decode().replace("var(--font)", "sans-serif")
    figure = json.loads(re.sub(r"var\(--[\w-]+\)", lambda name: light_colour(name[0]), text))
    for trace in figure["data"]:
        if "pick" in trace.get("meta", {}):
            picks = np.frombuffer(b64decode(trace["meta"]["pick"]), np.uint16)
            trace["x"], trace["y"] = found.points[picks].T.tolist()
    return figure
