"""CURE in the app."""

from clusterwalk.hierarchy import CureStep
from clusterwalk_app.methods.cure.check import cure_sheets
from clusterwalk_app.methods.cure.coding import CODING
from clusterwalk_app.methods.cure.facts import CureFacts
from clusterwalk_app.methods.cure.presenter import CurePresenter
from clusterwalk_app.methods.cure.problems.next_merge import NextMerge
from clusterwalk_app.methods.cure.problems.representatives import PickRepresentatives
from clusterwalk_app.methods.cure.problems.update_q import UpdateQ
from clusterwalk_app.methods.cure.questions import CureQuestioner
from clusterwalk_app.methods.cure.settings import ALGORITHM
from clusterwalk_app.methods.method import Clustering, Method, WorkCount
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, number

_WHOLE_RUN = WorkCount(
    "cure",
    Message("CURE, the whole run"),
    "n²",
    count=lambda load: load.n**2,
    with_numbers=lambda load: f"{number(load.n)}²",
)


def _clustering(run: Run[CureStep]) -> Clustering:
    last = run.steps[-1]
    assert last.kind == "finished"
    labels = last.labels
    names = [f"#{label + 1}" for label in range(labels.max() + 1)]
    return Clustering(lambda: labels, lambda rows: labels[rows], names)


METHOD: Method[CureStep] = Method(
    algorithm=ALGORITHM,
    presenter=CurePresenter,
    questioner=CureQuestioner,
    lesson_facts=CureFacts,
    problems=(NextMerge, PickRepresentatives, UpdateQ),
    sheets=cure_sheets,
    clustering=_clustering,
    search=None,
    rivals=("kmeans", "clarans", "clara"),
    work_counts=(_WHOLE_RUN,),
    coding=CODING,
    stylesheets=("css/methods/cure.css",),
    manual_page="cure",
)
