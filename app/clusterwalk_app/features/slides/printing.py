"""Writes slides as HTML, for the page that shows them and prints one to a sheet."""

from functools import partial

from clusterwalk_app.features.slides import slide as geometry
from clusterwalk_app.features.slides.slide import Slide, address, fill_of
from clusterwalk_app.features.slides.typesetting import line_height
from clusterwalk_app.frames import still
from clusterwalk_app.frames.still.theme import light_colour
from clusterwalk_app.text.markup import render


class PageWriter:
    def __init__(self, root: str) -> None:
        """`root` leads from the page to the site."""
        self._root, self._slides = root, list[bytes]()
        self.nbytes = 0

    def add(self, slide: Slide) -> None:
        html = render(
            "slides/slide.html",
            slide=slide,
            geometry=geometry,
            line_height=line_height(1),
            address=partial(address, self._root),
            colour=light_colour,
            fill_of=fill_of,
            svg=still.svg,
        )
        self._slides.append(html.encode())
        self.nbytes += len(self._slides[-1])

    def finish(self, title: str) -> bytes:
        return b"".join(self._slides)
