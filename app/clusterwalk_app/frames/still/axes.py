"""One axis of a figure: its range, where a value lies along it, and its ticks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk_app.frames.still.picture import Span
from clusterwalk_app.frames.still.text import spans_of

_PADDING = 0.05  # The share of its length that an axis with no given range leaves beyond the markers.
_PREFIXES = dict(zip(range(-15, 15, 3), [*"fpnμm", "", *"kMGT"], strict=True))


class Tick(NamedTuple):
    place: float
    text: list[Span]
    number: int  # Ticks are counted from zero, so thinning them keeps the round ones.


class Extent(NamedTuple):
    """Values that an axis must show, with the room around each in points."""

    values: Floats
    room: float = 0
    is_padded: bool = False


@dataclass
class Axis:
    """Its units are the values themselves, their logarithms, or the indexes of its categories."""

    settings: Mapping[str, Any]  # As in Plotly's layout.
    is_upright: bool
    categories: Sequence[str] = ()
    extents: list[Extent] = field(default_factory=list)
    ends: tuple[float, float] = (0, 1)  # In the picture: left and right, or bottom and top.
    range: tuple[float, float] = (0, 1)  # The units at those ends.

    @property
    def kind(self) -> str:
        return str(self.settings.get("type", "linear"))

    @property
    def has_names(self) -> bool:
        return "tickvals" in self.settings or self.kind == "category"

    @property
    def length(self) -> float:
        return abs(self.ends[1] - self.ends[0])

    @property
    def points_per_unit(self) -> float:
        return self.length / abs(self.range[1] - self.range[0])

    def units(self, values: Any) -> Floats:
        """Convert a trace's values, with NaN for a gap."""
        numbers = np.array(values, np.float64)
        return np.log10(np.where(numbers > 0, numbers, np.nan)) if self.kind == "log" else numbers

    def place(self, units: Any) -> Any:
        (start, end), (first, last) = self.ends, self.range
        return start + (units - first) / (last - first) * (end - start)

    def lay_between(self, start: float, end: float) -> None:
        self.ends = (start, end)
        low, high = self.settings.get("range") or self._range_of_data()
        self.range = (high, low) if self.settings.get("autorange") == "reversed" else (low, high)

    def widen_to(self, points_per_unit: float) -> None:
        """Show more, so that a unit has this length."""
        low, high = self.range
        more = self.length / points_per_unit - (high - low)
        before = {"center": 0.5, "left": 0}[self.settings.get("constraintoward", "center")]
        self.range = (low - before * more, high + (1 - before) * more)

    def _range_of_data(self) -> tuple[float, float]:
        extents = [extent for extent in self.extents if np.isfinite(extent.values).any()]
        if not extents:
            return -1, 4
        lows = np.array([np.nanmin(extent.values) for extent in extents])
        highs = np.array([np.nanmax(extent.values) for extent in extents])
        shares = np.array([min(e.room / self.length + _PADDING * e.is_padded, 0.3) for e in extents])
        from_zero = self.settings.get("rangemode") == "tozero"
        low, high = lows.min(), highs.max()
        if low == high:
            return (0, max(high + 1, 1)) if from_zero and low >= 0 else (low - 1, high + 1)
        for _round in range(8):  # The room is a share of the range, which grows with it.
            room = shares * (high - low)
            low = 0 if from_zero and lows.min() >= 0 else (lows - room).min()
            high = (highs + room).max()
        return float(low), float(high)

    def ticks(self, separators: str, scale: float) -> list[Tick]:
        low, high = sorted(self.range)
        if self.has_names:
            values = self.settings.get("tickvals", range(len(self.categories)))
            named = enumerate(zip(values, self.settings.get("ticktext", self.categories), strict=True))
            return [Tick(self.place(at), spans_of(text), i) for i, (at, text) in named if low <= at <= high]
        step = self.settings.get("dtick") or self._round_step(scale)
        numbers = range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)
        values = [step * number for number in numbers]
        if self.kind == "log":
            texts = [_power_of_ten(round(value)) for value in values]
        else:
            is_plain = self.settings.get("tickformat") == "d"
            texts = _numbers(
                values, step, separators, math.inf if is_plain else self.settings.get("minexponent", 3)
            )
        return list(map(Tick, map(self.place, values), texts, numbers))

    def _round_step(self, scale: float) -> float:
        room = (40 if self.is_upright else 80) * scale
        count = self.settings.get("nticks") or min(max(self.length / room, 4), 9) + 1
        rough = abs(self.range[1] - self.range[0]) / count
        power = 10.0 ** math.floor(math.log10(rough))
        return next(power * factor for factor in (2, 5, 10, 20) if power * factor > rough)


def _power_of_ten(exponent: int) -> list[Span]:
    if exponent in {0, 1}:
        return [Span(str(10**exponent))]
    return [Span("10"), Span(str(exponent).replace("-", "−"), "sup")]


def _numbers(values: list[float], step: float, separators: str, most_zeros: float) -> list[list[Span]]:
    """Write an axis's numbers. Very large or small ones share an SI prefix, or else a power of ten."""
    magnitude = math.floor(math.log10(max(map(abs, values), default=0) or 1) + 0.01)
    exponent = 3 * (magnitude // 3) if abs(magnitude) > most_zeros else 0
    suffix = [Span(_PREFIXES[exponent])] if exponent in _PREFIXES else [Span("×"), *_power_of_ten(exponent)]
    decimals = max(0, exponent - math.floor(math.log10(step) + 0.01))
    texts = []
    for value in values:
        digits = f"{value / 10.0**exponent:.{decimals}f}"
        digits = digits.rstrip("0").removesuffix(".") if decimals else digits
        number = Span(digits.replace(".", separators[0]).replace("-", "−"))
        texts.append([number, *suffix] if exponent and value else [number])
    return texts
