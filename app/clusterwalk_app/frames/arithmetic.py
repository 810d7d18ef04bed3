"""Numbers that explain themselves: a click shows the arithmetic, and hovering draws the distance."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup, escape

from clusterwalk.arrays import Floats
from clusterwalk.distances import Space
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.text import _, current_precision, exact, listed, number
from clusterwalk_app.text.languages import current_language
from clusterwalk_app.text.numbers import rounded

_MOST_TERMS = 16


def _sum(terms: Sequence[str], plus: str = "+") -> str:
    return plus.join([*terms[:_MOST_TERMS], "…"] if len(terms) > _MOST_TERMS else terms)


def _differences(a: Floats, b: Floats) -> list[str]:
    shown = zip(
        *(map(current_precision().denoised, p[: _MOST_TERMS + 1].tolist()) for p in (a, b)), strict=True
    )
    return [f"{exact(x)}−({exact(y)})" if y < 0 else f"{exact(x)}−{exact(y)}" for x, y in shown]


def equals(value: float) -> str:
    """Write the end of an equation: “= 5” if that is exact, and “≈ 2.2361” if it is rounded."""
    written = number(value, 4)
    return f"{'=' if written == rounded(value, 9) else '≈'} {written}"


def formula(a: Floats, b: Floats, metric: str = "euclidean", p: float = 2) -> str:
    """Write out the distance between two positions, such as |2−3|+|6−4|."""
    if metric == "cosine":
        return _cosine_formula(a, b)
    differences = _differences(a, b)
    if metric == "chebyshev":
        between = "; " if current_language().decimal_mark == "," else ", "
        return f"max({_sum([f'|{difference}|' for difference in differences], between)})"
    if metric == "manhattan":
        return _sum([f"|{difference}|" for difference in differences])
    if metric == "minkowski":
        return f"({_sum([f'|{difference}|^{exact(p)}' for difference in differences])})^(1/{exact(p)})"
    squares = _sum([f"({difference})²" for difference in differences])
    return squares if metric == "sqeuclidean" else f"√({squares})"


def _cosine_formula(a: Floats, b: Floats) -> str:
    if not (a.any() and b.any()):
        return _("a position of zeros has no direction, so its distance is taken as 1")
    xs, ys = ([f"({exact(x)})" if x < 0 else exact(x) for x in p[: _MOST_TERMS + 1].tolist()] for p in (a, b))
    products = _sum([f"{x}·{y}" for x, y in zip(xs, ys, strict=True)])
    lengths = "·".join(f"√({_sum([f'{x}²' for x in values])})" for values in (xs, ys))
    return f"1 − ({products}) / ({lengths})"


def _share_that_differs(context: FrameContext, space: Space, a: int, b: int, value: float) -> str:
    """Write the right side of the equation for Hamming's or Jaccard's distance, and say what it counts."""
    terms = space.terms(a, b)
    differing = [context.objects.columns[column] for column in np.flatnonzero(terms > 0).tolist()]
    compared = int(np.isfinite(terms).sum())
    if not compared:
        return f"0\n{_('Neither point has a 1 (a yes) in any column.')}"
    if space.metric == "jaccard":
        out_of = _("Columns in which at least one of them has a 1 (a yes): {count}.", count=compared)
    else:
        out_of = _("Columns compared: {count}.", count=compared)
    names = f" ({listed(differing, _MOST_TERMS)})" if differing else ""
    counted = _("Columns in which they differ: {count}.", count=f"{number(len(differing))}{names}")
    return f"{number(len(differing))} / {number(compared)} {equals(value)}\n{counted}\n{out_of}"


def _gower_formula(context: FrameContext, space: Space, a: int, b: int) -> str:
    objects, terms = context.objects, space.terms(a, b)
    compared = np.flatnonzero(~np.isnan(terms))
    shown = []
    for column in compared[: _MOST_TERMS + 1].tolist():
        if column in objects.categorical or terms[column] == 0:
            shown.append(f"{number(terms[column])} [{objects.columns[column]}]")
        else:
            [difference] = _differences(objects.values[a, [column]], objects.values[b, [column]])
            shown.append(f"|{difference}|/{exact(space.ranges[column])} [{objects.columns[column]}]")
    return f"({_sum(shown, ' + ')}) / {len(compared)}"


def explanation(context: FrameContext, space: Space, a: int, b: int, value: float) -> str:
    """Write the whole equation for the distance between two objects."""
    first, second = context.names([a, b])
    pair = f"d({first}, {second})"
    if space.metric == "precomputed":
        source = _("read from the matrix: row {row}, column {column}", row=first, column=second)
        return f"{pair} {equals(value)}\n{source}"
    if space.metric in {"hamming", "jaccard"}:
        return f"{pair} = {_share_that_differs(context, space, a, b, value)}"
    if space.metric == "gower":
        return f"{pair} = {_gower_formula(context, space, a, b)} {equals(value)}"
    values = context.objects.values
    return f"{pair} = {formula(values[a], values[b], space.metric, space.p)} {equals(value)}"


def measured_path(context: FrameContext, space: Space, a: int, b: int) -> list[Floats]:
    """Return the path along which the distance between two objects is measured."""
    return path_between(context, space, context.xy[a], context.xy[b])


def path_between(context: FrameContext, space: Space, start: Floats, end: Floats) -> list[Floats]:
    """Join two places on the plot. A Manhattan distance turns a corner, and a cosine shows its angle."""
    if space.metric == "cosine" and context.viewport.columns:
        return [start, np.zeros(2), end]
    if space.metric == "manhattan" and context.viewport.columns:
        return [start, np.array([end[0], start[1]]), end]
    return [start, end]


def explainable(text: str, explained: str, attributes: Markup | str = "") -> Markup:
    """Return a number as a button that shows where it comes from."""
    # Markup's own `format` is slow, and a frame has hundreds of these.
    button = '<button type="button" class="opens" data-explain="{}" {}>{}</button>'
    return Markup(button.format(*map(escape, (explained, attributes, text))))


def distance(context: FrameContext, space: Space, a: int, b: int, value: float) -> Markup:
    """Return the distance between two objects as a number that explains itself."""
    written = number(value)
    hover = context.hover_paths(measured_path(context, space, a, b), label=written)
    return explainable(written, explanation(context, space, a, b, value), hover)
