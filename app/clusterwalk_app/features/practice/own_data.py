"""Problems on somebody's own data, for practice and for exams."""

from clusterwalk.randomness import Stream
from clusterwalk_app import limits
from clusterwalk_app.questions.problem import Problem
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message
from clusterwalk_app.text.queries import LinkValues


def _check_size(objects: Objects, as_matrix: bool) -> None:
    most = limits.EXAM_MATRIX_OBJECTS.value if as_matrix else limits.EXAM_OBJECTS.value
    if not 3 <= objects.n <= most:
        message = Message(
            "A sheet takes 3 to {most} points and this data set has {n}; choose one of that size.",
            most=most,
            n=objects.n,
        )
        raise Refusal(message, field="data")
    if not as_matrix and len(objects.columns) > limits.EXAM_COLUMNS.value:
        message = Message(
            "A sheet takes up to {most} columns and this data set has {n}; leave some out.",
            most=limits.EXAM_COLUMNS.value,
            n=len(objects.columns),
        )
        raise Refusal(message, field="data")


def _run_for(kind: type[Problem], engine: Engine, link: LinkValues) -> Run:
    settings = kind.run_settings(link)
    objects = engine.objects(settings)
    if objects.is_matrix and kind.algorithm.needs_coordinates:
        message = Message(
            "{algorithm} needs coordinates, and this is a distance matrix; leave out {algorithm}'s problems.",
            algorithm=kind.algorithm.title,
        )
        raise Refusal(message, field="kind")
    _check_size(objects, as_matrix=objects.is_matrix or bool(objects.metric))
    return engine.run_for(settings).finish()


def problem_on(kind: type[Problem], engine: Engine, link: LinkValues, random: Stream) -> Problem:
    """Make a problem of that kind on the data, and with the settings, that an explorer's link names."""
    run = _run_for(kind, engine, link)
    data = ProblemData.of(run.objects, run.options.get("metric", "euclidean"), run.options.get("p", 2))
    return kind.on(data, run, random)
