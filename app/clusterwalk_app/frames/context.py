"""What a frame is made from: the objects, their viewport, and the viewer's options."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import ArrayLike

from clusterwalk.arrays import Floats, Rows
from clusterwalk_app.frames.depth import Depth, depth_in
from clusterwalk_app.frames.notation import Notation, notation_for
from clusterwalk_app.frames.viewport import Viewport, viewport_of
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.text import Precision, _, coordinate, listed, ngettext
from clusterwalk_app.text.direction import isolated

PAGE_ROWS = 25
_MOST_HIGHLIGHTED = 200
_MOST_EXAMPLES = 3
_precisions: WeakKeyDictionary[Objects, Precision] = WeakKeyDictionary()


def precision_of(objects: Objects) -> Precision:
    """Return the digits that these objects need. It is worked out once for each run."""
    if objects not in _precisions:
        # A matrix has no position_list, but the distances from one object show the size of its numbers.
        _precisions[objects] = Precision.of(objects.values[:, :1] if objects.is_matrix else objects.values)
    return _precisions[objects]


def position_list(xy: ArrayLike) -> str:
    """Write positions as “x,y x,y”, which is how the player reads them from an attribute."""
    return " ".join([f"{x:.12g},{y:.12g}" for x, y in np.asarray(xy).tolist()])


@dataclass(frozen=True)
class Page:
    """One page of a long table. `option` is the view option that turns the page."""

    option: str
    number: int
    count: int
    rows: slice


@dataclass(frozen=True, eq=False)
class FrameContext:
    """Everything besides the step that decides what a frame shows."""

    objects: Objects
    viewport: Viewport
    xy: Floats  # The position of each object on the plot.
    view: Mapping[str, str]  # The view options in the link.
    notation: Notation
    is_sample: bool = False
    hides_next_move: bool = False  # A quiz is on, so the frame must not tell what a later step will choose.

    @classmethod
    def of(cls, objects: Objects, view: Mapping[str, str]) -> "FrameContext":
        viewport = viewport_of(objects, view)
        return cls(objects, viewport, viewport.projection.xy, view, notation_for(view.get("notation")))

    def within(self, rows: Rows) -> "FrameContext":
        """Return the context of a sample, whose rows count from 0 again.

        Its plots show the whole data set faintly behind the sample.
        """
        return replace(self, objects=self.objects.subset(rows), xy=self.xy[rows], is_sample=True)

    @property
    def depth(self) -> Depth:
        return depth_in(self.view)

    @property
    def n(self) -> int:
        return self.objects.n

    def name(self, row: int) -> str:
        """Return an object's name for showing. A link or a form field takes `objects.name` instead."""
        return isolated(self.objects.name(row))

    def names(self, rows: Iterable[int]) -> list[str]:
        return [self.name(row) for row in rows]

    def has_numbers_for_names(self, rows: Iterable[int]) -> bool:
        return any(name.isdecimal() for name in self.objects.names(rows))

    def names_are_not_values(self, rows: Rows) -> str:
        """Warn that names such as 3 and 5 are not values, if the data are single numbers as well."""
        examples, values = rows[:_MOST_EXAMPLES].tolist(), self.objects.values
        if (
            len(self.objects.columns) != 1
            or self.objects.categorical
            or not self.has_numbers_for_names(examples)
        ):
            return ""
        places = [
            _("point {name} is at {value}", name=self.name(row), value=coordinate(values[row, 0]))
            for row in examples
        ]
        return _("The points are named by number, not by value: {places}.", places=listed(places))

    def mention(self, rows: Rows | Sequence[int], most: int = 8) -> str:
        """Name objects in a sentence: “X1 and X2”, but “points 1 and 2” if the names are numbers."""
        names = listed(self.names(rows), most)
        if not self.has_numbers_for_names(rows):
            return names
        return ngettext("point {names}", "points {names}", len(rows), names=names)

    def page(self, length: int, option: str = "page", size: int = PAGE_ROWS, holding: int = 0) -> Page:
        """Return the page that the view asks for, or else the page with the row `holding`."""
        count = max(1, -(-length // size))
        asked = self.view.get(option, "")
        number = int(asked) if asked.isdecimal() and len(asked) < 10 else holding // size + 1
        number = min(max(number, 1), count)
        return Page(option, number, count, slice((number - 1) * size, min(number * size, length)))

    def hover_points(self, *rows: int) -> Markup:
        """Return HTML attributes that link an element with objects: hovering over one highlights both."""
        lit = np.array(rows[:_MOST_HIGHLIGHTED], np.intp)
        return Markup(
            f'data-row="{" ".join(map(str, lit.tolist()))}" data-at="{position_list(self.xy[lit])}"'
        )

    def hover_paths(self, *paths: ArrayLike, label: str = "") -> Markup:
        """Return HTML attributes that draw these paths on the plot while the pointer is on an element."""
        return Markup(f'data-path="{";".join(map(position_list, paths))}" data-label="{escape(label)}"')
