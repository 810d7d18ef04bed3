"""Numbers as the language in use writes them, with enough digits to work with.

A distance or a cost (`number`) has two decimals or three significant digits. A position (`point`) has the
digits that its data set needs: see `Precision`. Inside `told_apart`, both get more digits wherever two
different values would otherwise be written alike.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

from clusterwalk_app.text.languages import current_language
from clusterwalk_app.text.precision import MOST_COORDINATES, USUAL_DECIMALS, current_precision

P = ParamSpec("P")
T = TypeVar("T")

_LEAST_SIGNIFICANT_DIGITS = 3
_MOST_SIGNIFICANT_DIGITS = 15  # A float holds no more.
_TYPED_DECIMALS = 6
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def rounded(value: float, decimals: int, extra: int = 0, last_place: int | None = None) -> str:
    """Round as by hand, keep at least three significant digits, and drop trailing zeros.

    `extra` digits are added to those. `last_place` is a decimal place that scientific notation must reach.
    """
    return _in_language(current_language().identifier, float(value), decimals, extra, last_place)


@lru_cache(8192)  # A table's explanations repeat the same coordinates, and so do the frames of a run.
def _in_language(_identifier: str, value: float, decimals: int, extra: int, last_place: int | None) -> str:
    """The language in use is an argument only so that the cache keeps the languages apart."""
    return _rounded(value, decimals, extra, last_place).translate(current_language().separators)


def _rounded(value: float, decimals: int, extra: int = 0, last_place: int | None = None) -> str:
    size = abs(value)
    if size == 0:
        return "0"
    if size < 10_000 and size.is_integer():  # Most of a lecture's numbers.
        return str(int(value))
    if not math.isfinite(size):
        return "–"
    magnitude = math.floor(math.log10(size))
    if not 1e-5 <= size < 1e15:
        places = (
            decimals + 1 if last_place is None else max(_LEAST_SIGNIFICANT_DIGITS, last_place + magnitude)
        )
        places = min(places + extra, _MOST_SIGNIFICANT_DIGITS - 1)
        mantissa, exponent = f"{value:.{places}e}".split("e")
        return f"{_rounded(float(mantissa), places)}×10{str(int(exponent)).translate(_SUPERSCRIPT)}"
    decimals = max(decimals, _LEAST_SIGNIFICANT_DIGITS - 1 - magnitude) + extra
    unit = Decimal(1).scaleb(-min(decimals, _MOST_SIGNIFICANT_DIGITS - 1 - magnitude))
    digits = Decimal(f"{value:.{_MOST_SIGNIFICANT_DIGITS}g}").quantize(unit, ROUND_HALF_UP).normalize()
    return format(digits, ",f" if abs(digits) >= 10_000 else "f")


def number(value: float, decimals: int = USUAL_DECIMALS) -> str:
    """Write a distance, a cost or a count."""
    size = _Value((abs(float(value)),), decimals).written()
    return f"−{size}" if -math.inf < value < 0 else size


def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def exact(value: float) -> str:
    """Write a value from the user's data, with all the digits that they are likely to have typed."""
    return _with_more_decimals(value, max(2, _TYPED_DECIMALS - current_precision().decimals))


def coordinate(value: float, more: int = 0) -> str:
    """Write one coordinate with the digits that its data set needs, and `more` decimals besides."""
    return _with_more_decimals(current_precision().denoised(value), more)


def _with_more_decimals(value: float, more: int, extra: int = 0) -> str:
    precision = current_precision()
    last_place = None if precision.last_place is None else precision.last_place + more
    return rounded(value, precision.decimals + more, extra, last_place)


def point(coordinates: Iterable[float], written: Callable[[float], str] | None = None) -> str:
    """Write a position as (2.5, 9), or as (2,5; 9) in a language that has a decimal comma."""
    everything, denoised = list(coordinates), current_precision().denoised
    values = tuple(denoised(float(value)) for value in everything[:MOST_COORDINATES])
    text = _joined(map(written, values)) if written else _Value(values, None).written()
    return f"({_joined([text, '…']) if len(everything) > MOST_COORDINATES else text})"


def precise_point(coordinates: Iterable[float]) -> str:
    """Write a position with two more decimals than usual, for use in an explanation."""
    return point(coordinates, lambda value: coordinate(value, more=2))


def _joined(parts: Iterable[str]) -> str:
    return ("; " if current_language().decimal_mark == "," else ", ").join(parts)


class _Value(NamedTuple):
    """A number's size with its decimals, or a position, whose decimals come from its data set."""

    parts: tuple[float, ...]
    decimals: int | None

    def text(self, extra: int) -> str:
        if self.decimals is None:
            return _joined(_with_more_decimals(part, 0, extra) for part in self.parts)
        return rounded(self.parts[0], self.decimals, extra)

    def written(self) -> str:
        """Return the text, and enter it in the record that `told_apart` keeps."""
        record = _record.get()
        if record is None:
            return self.text(0)
        record.used.append(self)
        if self not in record.texts:
            record.texts[self] = self.text(0)
        return record.texts[self]

    def ties_with(self, other: "_Value") -> bool:
        return all(map(current_precision().tie, self.parts, other.parts))


@dataclass
class _Record:
    """What has been written inside one `told_apart`."""

    texts: dict[_Value, str] = field(default_factory=dict)
    used: list[_Value] = field(default_factory=list)  # Every use of a value, in order.
    # The result of each call of a `reusable` function, with the values that are written in it.
    calls: dict[Hashable, tuple[Any, list[_Value]]] = field(default_factory=dict)


_record: ContextVar[_Record | None] = ContextVar("record", default=None)


def told_apart(write: Callable[[], T]) -> T:
    """Call `write` so that no two numbers or positions in its text look the same unless they tie.

    `write` is called a second time if some of them need more digits, so it must have no other effect.
    """
    record = _Record()
    token = _record.set(record)
    try:
        result = write()
        lengthened = _add_digits(record.texts)
        if not lengthened:
            return result
        record.calls = {key: call for key, call in record.calls.items() if lengthened.isdisjoint(call[1])}
        return write()
    finally:
        _record.reset(token)


def reusable(write: Callable[P, T]) -> Callable[P, T]:
    """Let `told_apart` repeat a call of this function only if a number in its result needs more digits.

    The result must depend on the arguments alone, which must be hashable, and no caller may change it.
    """

    @wraps(write)
    def write_or_reuse(*args: P.args, **kwargs: P.kwargs) -> T:
        record = _record.get()
        if record is None:
            return write(*args, **kwargs)
        key = (write, args, *kwargs.items())
        if call := record.calls.get(key):
            record.used += call[1]  # The caller may be reusable too.
            return cast(T, call[0])
        first = len(record.used)
        result = write(*args, **kwargs)
        record.calls[key] = result, record.used[first:]
        return result

    return write_or_reuse


def _add_digits(texts: dict[_Value, str]) -> set[_Value]:
    """Lengthen the texts that are shared by different values, and return those values."""
    extra = Counter[_Value]()
    for _attempt in range(_MOST_SIGNIFICANT_DIGITS):
        sharing = defaultdict(list)
        for value, text in texts.items():
            sharing[text, value.decimals is None].append(value)
        clashes = [group for group in sharing.values() if not all(map(group[0].ties_with, group[1:]))]
        if not clashes:
            break
        for group in clashes:
            extra.update(group)
            texts.update({value: value.text(extra[value]) for value in group})
    return set(extra)
