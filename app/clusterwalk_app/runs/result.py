"""A finished run's result, as the API and `clusterwalk run --json` give it."""

from typing import TypedDict

from clusterwalk_app.runs.run import Run


class Result(TypedDict):
    names: list[str]
    labels: list[int]
    medoids: list[str] | None
    cost: float | None


def result_of(run: Run) -> Result:
    last, objects = run.reach().steps[-1], run.objects
    medoids, cost = getattr(last, "medoids", None), getattr(last, "cost", None)
    return {
        "names": list(objects.dataset.names[:]),
        "labels": objects.labels_for_dataset(last.labels).tolist(),
        "medoids": None if medoids is None else objects.names(medoids),
        "cost": None if cost is None else float(cost),
    }
