"""The files of a folder of lessons that a static site may publish. Anybody can read what a site holds."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from clusterwalk_app import limits
from clusterwalk_app.features.lessons.course import DATA_SUFFIXES
from clusterwalk_app.features.lessons.folder import Folder
from clusterwalk_app.features.lessons.plan import PLAN_FILE
from clusterwalk_app.features.lessons.script import LANGUAGE_FILE, without_answers
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.static_site.prepare import Files


def _read(folder: Folder, names: list[str]) -> Files:
    """Read those of the files that a server would read too."""
    files = {}
    for name in names:
        with suppress(Refusal):
            files[name] = folder.read(name, limits.FILE_MB.default)
    return files


def _is_named(file: str, text: str) -> bool:
    """Whether the file's name stands in quotes, as in a plan, or as the target of a Markdown image."""
    whole_name = re.compile(rf"""(["'(<]|\]:)\s*(\./)?{re.escape(file)}(?![\w.-])""")
    return any(map(whole_name.search, [text, unquote(text)]))


def _of_lesson(folder: Folder, homework_answers: bool) -> Files:
    """Return a lesson's plan and texts, and the data and images that they name."""
    names = [path.name for path in folder.entries()]
    texts = _read(folder, [name for name in names if LANGUAGE_FILE.fullmatch(name)])
    if not homework_answers:
        texts = {name: without_answers(text) for name, text in texts.items()}
    texts |= _read(folder, [PLAN_FILE])
    words = b"\n".join(texts.values()).decode(errors="replace")
    return _read(folder, [name for name in names if _is_named(name, words)]) | texts


def lesson_files(root: Path, homework_answers: bool) -> Files:
    """Return the lessons, and the data files beside them, by their paths in the folder."""
    top = Folder(root)
    files = _read(top, [path.name for path in top.entries() if path.suffix.lower() in DATA_SUFFIXES])
    for folder in top.folders():
        files |= {
            f"{folder.name}/{name}": content for name, content in _of_lesson(folder, homework_answers).items()
        }
    return files
