"""What every algorithm in the list must have."""

import re
from pathlib import Path

import pytest

from clusterwalk_app import methods
from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.methods.registry import METHODS
from clusterwalk_app.resources import STATIC
from clusterwalk_app.text.languages import using_language
from tests.support.questions import quiz_questions
from tests.text.test_translations import RUNS, TRANSLATED

DOCS = Path(__file__).parents[2] / "docs"
each_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


def test_every_folder_with_settings_is_in_the_list():
    assert {path.parent.name for path in Path(methods.__file__).parent.glob("*/settings.py")} == set(METHODS)


@each_method
def test_it_has_a_quiz_on_its_own_example(engine, method):
    assert quiz_questions(engine.finished(method.algorithm.name, {}))


@each_method
@pytest.mark.parametrize("language", TRANSLATED, ids=lambda language: language.code)
def test_it_is_translated(method, language):
    algorithm = method.algorithm
    sentences = [algorithm.summary, *(parameter.help for parameter in algorithm.parameters)]
    with using_language(language):
        assert [message.template for message in sentences if str(message) == message.template] == []
    assert algorithm.name in dict(RUNS), "Add a run to RUNS, so that its frames are checked for English."


@each_method
def test_it_has_a_docs_page(method):
    page = (DOCS / f"{method.manual_page}.md").read_text(encoding="utf-8")
    assert re.search(rf"^#+ {re.escape(str(method.algorithm.title))}\b", page, re.MULTILINE)


@each_method
def test_what_its_record_names_exists(method):
    assert method.algorithm.name in EXAMPLES[method.algorithm.example].openings
    assert method.rivals and set(method.rivals) <= set(METHODS)
    assert [sheet for sheet in method.stylesheets if not (STATIC / sheet).is_file()] == []
