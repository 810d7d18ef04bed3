"""What the runtime's files hold, and what the app must keep to in order to run in them."""

import inspect

import pytest
from fastapi.routing import iter_route_contexts

from clusterwalk_app.refusal import Refusal
from clusterwalk_app.resources import LESSONS
from clusterwalk_app.static_site import downloads
from clusterwalk_app.static_site.lesson_files import lesson_files

LESSON = """# Mine

![A plot](my%20plot.png)

## Task {#task}

```
::: answer in a code block
```

::: answer It is 42.
![The solution](plot.png)

:::
Go on.
"""


def _calls(dependant):
    yield dependant.call
    for dependency in dependant.dependencies:
        yield from _calls(dependency)


def test_no_route_or_dependency_needs_a_thread(client):
    """FastAPI would run a plain `def` in a thread, and a browser has none."""
    routes = [route for route in iter_route_contexts(client.app.routes) if getattr(route, "dependant", None)]
    calls = [
        *(call for route in routes for call in _calls(route.dependant)),
        *client.app.exception_handlers.values(),
    ]
    assert len(routes) > 30
    assert [f for f in calls if not (inspect.iscoroutinefunction(f) or inspect.isasyncgenfunction(f))] == []


@pytest.fixture
def lessons(tmp_path):
    (tmp_path / "mine").mkdir()
    for name in ("towns.csv", "marks.pdf", "mine/plot.png", "mine/my plot.png", "mine/a.csv", "mine/key.csv"):
        (tmp_path / name).write_text("x")
    (tmp_path / "mine/lesson.toml").write_text('[runs.a]\nfile = "a.csv"\n')
    for name in ("en.md", "en.md~"):
        (tmp_path / "mine" / name).write_text(LESSON)
    return tmp_path


def test_answers_and_files_that_no_lesson_names_are_left_out(lessons):
    files = lesson_files(lessons, homework_answers=False)
    assert set(files) == {"towns.csv", "mine/lesson.toml", "mine/en.md", "mine/a.csv", "mine/my plot.png"}
    expected = LESSON.replace("::: answer It is 42.", "").replace("![The solution](plot.png)", "")
    assert files["mine/en.md"].decode().splitlines() == expected.splitlines()
    assert not any(b"::: answer" in text for text in lesson_files(LESSONS, homework_answers=False).values())


def test_answers_are_kept_when_they_are_asked_for(lessons):
    files = lesson_files(lessons, homework_answers=True)
    assert b"It is 42." in files["mine/en.md"]
    assert "mine/plot.png" in files


def test_a_missing_npm_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Refusal, match=r"needs the program npm.*install Node\.js"):
        downloads.pyodide_files()


@pytest.mark.slow
def test_a_wheel_that_pip_cannot_get_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(Refusal, match=r"pip could not download [\w-]+==\d"):
        downloads.wheels()
    assert list(tmp_path.iterdir()) == []
