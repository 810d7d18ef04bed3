"""The sheets of k-means for Check my work, for every distance and every way to move a centre."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from clusterwalk import KMeansStep
from clusterwalk.arrays import Floats
from clusterwalk.partitioning.kmeans import Assigned, Moved
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.methods.kmeans.centre_view import centre_name
from clusterwalk_app.questions.misconceptions import Misconception, is_left_out
from clusterwalk_app.questions.problem_data import rounded_by_hand
from clusterwalk_app.questions.question import Blank, Question, QuestionTable
from clusterwalk_app.questions.simple_causes import one_left_out, other_distances, usual_roundings
from clusterwalk_app.questions.step_sheet import RunData, StepSheet, with_answer_key
from clusterwalk_app.questions.worksheet import Worksheet, lowest
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, _, exact, point

NOT_SQUARED = Misconception(
    "not-squared",
    Message("Distances added without squaring"),
    Message("You seem to have added up the plain distances. The cost of k-means adds up their squares."),
    metric="euclidean",
)
OLD_CENTRE_COUNTED = Misconception(
    "old-centre-counted",
    Message("The old centre counted as a point"),
    Message("You seem to have included the old centre. The new one comes from the cluster's points alone."),
)
MEAN_FOR_MEDIAN = Misconception(
    "mean-for-median",
    Message("The mean in place of the median"),
    Message("You seem to have taken the mean. This run takes the middle value of each column."),
)
MEDIAN_FOR_MEAN = Misconception(
    "median-for-mean",
    Message("The median in place of the mean"),
    Message("You seem to have taken the middle value. This run takes the mean of each column."),
)
# Where the cost adds up squares, a table of plain distances is right too.
_PLAIN = "plain-distances"


@dataclass(frozen=True, eq=False)
class CentreSheet:
    """One assignment or one move. The data's distance is the one that the cost adds up."""

    data: RunData
    step: Assigned | Moved
    update: str

    @cached_property
    def _names(self) -> dict[str, str]:
        return {str(label): centre_name(label) for label in range(len(self.step.sizes))}

    def _to_centres(self, cause: Misconception | None) -> Floats:
        """Return each object's distance to each of the centres that the objects are assigned to."""
        grouping, data = self.step.grouping, self.data
        if grouping.medoids is not None:
            return data.under(cause if cause and cause.metric else None).distances[:, grouping.medoids]
        centres = grouping.centres
        if cause and cause.decimals:
            return data.space.between_positions(data.values, rounded_by_hand(centres, cause.decimals))
        return data.under(cause).space.between_positions(data.values, centres)

    def _centres_table(self) -> QuestionTable:
        grouping, names = self.step.grouping, self._names.values()
        if grouping.medoids is not None:
            places = self.data.named(grouping.medoids)
        else:
            places = [point(centre, exact) for centre in grouping.centres]
        return QuestionTable([_("Centre"), _("Position")], list(zip(names, places, strict=True)))

    def assignment(self, _notation: Notation) -> Question:
        data, names, to_centres = self.data, self._names, cache(self._to_centres)
        is_squared = data.metric == "sqeuclidean"

        def rework(worksheet: Worksheet, cause: Misconception | None) -> None:
            is_plain, terms = cause is not None and cause.slug == _PLAIN, []
            for row, distances in enumerate(np.sqrt(to_centres(cause)) if is_plain else to_centres(cause)):
                to = {c: worksheet.number(f"d{row}-{c}", distances[int(c)]) for c in names}
                term = to[worksheet.choice(f"joins{row}", lowest(to))] ** (2 if is_plain else 1)
                terms.append(0 if is_left_out(row, cause) else term)
            rounded = [rounded_by_hand(np.array(terms), way.decimals or 0).sum() for way in roundings]
            worksheet.number("cost", sum(terms), *rounded)

        roundings = usual_roundings(data)
        plain = [Misconception(_PLAIN, "", ""), *(replace(way, slug=_PLAIN) for way in roundings)]
        measures = [
            NOT_SQUARED if is_squared and cause.metric == "euclidean" else cause
            for cause in other_distances(data)
        ]
        head = [f"d²({name})" if is_squared else f"d({name})" for name in names.values()]
        rows: list[list[str | Blank]] = [
            [name, *(Blank(f"d{row}-{c}") for c in names), Blank.choice(f"joins{row}", names)]
            for row, name in enumerate(data.names)
        ]
        question = Question(
            statement=[
                _("Find the distance from each point to each centre. Each point joins its nearest centre."),
                _("The cost adds up the squared distances. In the table, plain distances are right too.")
                if is_squared
                else data.metric_sentence(),
            ],
            diagram=data.diagram(),
            givens=[data.table(), self._centres_table()],
            tables=[
                QuestionTable([_("Point"), *head, _("Joins")], rows),
                QuestionTable([], [[_("Total cost"), Blank("cost")]]),
            ],
        )
        return with_answer_key(
            question,
            rework,
            [*measures, *one_left_out(data, range(data.n))],
            [*roundings, *(plain if is_squared else [])],
            {f"joins{row}": str(label) for row, label in enumerate(self.step.labels)},
        )

    @cached_property
    def _could_join(self) -> list[list[str]]:
        """For each object, its own cluster and then any other whose old centre was just as near."""
        nearest = [lowest(dict(zip(self._names, to, strict=True))) for to in self._to_centres(None)]
        return [
            [own, *(label for label in tied if own in tied and label != own)]
            for own, tied in zip(map(str, self.step.labels), nearest, strict=True)
        ]

    def _move(self, worksheet: Worksheet, cause: Misconception | None) -> None:
        data = self.data
        joined = [worksheet.choice(f"joins{row}", labels) for row, labels in enumerate(self._could_join)]
        for label in self._names:
            members = [row for row in range(data.n) if joined[row] == label and not is_left_out(row, cause)]
            members = members or np.flatnonzero(self.step.labels == int(label)).tolist()
            if self.update == "medoid":
                distances = data.under(cause).distances
                sums = {str(row): distances[row, members].sum() for row in members}
                best = worksheet.choice(f"medoid{label}", lowest(sums))
                worksheet.number(f"sum{label}", distances[int(best), members].sum())
                continue
            points = data.values[members]
            if cause is OLD_CENTRE_COUNTED:
                points = np.vstack([points, self.step.grouping.centres[int(label)]])
            is_median = (self.update == "median") != (cause in (MEAN_FOR_MEDIAN, MEDIAN_FOR_MEAN))
            for axis, value in enumerate(np.median(points, axis=0) if is_median else points.mean(axis=0)):
                worksheet.number(f"centre{label}-{axis}", value)

    def move(self, _notation: Notation) -> Question:
        data, step = self.data, self.step
        clusters = {label: np.flatnonzero(step.labels == int(label)).tolist() for label in self._names}
        causes, rows = one_left_out(data, range(data.n)), list[list[str | Blank]]()
        if self.update == "medoid":
            task = _(
                "Each centre moves to the point of its cluster whose distances to the others add up to least."
            )
            head, causes = [_("Medoid"), _("Sum of distances")], [*other_distances(data), *causes]
            for label, name in self._names.items():
                rows.append(
                    [name, Blank.choice(f"medoid{label}", data.options(range(data.n))), Blank(f"sum{label}")]
                )
        else:
            is_median = self.update == "median"
            task = (
                _("Move each centre to its cluster's median.")
                if is_median
                else _("Move each centre to its cluster's mean.")
            )
            head, decimals = list(data.columns), data.precision.decimals
            causes = [OLD_CENTRE_COUNTED, MEAN_FOR_MEDIAN if is_median else MEDIAN_FOR_MEAN, *causes]
            for label, name in self._names.items():
                rows.append(
                    [name, *(Blank(f"centre{label}-{axis}", decimals=decimals) for axis in range(len(head)))]
                )
        members = [
            [self._names[label], ", ".join(data.named(cluster))] for label, cluster in clusters.items()
        ]
        question = Question(
            statement=[task, data.metric_sentence() if self.update == "medoid" else ""],
            diagram=data.diagram(),
            givens=[data.table(), QuestionTable([_("Centre"), _("Its points")], members)],
            tables=[QuestionTable([_("Centre"), *head], rows)],
        )
        chosen = [] if step.medoids is None else step.medoids.tolist()
        run_choices = {f"medoid{label}": str(row) for label, row in enumerate(chosen)}
        return with_answer_key(question, self._move, causes, usual_roundings(data), run_choices)


def kmeans_sheets(run: Run[KMeansStep], index: int) -> list[StepSheet]:
    step = run.steps[index]
    if not isinstance(step, Assigned | Moved):
        return []
    sheet = CentreSheet(RunData.measured_by(step.grouping.space, run.objects), step, run.options["update"])
    if isinstance(step, Assigned):
        return [
            StepSheet(_("Iteration {number}: assign the points", number=step.iteration), sheet.assignment)
        ]
    return [StepSheet(_("Iteration {number}: move the centres", number=step.iteration), sheet.move)]
