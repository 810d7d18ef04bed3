"""How long a run is likely to take, so that one which cannot end within its limit never begins.

An estimate counts only the largest terms, and errs on the low side. The time limit stops the other runs.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from clusterwalk.distances import distance_effort
from clusterwalk.fast.jit import HAS_COMPILER
from clusterwalk.fast.stored_distances import MOST_STORED
from clusterwalk_app import limits
from clusterwalk_app.platforms import IN_BROWSER
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.text import Message

# A run is refused if its estimate is this many times the limit.
HOPELESS = 4
_MOST_SMALL_SECONDS = 1
# One arithmetic operation takes about this long on a laptop. `python -m benchmarks stopping` checks it.
_OPERATION_SECONDS = 1e-10 if HAS_COMPILER else 1e-8 if IN_BROWSER else 5e-9


@dataclass(frozen=True)
class Estimate:
    operations: float
    advice: Message  # the end of a sentence: how to make the run quicker
    field: str = "data"

    @property
    def seconds(self) -> float:
        return self.operations * _OPERATION_SECONDS

    @property
    def is_small(self) -> bool:
        return self.seconds <= _MOST_SMALL_SECONDS

    def refuse_if_hopeless(self) -> None:
        if self.seconds > HOPELESS * max(limits.RUN_SECONDS.value, _MOST_SMALL_SECONDS):
            message = Message(
                "This run would need about {seconds} seconds, but the limit is {limit}; {advice}.",
                seconds=int(float(f"{self.seconds:.2g}")),
                limit=limits.RUN_SECONDS.value,
                advice=self.advice,
            )
            raise Refusal(message, field=self.field)


def one_distance(objects: Objects, options: Mapping[str, Any]) -> int:
    """Estimate the operations for one distance, as the run measures it."""
    metric = "precomputed" if objects.is_matrix else options["metric"]
    return distance_effort(metric, options.get("p", 2.0), objects.values.shape[1])


def passes_over_pairs(passes: float, n: int, effort: int) -> float:
    """Estimate so many passes over all pairs of n objects. Up to a size, the distances are stored."""
    return n * n * (min(passes * effort, effort / 2 + 6 * passes) if n <= MOST_STORED else passes * effort)


def choosing_a_start(n: int, effort: int, options: Mapping[str, Any]) -> float:
    """Estimate the operations for the first medoids or centres, if no distances are stored."""
    compares_all_pairs = options["init"] in {"build", "park-jun"} and not options.get("medoids")
    return 2 * n * n * effort if compares_all_pairs and not options.get("centres") else 0
