"""Keeps the labels of a still picture apart, as js/player/labels.js does on the screen.

A label stays on the side that its figure gives it if that is free. Otherwise it moves to the nearest free
place, with a leader line if that is far.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk_app.frames.palette import MUTED
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.frames.still.picture import Label, Paint, Path, Shape
from clusterwalk_app.frames.still.text import LINE_HEIGHT, shortened, text_width
from clusterwalk_app.frames.still.theme import light_colour

_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_STEP_OUT, _MOST_STEPS_OUT = 9, 16
# What a place costs, in pixels of distance that are worth going to avoid it.
_COVERING_A_MARKER, _TAKING_A_PLACE = 45, 6


class WantedLabel(NamedTuple):
    label: Label  # It is still at the point that it names.
    side: str  # Plotly's `textposition`.
    gap: float  # From that point to the text.


def _overlaps(centres: Floats, half: Floats, boxes: Floats) -> Floats:
    """Count the boxes that a label would touch at each centre. A box is its centre and half its size."""
    reach = boxes[:, 2:] + half
    across = np.abs(centres[:, :1] - boxes[:, 0]) < reach[:, 0]
    counts: Floats = (across & (np.abs(centres[:, 1:] - boxes[:, 1]) < reach[:, 1])).sum(axis=1)
    return counts


def _wanted_box(wanted: WantedLabel) -> list[float]:
    label, side, gap = wanted
    across, down = ("right" in side) - ("left" in side), ("bottom" in side) - ("top" in side)
    half_width, half_height = text_width(label.spans, label.size) / 2, label.size * LINE_HEIGHT / 2
    gap *= 0.75 if across and down else 1
    x, y = label.at
    return [x + across * (gap + half_width), y + down * (gap + half_height), half_width, half_height]


def placed_labels(wanted: list[WantedLabel], markers: Floats, area: Box, scale: float) -> list[Shape]:
    """Place the labels in `area`. Each of the `markers` is a centre and a radius."""
    wanted = [
        each._replace(
            label=replace(each.label, spans=shortened(each.label.spans, each.label.size, area.width))
        )
        for each in wanted
    ]
    boxes = np.array([_wanted_box(each) for each in wanted]).reshape(-1, 4)
    obstacles = markers[:, [0, 1, 2, 2]]
    leaders, labels = [], []
    for i, (label, _side, gap) in enumerate(wanted):
        point, half = np.array(label.at), boxes[i, 2:]
        low, high = area[:2] + half, area[2:] - half
        best, lowest = None, math.inf
        for steps in range(-1, _MOST_STEPS_OUT + 1):
            distance = 1 + steps * _STEP_OUT if steps >= 0 else 0
            if distance >= lowest:
                break
            if steps < 0:
                centres = boxes[i : i + 1, :2]
            else:
                reach = gap + steps * _STEP_OUT * scale
                centres = point + _DIRECTIONS * reach + np.clip(1.5 * _DIRECTIONS, -1, 1) * half
            centres = np.minimum(np.maximum(centres, low), high)
            costs = distance + _COVERING_A_MARKER * _overlaps(centres, half, obstacles).astype(np.float64)
            if distance:
                costs += _TAKING_A_PLACE * _overlaps(centres, half, boxes[i + 1 :])
            costs[_overlaps(centres, half + scale, boxes[:i]) > 0] = math.inf
            if costs.min() < lowest:
                best, lowest = centres[costs.argmin()], costs.min()
        if best is None:
            boxes[i] = math.nan  # The picture is full.
            continue
        boxes[i, :2] = best
        nearest = np.minimum(np.maximum(point, best - half), best + half)
        if (length := math.dist(point, nearest)) > gap + _STEP_OUT * scale:
            start = point + (nearest - point) * 0.8 * gap / length
            leaders.append([(float(x), float(y)) for x, y in (start, nearest)])
        labels.append(_anchored(label, float(best[0]), float(best[1]), float(half[0])))
    return [*([Path(leaders, Paint(None, light_colour(MUTED), scale))] if leaders else []), *labels]


def _anchored(label: Label, x: float, y: float, half_width: float) -> Label:
    """Fix a label by the end that is nearer to its point, since its width is only an estimate."""
    if x - half_width >= label.at[0]:
        return replace(label, at=(x - half_width, y), anchor="start")
    if x + half_width <= label.at[0]:
        return replace(label, at=(x + half_width, y), anchor="end")
    return replace(label, at=(x, y))
