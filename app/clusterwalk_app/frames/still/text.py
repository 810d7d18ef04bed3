"""Reads Plotly's marked-up text, and estimates the room that text takes."""

import re
import unicodedata
from functools import lru_cache
from html import unescape

from clusterwalk_app.frames.still.picture import Span

SCRIPT_SIZE = 0.7  # The size of a subscript or a superscript, relative to its line.
LINE_HEIGHT = 1.15
_BOLD_WIDTH = 1.08
# The reader's font is not known, so these widths in ems are those of a wide sans serif.
_WIDTHS = (
    dict.fromkeys(" .,:;'!|ijlI\N{NO-BREAK SPACE}", 0.31)
    | dict.fromkeys("()[]/-frt", 0.4)
    | dict.fromkeys("mwMW%@…→—", 0.95)
)


def spans_of(markup: str) -> list[Span]:
    """Split text at its tags. Users' names hold none, as `plot_text` has escaped them."""
    spans, tags = [], set[str]()
    for place, piece in enumerate(re.split(r"<(/?(?:b|sub|sup))>", markup.strip())):
        if place % 2:
            tags ^= {piece.removeprefix("/")}
        elif piece:
            text, bold = unescape(piece), "b" in tags
            spans.append(Span(text, "sub" if "sub" in tags else "sup" if "sup" in tags else "normal", bold))
    return spans


@lru_cache(4096)
def _letter_width(letter: str) -> float:
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    if unicodedata.category(letter) in {"Mn", "Cf"}:
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    return 0.74 if letter.isupper() else 0.63


def text_width(spans: list[Span], size: float) -> float:
    return size * sum(
        sum(map(_letter_width, span.text))
        * (_BOLD_WIDTH if span.bold else 1)
        * (1 if span.script == "normal" else SCRIPT_SIZE)
        for span in spans
    )


def shortened(spans: list[Span], size: float, room: float) -> list[Span]:
    """Return the text, cut off with an ellipsis if it is wider than `room`."""
    if text_width(spans, size) <= room:
        return spans
    kept, ellipsis = list(spans), Span("…")
    while kept and text_width([*kept, ellipsis], size) > room:
        last = kept.pop()
        if len(last.text) > 1:
            kept.append(last._replace(text=last.text[:-1]))
    return [*kept, ellipsis]
