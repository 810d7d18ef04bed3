"""An exam as Moodle XML: a category for each kind of problem, with a Cloze question for each variant."""

import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement, tostring

from clusterwalk_app.features.exams.cloze import cloze_blanks, without_syntax
from clusterwalk_app.features.exams.exam import Exam
from clusterwalk_app.frames import still
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.frames.palette import SURFACE
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.frames.still.picture import Paint, Path
from clusterwalk_app.frames.still.theme import light_colour
from clusterwalk_app.questions.diagram import Diagram
from clusterwalk_app.questions.problem import Problem
from clusterwalk_app.questions.question import Question
from clusterwalk_app.text import _, number
from clusterwalk_app.text.markup import render

_PICTURE = "points.svg"
_PICTURE_ZOOM = 1.25
_BLANK = "<blank>"  # The template puts this in each blank's place. No escaped text can contain it.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _with_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _rendered(template: str, **context: object) -> str:
    return _NOT_IN_XML.sub("", str(render(f"exams/moodle/{template}", **context)))


def _question_text(question: Question) -> str:
    # Moodle reads no true minus sign, so the example has a hyphen.
    text = _rendered("question.html", question=question, picture=_PICTURE, example=f"-{number(2.5)}")
    between, blanks = without_syntax(text).split(_BLANK), cloze_blanks(question)
    return "".join(
        part + _NOT_IN_XML.sub("", blank) for part, blank in zip(between, [*blanks, ""], strict=True)
    )


def _picture_file(diagram: Diagram) -> bytes:
    """Return the picture on a white ground, since Moodle's theme may be dark."""
    picture = diagram.picture()
    ground = Path(
        [Box(0, 0, picture.width, picture.height).corners], Paint(light_colour(SURFACE)), closed=True
    )
    return still.svg(replace(picture, shapes=[ground, *picture.shapes]), zoom=_PICTURE_ZOOM).encode()


def _cloze(problem: Problem, name: str, notation: Notation) -> Element:
    question, entry = problem.question(notation), Element("question", type="cloze")
    _with_text(entry, "name", name)
    text = _with_text(entry, "questiontext", _question_text(question), format="html")
    if question.diagram:
        file = SubElement(text, "file", name=_PICTURE, path="/", encoding="base64")
        file.text = b64encode(_picture_file(question.diagram)).decode()
    solution = _rendered("solution.html", working=problem.working(notation))
    _with_text(entry, "generalfeedback", without_syntax(solution), format="html")
    return entry


def _category(*names: str) -> Element:
    entry = Element("question", type="category")
    _with_text(entry, "category", "/".join(["$course$/top", *(name.replace("/", "//") for name in names)]))
    return entry


def entries(exam: Exam, notation: Notation) -> Iterator[str]:
    """Yield each category, and after it the questions that it files."""
    for problems in exam.variants:
        title = str(problems[0].title)
        yield tostring(_category(f"clusterwalk {exam.code}", title), "unicode") + "\n"
        for variant, problem in enumerate(problems, 1):
            # Moodle sorts questions by name, so the numbers have leading zeros.
            padded = str(variant).zfill(len(str(len(problems))))
            name = f"{title} · {_('Variant {variant}', variant=padded)}"
            yield tostring(_cloze(problem, name, notation), "unicode") + "\n"


def document(entries: str) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n{entries}</quiz>\n'
