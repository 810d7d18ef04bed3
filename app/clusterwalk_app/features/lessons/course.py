"""All the lessons of a server: ours, and those in the operator's folder. Edits show at the next look."""

import logging
import re
import threading
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from markupsafe import Markup

from clusterwalk_app.features.lessons.errors import LessonError, Place
from clusterwalk_app.features.lessons.folder import Folder
from clusterwalk_app.features.lessons.plan import PLAN_FILE, LessonPlan, PlanText, read_plan
from clusterwalk_app.features.lessons.script import Script, Section, for_reader, read_scripts
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.resources import LESSONS
from clusterwalk_app.text import Message

GLOSSARY = "glossary"
DATA_SUFFIXES = {".arff", ".csv", ".dat", ".ods", ".tsv", ".txt", ".xls", ".xlsx"}


@dataclass(frozen=True, eq=False)
class Lesson:
    folder: Folder
    plan: LessonPlan
    plan_text: PlanText
    scripts: dict[str, Script | LessonError]

    @property
    def slug(self) -> str:
        return self.folder.name

    @property
    def shelf(self) -> str:
        """The shelf that lists the lesson: "lesson", "route", or "own" for the operator's."""
        return self.plan.kind if self.folder.root == LESSONS else "own"


@dataclass(eq=False)
class CourseSnapshot:
    """The course as its files were at one time."""

    lessons: dict[str, Lesson] = field(default_factory=dict)
    unreadable: dict[str, LessonError] = field(default_factory=dict)  # by folder
    glossaries: list[dict[str, Script | LessonError]] = field(default_factory=list)
    data_files: list[tuple[Folder, str]] = field(default_factory=list)  # data files beside the lessons
    warnings: dict[Place, LessonError] = field(default_factory=dict)  # found as lessons are opened
    definitions: dict[tuple[str, str], Markup] = field(default_factory=dict)  # by language and root

    def warn(self, warning: LessonError) -> None:
        """Tell the operator, once, of something that does not keep a lesson from opening."""
        if self.warnings.setdefault(warning.place, warning) is warning:
            logging.getLogger(__name__).warning("%s", warning)

    def lesson(self, slug: str) -> Lesson:
        if slug in self.lessons:
            return self.lessons[slug]
        if slug in self.unreadable:
            raise self.unreadable[slug].with_traceback(None)
        message = Message(
            "There is no lesson called “{name}”; choose one from the list of lessons.", name=slug[:80]
        )
        raise Refusal(message, status=404)

    def terms(self) -> dict[str, tuple[str, Section]]:
        """Return the language and the entry of each term in the glossaries."""
        scripts = map(for_reader, self.glossaries)
        return {
            name: (script.language, entry) for script in scripts for name, entry in script.sections.items()
        }

    def errors(self) -> list[LessonError]:
        """Return the errors that show without running anything."""
        scripts = (script for lesson in self.lessons.values() for script in lesson.scripts.values())
        return [*self.unreadable.values(), *(script for script in scripts if isinstance(script, LessonError))]

    def add(self, folder: Folder) -> None:
        try:
            if folder.name == GLOSSARY:
                self._add_glossary(folder)
            elif folder.has(PLAN_FILE) or folder.has("en.md"):
                self._add_lesson(folder)
        except LessonError as error:
            self.unreadable[folder.name] = error

    def _add_glossary(self, folder: Folder) -> None:
        scripts = read_scripts(folder)
        for script in scripts.values():
            if isinstance(script, LessonError):
                raise script
        self.glossaries.append(scripts)

    def _add_lesson(self, folder: Folder) -> None:
        if folder.name in self.lessons or not re.fullmatch(r"\w[\w-]*", folder.name):
            message = Message(
                "Rename this folder, with letters, digits and hyphens, to a name that no lesson has."
            )
            raise LessonError(folder.place(PLAN_FILE), message)
        self.lessons[folder.name] = Lesson(folder, *read_plan(folder), read_scripts(folder))


class Course:
    def __init__(self, own: Path | None = None) -> None:
        self._own = Folder(own) if own else None
        self._lock = threading.Lock()
        self._signature: object = None
        self._snapshot = CourseSnapshot()

    def snapshot(self) -> CourseSnapshot:
        roots = [Folder(LESSONS), *([self._own] if self._own else [])]
        folders = [folder for root in roots for folder in root.folders()]
        signature = [folder.signature() for folder in (*roots, *folders)]
        with self._lock:
            if signature != self._signature:
                self._snapshot, self._signature = self._read(folders), signature
            return self._snapshot

    def _read(self, folders: list[Folder]) -> CourseSnapshot:
        snapshot = CourseSnapshot()
        for folder in folders:
            snapshot.add(folder)
        snapshot.lessons = dict(sorted(snapshot.lessons.items(), key=lambda entry: entry[1].plan.place))
        if own := self._own:
            snapshot.data_files = [
                (own, path.name) for path in own.entries() if path.suffix.lower() in DATA_SUFFIXES
            ]
            if own.has(PLAN_FILE):
                message = Message("Each lesson needs a folder of its own; move these files into one.")
                snapshot.unreadable[PLAN_FILE] = LessonError(own.place(PLAN_FILE), message)
        return snapshot


@cache
def course_in(lessons_dir: str) -> Course:
    """Return our lessons together with those in the operator's folder, or alone if there is none."""
    return Course(Path(lessons_dir) if lessons_dir else None)
