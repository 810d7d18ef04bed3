"""Where the links in a lesson's text lead: from a target in Markdown to the attributes of <a>."""

from collections.abc import Collection
from urllib.parse import unquote, urlsplit

from clusterwalk_app.features.lessons.course import GLOSSARY, CourseSnapshot
from clusterwalk_app.features.lessons.evaluator import LessonEvaluator
from clusterwalk_app.features.practice.kinds import KINDS
from clusterwalk_app.methods.registry import ALGORITHMS
from clusterwalk_app.refusal import unknown
from clusterwalk_app.text.queries import query

_KINDS = ("https://…", "/practice", "term:medoid", "run:name")

# The first parts of the site's addresses, each with the second parts that it allows. None allows any.
SECTIONS: dict[str, Collection[str] | None] = {
    "analyse": ("compare", "choose-k", "starts", "work"),
    "api": None,
    "check": ALGORITHMS,
    "data": ("", "draw"),
    "docs": None,
    "embed": ALGORITHMS,
    "exams": None,
    "explore": ALGORITHMS,
    "export": None,
    "handout": ALGORITHMS,
    "healthz": None,
    "labs": None,
    "lessons": None,
    "manual": None,
    "openapi.json": None,
    "practice": ("", *KINDS),
    "slides": None,
    "static": None,
    "teach": ("",),
}


def _check(name: str, known: Collection[str] | None) -> None:
    if known is not None and name not in known:
        raise unknown(name, filter(None, known))


class LinkResolver:
    def __init__(self, root: str, snapshot: CourseSnapshot) -> None:
        self._root, self._snapshot, self._terms = root, snapshot, snapshot.terms()

    def _on_site(self, path: str) -> dict[str, str]:
        """Link to a page of this site, which must exist."""
        address = urlsplit(path.lstrip("/"))
        section, _, page = unquote(address.path).partition("/")
        if section:
            _check(section, SECTIONS)
            _check(page, SECTIONS[section])
        if section == "lessons" and page:
            lessons = self._snapshot.lessons
            _check(page, [*lessons, *self._snapshot.unreadable, GLOSSARY])
            if address.fragment and page not in self._snapshot.unreadable:
                _check(address.fragment, self._terms if page == GLOSSARY else lessons[page].plan.passages)
        return {"href": self._root + path.lstrip("/"), "data-needs-server": ""}

    def plain(self, target: str) -> dict[str, str]:
        """Resolve a link that names no run. A term opens its entry over the page."""
        kind, _, name = unquote(target).partition(":")
        if kind == "term":
            _check(name, self._terms)
            return {"href": f"#term-{name}", "data-term": name, "aria-haspopup": "dialog"}
        if target.startswith("/"):
            return self._on_site(target)
        if kind not in {"http", "https", "mailto"}:
            raise unknown(target, _KINDS)
        return {"href": target}

    def in_lesson(self, evaluator: LessonEvaluator, target: str) -> dict[str, str]:
        """Resolve a link in a lesson. `run:ten` opens that run, and `run:ten/PAGE` gives it to a page."""
        kind, _, name = unquote(target).partition(":")
        if kind != "run":
            return self.plain(target)
        name, _, more = name.partition("?")
        name, _, path = name.partition("/")
        run = evaluator.run_named(name)
        if path:
            link = f"{path}?{query(algorithm=run.algorithm.name, **run.settings.link)}"
        else:
            link = run.settings.explorer_link()
        return self._on_site(link + (f"&{more}" if more else ""))
