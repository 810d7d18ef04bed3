"""Lays a topic out on slides.

A moment has its sentence across the top, its picture on the left and its tables on the right.
Longer prose comes first, on slides of its own, with the picture beside it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from clusterwalk_app.features.slides.content import (
    Block,
    Chart,
    Exhibit,
    Illustration,
    Paragraph,
    Piece,
    Table,
    Topic,
)
from clusterwalk_app.features.slides.exhibits import SIZES, columns
from clusterwalk_app.features.slides.flow import GAP, pages, stacked, text_box
from clusterwalk_app.features.slides.slide import (
    BODY,
    COVER_BODY,
    COVER_TITLE,
    FOOTER,
    FOOTER_SIZE,
    LINK,
    NUMBER,
    TITLE,
    Item,
    PictureBox,
    Slide,
    TextBox,
)
from clusterwalk_app.features.slides.tables import least_width, wanted_width
from clusterwalk_app.features.slides.typesetting import height_of, largest_size, line_height, shortened
from clusterwalk_app.frames.palette import MUTED
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.text import _

_TITLE_SIZES, _COVER_SIZES = (26, 22, 20, 18), (44, 36, 28)
_PROSE_SIZES, _SENTENCE_SIZES = (24, 22, 20), (22, 20, 18)
# The sentence has the same room on most slides, so that the picture stays in its place.
_SENTENCE_HEIGHT, _TALLEST_PROSE, _TALLEST_SENTENCE = 82, 115, 150
_USUAL_COLUMN, _WIDE_COLUMN, _WIDEST_COLUMN = 440, 490, 580
_GOOD_TABLE_SIZE = 20
_GUTTER = 20
_PROSE_WIDTH = 470
_CAPTION_HEIGHT = 90


def _title(title: Paragraph, box: Box, sizes: Sequence[float]) -> TextBox:
    title = Paragraph(tuple(piece._replace(bold=True) for piece in title.pieces))
    size = largest_size([title], sizes, box.width, box.height)
    return TextBox(box, [shortened(title, size, box.width, box.height)], size, "title")


def _picture(chart: Chart | None, box: Box) -> list[Item]:
    if not chart:
        return []
    if not chart.caption:
        return [PictureBox(box, chart)]
    caption = [shortened(Paragraph.of(chart.caption, MUTED), FOOTER_SIZE, box.width, _CAPTION_HEIGHT)]
    top = box.bottom - height_of(caption, FOOTER_SIZE, box.width)
    return [
        PictureBox(box._replace(bottom=top - GAP), chart),
        text_box(caption, FOOTER_SIZE, box._replace(top=top)),
    ]


def _with_body(items: list[Item], box: Box) -> list[Item]:
    """Make the first text the slide's body, which an outline shows. Text that is alone gets the whole box."""
    if items and isinstance(first := items[0], TextBox):
        return [replace(first, role="body", box=first.box if items[1:] else box), *items[1:]]
    return items


def _prose_pages(blocks: Sequence[Block], box: Box) -> Iterator[list[Item]]:
    whole = next(filter(None, (stacked(blocks, size, box) for size in _PROSE_SIZES)), None)
    for items in [whole] if whole else pages(blocks, _PROSE_SIZES[-1], box):
        yield _with_body(items, box)


def _prose(blocks: Sequence[Block], picture: Chart | None) -> Iterator[list[Item]]:
    """Place prose beside the picture, or before it if it has images or wide tables."""
    box = BODY._replace(top=BODY.top + 12)
    is_wide = any(
        isinstance(block, Illustration)
        or (isinstance(block, Table) and wanted_width(block, _PROSE_SIZES[-1]) > _PROSE_WIDTH)
        for block in blocks
    )
    if not picture or not blocks or is_wide:
        yield from _prose_pages(blocks, box)
        if picture:
            yield _picture(picture, box)
        return
    left = box._replace(right=box.left + _PROSE_WIDTH)
    beside = _picture(picture, box._replace(left=left.right + _GUTTER))
    for items in _prose_pages(blocks, left):
        yield items + beside


def _fits_on_top(blocks: Sequence[Block], size: float, height: float) -> bool:
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    return len(paragraphs) == len(blocks) and height_of(paragraphs, size, BODY.width) <= height


def _column_width(exhibits: Sequence[Exhibit]) -> float:
    """The picture gives way a little to wide tables, and more only to one that must be shown."""
    tables = [
        (block, each.is_needed) for each in exhibits for block in each.blocks if isinstance(block, Table)
    ]
    if any(is_needed and least_width(table, SIZES[-1]) > _WIDE_COLUMN for table, is_needed in tables):
        return _WIDEST_COLUMN
    is_wide = any(
        wanted_width(table, _GOOD_TABLE_SIZE if is_needed else SIZES[-1]) > _USUAL_COLUMN
        for table, is_needed in tables
    )
    return _WIDE_COLUMN if is_wide else _USUAL_COLUMN


def _moment(topic: Topic) -> Iterator[list[Item]]:
    blocks = [*topic.prose, *topic.sentence]
    sizes: Sequence[float] = _SENTENCE_SIZES
    if topic.prose and _fits_on_top(blocks, _PROSE_SIZES[-1], _TALLEST_PROSE):
        sizes = _PROSE_SIZES[1:]
    else:
        on_top = topic.sentence if _fits_on_top(topic.sentence, sizes[-1], _TALLEST_SENTENCE) else ()
        if before := blocks[: len(blocks) - len(on_top)]:
            yield from _prose(before, topic.picture)
        blocks = [*on_top]
    sentence = [block for block in blocks if isinstance(block, Paragraph)]
    size = largest_size(sentence, sizes, BODY.width, _SENTENCE_HEIGHT)
    height = height_of(sentence, size, BODY.width)
    top = BODY._replace(
        bottom=BODY.top + (_SENTENCE_HEIGHT if height <= _SENTENCE_HEIGHT else height + 2 * GAP)
    )
    text: list[Item] = [TextBox(top, sentence, size, "body")] if sentence else []
    rest = BODY._replace(top=top.bottom + GAP if sentence else BODY.top + 12)
    column = rest._replace(left=rest.right - _column_width(topic.exhibits)) if topic.picture else rest
    picture = _picture(topic.picture, rest._replace(right=column.left - _GUTTER))
    for items in columns(topic.exhibits, column):
        yield [*text, *picture, *items]


def slides_of(topic: Topic) -> Iterator[Slide]:
    blocks = [*topic.prose, *topic.sentence]
    if topic.is_cover:
        bodies = _prose_pages(blocks, COVER_BODY)
    elif topic.exhibits or (topic.picture and topic.sentence and not topic.prose):
        bodies = _moment(topic)
    else:
        bodies = _prose(blocks, topic.picture)
    title = _title(topic.title, *((COVER_TITLE, _COVER_SIZES) if topic.is_cover else (TITLE, _TITLE_SIZES)))
    link = Paragraph((Piece(_("Open this moment live"), link=topic.link),))
    ending = [TextBox(LINK, [link], FOOTER_SIZE)] if topic.link else []
    for items in chain([next(bodies, [])], bodies):
        yield Slide([title, *items, *ending], topic.notes, topic.is_cover)


def with_footer(slide: Slide, deck_title: str, number: int) -> Slide:
    name = shortened(Paragraph.of(deck_title, MUTED), FOOTER_SIZE, FOOTER.width, line_height(FOOTER_SIZE))
    footer = [
        TextBox(FOOTER, [name._replace(align="right")], FOOTER_SIZE, "footer"),
        TextBox(NUMBER, [Paragraph.of(str(number), MUTED)._replace(align="right")], FOOTER_SIZE, "number"),
    ]
    return slide if slide.is_cover else replace(slide, items=[*slide.items, *footer])
