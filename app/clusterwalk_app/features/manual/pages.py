"""Turns the Markdown pages of the manual into HTML whose links lead within this site."""

import posixpath
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin

from clusterwalk_app.resources import MANUAL

# The pages link to the app at its default address, so that those links also work where the Markdown is read.
_APP_ADDRESS = "http://127.0.0.1:8000/"
_FRONT_PAGE = "README.md"


class Link(NamedTuple):
    text: str
    target: str


@dataclass(frozen=True)
class ManualPage:
    address: str
    title: str
    headings: list[Link]
    html: Markup


def _address_of(file: str) -> str:
    """Return the address of a file of the manual, from the site's root."""
    return "manual" if file == _FRONT_PAGE else f"manual/{file.removesuffix('.md')}"


@cache
def files() -> dict[str, Path]:
    """Return every page and picture, by its address."""
    found = sorted([*MANUAL.rglob("*.md"), *MANUAL.rglob("*.png")])
    return {_address_of(path.relative_to(MANUAL).as_posix()): path for path in found}


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, max_level=4)
    # A wide table or listing scrolls by itself, and a keyboard must be able to reach it.
    markdown.add_render_rule("table_open", lambda *_: '<div class="scroll" tabindex="0"><table>')
    markdown.add_render_rule("table_close", lambda *_: "</table></div>")
    return markdown


def _tokens(path: Path) -> list[Token]:
    return _markdown().parse(path.read_text(encoding="utf-8"))


def _plain_text(inline: Token) -> str:
    return "".join(child.content for child in inline.children or [])


def _on_this_site(target: str, page: Path, root: str) -> str:
    if target.startswith(_APP_ADDRESS):
        return root + target.removeprefix(_APP_ADDRESS)
    file, mark, heading = target.partition("#")
    if not file or ":" in file:
        return target
    folder = page.parent.relative_to(MANUAL).as_posix()
    return root + _address_of(posixpath.normpath(f"{folder}/{file}")) + mark + heading


@cache
def read_page(address: str, root: str) -> ManualPage:
    path = files()[address]
    tokens = _tokens(path)
    for token in (child for block in tokens for child in block.children or []):
        for name in token.attrs.keys() & {"href", "src"}:
            token.attrs[name] = _on_this_site(str(token.attrs[name]), path, root)
    headings = [
        Link(_plain_text(inline), f"#{opening.attrs['id']}")
        for opening, inline in pairwise(tokens)
        if opening.type == "heading_open" and opening.tag == "h2"
    ]
    html = _markdown().renderer.render(tokens, _markdown().options, {})
    html = html.replace("<pre>", '<pre tabindex="0">')
    return ManualPage(address, _plain_text(tokens[1]), headings, Markup(html))


@cache
def contents() -> dict[str, list[Link]]:
    """Return the links in the front page's tables, under the headings that they have there."""
    parts: dict[str, list[Link]] = {}
    heading = ""
    for opening, inline in pairwise(_tokens(MANUAL / _FRONT_PAGE)):
        if opening.type == "heading_open":
            heading = _plain_text(inline)
        elif opening.type == "td_open" and inline.children and inline.children[0].type == "link_open":
            link = Link(_plain_text(inline), _address_of(str(inline.children[0].attrs["href"])))
            parts.setdefault(heading, []).append(link)
    return parts
