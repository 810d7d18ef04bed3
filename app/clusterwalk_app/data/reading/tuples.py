"""Points as an exercise writes them: `(2,6) (3,4)`, `A1 = (2, 10), A2 = (2, 5)` or `[[1, 2], [3, 4]]`."""

import re

from clusterwalk_app.data.dataset import axis_names
from clusterwalk_app.data.reading.grid import Grid
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

_MOST_CHARACTERS = 2_000_000
_BRACKETED = re.compile(r"[(\[{（]([-−–+\d.,;，eE\s]{1,5000})[)\]}）]")
_NAME = re.compile(r"(\w[\w'′]{0,40})[\"']?[ \t]{0,20}(?:(?:=|<-) ?c|[=:])?[ \t]{0,20}$")
_LIST_NUMBER = re.compile(r"(?m)^[ \t]*\d+[.)][ \t]")


def _coordinates(inside: str) -> list[str]:
    inside = inside.replace("，", ",").strip()
    for separator in (r";", r",\s+(?=\S+,\d)", r"(?<=[\d.])\s+(?=[-−+.\d])", r","):
        if re.search(separator, inside):
            return [part.strip(" ,\n") for part in re.split(separator, inside) if part.strip(" ,\n")]
    return [inside]


def read_tuples(text: str) -> Grid | None:
    """None unless all the numbers stand in brackets, apart from any in a sentence that leads up to them."""
    if len(text) > _MOST_CHARACTERS:
        return None
    *pieces, ending = _BRACKETED.split(_LIST_NUMBER.sub("", text))
    rows = [_coordinates(inside) for inside in pieces[1::2]]
    if not rows or max(map(len, rows)) < 2:
        return None
    names = []
    for place, gap in enumerate(pieces[::2]):
        name = _NAME.search(gap, max(0, len(gap) - 90))
        rest = gap[: name.start()] if name else gap
        introduces = place == 0 and re.search(r"[^\W\d]{2} [^\W\d]{2}", rest) and rest.count("\n") < 4
        if re.search(r"\d", rest) and not introduces:
            return None
        names.append(name[1] if name else "")
    if re.search(r"\d", ending) and not (len(rows) > 2 and re.match(r"[\s.,\]}]*[^\W\d]", ending)):
        return None
    for place, row in enumerate(rows):
        if len(row) != len(rows[0]):
            message = Message(
                "Point {place} has {count} coordinates and the first has {first}; give each the same number.",
                place=place + 1,
                count=len(row),
                first=len(rows[0]),
            )
            raise Refusal(message, field="file")
    is_nested_square = len(rows) == len(rows[0]) and re.search(r"\[\s*\[", text)  # it may be a matrix
    if len(rows) == 1 or (is_nested_square and len(rows) > 2):
        return Grid.of(rows)
    headings = axis_names(len(rows[0]))
    if 2 * len(set(names) - {""}) > max(2, len(names)):
        headings, rows = ["name", *headings], [[name, *row] for name, row in zip(names, rows, strict=True)]
    return Grid.of([headings, *rows], range(len(rows) + 1))
