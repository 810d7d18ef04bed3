"""Reads Moodle XML and marks Cloze blanks as Moodle does. It shares no code with the app.

A blank is {WEIGHT:TYPE:ALTERNATIVE~ALTERNATIVE…}. An alternative is an optional = or %N%, an answer, and
optionally # and feedback. A backslash keeps the next ~, # or } from ending a part. Releases of Moodle differ
on whether an entity's # starts the feedback, so this reader takes the strict view that it does.
"""

import html
import re
from base64 import b64decode
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

_OPENING = re.compile(r"\{(\d*):([A-Z_]+):")
_NUMBER = r"-?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"


class Alternative(NamedTuple):
    share: float
    answer: str
    tolerance: float
    feedback: str


class Blank(NamedTuple):
    weight: int
    kind: str
    alternatives: list

    def marked(self, given):
        """The share of the mark and the feedback, for a typed number or the text of an option."""
        for each in self.alternatives:
            if self.kind == "MULTICHOICE":
                matches = as_seen(each.answer) == given
            else:
                centre = float(each.answer)
                matches = abs(float(given) - centre) <= each.tolerance + 1e-14 * max(1, abs(centre))
            if matches:
                return each.share, as_seen(each.feedback)
        assert self.kind == "NUMERICAL", f"{given} is not on offer"
        return 0, ""


class Cloze(NamedTuple):
    name: str
    text: str  # with □ for each blank
    blanks: list
    files: dict
    general_feedback: str


@cache  # The same feedback stands in thousands of blanks.
def as_seen(markup):
    """The text that a browser shows."""
    return html.unescape(re.sub("<[^>]*>", "", markup))


def _cut(text, at, most=0):
    return re.split(rf"(?<!\\){at}", text, maxsplit=most)


@cache
def _imported(text):
    return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")


def _alternative(kind, text):
    share = 0
    if text.startswith("="):
        share, text = 1, text[1:]
    elif percent := re.match(r"%(-?\d+)%", text):
        share, text = int(percent[1]) / 100, text[percent.end() :]
    answer, feedback = [*_cut(text, "#", 1), ""][:2]
    assert answer.strip()
    if kind == "MULTICHOICE":
        return Alternative(share, _imported(answer), 0, _imported(feedback))
    number = re.fullmatch(f"({_NUMBER})(?::({_NUMBER}))?", answer, re.ASCII)
    assert number, f"Moodle refuses the number {answer}"
    return Alternative(share, number[1], float(number[2] or 0), _imported(feedback))


def _read_blanks(text):
    outside, blanks = "", []
    while opening := _OPENING.search(text):
        weight, kind = opening.groups()
        assert kind in {"NUMERICAL", "MULTICHOICE"}
        outside += text[: opening.start()] + "□"
        inside, text = _cut(text[opening.end() :], "}", 1)
        alternatives = [_alternative(kind, part) for part in _cut(inside, "~")]
        assert any(each.share == 1 for each in alternatives)
        assert kind == "NUMERICAL" or len(alternatives) > 1
        blanks.append(Blank(int(weight or 1), kind, alternatives))
    assert not re.search("[{}]", outside + text), "A blank was cut short, or stayed as text"
    return outside + text, blanks


def read_quiz(xml):
    """Each category's questions."""
    root, categories = ElementTree.fromstring(xml), {}
    assert root.tag == "quiz"
    for entry in root:
        if entry.get("type") == "category":
            filed = categories.setdefault(entry.findtext("category/text"), [])
            continue
        assert entry.get("type") == "cloze"
        files = {file.get("name"): b64decode(file.text) for file in entry.findall("questiontext/file")}
        text, blanks = _read_blanks(entry.findtext("questiontext/text"))
        assert set(re.findall('src="@@PLUGINFILE@@/([^"]*)"', text)) == set(files)
        filed.append(
            Cloze(entry.findtext("name/text"), text, blanks, files, entry.findtext("generalfeedback/text"))
        )
    return categories
