"""Loads, or on the first start compiles, the kernels before anybody needs them."""

import threading

from clusterwalk_app.runs.algorithms import ALGORITHMS
from clusterwalk_app.runs.engine import Engine

_warmed: set[str] = set()
_begun = threading.Lock()


def is_warm(algorithm: str) -> bool:
    return algorithm in _warmed


def _warm_up() -> None:
    engine = Engine()
    for name in ALGORITHMS:
        engine.finished(name, {"data": "blobs", "n": "600", "k": "3"})
        _warmed.add(name)
    engine.finished("clara", {"data": "blobs", "n": "25000", "k": "3"})


def warm_up_in_background() -> None:
    if _begun.acquire(blocking=False):
        threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
