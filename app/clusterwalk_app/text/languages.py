"""The languages on offer (English, and one for each catalogue in locale/), and the one in use."""

import ctypes
import gettext
import io
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from babel import Locale

from clusterwalk_app.resources import PREPARED

CATALOGUES = Path(__file__).parent / "locale"


@dataclass(frozen=True)
class Language:
    identifier: str

    @property
    def code(self) -> str:
        """The language's code in a link's `lang=`, such as pt."""
        return self.identifier.partition("_")[0]

    @property
    def tag(self) -> str:
        """The language's tag in HTML, such as pt-BR."""
        return self.identifier.replace("_", "-")

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.identifier)

    @cached_property
    def name(self) -> str:
        return (self.locale.get_language_name() or self.code).capitalize()

    @cached_property
    def decimal_mark(self) -> str:
        return str(self.locale.number_symbols["latn"]["decimal"])

    @cached_property
    def separators(self) -> dict[int, str]:
        """A `str.translate` table from Python's way of writing a number to this language's."""
        group = self.locale.number_symbols["latn"]["group"]
        return {ord("."): self.decimal_mark, ord(","): group, ord("-"): "−"}

    @cached_property
    def translations(self) -> gettext.NullTranslations:
        if self == ENGLISH:
            return gettext.NullTranslations()
        prepared = PREPARED / f"{self.identifier}.mo"
        compiled = prepared.read_bytes() if prepared.exists() else self.compiled_catalogue()
        return gettext.GNUTranslations(io.BytesIO(compiled))

    def compiled_catalogue(self) -> bytes:
        # These are slow to import, and an English reader never needs them.
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import read_po

        compiled = io.BytesIO()
        with (CATALOGUES / f"{self.identifier}.po").open("rb") as source:
            write_mo(compiled, read_po(source))
        return compiled.getvalue()


ENGLISH = Language("en")
LANGUAGES = {
    language.code: language
    for language in [ENGLISH, *(Language(path.stem) for path in sorted(CATALOGUES.glob("*.po")))]
}

_current = ContextVar("language", default=ENGLISH)
current_language = _current.get


def first_offered(*wishes: str) -> Language:
    """Return the first language on offer among codes, tags or Accept-Language headers."""
    for wish in ",".join(wishes).split(","):
        code = wish.strip().lower().replace("_", "-").partition(";")[0].partition("-")[0]
        if code in LANGUAGES:
            return LANGUAGES[code]
    return ENGLISH


def machine_language() -> Language:
    """Return the language of this machine's locale, or English if that is not on offer."""
    wishes = [os.environ.get(name, "") for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        wishes.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return first_offered(*next(filter(None, wishes), "").split(":"))


@contextmanager
def using_language(language: Language) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)
