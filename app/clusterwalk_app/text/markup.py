"""Text as HTML. Markup in a template is ours; values are escaped, so users' text stays text."""

from collections.abc import Mapping
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from clusterwalk.pauses import pause_point
from clusterwalk_app import limits
from clusterwalk_app.resources import PREPARED, TEMPLATES
from clusterwalk_app.text.languages import current_language
from clusterwalk_app.text.messages import listed, shown
from clusterwalk_app.text.numbers import exact, number, point, signed
from clusterwalk_app.text.queries import query


def rich(template: str, /, **values: object) -> Markup:
    """`_` for a sentence with tags in it."""
    return _filled(current_language().translations.gettext(template), values)


def nrich(singular: str, plural: str, n: int, /, **values: object) -> Markup:
    """`ngettext` for a sentence with tags in it."""
    template = current_language().translations.ngettext(singular, plural, int(n))
    return _filled(template, {"n": n, **values})


def _filled(template: str, values: Mapping[str, object]) -> Markup:
    # Markup's `format` is slow, and most texts have nothing to fill in.
    return Markup(template).format(**shown(values)) if values or "{" in template else Markup(template)


def sentences(*parts: str | None) -> Markup:
    """One after another, without the empty ones."""
    return Markup("" if current_language().code == "zh" else " ").join(part for part in parts if part)


templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    bytecode_cache=FileSystemBytecodeCache(str(PREPARED)) if PREPARED.is_dir() else None,
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(_=rich, ngettext=nrich, language=current_language, query=query, limits=limits)
templates.filters.update(number=number, signed=signed, exact=exact, point=point, listed=listed)


def render(template: str, /, **context: Any) -> Markup:
    pause_point()  # Most long work in the app renders templates often, so it can be stopped here.
    return Markup(templates.get_template(template).render(context))
