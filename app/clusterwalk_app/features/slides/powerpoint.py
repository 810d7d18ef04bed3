"""Writes slides as a PowerPoint file, which is a zip archive of the XML parts in templates/slides/pptx/.

python-pptx would need lxml and Pillow, which the site that runs in a browser does not have.
"""

import io
import re
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from clusterwalk_app.features.lessons.images import Image
from clusterwalk_app.features.slides import drawing_ml
from clusterwalk_app.features.slides import slide as geometry
from clusterwalk_app.features.slides.slide import Slide, TableBox, address
from clusterwalk_app.frames.still.theme import light_colour
from clusterwalk_app.text.markup import render

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ISOLATES = re.compile("[\u2068\u2069]")  # A left-to-right mark does their job in programs that lack them.
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
_CORE = "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"


class Relationships:
    """The other parts and the addresses that one part refers to."""

    class Entry(NamedTuple):
        type: str
        target: str

    def __init__(self, *first: tuple[str, str]) -> None:
        self.ids: dict[Relationships.Entry, str] = {}
        for kind, target in first:
            self.id_of(kind, target)

    def id_of(self, kind: str, target: str) -> str:
        entry = self.Entry(kind if "/" in kind else _OFFICE + kind, target)
        return self.ids.setdefault(entry, f"rId{len(self.ids) + 1}")


def _borders(table: TableBox, row: int, column: int) -> list[str]:
    """Return the kinds of line around a cell. Two neighbours must agree on the line between them."""

    def boxed(down: int, across: int) -> str:
        is_inside = 0 <= row + down < len(table.rows) and 0 <= column + across < len(table.widths)
        return table.rows[row][column].border or (
            table.rows[row + down][column + across].border if is_inside else ""
        )

    def above(place: int) -> str:
        return (
            "" if place < max(table.heading_rows, 1) else "heading" if place == table.heading_rows else "row"
        )

    return [boxed(0, -1), boxed(0, 1), boxed(-1, 0) or above(row), boxed(1, 0) or above(row + 1)]


class _Buffer(io.BytesIO):
    def close(self) -> None:
        """Stay open, since the archive of an abandoned deck still writes its end when it is collected."""


class PowerPointWriter:
    def __init__(self, root: str) -> None:
        """`root` is the address of the site that the slides link back to."""
        self._root, self._file = root, _Buffer()
        self._archive = ZipFile(self._file, "w")
        self._slide_count, self._with_notes, self._media = 0, list[int](), dict[str, str]()

    @property
    def nbytes(self) -> int:
        return self._file.tell()

    def add(self, slide: Slide) -> None:
        self._slide_count = number = self._slide_count + 1
        related = Relationships(
            ("slideLayout", f"../slideLayouts/slideLayout{1 if slide.is_cover else 2}.xml")
        )

        def link_id(link: str) -> str:
            return related.id_of("hyperlink", quote(address(self._root, link), safe="%/:?#[]@!$&'()*+,;="))

        def image_id(image: Image) -> str:
            return related.id_of("image", f"../media/{self._stored(image)}")

        if slide.notes:
            self._with_notes.append(number)
            related.id_of("notesSlide", f"../notesSlides/notesSlide{number}.xml")
            of_notes = Relationships(
                ("notesMaster", "../notesMasters/notesMaster1.xml"), ("slide", f"../slides/slide{number}.xml")
            )
            notes = [
                each._replace(pieces=tuple(piece._replace(link="") for piece in each.pieces))
                for each in slide.notes
            ]
            self._write(f"ppt/notesSlides/notesSlide{number}.xml", "notes", of_notes, notes=notes)
        helpers = {"link_id": link_id, "image_id": image_id, "borders": _borders}
        self._write(f"ppt/slides/slide{number}.xml", "slide", related, slide=slide, ids=count(2), **helpers)

    def finish(self, title: str) -> bytes:
        numbers = range(1, self._slide_count + 1)
        master = ("slideMaster", "../slideMasters/slideMaster1.xml")
        for number in (1, 2):
            self._write(
                f"ppt/theme/theme{number}.xml",
                "theme",
                colour=lambda name: light_colour(f"var(--{name})")[1:],
            )
            self._write(
                f"ppt/slideLayouts/slideLayout{number}.xml",
                "layout",
                Relationships(master),
                is_cover=number == 1,
            )
        layouts = [("slideLayout", f"../slideLayouts/slideLayout{number}.xml") for number in (1, 2)]
        self._write(
            "ppt/slideMasters/slideMaster1.xml",
            "master",
            Relationships(*layouts, ("theme", "../theme/theme1.xml")),
        )
        self._write(
            "ppt/notesMasters/notesMaster1.xml",
            "notes_master",
            Relationships(("theme", "../theme/theme2.xml")),
        )
        settings = {"presProps": "presentationPr", "viewProps": "viewPr"}
        for name, element in settings.items():
            self._write(f"ppt/{name}.xml", "settings", element=element)
        self._write("ppt/tableStyles.xml", "table_styles")
        related = Relationships(
            ("theme", "theme/theme1.xml"), *((name, f"{name}.xml") for name in (*settings, "tableStyles"))
        )
        self._write("ppt/presentation.xml", "presentation", related, numbers=numbers, id_of=related.id_of)
        self._write("docProps/core.xml", "properties", title=title)
        package = Relationships(("officeDocument", "ppt/presentation.xml"), (_CORE, "docProps/core.xml"))
        self._write("_rels/.rels", "relationships", ids=package.ids)
        media = {name.partition(".")[2]: media_type for name, media_type in self._media.items()}
        self._write(
            "[Content_Types].xml", "content_types", numbers=numbers, with_notes=self._with_notes, media=media
        )
        self._archive.close()
        return self._file.getvalue()

    def _stored(self, image: Image) -> str:
        """Put an image in the file once, and return its name there."""
        name = f"{image.digest}.{image.media_type.removeprefix('image/').removesuffix('+xml')}"
        if name not in self._media:
            self._media[name] = image.media_type
            self._archive.writestr(ZipInfo(f"ppt/media/{name}"), image.content)
        return name

    def _write(
        self, name: str, template: str, related: Relationships | None = None, /, **values: Any
    ) -> None:
        xml = str(render(f"slides/pptx/{template}.xml", ml=drawing_ml, geometry=geometry, **values))
        content = _HEAD + _ISOLATES.sub("\u200e", _NOT_IN_XML.sub("", xml)).lstrip()
        self._archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 3)
        if related:
            folder, _slash, file = name.rpartition("/")
            self._write(f"{folder}/_rels/{file}.rels", "relationships", ids=related.ids)
