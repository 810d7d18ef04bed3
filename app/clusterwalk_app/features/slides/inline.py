"""Reads the app's own HTML as styled text. This is the slides' counterpart of the stylesheets."""

import re
from collections.abc import Iterable
from html.parser import HTMLParser
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from clusterwalk_app.features.slides.content import Paragraph, Piece
from clusterwalk_app.features.slides.formulas import formula_pieces
from clusterwalk_app.frames.palette import ACCENT, INK, MUTED

PLAIN = Piece("")
_WITHOUT_END_TAG = {"br", "col", "hr", "img", "input", "wbr"}
_STYLES: dict[str, dict[str, Any]] = {
    **{tag: {"bold": True} for tag in ("b", "strong", "dt", "h1", "h2", "h3", "h4", "h5", "h6")},
    "i": {"italic": True},
    "em": {"italic": True},
    "sub": {"script": "sub"},
    "sup": {"script": "sup"},
    "code": {"code": True},
    "del": {"struck": True, "colour": MUTED, "bold": False},
    ".left": {"struck": True, "colour": MUTED},
    ".quiet": {"colour": MUTED, "bold": False},
    ".tag": {"colour": ACCENT, "bold": True},
    ".case-1": {"colour": ACCENT, "bold": True},
    ".case-2": {"colour": INK, "bold": True},
    ".case-3": {"colour": MUTED, "bold": True},
    ".case-4": {"colour": "var(--case-4)", "bold": True},
    **{f".{name}": {"bold": True} for name in ("best", "boxed", "changed", "entered", "tied", "unanswered")},
}
# A marker of the plot is a character here, so that it moves with its text.
_MARKERS = {
    "circle": "●",
    "circle-open": "○",
    "cross": "✚",
    "diamond": "◆",
    "diamond-open": "◇",
    "dash": "--",
    "dot": "···",
    "hourglass": "⋈",  # Few fonts have an upright one.
    "line": "—",
    "pentagon": "⬟",
    "square": "■",
    "square-open": "□",
    "star": "★",
    "star-open": "☆",
    "triangle-down": "▼",
    "triangle-right": "►",
    "triangle-up": "▲",
    "x": "✕",
}


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in _WITHOUT_END_TAG:
            self.builder.end(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _WITHOUT_END_TAG:
            self.builder.end(tag)

    def handle_data(self, data: str) -> None:
        self.builder.data(data)


def parsed(html: str) -> Element:
    parser = _Parser()
    parser.feed("".join(["<div>", html, "</div>"]))
    return parser.builder.close()


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def is_left_out(element: Element) -> bool:
    """Return whether the element is hidden, or is a control that does nothing on a slide."""
    return (
        element.tag in {"form", "svg"}
        or element.get("hidden") is not None
        or not {"pager", "unseen"}.isdisjoint(classes(element))
        or element.get("data-key") == "tree"
    )


def style_of(element: Element, around: Piece) -> Piece:
    for selector in (element.tag, *(f".{name}" for name in classes(element))):
        if changes := _STYLES.get(selector):
            around = around._replace(**changes)
    if element.get("aria-current"):
        around = around._replace(bold=True)
    if element.tag == "a" and not element.get("href", "#").startswith("#"):
        around = around._replace(link=element.attrib["href"])
    return around


def _marker(element: Element) -> Piece:
    shape = next((name for name in reversed(classes(element)) if name in _MARKERS), "circle")
    colour = element.get("style", "").removeprefix("color:") or INK
    return Piece(_MARKERS[shape] + "\xa0", colour, bold="line" in classes(element))


def _stack(element: Element, style: Piece) -> list[Piece]:
    """Write a fraction or a sum of clara/mean.html on one line."""
    if len(element) == 2:
        return [*pieces_in(element[0], style), style._replace(text="/"), *pieces_in(element[1], style)]
    above, sign, below = element
    limits = [
        *pieces_in(below, style._replace(script="sub")),
        *pieces_in(above, style._replace(script="sup")),
    ]
    return [*pieces_in(sign, style), *limits]


def pieces_in(element: Element, around: Piece = PLAIN) -> list[Piece]:
    names = classes(element)
    if is_left_out(element):
        return []
    if element.tag == "math":
        return formula_pieces(element, around)
    if "key" in names:
        return [_marker(element)]
    if "stack" in names:
        return _stack(element, around)
    style = style_of(element, around)
    pieces = [style._replace(text=" " if element.tag == "br" else element.text or "")]
    for child in element:
        pieces += [*pieces_in(child, style), style._replace(text=child.tail or "")]
    if "case" in names:  # The picture's legend has the cases' numbers in circles too.
        return [style._replace(text=chr(ord("①") + int(element.text or 1) - 1))]
    return pieces


def paragraph_of(pieces: Iterable[Piece]) -> Paragraph:
    """Collapse white space as a browser does, and join neighbours that have the same style."""
    joined: list[Piece] = []
    for piece in pieces:
        text = re.sub(r"[ \n\t\r]+", " ", piece.text)
        if not joined or joined[-1].text.endswith(" "):
            text = text.lstrip(" ")
        if text and joined and joined[-1][1:] == piece[1:]:
            joined[-1] = piece._replace(text=joined[-1].text + text)
        elif text:
            joined.append(piece._replace(text=text))
    paragraph = Paragraph(tuple(joined))
    return paragraph.part(0, len(paragraph.text) - 1) if paragraph.text.endswith(" ") else paragraph


def line_from(html: str, style: Piece = PLAIN) -> Paragraph:
    return paragraph_of(pieces_in(parsed(html), style))
