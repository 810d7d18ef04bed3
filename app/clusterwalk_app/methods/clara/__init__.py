"""CLARA in the app."""

from clusterwalk import ClaraStep
from clusterwalk_app.methods.clara import settings
from clusterwalk_app.methods.clara.check import clara_sheets
from clusterwalk_app.methods.clara.coding import CODING
from clusterwalk_app.methods.clara.facts import ClaraFacts
from clusterwalk_app.methods.clara.presenter import ClaraPresenter
from clusterwalk_app.methods.clara.problems.best_sample import BestSample
from clusterwalk_app.methods.clara.questions import ClaraQuestioner
from clusterwalk_app.methods.clara.work_counts import WORK_COUNTS
from clusterwalk_app.methods.medoids import search
from clusterwalk_app.methods.method import LocalSearch, Method

METHOD: Method[ClaraStep] = Method(
    algorithm=settings.ALGORITHM,
    presenter=ClaraPresenter,
    questioner=ClaraQuestioner,
    lesson_facts=ClaraFacts,
    problems=(BestSample,),
    sheets=clara_sheets,
    clustering=search.medoid_clustering,
    search=LocalSearch(
        cost_meaning=search.cost_meaning,
        with_random_start=settings.with_random_samples,
        why_seeds_agree=settings.why_samples_agree,
        starting_rows=lambda run: None,  # Each sample has a start of its own.
    ),
    rivals=("pam", "kmeans", "clara"),
    work_counts=WORK_COUNTS,
    coding=CODING,
    stylesheets=("css/methods/clara.css", "css/methods/medoids.css"),
    manual_page="clara",
)
