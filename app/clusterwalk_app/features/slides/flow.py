"""Places blocks one under another in a box, and goes on to further boxes when one is full."""

import io
from collections.abc import Iterator, Sequence
from itertools import groupby

from clusterwalk_app.features.slides.content import Block, Chart, Gallery, Illustration, Paragraph, Table
from clusterwalk_app.features.slides.galleries import gallery_items
from clusterwalk_app.features.slides.slide import PARAGRAPH_GAP, ImageBox, Item, PictureBox, TextBox
from clusterwalk_app.features.slides.tables import table_parts, whole_table
from clusterwalk_app.features.slides.typesetting import height_of, line_height, line_starts
from clusterwalk_app.frames.still.box import Box

LEAST_CHART_HEIGHT = 130
GAP = 4
_LEAST_IMAGE_HEIGHT = 280  # An image that would have to shrink below this goes to the next slide.
_POINTS_PER_PIXEL = 1.5  # The most that an image is enlarged.
_UNKNOWN_IMAGE_SIZE = (800, 600)


def below(box: Box, items: Sequence[Item], gap: float = GAP) -> Box:
    """Return the part of the box that is still free under these items."""
    return box._replace(top=items[-1].box.bottom + gap) if items else box


def text_box(paragraphs: Sequence[Paragraph], size: float, box: Box) -> TextBox:
    return TextBox(box._replace(bottom=box.top + height_of(paragraphs, size, box.width)), paragraphs, size)


def _image_box(illustration: Illustration, box: Box) -> ImageBox:
    import imagesize

    try:
        size = imagesize.get(io.BytesIO(illustration.image.content))
    except ValueError:  # An SVG file need not have a size.
        size = _UNKNOWN_IMAGE_SIZE
    width, height = size if min(size) > 0 else _UNKNOWN_IMAGE_SIZE
    scale = min(box.width / width, max(box.height, _LEAST_IMAGE_HEIGHT) / height, _POINTS_PER_PIXEL)
    left = box.left + (box.width - scale * width) / 2
    return ImageBox(Box(left, box.top, left + scale * width, box.top + scale * height), illustration)


def stacked(
    blocks: Sequence[Block], size: float, box: Box, chart_height: float = LEAST_CHART_HEIGHT
) -> list[Item] | None:
    """Place all the blocks from the top of the box, or return None if they do not fit."""
    items: list[Item] = []
    for is_text, group in groupby(blocks, lambda block: isinstance(block, Paragraph)):
        neighbours = list(group)
        if is_text:
            items.append(
                text_box(
                    [each for each in neighbours if isinstance(each, Paragraph)], size, below(box, items)
                )
            )
        for block in neighbours:
            free = below(box, items)
            if isinstance(block, Chart):
                items.append(PictureBox(free._replace(bottom=free.top + chart_height), block))
            elif isinstance(block, Illustration):
                items.append(_image_box(block, free))
            elif isinstance(block, Gallery):
                if not (pictures := gallery_items(block, free)):
                    return None
                items += pictures
            elif isinstance(block, Table):
                if not (table := whole_table(block, size, free)):
                    return None
                items.append(table)
    return items if not items or items[-1].box.bottom <= box.bottom + 1e-6 else None


def _paragraph_parts(paragraph: Paragraph, size: float, box: Box) -> list[Paragraph]:
    """Divide a paragraph that is too tall for the box, after a sentence if one ends near the bottom."""
    parts, most = [], max(int((box.height - PARAGRAPH_GAP * size) / line_height(size)), 1)
    while len(starts := line_starts(paragraph, size, box.width)) > most:
        text, end = paragraph.text, starts[most]
        stops = (text.rfind(stop, starts[most // 2], end) for stop in (". ", "? ", "! ", "。"))
        end = max((stop + 1 + (text[stop + 1] == " ") for stop in stops if stop > 0), default=end)
        parts.append(paragraph.part(0, end))
        paragraph = paragraph.part(end, len(text))
    return [*parts, paragraph]


def _leads_on(block: Block) -> bool:
    """A heading, or a sentence that ends in a colon, belongs with what follows it."""
    return isinstance(block, Paragraph) and (
        block.text.endswith((":", "：")) or all(piece.bold for piece in block.pieces)
    )


def pages(blocks: Sequence[Block], size: float, box: Box) -> Iterator[list[Item]]:
    """Fill the box as many times as it takes. Nothing is left out."""
    page: list[Block] = []
    for whole in blocks:
        for block in _paragraph_parts(whole, size, box) if isinstance(whole, Paragraph) else [whole]:
            if stacked([*page, block], size, box) is not None:
                page.append(block)
                continue
            carried = (
                [page.pop()]
                if page[1:] and _leads_on(page[-1]) and stacked([page[-1], block], size, box)
                else []
            )
            if page:
                yield stacked(page, size, box) or []
            page = [*carried, block]
            if isinstance(block, Table) and stacked(page, size, box) is None:
                for part in table_parts(block, size, box):
                    yield [part]
                page = []
    if page:
        yield stacked(page, size, box) or []
