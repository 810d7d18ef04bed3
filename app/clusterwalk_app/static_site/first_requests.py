"""What a page asks the API for when it opens. It is read from the page, as the page's scripts read it."""

import json
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from clusterwalk_app.text.queries import query

_STOPS_OF_A_RUN = 6
_PASSAGES_OF_A_LESSON = 3


class Page(HTMLParser):
    """The attributes of a page's elements, and the sentence of its refusal if it has one."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.elements: list[dict[str, str]] = []
        self.refusal = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.elements.append({name: value or "" for name, value in attrs})

    def handle_data(self, data: str) -> None:
        if self.elements and "data-refusal" in self.elements[-1]:
            self.refusal += data.strip()

    def values_of(self, attribute: str) -> list[str]:
        return [element[attribute] for element in self.elements if attribute in element]


class Opening(NamedTuple):
    """A run, and the moment at which a page's player opens it."""

    algorithm: str
    settings: dict[str, str]
    moment: dict[str, str]

    @property
    def steps_address(self) -> str:
        return f"api/{self.algorithm}/steps?{query(self.settings)}"

    @property
    def frame_address(self) -> str:
        return f"api/{self.algorithm}/frame?{query(self.settings | self.moment)}"

    def first_stops(self, events: str) -> list["Opening"]:
        """Return the moments that Next leads through from the start. `events` is the stream of the steps."""
        batches = (json.loads(line[5:]) for line in events.splitlines() if line.startswith("data: ["))
        stops = (
            {"step": str(step["step"]), "beat": str(beat)}
            for batch in batches
            for step in batch
            for beat in step["stops"].get(self.moment.get("depth"), range(step["beats"]))
        )
        return [self._replace(moment=self.moment | stop) for stop in islice(stops, _STOPS_OF_A_RUN)]


def explorers_opening(page: Page) -> Opening:
    form = next(element for element in page.elements if element.get("id") == "settings")
    settings, moment = (dict(parse_qsl(form[name])) for name in ("data-run", "data-moment"))
    return Opening(form["data-algorithm"], settings, moment)


def lessons_openings(page: Page) -> Iterator[Opening]:
    runs: list[dict[str, Any]] = json.loads(page.values_of("data-runs")[0])
    for passage in map(json.loads, page.values_of("data-script")[:_PASSAGES_OF_A_LESSON]):
        for cue in filter(None, map(passage.get, ("show", "outcome"))):
            run = runs[cue["run"]]
            yield Opening(run["algorithm"], run["settings"], cue["moment"])
