"""The settings in links, and those that a data set opens with."""

from collections.abc import Mapping
from urllib.parse import quote, urlencode

from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.runs.algorithm import Algorithm
from clusterwalk_app.runs.name_lists import split
from clusterwalk_app.runs.parameters import Settings

_DEFAULT_K = "2"


def query(values: Mapping[str, object] | None = None, /, **more: object) -> str:
    """A query string that a person can still read."""
    return urlencode({**(values or {}), **more}, safe=",:", quote_via=quote)


def run_settings(algorithm: Algorithm, given: Settings) -> dict[str, str]:
    """What a link says about the run, in the declared order.

    A link that names an example and nothing else gets the settings that the example opens with.
    """
    settings = {p.name: text for p in algorithm.all_parameters if (text := given.get(p.name, "").strip())}
    example = EXAMPLES.get(settings.setdefault("data", algorithm.example))
    openings = example.openings if example else {}
    if not any(parameter.name in settings for parameter in algorithm.parameters):
        settings |= openings.get(algorithm.name, {})
    if "medoids" in settings:
        settings.setdefault("k", str(len(split(settings["medoids"], ","))))
    settings.setdefault("k", next((opening["k"] for opening in openings.values()), _DEFAULT_K))
    return {p.name: settings[p.name] for p in algorithm.all_parameters if p.name in settings}


def explorer_link(algorithm: Algorithm, settings: Settings, **moment: object) -> str:
    """Relative to the site's root, with the settings in full."""
    return f"explore/{algorithm.name}?{query(run_settings(algorithm, settings), **moment)}"
