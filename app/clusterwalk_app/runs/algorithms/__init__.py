"""Each module here declares one `ALGORITHM`."""

from clusterwalk_app.discovery import collect
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import Algorithm
from clusterwalk_app.text import Message

ALGORITHMS: dict[str, Algorithm] = {
    algorithm.name: algorithm for algorithm in sorted(collect(__name__, "ALGORITHM"), key=lambda a: a.place)
}


def algorithm_named(name: str) -> Algorithm:
    if name not in ALGORITHMS:
        message = Message(
            "There is no algorithm called “{name}”; there are {known}.",
            name=name[:40],
            known=list(ALGORITHMS),
        )
        raise Refusal(message, status=404)
    return ALGORITHMS[name]
