"""k-means in the app."""

from clusterwalk import KMeansStep
from clusterwalk.arrays import Rows
from clusterwalk.partitioning.kmeans import has_squared_cost
from clusterwalk_app.methods.kmeans.centre_view import centre_name
from clusterwalk_app.methods.kmeans.check import kmeans_sheets
from clusterwalk_app.methods.kmeans.facts import KMeansFacts
from clusterwalk_app.methods.kmeans.presenter import KMeansPresenter
from clusterwalk_app.methods.kmeans.questions import KMeansQuestioner
from clusterwalk_app.methods.kmeans.settings import ALGORITHM, UPDATE
from clusterwalk_app.methods.medoids import search
from clusterwalk_app.methods.method import Clustering, LocalSearch, Method
from clusterwalk_app.runs.run import Run
from clusterwalk_app.runs.settings import RunSettings
from clusterwalk_app.runs.shared_parameters import METRIC
from clusterwalk_app.text import Message


def _clustering(run: Run[KMeansStep]) -> Clustering:
    last = run.steps[-1]
    names = [centre_name(label) for label in range(len(last.centres))]
    medoids = None if last.medoids is None else run.objects.names(last.medoids)
    space = None if last.grouping.space.is_squared else last.grouping.space
    return Clustering(
        lambda: last.labels,
        last.labels_of,
        names,
        float(last.cost),
        medoids,
        space,
        last.medoids,
        last.centres,
    )


def _starting_rows(run: Run[KMeansStep]) -> Rows:
    first = run.steps[0]
    assert first.kind == "started"
    return first.start.picks


def _cost_metric(settings: RunSettings[KMeansStep]) -> str:
    return "sqeuclidean" if has_squared_cost(settings[METRIC], settings[UPDATE]) else ""


def _cost_meaning(settings: RunSettings[KMeansStep]) -> Message:
    if settings[UPDATE] == "medoid":
        return search.cost_meaning(settings)
    if _cost_metric(settings):
        return Message("the sum of squared distances to the centres")
    return Message("the sum of distances to the centres")


def _why_it_stops_short(settings: RunSettings[KMeansStep]) -> Message | None:
    if settings[UPDATE] != "medoid":
        return None
    return Message(
        "With the medoid update, k-means stops at a higher cost here. It replaces a medoid only by a member "
        "of the same cluster, and judges the change by that cluster alone. PAM tries every point, and lets "
        "all points change cluster before it judges a swap."
    )


METHOD: Method[KMeansStep] = Method(
    algorithm=ALGORITHM,
    presenter=KMeansPresenter,
    questioner=KMeansQuestioner,
    lesson_facts=KMeansFacts,
    sheets=kmeans_sheets,
    clustering=_clustering,
    search=LocalSearch(
        cost_meaning=_cost_meaning,
        with_random_start=search.from_random_objects,
        starting_rows=_starting_rows,
        cost_metric=_cost_metric,
        why_it_stops_short=_why_it_stops_short,
    ),
    rivals=("pam", "clara"),
    manual_page="comparing",
)
