"""Predicts how much room text takes, since a slide's boxes are sized before any program draws them.

Slides are set in Arial, which every system has or replaces with a font of the same widths.
The estimates err on the large side.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from clusterwalk_app.features.slides.content import Paragraph, Piece
from clusterwalk_app.features.slides.slide import INDENT, PARAGRAPH_GAP
from clusterwalk_app.text.languages import current_language

# fmt: off
# Hundredths of the size of the text, rounded up.
_REGULAR = {
    23: "'ijl’‘", 28: " \xa0!,./:;I[\\]ft·|", 34: "()-`r{}“”²³", 39: '"*', 50: "^Jcksvxyz",
    56: "#$0123456789?L_abdeghnopqu–đ≤≥±√", 59: "+<=>~−×α", 62: "FTZ", 67: "&ABEKPSVXY", 73: "CDHNRUw",
    78: "GOQ", 84: "Mm", 89: "%", 95: "W",
}
_BOLD = {
    28: " \xa0',./I\\ijl|·’‘", 34: "!()-:;[]`ft²³", 39: "*r{}", 50: '"z“”',
    56: "#$0123456789J_aceksvxy–≤≥±√", 59: "+<=>^~−×", 62: "?FLTZbdghnopquαđ", 67: "EPSVXY",
    73: "&ABCDHKNRU", 78: "GOQw", 84: "M", 89: "%m", 95: "W",
}
# fmt: on
_WIDTHS = [
    {character: width / 100 for width, characters in table.items() for character in characters}
    for table in (_REGULAR, _BOLD)
]
_OTHER_WIDTH, _OTHER_SMALL_LETTER_WIDTH, _CODE_WIDTH, _EMOJI_WIDTH = 1.02, 0.7, 0.61, 1.4
_SCRIPT_SIZE = 0.7
_SPARE = 1.02
_CHINESE = "\u2e80-\u9fff\uff00-\uffef"
_CLOSING = "，。、；：？！）》”’,.;:?!)%"
# A line may end after a space, and beside a Chinese character unless that strands punctuation.
_WORD = re.compile(rf"[（《“‘]*(?:[{_CHINESE}]|[^ {_CHINESE}]+)[{_CLOSING}]* *| +")
# LibreOffice leaves a gap wherever Chinese and other characters meet.
_BETWEEN_SCRIPTS = re.compile(f"[{_CHINESE}](?=[^{_CHINESE}])|[^{_CHINESE}](?=[{_CHINESE}])")
_GAP_BETWEEN_SCRIPTS = 0.25


def line_height(size: float) -> float:
    return size * (1.35 if current_language().code == "zh" else 1.2)


@lru_cache(maxsize=4096)
def _character_width(character: str, bold: bool, is_chinese: bool) -> float:
    if is_chinese and character in "“”‘’·−×≤≥±√α":  # A Chinese font may draw these, at full width.
        return _OTHER_WIDTH
    if width := _WIDTHS[bold].get(unicodedata.normalize("NFD", character)[0]):
        return width
    category = unicodedata.category(character)
    if category in {"Mn", "Cf"}:
        return 0
    if ord(character) > 0xFFFF:
        return _EMOJI_WIDTH
    return _OTHER_SMALL_LETTER_WIDTH if category == "Ll" else _OTHER_WIDTH


@lru_cache(maxsize=4096)
def _offsets(pieces: tuple[Piece, ...], is_chinese: bool) -> list[float]:
    """Return where each character starts, and where the last one ends, for text of size 1."""
    widths = [
        (
            _CODE_WIDTH
            if piece.code and character.isascii()
            else _character_width(character, piece.bold, is_chinese)
        )
        * (_SPARE if piece.script == "normal" else _SCRIPT_SIZE)
        for piece in pieces
        for character in piece.text
    ]
    for boundary in _BETWEEN_SCRIPTS.finditer("".join(piece.text for piece in pieces)):
        widths[boundary.start()] += _GAP_BETWEEN_SCRIPTS
    return [0, *accumulate(widths)]


def _offsets_of(paragraph: Paragraph) -> list[float]:
    return _offsets(paragraph.pieces, current_language().code == "zh")


def _words(text: str) -> list[tuple[int, int]]:
    """Return where each word starts and ends, without the spaces after it."""
    return [(word.start(), word.start() + len(word[0].rstrip(" "))) for word in _WORD.finditer(text)]


def width_of(paragraph: Paragraph, size: float) -> float:
    """Return the paragraph's width on one line."""
    return (_offsets_of(paragraph)[-1] + INDENT * paragraph.level) * size


def widest_word(paragraph: Paragraph, size: float) -> float:
    offsets = _offsets_of(paragraph)
    widest = max((offsets[end] - offsets[start] for start, end in _words(paragraph.text)), default=0)
    return (widest + INDENT * paragraph.level) * size


def line_starts(paragraph: Paragraph, size: float, width: float) -> list[int]:
    """Return the character at which each line starts. A word that is wider than a line is broken."""
    offsets, room, starts = _offsets_of(paragraph), width / size - INDENT * paragraph.level + 1e-6, [0]
    if offsets[-1] <= room:
        return starts
    for start, end in _words(paragraph.text):
        if offsets[end] - offsets[starts[-1]] <= room:
            continue
        if start > starts[-1]:
            starts.append(start)
        for place in range(start + 1, end):
            if offsets[place + 1] - offsets[starts[-1]] > room:
                starts.append(place)
    return starts


def height_of(paragraphs: Sequence[Paragraph], size: float, width: float) -> float:
    lines = sum(len(line_starts(paragraph, size, width)) for paragraph in paragraphs)
    return lines * line_height(size) + max(len(paragraphs) - 1, 0) * PARAGRAPH_GAP * size


def largest_size(
    paragraphs: Sequence[Paragraph], sizes: Sequence[float], width: float, height: float
) -> float:
    """Return the first of the sizes at which the text fits, or else the last."""
    return next((size for size in sizes if height_of(paragraphs, size, width) <= height), sizes[-1])


def shortened(paragraph: Paragraph, size: float, width: float, height: float) -> Paragraph:
    """End a paragraph with an ellipsis if it needs more room than that. This is for titles and names."""
    starts, most = line_starts(paragraph, size, width), max(int(height / line_height(size)), 1)
    if len(starts) <= most:
        return paragraph
    kept = paragraph.part(0, max(starts[most] - 4, 1))
    return kept._replace(pieces=(*kept.pieces, kept.pieces[-1]._replace(text="…")))
