"""A rendered frame as the topic of a slide."""

from collections.abc import Collection, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from clusterwalk_app.features.slides.blocks import BlockReader
from clusterwalk_app.features.slides.content import Chart, Exhibit, Paragraph, Piece, Topic
from clusterwalk_app.features.slides.inline import classes, line_from, paragraph_of, parsed, pieces_in
from clusterwalk_app.frames.viewport import viewport_of
from clusterwalk_app.methods.summary.showing import SUMMARY_PANELS
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.text import _
from clusterwalk_app.text.markup import sentences

Rendered = Mapping[str, Any]
_FOR_THE_SCREEN = {"details", "progress"}  # The player fills these in, or they are only links.


def _exhibit(panel: Rendered, tree: Element, picture: Chart, is_needed: bool) -> Exhibit:
    header = tree.find("header")
    assert header is not None
    title = pieces_in(header[0], Piece("", bold=True))
    # Beside its title a panel has buttons, and perhaps a remark. Only a figure's remark asks for a click.
    remarks = [Piece(header[0].tail or "")]
    for each in header[1:]:
        if "quiet" in classes(each) and (not panel["figure"] or len(each)):
            remarks += pieces_in(each)
        remarks.append(Piece(each.tail or ""))
    remark = paragraph_of(remarks)
    chart = panel["figure"] and Chart(panel["figure"], "", picture.points)
    has_pages = any("pager" in classes(each) for each in header.iter("span"))
    blocks = list(BlockReader(chart, is_excerpt=has_pages).blocks(tree))
    return Exhibit(
        paragraph_of([*title, *([Piece(" · "), *remark.pieces] if remark.pieces else [])]), blocks, is_needed
    )


def _show_t_once(trees: dict[str, Element]) -> None:
    """CURE's T is a panel and a column of Q. The column stays, unless T is left out or is a tree."""
    column = [
        (row, cell)
        for tree in trees.values()
        for row in tree.iter("tr")
        for cell in row
        if "in-t" in classes(cell)
    ]
    if column and "tree" in trees and trees["tree"].find(".//table") is not None:
        del trees["tree"]
    else:
        for row, cell in column:
            row.remove(cell)


def _exhibits(frame: Rendered, picture: Chart, only: Collection[str] | None) -> list[Exhibit]:
    panels = {
        panel["id"]: panel
        for panel in frame["panels"]
        if panel["id"] not in _FOR_THE_SCREEN and (only is None or panel["id"] in only)
    }
    trees = {name: parsed(panel["html"]) for name, panel in panels.items()}
    _show_t_once(trees)
    trees = {name: tree for name, tree in trees.items() if len(tree) > 1}  # Some have only a title.
    if only is None and len(trees) > 1 and frame["focus"] != "pseudocode":
        trees.pop("pseudocode", None)  # It has a slide of its own, and its lit line is in the notes.
    focus = "queue" if frame["focus"] == "tree" and "tree" not in trees else frame["focus"]
    needed = {focus if focus in trees else next(iter(trees), ""), *SUMMARY_PANELS, *(only or ())}
    needed |= {name for name, panel in panels.items() if "question-table" in panel["html"]}
    return [_exhibit(panels[name], tree, picture, name in needed) for name, tree in trees.items()]


def _notes(frame: Rendered) -> list[Paragraph]:
    """Give the speaker the lit line of the pseudocode, the readouts, and the arithmetic of the sentence."""
    notes = []
    for panel in frame["panels"]:
        if panel["id"] == "pseudocode" and frame["line"]:
            line = next(BlockReader().blocks(parsed(panel["html"]).findall("ol/li")[frame["line"] - 1]))
            assert isinstance(line, Paragraph)
            notes.append(
                Paragraph.of(
                    _("Line {number} of the algorithm: {line}", number=frame["line"], line=line.text)
                )
            )
    notes += [paragraph_of(pieces_in(each)) for each in parsed(frame["readouts"]) if each.findtext("b")]
    explained = (each.get("data-explain") for each in parsed(frame["narration"]).iter("button"))
    return notes + [Paragraph.of(text) for text in dict.fromkeys(explained) if text]


def with_filled_tables(answer: Rendered, filled: Rendered) -> Rendered:
    """Put a question's tables, with their blanks `filled`, above the panels of the frame that answers it.

    A table with headings takes the focus, and replaces the answer's own version of it. A list of a few
    values leaves the answer's panels as they are.
    """
    tables = [panel for panel in filled["panels"] if "data-blank" in panel["html"]]
    working = [table["id"] for table in tables if "<thead" in table["html"]]
    panels = [
        *(table if table["id"] in working else table | {"id": f"filled-{table['id']}"} for table in tables),
        *(panel for panel in answer["panels"] if panel["id"] not in working),
    ]
    return {**answer, "panels": panels, "focus": working[0] if working else answer["focus"]}


def picture_of(frame: Rendered, objects: Objects) -> Chart:
    keys = "; ".join(paragraph_of(pieces_in(item)[2:]).text for item in parsed(frame["legend"]))
    description = sentences(
        _("The objects at this moment. The sentence and the tables say the same in words."),
        keys and _("The picture shows: {things}.", things=keys),
    )
    points = viewport_of(objects, frame["view"]).visible_xy
    return Chart(frame["figure"], description.unescape(), points, frame["note"])


def topic_of(frame: Rendered, objects: Objects, link: str = "", only: Collection[str] | None = None) -> Topic:
    """Describe a frame. `only` names the parts that are shown beside the picture, as a lesson's cue does."""
    picture = picture_of(frame, objects)
    has_sentence = frame["narration"] and (only is None or "narration" in only)
    return Topic(
        Paragraph.of(frame["heading"]),
        sentence=[line_from(frame["narration"])] if has_sentence else [],
        picture=picture,
        exhibits=_exhibits(frame, picture, only),
        notes=_notes(frame) if only is None else [],
        link=link,
    )
