"""The home page's figure: a few points that can be dragged, and the clusters that PAM finds among them."""

import re
from collections import deque
from dataclasses import dataclass
from itertools import permutations
from typing import Self

import numpy as np

import clusterwalk
from clusterwalk.arrays import Floats, Rows
from clusterwalk_app.data.inline import inline_reference
from clusterwalk_app.frames.context import position_list
from clusterwalk_app.frames.palette import MEDOID_SHAPE
from clusterwalk_app.frames.still.marks import corners_of
from clusterwalk_app.frames.territories import territories
from clusterwalk_app.methods.pam.settings import ALGORITHM
from clusterwalk_app.parameters import Whole
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.links import explorer_link
from clusterwalk_app.text import Message, listed
from clusterwalk_app.text.queries import LinkValues

SIZE = np.array([600.0, 420.0])  # Positions are in the units of the SVG picture, whose y axis points down.
CLUSTER_COUNTS = range(2, 6)
_MEDOID_SIZE = 30

# So few points are clustered quickly in plain Python too, before the library is compiled.
_FIRST_POINTS = (
    "132,128 84,92 118,62 176,84 196,138 158,178 98,172 62,140 146,100 226,104 "
    "456,136 410,88 468,70 522,98 540,160 492,190 432,184 392,142 492,130 556,58 "
    "286,316 226,300 252,256 312,262 356,300 338,354 280,372 214,354 398,346 164,322"
)
_POINT_COUNT = len(_FIRST_POINTS.split())
_POINTS = re.compile(" ".join([r"[0-9]{1,3},[0-9]{1,3}"] * _POINT_COUNT))
_SLOTS = re.compile(f"[0-{max(CLUSTER_COUNTS) - 1}]{{{_POINT_COUNT}}}")
_K = Whole(
    "k", Message("k"), Message("The number of clusters."), default="3", least=2, most=max(CLUSTER_COUNTS)
)


@dataclass(frozen=True, eq=False)
class LiveFigure:
    points: Floats
    slots: Rows  # The palette slot of each point.
    medoids: dict[int, Floats]  # The position of each slot's medoid.
    borders: dict[int, str]  # The corners of each slot's territory, as an SVG polygon takes them.

    @classmethod
    def of(cls, link: LinkValues) -> Self:
        """Cluster the link's `points`. Its `slots` are the colours that they had before, one digit each."""
        positions, before = link.get("points", _FIRST_POINTS), link.get("slots", "0" * _POINT_COUNT)
        if not (_POINTS.fullmatch(positions) and _SLOTS.fullmatch(before)):
            raise Refusal(Message("These are not the points of the home page; reload it."), field="points")
        points = np.array(re.split("[ ,]", positions), np.float64).reshape(-1, 2)
        result = deque(clusterwalk.pam(points, _K.read(link), init="build"), maxlen=1)[0].assignment
        slots = _steadiest_slots(result.labels, len(result.medoids), np.array(list(before), np.intp))
        sites = points[result.medoids]
        rings = territories(sites, result.space.between_positions, SIZE / 2, np.full(2, SIZE.max()))
        return cls(
            points,
            np.array(slots)[result.labels],
            dict(zip(slots, sites, strict=True)),
            {slot: position_list(ring.round(1)) for slot, ring in zip(slots, rings, strict=True)},
        )

    @property
    def medoid_corners(self) -> str:
        """The outline of a medoid's marker, around its centre."""
        return position_list(np.round(corners_of(MEDOID_SHAPE, (0, 0), _MEDOID_SIZE), 1))

    @property
    def sizes(self) -> str:
        return listed((self.slots == slot).sum() for slot in sorted(self.medoids))

    @property
    def link(self) -> str:
        """The address of the same run in the explorer."""
        data = inline_reference(None, np.abs(self.points - [0, SIZE[1]]))
        settings = {"data": data, "k": str(len(self.medoids)), "init": "build"}
        return explorer_link(ALGORITHM, settings, depth="overview")


def _steadiest_slots(labels: Rows, k: int, before: Rows) -> tuple[int, ...]:
    """Return a palette slot for each cluster, such that the most points keep the colour that they had."""
    kept = np.zeros((k, max(CLUSTER_COUNTS)), np.intp)
    np.add.at(kept, (labels, before), 1)
    counts = kept.tolist()
    return max(
        permutations(range(max(CLUSTER_COUNTS)), k),
        key=lambda slots: sum(count[slot] for count, slot in zip(counts, slots, strict=True)),
    )
