"""Keeps the catalogues in step with the source.

python -m tools.translations            updates every catalogue, and counts what is missing
python -m tools.translations de_DE      updates that one alone, or begins it
"""

import re
import sys
from collections import Counter
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from clusterwalk_app.text.languages import CATALOGUES

ROOT = Path(__file__).resolve().parent.parent
_SOURCES = {
    "algorithms": ("**.py", "python"),
    "app": ("**.py", "python"),
    "templates": ("**", "jinja2.ext:babel_extract"),
}
# The calls that take text, and the positions of the text among their arguments.
_KEYWORDS = {
    "_": (1,),
    "rich": (1,),
    "Message": (1,),
    "InputError": (2,),
    "ngettext": (1, 2),
    "nrich": (1, 2),
}
_PARTS = re.compile(r"\{\w+\}|</?\w+[^>]*>")


def source_messages() -> Catalog:
    catalog = Catalog()
    for folder, method in _SOURCES.items():
        found = extract_from_dir(ROOT / folder, [method], {"**": {"silent": "false"}}, _KEYWORDS)
        for path, _line, text, _comments, _context in found:
            catalog.add(text, locations=[(f"{folder}/{path}", 0)])
    return catalog


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as source:
        return read_po(source, abort_invalid=True)


def fault(message: Message) -> str:
    """What is wrong with a translation, if anything is."""
    original = message.id[-1] if message.pluralizable else message.id
    forms = message.string if message.pluralizable else [message.string]
    if message.fuzzy or not forms or not all(forms):
        return "missing"
    for form in forms:
        needed, present = (Counter(_PARTS.findall(str(text))) for text in (original, form))
        # A plural form may spell its number out, or leave it unsaid.
        if (needed.keys() ^ present.keys()) - ({"{n}"} if message.pluralizable else set()):
            return "placeholders or tags differ"
        if re.search(r"[{}]", _PARTS.sub("", str(form))) and not re.search(r"\{\{|\}\}", str(original)):
            return "a stray brace"
    return ""


def write_catalogue(path: Path, catalog: Catalog) -> None:
    for message in catalog:
        message.flags -= {"python-format"}  # A percent sign is only ever a percent sign here.
    with path.open("wb") as target:
        write_po(target, catalog, width=110, ignore_obsolete=True, include_lineno=False)


def _begin(identifier: str) -> None:
    about = f"# clusterwalk in {identifier}. See docs/languages.md."
    contact = {"msgid_bugs_address": "-", "last_translator": "-", "language_team": "-"}
    catalog = Catalog(
        identifier, header_comment=about, project="clusterwalk", version="0.1", fuzzy=False, **contact
    )
    write_catalogue(CATALOGUES / f"{identifier}.po", catalog)


def main(identifiers: list[str]) -> None:
    for identifier in identifiers:
        if not (CATALOGUES / f"{identifier}.po").exists():
            _begin(identifier)
    source = source_messages()
    for path in sorted(CATALOGUES.glob("*.po")):
        if identifiers and path.stem not in identifiers:
            continue
        catalog = read_catalogue(path)
        catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(path, catalog)
        faults = Counter(fault(message) or "translated" for message in catalog if message.id)
        print(f"{path.name}: {dict(faults)}")


if __name__ == "__main__":
    main(sys.argv[1:])
