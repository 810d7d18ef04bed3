"""CLARANS in the app."""

from clusterwalk import ClaransStep
from clusterwalk_app.methods.clarans.check import clarans_sheets
from clusterwalk_app.methods.clarans.facts import ClaransFacts
from clusterwalk_app.methods.clarans.presenter import ClaransPresenter
from clusterwalk_app.methods.clarans.questions import ClaransQuestioner
from clusterwalk_app.methods.clarans.settings import ALGORITHM
from clusterwalk_app.methods.medoids import search
from clusterwalk_app.methods.method import LocalSearch, Method

METHOD: Method[ClaransStep] = Method(
    algorithm=ALGORITHM,
    presenter=ClaransPresenter,
    questioner=ClaransQuestioner,
    lesson_facts=ClaransFacts,
    sheets=clarans_sheets,
    clustering=search.medoid_clustering,
    search=LocalSearch(
        cost_meaning=search.cost_meaning,
        with_random_start=search.from_random_objects,
        starting_rows=search.first_medoids,
    ),
    rivals=("pam", "kmeans", "clara"),
    stylesheets=("css/methods/medoids.css",),
    is_on_home_page=False,
    manual_page="comparing",
)
