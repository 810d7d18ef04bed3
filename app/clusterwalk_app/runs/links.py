"""A run's link, as text. Forms work with this, because they must also show a value that was refused."""

from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.data.examples.example import GeneratedExample
from clusterwalk_app.runs.algorithm import Algorithm
from clusterwalk_app.runs.name_lists import split
from clusterwalk_app.runs.positions import position_texts
from clusterwalk_app.text.queries import LinkValues, query

_DEFAULT_K = "2"


def complete_link(algorithm: Algorithm, given: LinkValues) -> dict[str, str]:
    """Return the link's settings in the declared order, with the data set and k filled in.

    A link that names an example and nothing else gets the settings that the example opens with.
    """
    link = {p.name: text for p in algorithm.all_parameters if (text := given.get(p.name, "").strip())}
    example = EXAMPLES.get(link.setdefault("data", algorithm.example))
    openings = example.openings if example else {}
    if not any(parameter.name in link for parameter in algorithm.parameters):
        link = {**openings.get(algorithm.name, {}), **link}
    if isinstance(example, GeneratedExample) and example.smaller_size:
        link.setdefault("n", str(example.smaller_size))  # The link then gives the same run anywhere.
    if "medoids" in link:
        link.setdefault("k", str(len(split(link["medoids"], ","))))
    if centres := position_texts(link.get("centres", "")):
        link.setdefault("k", str(len(centres)))
    if link.get("init") == "k-means":  # In an address, the plus signs of k-means++ are read as spaces.
        link["init"] = "k-means++"
    link.setdefault("k", next((opening["k"] for opening in openings.values()), _DEFAULT_K))
    return {p.name: link[p.name] for p in algorithm.all_parameters if p.name in link}


def explorer_link(algorithm: Algorithm, given: LinkValues, **moment: object) -> str:
    """Return the explorer's address for that run, relative to the site's root."""
    return f"explore/{algorithm.name}?{query(complete_link(algorithm, given), **moment)}"


def has_given_start(link: LinkValues) -> bool:
    """Say whether the link gives its own start, which overrules `init`."""
    return "medoids" in link or "centres" in link
