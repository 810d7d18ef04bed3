"""The light theme's colours and font, read from the stylesheet that defines them."""

import re
from functools import cache

from clusterwalk_app.resources import STATIC


@cache
def _declarations() -> dict[str, str]:
    stylesheet = (STATIC / "css" / "base.css").read_text(encoding="utf-8")
    return {f"var({name})": value for name, value in re.findall(r"(--[\w-]+): ([^;]+);", stylesheet)[::-1]}


def font_family() -> str:
    return _declarations()["var(--font)"]


@cache
def light_colour(colour: str) -> str:
    """Return a figure's colour, such as `var(--ink)`, as `#rrggbb`."""
    value = _declarations()[colour]
    found = re.match(r"var\(--light, #(\w+)\)", value)
    if not found:
        return light_colour(value)  # It is another name for a colour.
    digits = found[1]
    return "#" + ("".join(2 * digit for digit in digits) if len(digits) == 3 else digits)


@cache
def colour_variables() -> dict[str, str]:
    """Return the CSS variable of each of the light theme's colours."""
    themed = [name for name, value in _declarations().items() if value.startswith("var(--light,")]
    return {light_colour(name): name for name in themed}
