"""Says in words what sets one cluster apart from the others."""

import math
from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from clusterwalk.arrays import Floats, Rows
from clusterwalk_app.frames.object_values import shortened
from clusterwalk_app.methods.summary.profiles import Profile
from clusterwalk_app.text.markup import rich, sentences
from clusterwalk_app.text.numbers import rounded

_LEAST_CONTRAST = 0.8  # In standard deviations. Cohen calls a difference of this size large.
_MOST_TRAITS = 2
_MOST_DECIMALS = 300


def average_text(value: float, spread: float, digit: int = 3) -> str:
    """Write a mean down to the place of that significant digit of its column's standard deviation."""
    if math.isnan(value):
        return "–"
    decimals = min(max(0, digit - 1 - math.floor(math.log10(spread))), _MOST_DECIMALS) if spread > 0 else 6
    return rounded(0 if abs(value) < 1e-9 * spread else value, decimals)


def _trait(profile: Profile, label: int) -> Markup:
    inside, outside, column = profile.inside[label], profile.outside[label], shortened(profile.name)
    if profile.commonest:
        return rich(
            "The <b>{column}</b> is {category} for {inside}% of this cluster, "
            "and for {outside}% of the other points.",
            column=column,
            category=shortened(profile.commonest[label] or ""),
            inside=round(100 * inside),
            outside=round(100 * outside),
        )
    spread = profile.spread[label]
    values = {
        "column": column,
        "inside": average_text(inside, spread, 2),
        "outside": average_text(outside, spread, 2),
    }
    if inside > outside:
        return rich(
            "The mean <b>{column}</b> is higher in this cluster ({inside}) "
            "than among the other points ({outside}).",
            **values,
        )
    return rich(
        "The mean <b>{column}</b> is lower in this cluster ({inside}) "
        "than among the other points ({outside}).",
        **values,
    )


def _stands_out(profile: Profile, label: int) -> bool:
    contrast = profile.contrast[label]
    return bool((contrast if profile.commonest else abs(contrast)) >= _LEAST_CONTRAST)


def _lies_between(profile: Profile, label: int) -> bool:
    """Whether some cluster is clearly above this one, and another is clearly below it."""
    gaps, least = profile.inside - profile.inside[label], _LEAST_CONTRAST * profile.spread[label]
    return not profile.commonest and bool((gaps > least).any() and (gaps < -least).any())


def traits_in_table(profiles: Sequence[Profile], label: int) -> Markup:
    """Name the columns in which a cluster differs most from all the other objects."""
    by_contrast = sorted(profiles, key=lambda profile: -abs(profile.contrast[label]))
    if found := [profile for profile in by_contrast if _stands_out(profile, label)]:
        return sentences(*(_trait(profile, label) for profile in found[:_MOST_TRAITS]))
    if between := next((profile for profile in profiles if _lies_between(profile, label)), None):
        return rich(
            "The mean <b>{column}</b> of this cluster lies between those of other clusters.",
            column=shortened(between.name),
        )
    return rich("No single column sets it apart.")


def nearest_cluster(summed: Floats, labels: Rows, label: int, names: Sequence[str]) -> Markup:
    """Name the cluster that is nearest on average. `summed` is each object's total distance to this one."""
    sizes = np.bincount(labels, minlength=len(names))
    others = np.flatnonzero((sizes > 0) & (np.arange(len(names)) != label))
    means = np.bincount(labels, summed, len(names))[others] / sizes[others] / sizes[label]
    return rich(
        "The nearest cluster is <b>{cluster}</b>, at a mean distance of {distance}.",
        cluster=names[others[means.argmin()]],
        distance=means.min(),
    )
