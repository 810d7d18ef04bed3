"""PAM in the app."""

from clusterwalk import PamStep
from clusterwalk_app.methods.medoids import search
from clusterwalk_app.methods.method import LocalSearch, Method, WorkCount
from clusterwalk_app.methods.pam.check import pam_sheets
from clusterwalk_app.methods.pam.coding import CODING
from clusterwalk_app.methods.pam.facts import PamFacts
from clusterwalk_app.methods.pam.forks import medoid_moves
from clusterwalk_app.methods.pam.presenter import PamPresenter
from clusterwalk_app.methods.pam.problems.assign import Assign
from clusterwalk_app.methods.pam.problems.cases import Cases
from clusterwalk_app.methods.pam.problems.swap_row import SwapRow
from clusterwalk_app.methods.pam.questions import PamQuestioner
from clusterwalk_app.methods.pam.settings import ALGORITHM
from clusterwalk_app.text import Message, number

_ONE_ITERATION = WorkCount(
    "pam",
    Message("PAM, one iteration"),
    "k(n−k)²",
    count=lambda load: load.k * (load.n - load.k) ** 2,
    with_numbers=lambda load: f"{load.k} × ({number(load.n)} − {load.k})²",
)

METHOD: Method[PamStep] = Method(
    algorithm=ALGORITHM,
    presenter=PamPresenter,
    questioner=PamQuestioner,
    lesson_facts=PamFacts,
    problems=(Assign, Cases, SwapRow),
    sheets=pam_sheets,
    clustering=search.medoid_clustering,
    search=LocalSearch(
        cost_meaning=search.cost_meaning,
        with_random_start=search.from_random_objects,
        starting_rows=search.first_medoids,
    ),
    rivals=("kmeans", "clarans", "clara"),
    moves=medoid_moves,
    work_counts=(_ONE_ITERATION,),
    coding=CODING,
    stylesheets=("css/methods/medoids.css",),
    manual_page="pam",
)
