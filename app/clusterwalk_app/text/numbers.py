"""Numbers as the language in use writes them."""

import math
from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Decimal

from clusterwalk_app.text.languages import current_language

_LEAST_SIGNIFICANT_DIGITS = 3
_MOST_COORDINATES = 6
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, decimals: int = 2) -> str:
    """Rounded as by hand, with more decimals where a small number needs them, and no trailing zeros."""
    size = abs(float(value))
    if size == 0:
        return "0"
    if size < 10_000 and size.is_integer():  # Most of a lecture's numbers.
        return str(int(value)).translate(current_language().separators)
    if not math.isfinite(size):
        return "–"
    if not 1e-5 <= size < 1e15:
        mantissa, exponent = f"{value:.{decimals + 1}e}".split("e")
        return f"{number(float(mantissa), decimals + 1)}×10{str(int(exponent)).translate(_SUPERSCRIPT)}"
    decimals = max(decimals, _LEAST_SIGNIFICANT_DIGITS - 1 - math.floor(math.log10(size)))
    rounded = Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP).normalize()
    return format(rounded, ",f" if size >= 10_000 else "f").translate(current_language().separators)


def exact(value: float) -> str:
    """A value from the user's data, with all the digits that they are likely to have typed."""
    return number(value, decimals=6)


def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def point(coordinates: Iterable[float], written: Callable[[float], str] = number) -> str:
    """(2.5, 9), or (2,5; 9) where the comma is taken."""
    values = list(coordinates)
    parts = [written(value) for value in values[:_MOST_COORDINATES]]
    if len(values) > _MOST_COORDINATES:
        parts.append("…")
    separator = "; " if current_language().decimal_mark == "," else ", "
    return f"({separator.join(parts)})"
