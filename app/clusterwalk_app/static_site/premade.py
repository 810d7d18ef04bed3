"""Has the app answer in advance the requests that a visitor makes first, so that those need no Python.

It runs as a program of its own, because it must have the static site's limits from its first import:

    python -m clusterwalk_app.static_site.premade FOLDER

It writes the answers into FOLDER, and beside FOLDER a JSON file that says where they are.
"""

import asyncio
import hashlib
import json
import sys
from collections.abc import AsyncIterator, Iterable
from functools import partial
from pathlib import Path, PurePath
from typing import TypedDict
from urllib.parse import parse_qsl, quote

from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.data.store import Store
from clusterwalk_app.features.lessons.course import course_in
from clusterwalk_app.features.manual import pages as manual
from clusterwalk_app.server.app import create_app
from clusterwalk_app.server.assets import static_version
from clusterwalk_app.site import Site
from clusterwalk_app.static_site.addresses import addresses
from clusterwalk_app.static_site.first_requests import Page, explorers_opening, lessons_openings
from clusterwalk_app.static_site.in_browser import BrowserApp
from clusterwalk_app.text.languages import LANGUAGES
from clusterwalk_app.text.queries import query
from clusterwalk_app.web import joining

REFUSED = 2  # The exit status when a page cannot be made. Its sentence is then the program's output.

_PLAIN_PAGES = ("lessons", "lessons/glossary", "practice", "data", "data/draw", "teach")
_TERMS = "lessons/glossary/entries"
_MOST_OBJECTS = 40  # in an example whose frames are made. A larger one would add much to the first download.
_LONGEST_STEPS = 20_000  # characters, in a run's stream


class Answer(TypedDict):
    status: int
    headers: list[tuple[str, str]]
    body: str


class Outline(TypedDict):
    """What the rest of the site needs to know."""

    addresses: list[str]  # at which a visitor may arrive
    premade: dict[str, str]  # the name of the file that has the answer, by the request's key
    policy: str  # the app's content security policy


Answers = dict[str, Answer]  # by address


def request_key(address: str) -> str:
    """Requests with the same key have the same answer. `requestKey` in premade.js writes the same."""
    path, _, given = address.partition("?")
    pairs = [
        name + "=" + quote(value, safe="!'()*")
        for name, value in parse_qsl(given, keep_blank_values=True)
        if name != "lang" and (name, value) not in {("step", "0"), ("beat", "0")}
    ]
    return f"{path}?{'&'.join(sorted(pairs))}"


class Visitor:
    """Opens the pages in one language. Each page comes with the answers that it needs first."""

    def __init__(self, app: BrowserApp, language: str) -> None:
        self._app, self._language = app, language

    async def get(self, address: str) -> Answer:
        answer, chunks = Answer(status=0, headers=[], body=""), list[bytes]()
        path, _, given = address.partition("?")

        def begin(status: int, headers: list[tuple[str, str]]) -> None:
            answer["status"], answer["headers"] = status, headers

        headers = [("accept-language", self._language)]
        await self._app.handle("GET", f"/{path}", given, headers, b"", begin, chunks.append).answered()
        answer["body"] = b"".join(chunks).decode()
        if answer["status"] != 200:
            print(f"/{path} ({self._language}): {Page(answer['body']).refusal or answer['body'][:200]}")
            sys.exit(REFUSED)
        return answer

    async def _all(self, wanted: Iterable[str]) -> Answers:
        return {address: await self.get(address) for address in wanted}

    async def _example(self, link: str) -> Answers:
        answers = await self._all([link])
        opening = explorers_opening(Page(answers[link]["body"]))
        example = EXAMPLES.get(opening.settings["data"])  # The home page's own figure is no example.
        if example:  # People who type a link give only the example's name.
            answers |= await self._all([f"explore/{opening.algorithm}?{query(data=example.name)}"])
        if not example or example.size <= _MOST_OBJECTS:
            answers |= await self._all([opening.steps_address])
            stops = opening.first_stops(answers[opening.steps_address]["body"])
            answers |= await self._all(each.frame_address for each in [opening, *stops])
        return answers

    async def _lesson(self, slug: str) -> Answers:
        link = f"lessons/{quote(slug)}"
        answers = await self._all([link])
        for opening in lessons_openings(Page(answers[link]["body"])):
            answers |= await self._all([opening.frame_address])
            steps = await self.get(opening.steps_address)
            if len(steps["body"]) <= _LONGEST_STEPS:
                answers[opening.steps_address] = steps
        return answers

    async def pages(self, lessons: Iterable[str]) -> AsyncIterator[Answers]:
        home = await self.get("")
        yield {"": home}
        for link in Page(home["body"]).values_of("href"):
            if link.startswith("./explore/"):
                yield await self._example(link.removeprefix("./"))
        for slug in lessons:
            yield await self._lesson(slug)
        for address in (*_PLAIN_PAGES, _TERMS, "manual"):
            yield await self._all([address])


def _short_name(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _write_joined(folder: Path, parts: list[str]) -> str:
    """Write the file that joins those stylesheets or modules, and return its name."""
    suffix = PurePath(parts[0]).suffix
    path = folder / (_short_name(",".join(parts)) + suffix)
    if not path.exists():
        join = joining.joined_styles if suffix == ".css" else joining.joined_script
        _write(path, join(parts).encode())
    return path.name


def _with_joined_files(answer: Answer, folder: Path) -> Answer:
    """Have a page ask for a few joined files, as it does on a server, and write those into `folder`."""
    if not dict(answer["headers"])["content-type"].startswith("text/html"):
        return answer
    return Answer(
        status=answer["status"],
        headers=[(name, value) for name, value in answer["headers"] if name != "content-length"],
        body=joining.with_joined_files(answer["body"], partial(_write_joined, folder)),
    )


async def _write_answers(folder: Path, site: Site) -> Outline:
    app, store, snapshot = (
        BrowserApp(site),
        Store(Path(site.data_dir)),
        course_in(site.lessons_dir).snapshot(),
    )
    premade: dict[str, str] = {}
    joined = folder / "static" / static_version() / joining.FOLDER
    for language in LANGUAGES:
        async for answers in Visitor(app, language).pages([*snapshot.unreadable, *snapshot.lessons]):
            keyed = {
                request_key(address): _with_joined_files(answer, joined)
                for address, answer in answers.items()
            }
            text = json.dumps(keyed, ensure_ascii=False)
            # A table that is too large for a link is stored by making its page, so the browser must do that.
            if not any(upload.id in text for upload in store.uploads()):
                name = _short_name(next(iter(keyed)))
                _write(folder / "premade" / language / f"{name}.json", text.encode())
                premade = dict.fromkeys(keyed, name) | premade
    pictures = {address: path for address, path in manual.files().items() if path.suffix != ".md"}
    for address, path in pictures.items():
        _write(folder / address, path.read_bytes())
    return Outline(
        addresses=[each for each in addresses(create_app(site), snapshot.lessons) if each not in pictures],
        premade=premade,
        policy=dict((await Visitor(app, "").get(""))["headers"])["content-security-policy"],
    )


if __name__ == "__main__":
    written = Path(sys.argv[1])
    outline = asyncio.run(_write_answers(written, Site.from_environment()))
    written.with_suffix(".json").write_text(json.dumps(outline))
