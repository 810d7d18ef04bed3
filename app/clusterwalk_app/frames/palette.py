"""Colours and shapes. A colour is the name of a CSS variable, so one frame serves light and dark."""

from markupsafe import Markup

from clusterwalk_app.text.markup import templates

INK = "var(--ink)"
MUTED = "var(--muted)"
FAINT = "var(--faint)"
GRID = "var(--grid)"
SURFACE = "var(--surface)"
ACCENT = "var(--accent)"
GAIN = "var(--gain)"
LOSS = "var(--loss)"

# Eight colours and seven shapes share no factor, so 56 clusters look different.
_COLOURS = 8
_SHAPES = ("circle", "square", "triangle-up", "pentagon", "triangle-down", "hourglass", "triangle-right")
LOOKS = _COLOURS * len(_SHAPES)


def cluster_colour(slot: int) -> str:
    return f"var(--cluster-{slot % _COLOURS})"


def cluster_shape(slot: int) -> str:
    return _SHAPES[slot % len(_SHAPES)]


def cluster_mark(slot: int) -> Markup:
    """The cluster's marker, for a table."""
    shape = cluster_shape(slot)
    return Markup(f'<i class="key {shape}" style="color:{cluster_colour(slot)}" aria-hidden="true"></i>')


templates.globals.update(cluster_mark=cluster_mark)
