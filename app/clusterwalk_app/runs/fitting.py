"""A page opens a generated example at a smaller size, where the limits are too low for its link's size.

The API never does so, because a program would not see the notice.
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.data.examples.example import GeneratedExample
from clusterwalk_app.limits import Limit
from clusterwalk_app.refusal import Refusal, about_limit
from clusterwalk_app.runs.changes import CHANGE
from clusterwalk_app.runs.shared_parameters import DATA, SIZE
from clusterwalk_app.text import Message
from clusterwalk_app.text.queries import LinkValues


class Fitted(NamedTuple):
    link: dict[str, str]
    notices: tuple[Message, ...] = ()


def fitted_to(limit: Limit, given: LinkValues) -> Fitted:
    """Lower the link's size to the limit, if only the platform stands in its way.

    A size that was typed into a form is left as it is, so that it is refused beside its control.
    """
    link, example, asked = dict(given), EXAMPLES.get(given.get(DATA.name, "")), 0
    with suppress(Refusal):  # Opening the run reports a size that no installation takes.
        asked = replace(SIZE, most=limit.default).read_if_given(given) or 0
    if not isinstance(example, GeneratedExample) or CHANGE in given:
        return Fitted(link)
    if not limit.is_lowered or asked <= limit.value:
        return Fitted(link)
    link[SIZE.name] = str(limit.value)
    if limit.value == example.smaller_size:
        return Fitted(link)  # The data set has a notice of its own.
    notice = Message(
        "This example has {n} points here, instead of the {asked} that the link asks for.",
        n=limit.value,
        asked=asked,
    )
    return Fitted(link, (about_limit(notice, limit),))
