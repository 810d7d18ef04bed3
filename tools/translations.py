"""Keeps the catalogues in step with the source.

python -m tools.translations            updates every catalogue, and counts what is missing
python -m tools.translations de_DE      updates that one alone, or begins it
"""

import ast
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from clusterwalk_app.text.languages import CATALOGUES

ROOT = Path(__file__).resolve().parent.parent
# The calls that take text, and the positions of the text among their arguments, from 1.
_KEYWORDS = {
    "_": (1,),
    "rich": (1,),
    "Message": (1,),
    "InputError": (2,),
    "ngettext": (1, 2),
    "nrich": (1, 2),
}
_PARTS = re.compile(r"\{\w+\}|</?\w+[^>]*>")


def _in_python(path: Path) -> Iterator[str | tuple[str, ...]]:
    """Babel's own reader of Python loses calls that are nested in each other."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        texts = [call.args[place - 1] for place in _KEYWORDS.get(getattr(call.func, "id", ""), ())]
        if any(isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp) for text in texts):
            raise ValueError(f"{path}:{call.lineno}: only a plain literal can be translated")
        if texts and all(isinstance(text, ast.Constant) for text in texts):
            yield texts[0].value if len(texts) == 1 else tuple(text.value for text in texts)


def source_messages() -> Catalog:
    catalog = Catalog()
    for path in sorted([*ROOT.glob("algorithms/**/*.py"), *ROOT.glob("app/**/*.py")]):
        for text in _in_python(path):
            catalog.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    method, options = ("**.html", "jinja2.ext:babel_extract"), {"**": {"silent": "false"}}
    for name, _line, text, *_rest in extract_from_dir(ROOT / "templates", [method], options, _KEYWORDS):
        catalog.add(text, locations=[(f"templates/{name}", 0)])
    return catalog


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as source:
        return read_po(source, abort_invalid=True)


def _parts(text: str, unsaid: set[str]) -> set[str]:
    return set(_PARTS.findall(text)) - unsaid


def fault(message: Message) -> str:
    """What is wrong with a translation, if anything is."""
    originals, unsaid = (message.id, {"{n}"}) if message.pluralizable else ([message.id], set())
    forms = message.string if message.pluralizable else [message.string]
    if message.fuzzy or not forms or not all(forms):
        return "missing"
    for form in forms:
        # A form may follow either English form, and may spell its number out.
        if _parts(form, unsaid) not in [_parts(original, unsaid) for original in originals]:
            return "placeholders or tags differ"
        if re.search(r"[{}]", _PARTS.sub("", str(form))) and not re.search(r"\{\{|\}\}", str(originals)):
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
