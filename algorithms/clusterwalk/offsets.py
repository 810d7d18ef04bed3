"""Removing a large common offset from the data, so that rounding does not hide its ties.

A computer stores 5000.1 with an error of about 10⁻¹². So 5000.2 − 5000.1 and 5000.3 − 5000.2 come out unequal
by more than a tie allows. Subtracting 5000 in the ordinary way would keep that error. We subtract in decimal
instead: (50001 − 50000) / 10 is exactly the number that a computer stores for 0.1.
"""

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import bare_kernel, inner_kernel
from clusterwalk.fast.loops import choose, each

# A column has an offset if its median is this many times its median absolute deviation, or more.
LEAST_OFFSET = 8
# A float holds almost 16 significant digits. We take the first 14 as written, and the rest as rounding.
DIGITS = 14
# A higher power of ten cannot be stored exactly.
MOST_DECIMAL_PLACES = 22
ROWS_INSPECTED = 64
EPSILON = sys.float_info.epsilon


@dataclass(frozen=True)
class ColumnOffset:
    """The number `units / scale`, which was subtracted from one column. `scale` is a power of ten."""

    column: int
    units: float
    scale: float


@dataclass(frozen=True)
class Origin:
    """The point from which the data is measured. It is 0 in every column that has no offset."""

    offsets: tuple[ColumnOffset, ...] = ()

    def remove(self, points: Floats) -> Floats:
        """Return some points, one in each row, as they are measured from this origin."""
        columns = points.T.copy()
        for offset in self.offsets:
            _subtract_in_decimal(columns[offset.column], offset.units, offset.scale)
        return columns.T.copy()

    def restore(self, points: Floats) -> Floats:
        """Add the offsets back to some points, one in each row, to give the user's own coordinates."""
        restored = points.copy() if self.offsets else points
        for offset in self.offsets:
            values = points[..., offset.column] + offset.units / offset.scale
            units = values * offset.scale
            restored[..., offset.column] = np.where(
                _is_whole(units, offset.units), np.rint(units) / offset.scale, values
            )
        return restored


def remove_offsets(columns: Floats) -> Origin:
    """Subtract its median, in place, from each column of the d×n data that holds decimals far from 0.

    No distance changes, except that it has less rounding. A missing value stays NaN.
    """
    n, offsets = columns.shape[1], []
    inspected = columns[:, :: 1 + n // ROWS_INSPECTED]
    medians = _low_medians(inspected)
    deviations = _low_medians(np.abs(inspected - medians[:, None]))
    for column in np.flatnonzero(np.abs(medians) > LEAST_OFFSET * deviations).tolist():
        places = DIGITS - 1 - int(np.floor(np.log10(abs(medians[column]))))
        scale = float(10 ** min(max(places, 0), MOST_DECIMAL_PLACES))
        units, values = float(np.rint(medians[column] * scale)), inspected[column]
        if _is_whole(values[~np.isnan(values)] * scale, units).all():
            _subtract_in_decimal(columns[column], units, scale)
            offsets.append(ColumnOffset(column, units, scale))
    return Origin(tuple(offsets))


def _low_medians(columns: Floats) -> Floats:
    """Return each column's middle value, or the lower of its two middle values. NaN is left out."""
    present = (columns == columns).sum(axis=1)
    medians: Floats = np.sort(columns)[np.arange(len(columns)), (present - 1) // 2]  # NaN sorts last.
    return medians


@inner_kernel
def _is_whole(units: Any, offset_units: float) -> Any:
    """Say whether a number, or each one in an array, is whole but for rounding in its last binary digit."""
    return np.abs(units - np.rint(units)) <= EPSILON * (np.abs(units) + abs(offset_units))


@bare_kernel
def _subtract_in_decimal(values: Floats, offset_units: float, scale: float) -> None:
    offset = offset_units / scale
    for i in each(len(values)):
        units = values[i] * scale
        in_decimal = (np.rint(units) - offset_units) / scale
        values[i] = choose(_is_whole(units, offset_units), in_decimal, values[i] - offset)
