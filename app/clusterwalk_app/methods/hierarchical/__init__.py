"""Hierarchical clustering in the app."""

from clusterwalk.hierarchy import HierarchicalStep
from clusterwalk_app.methods.hierarchical.check import hierarchical_sheets
from clusterwalk_app.methods.hierarchical.facts import HierarchicalFacts
from clusterwalk_app.methods.hierarchical.presenter import HierarchicalPresenter
from clusterwalk_app.methods.hierarchical.problems.merges import Merges
from clusterwalk_app.methods.hierarchical.questions import HierarchicalQuestioner
from clusterwalk_app.methods.hierarchical.settings import ALGORITHM
from clusterwalk_app.methods.method import Clustering, Method
from clusterwalk_app.runs.run import Run


def _clustering(run: Run[HierarchicalStep]) -> Clustering:
    last = run.steps[-1]
    labels = last.labels
    names = [f"#{label + 1}" for label in range(len(last.ids))]
    return Clustering(lambda: labels, lambda rows: labels[rows], names, space=last.dendrogram.space)


METHOD: Method[HierarchicalStep] = Method(
    algorithm=ALGORITHM,
    presenter=HierarchicalPresenter,
    questioner=HierarchicalQuestioner,
    lesson_facts=HierarchicalFacts,
    problems=(Merges,),
    sheets=hierarchical_sheets,
    clustering=_clustering,
    search=None,
    rivals=("cure", "pam"),
    stylesheets=("css/methods/hierarchical.css",),
    manual_page="hierarchical",
)
