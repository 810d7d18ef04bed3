"""A whole run as plain data, for saving as JSON."""

from dataclasses import fields, is_dataclass

import numpy as np

from clusterwalk.pauses import pause_point
from clusterwalk.step import Step
from clusterwalk_app.methods.registry import presenter_for
from clusterwalk_app.methods.result import result_of
from clusterwalk_app.runs.run import Run

_ALWAYS = ("medoids", "cost", "u", "v", "distance")
# These grow with the data at every step, so only a small run has them.
_IN_SMALL_RUNS = ("representatives", "labels", "swap_costs", "queue")
_MOST_OBJECTS_IN_FULL = 250
_MOST_STEPS_IN_FULL = 2_000
_LARGEST_ARRAY = 1_000


def _is_plain(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, int | float | str | np.generic | np.ndarray)


def _recorded(value: object, in_full: bool) -> object:
    if isinstance(value, Step):
        return _step(value, in_full)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, tuple) and not hasattr(value, "_asdict"):
        return [_recorded(item, in_full) for item in value]
    if parts := _parts(value):
        return {name: _recorded(part, in_full) for name, part in parts.items() if _is_plain(part)}
    return value


def _parts(value: object) -> dict[str, object]:
    names = [part.name for part in fields(value)] if is_dataclass(value) else getattr(value, "_fields", ())
    return {name: getattr(value, name) for name in names if not name.startswith("_")}


def _step(step: Step, in_full: bool) -> dict[str, object]:
    """Return a step's own fields, without the algorithm's working state that they may refer to."""
    pause_point()
    record = {
        name: part
        for name, part in _parts(step).items()
        if _is_plain(part) or isinstance(part, Step) or (_parts(part) and _is_small_record(part))
    }
    for name in _ALWAYS + _IN_SMALL_RUNS if in_full else _ALWAYS:
        if (part := getattr(step, name, None)) is not None:
            record[name] = part
    kept = {
        name: _recorded(part, in_full)
        for name, part in record.items()
        if in_full or not isinstance(part, np.ndarray) or part.size <= _LARGEST_ARRAY
    }
    return {"kind": step.kind, **kept}


def _is_small_record(value: object) -> bool:
    return all(isinstance(part, int | float | str | np.generic) for part in _parts(value).values())


def steps_record(run: Run) -> dict[str, object]:
    """Return the run as plain data. Rows count from 0 in `objects`, or in its sample for an inner step."""
    in_full = run.objects.n <= _MOST_OBJECTS_IN_FULL and len(run.steps) <= _MOST_STEPS_IN_FULL
    presenter = presenter_for(run)
    return {
        "algorithm": run.algorithm.name,
        "settings": run.settings.link,
        "objects": run.objects.names(range(run.objects.n)),
        "result": result_of(run),
        "steps": [
            _step(step, in_full) | {"step": index, "chapter": presenter.timeline_entry(index).chapter}
            for index, step in enumerate(run.steps)
        ],
    }
