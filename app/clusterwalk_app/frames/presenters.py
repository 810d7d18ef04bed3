"""Each algorithm's package under frames/ names its `PRESENTER`."""

from functools import cache

from clusterwalk_app.discovery import collect
from clusterwalk_app.frames.presenter import Presenter
from clusterwalk_app.runs.run import Run


@cache
def presenters() -> dict[str, type[Presenter]]:
    return {presenter.algorithm: presenter for presenter in collect("clusterwalk_app.frames", "PRESENTER")}


def presenter_for(run: Run) -> Presenter:
    return presenters()[run.algorithm.name](run)
