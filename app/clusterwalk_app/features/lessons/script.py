"""A lesson's or glossary's Markdown file, cut into its passages and their blocks."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from clusterwalk_app.features.lessons.errors import LessonError, Place, at
from clusterwalk_app.features.lessons.folder import Folder
from clusterwalk_app.refusal import unknown
from clusterwalk_app.text import Message
from clusterwalk_app.text.languages import ENGLISH, current_language

BLOCKS = ("text", "aside", "question", "option", "hint", "if", "after", "answer")
LANGUAGE_FILE = re.compile(r"[a-z]{2,3}\.md")
_HEADING = re.compile(r"## +(\S.*?) *\{#([a-z][a-z0-9-]*)\} *")


@dataclass
class Block:
    kind: str
    name: str  # of an option, or of the wrong answer that an "if" is for
    place: Place
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


@dataclass
class Section:
    heading: Block
    blocks: list[Block]

    def of_kind(self, *kinds: str) -> list[Block]:
        return [block for block in self.blocks if block.kind in kinds and block.text.strip()]


@dataclass
class Script:
    language: str
    title: str
    opening: Section  # what stands between the title and the first passage
    sections: dict[str, Section]


def _section(heading: str, place: Place) -> Section:
    return Section(
        Block("text", "", place, [heading]), [Block("text", "", place._replace(line=place.line + 1))]
    )


def _block(marker: str, place: Place) -> Block:
    """Start a block from its marker line, such as `::: option up It rises`."""
    kind, _, rest = marker.removeprefix(":::").strip().partition(" ")
    with at(place):
        if kind and kind not in BLOCKS:
            raise unknown(kind, BLOCKS)
    name, _, rest = rest.strip().partition(" ") if kind in {"option", "if"} else ("", "", rest)
    return Block(kind or "text", name, place, [rest.strip()])


def read_script(folder: Folder, file: str) -> Script:
    lines = folder.text(file).replace("\r\n", "\n").split("\n")
    first = next((number for number, line in enumerate(lines) if line.strip()), 0)
    if not lines[first].startswith("# "):
        raise LessonError(
            folder.place(file, first + 1), Message("Begin the file with a title, like “# My lesson”.")
        )
    title = lines[first][2:].strip()
    section = _section(title, folder.place(file, first + 1))
    script, in_code = Script(file.removesuffix(".md"), title, section, {}), False
    for number, line in enumerate(lines[first + 1 :], first + 2):
        place = folder.place(file, number)
        in_code ^= line.startswith("```")
        if line.startswith("## ") and not in_code:
            heading = _HEADING.fullmatch(line)
            if not heading or heading[2] in script.sections:
                message = Message(
                    "End this heading with a name of its own in small letters, like {{#start}}."
                )
                raise LessonError(place, message)
            section = script.sections[heading[2]] = _section(heading[1], place)
        elif line.startswith(":::") and not in_code:
            section.blocks.append(_block(line, place))
        else:
            section.blocks[-1].lines.append(line)
    return script


def without_answers(content: bytes) -> bytes:
    """Empty the answer blocks of a Markdown file. Every other line keeps its number."""
    lines, in_code, in_answer = [], False, False
    for line in content.split(b"\n"):
        in_code ^= line.startswith(b"```")
        if line.startswith((b"## ", b":::")) and not in_code:
            in_answer = line.removeprefix(b":::").split()[:1] == [b"answer"]
        lines.append(b"" if in_answer else line)
    return b"\n".join(lines)


def read_scripts(folder: Folder) -> dict[str, Script | LessonError]:
    """Read a lesson's text in each language. An error in one language leaves the others working."""
    scripts: dict[str, Script | LessonError] = {}
    for path in folder.entries():
        if LANGUAGE_FILE.fullmatch(path.name):
            try:
                scripts[path.stem] = read_script(folder, path.name)
            except LessonError as error:
                scripts[path.stem] = error
    if not scripts:
        raise LessonError(folder.place("en.md"), Message("Add the text, in a file such as en.md or pt.md."))
    return scripts


def for_reader(scripts: Mapping[str, Script | LessonError]) -> Script:
    """Return the script in the reader's language, or else in English, or else in any language."""
    script = scripts.get(current_language().code) or scripts.get(ENGLISH.code) or next(iter(scripts.values()))
    if isinstance(script, LessonError):
        raise script.with_traceback(None)
    return script
