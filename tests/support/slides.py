"""Reading decks with python-pptx, and finding their text in a PDF with Poppler."""

import io
import subprocess
import unicodedata
from collections import Counter
from xml.etree import ElementTree

from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE

_SLACK = 3  # points


def deck_at(client, path):
    response = client.get(f"/slides/{path}")
    assert response.status_code == 200, response.text[-1500:]
    return Presentation(io.BytesIO(response.content))


def body_of(slide):
    """The sentence or the prose."""
    return "\n".join(shape.text for shape in slide.placeholders if shape.placeholder_format.idx == 1)


def tables_of(slide):
    return [shape.table for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.TABLE]


def cells_of(table):
    return [[cell.text.replace("\xa0", " ") for cell in row.cells] for row in table.rows]


def pictures_of(slide):
    return [shape for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.GROUP]


def runs_of(slide):
    frames = [shape.text_frame for shape in slide.shapes if shape.has_text_frame]
    frames += [cell.text_frame for table in tables_of(slide) for cell in table.iter_cells()]
    return [run for frame in frames for paragraph in frame.paragraphs for run in paragraph.runs]


def link_of(slide):
    """The address of the live moment."""
    *_others, last = (shape for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.TEXT_BOX)
    return last.text_frame.paragraphs[0].runs[0].hyperlink.address


def all_text(slide):
    """All that a slide says: in its boxes, tables, pictures, alt texts and notes."""
    parts = [slide, *([slide.notes_slide] if slide.has_notes_slide else [])]
    paragraphs = [each.text for part in parts for each in part.element.xpath(".//a:p")]
    return "\n".join([*paragraphs, *slide.element.xpath(".//@descr")])


def box_of(shape):
    return shape.left.pt, shape.top.pt, shape.left.pt + shape.width.pt, shape.top.pt + shape.height.pt


def _texts_in_boxes(slide):
    for shape in slide.shapes:
        if shape.has_text_frame:
            yield shape.text_frame.text, box_of(shape)
        elif shape.shape_type == MSO_SHAPE_TYPE.GROUP:
            yield "".join(part.text_frame.text for part in shape.shapes), box_of(shape)
        elif shape.shape_type == MSO_SHAPE_TYPE.TABLE:
            left, top, right, _bottom = box_of(shape)
            for row in shape.table.rows:
                yield "".join(cell.text for cell in row.cells), (left, top, right, top + row.height.pt)
                top += row.height.pt


def letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def misplaced_text(deck, pdf):
    """List the boxes and the tables' rows whose text is not all drawn inside them in the deck's PDF."""
    found = subprocess.run(["pdftotext", "-bbox", pdf, "-"], capture_output=True, check=True).stdout
    pages = ElementTree.fromstring(found).findall(".//{*}page")
    assert [(round(float(page.get("width"))), round(float(page.get("height")))) for page in pages] == [
        (960, 540)
    ] * len(deck.slides)
    faults = []
    for number, (slide, page) in enumerate(zip(deck.slides, pages, strict=True), 1):
        words = [
            (word.text, *(float(word.get(side)) for side in ("xMin", "yMin", "xMax", "yMax")))
            for word in page
        ]
        for text, (left, top, right, bottom) in _texts_in_boxes(slide):
            # Fonts differ in the empty room above and below their letters, so a word's middle is what counts.
            inside = "".join(
                word
                for word, x0, y0, x1, y1 in words
                if left - _SLACK <= x0 and x1 <= right + _SLACK and top <= (y0 + y1) / 2 <= bottom
            )
            if missing := Counter(letters(text)) - Counter(letters(inside)):
                faults.append((number, text[:60], "".join(missing)))
    return faults


def layout_faults(deck):
    """List the shapes that leave the slide or overlap another, and text too small for the back row."""
    faults = []
    for number, slide in enumerate(deck.slides, 1):
        boxes = [(shape.name, *box_of(shape)) for shape in slide.shapes]
        for place, (name, left, top, right, bottom) in enumerate(boxes):
            if not (0 <= left < right <= 960 and 0 <= top < bottom <= 540):
                faults.append((number, name, "leaves the slide"))
            for other, x0, y0, x1, y1 in boxes[:place]:
                if min(right, x1) - max(left, x0) > 0.1 and min(bottom, y1) - max(top, y0) > 0.1:
                    faults.append((number, name, f"overlaps {other}"))
        sizes = [
            int(size)
            for size in slide.element.xpath(".//a:tbl//a:rPr/@sz | .//p:sp[.//p:ph[@idx=1]]//a:rPr/@sz")
        ]
        if min(sizes, default=1400) < 1400:
            faults.append((number, "text under 14 points"))
    return faults
