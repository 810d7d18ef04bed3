"""A finished run's silhouettes. They need all pairs of objects, so above PAM's limit a sample is used."""

from dataclasses import dataclass

from clusterwalk.arrays import Rows
from clusterwalk.distances import Space, make_space
from clusterwalk.quality import Silhouette, silhouette
from clusterwalk.randomness import draw_rows, stream
from clusterwalk_app import limits
from clusterwalk_app.methods.method import Clustering
from clusterwalk_app.methods.registry import clustering_of
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.run import Run
from clusterwalk_app.runs.settings import RunSettings
from clusterwalk_app.text import Message, _
from clusterwalk_app.text.direction import isolated

_SAMPLE_SIZE = 2_000
# The settings beside which an algorithm says that there are too many objects.
_TOO_MANY = {"data", "sample_size", "linkage", "init"}


def _sample(n: int) -> Rows | None:
    most = limits.PAM_OBJECTS.value
    return draw_rows(stream(0), n, min(most, _SAMPLE_SIZE)) if n > most else None


def feasible_run(settings: RunSettings, objects: Objects) -> Run:
    """Make the run on all the objects, or on the sample if the algorithm cannot take so many."""
    try:
        return Run(settings, objects)
    except Refusal as refusal:
        rows = _sample(objects.n)
        if rows is None or refusal.field not in _TOO_MANY:
            raise
    return Run(settings.without(*settings.naming_objects), objects.subset(rows))


@dataclass(frozen=True, eq=False)
class Judged:
    """The silhouettes of `objects`, which may be a sample. The run itself had `clustered` objects."""

    objects: Objects
    space: Space
    labels: Rows
    clusters: list[Message]
    silhouette: Silhouette | None
    clustered: int

    @property
    def mean(self) -> float | None:
        return self.silhouette.mean if self.silhouette else None

    @property
    def nbytes(self) -> int:
        return self.objects.nbytes + self.space.nbytes + 40 * self.objects.n


def cluster_titles(found: Clustering) -> list[Message]:
    """Say what each cluster is named after. A bare “43” would read as its size, and “A1” as run A."""
    if found.centres is not None:
        return [Message("centre {name}", name=name) for name in found.cluster_names]
    if found.medoids:
        return [Message("medoid {name}", name=isolated(name)) for name in found.medoids]
    return [Message("cluster {name}", name=name) for name in found.cluster_names]


def judge(run: Run) -> Judged:
    """Compute a finished run's silhouettes, by the run's own distance."""
    found, rows = clustering_of(run), _sample(run.objects.n)
    if rows is None:
        objects, labels, space = run.objects, found.labels(), found.space
    else:
        objects, labels = run.objects.subset(rows), found.labels_of(rows)
        space = found.space.subset(rows) if found.space else None
    space = space or make_space(objects.values)
    return Judged(objects, space, labels, cluster_titles(found), silhouette(space, labels), run.objects.n)


def sample_notice(n: int, clustered: int, judged: int) -> str:
    values = {"n": n, "size": judged, "most": limits.PAM_OBJECTS.value}
    if clustered < n:
        return _(
            "These {n} points are more than PAM's limit of {most}, "
            "so the runs, costs and silhouettes are of a random sample of {size}.",
            **values,
        )
    if judged < n:
        return _(
            "These {n} points are more than PAM's limit of {most}, "
            "so silhouettes are of a random sample of {size}. "
            "The other numbers use all of them.",
            **values,
        )
    return ""
