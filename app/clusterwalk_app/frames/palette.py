"""The colours and marker shapes of the plots.

A colour is the name of a CSS variable, so one frame serves the light and the dark theme. A look is one
colour with one shape. Each cluster has a slot, and slot i has look i unless `using_palette` changes that.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from markupsafe import Markup

INK = "var(--ink)"
MUTED = "var(--muted)"
FAINT = "var(--faint)"
GRID = "var(--grid)"
SURFACE = "var(--surface)"
ACCENT = "var(--accent)"
GAIN = "var(--gain)"
LOSS = "var(--loss)"

MEDOID_SHAPE = "star"
REPRESENTATIVE_SHAPE = "diamond"

# Eight and seven share no factor, so cycling through both gives 56 different looks.
_COLOURS = 8
_SHAPES = ("circle", "square", "triangle-up", "pentagon", "triangle-down", "hourglass", "triangle-right")
LOOKS = _COLOURS * len(_SHAPES)


_chosen_looks: ContextVar[tuple[int, ...]] = ContextVar("chosen_looks", default=())


def matching_looks(wanted: Mapping[int, int]) -> list[int]:
    """Return a different look for each slot: the wanted one, or else the first that is free."""
    slots = {look % LOOKS: slot % LOOKS for slot, look in wanted.items()}
    looks = {slot: look for look, slot in slots.items()}
    free = (look for look in range(LOOKS) if look not in looks.values())
    return [looks[slot] if slot in looks else next(free) for slot in range(LOOKS)]


@contextmanager
def using_palette(looks: str) -> Iterator[None]:
    """Inside the `with` block, give slot i the ith look of a list such as "2,0,1"."""
    token = _chosen_looks.set(tuple(int(look[:2]) for look in looks.split(",")[:LOOKS] if look.isdecimal()))
    try:
        yield
    finally:
        _chosen_looks.reset(token)


def _look(slot: int) -> int:
    chosen = _chosen_looks.get()
    return chosen[slot % LOOKS] if slot % LOOKS < len(chosen) else slot


def cluster_colour(slot: int) -> str:
    return f"var(--cluster-{_look(slot) % _COLOURS})"


def cluster_shape(slot: int) -> str:
    return _SHAPES[_look(slot) % len(_SHAPES)]


def cluster_mark(slot: int) -> Markup:
    """Return a cluster's marker as HTML, for a table."""
    shape = cluster_shape(slot)
    return Markup(f'<i class="key {shape}" style="color:{cluster_colour(slot)}" aria-hidden="true"></i>')
