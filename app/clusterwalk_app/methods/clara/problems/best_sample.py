"""Score each of CLARA's samples, and pick the best."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import clusterwalk
from clusterwalk.arrays import Rows
from clusterwalk.partitioning.clara import ClaraStep, RoundScored
from clusterwalk.randomness import Stream, draw_rows
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.methods.clara.settings import ALGORITHM
from clusterwalk_app.methods.medoids.problems import check_medoid_count
from clusterwalk_app.methods.pam.settings import ALGORITHM as PAM
from clusterwalk_app.questions.misconceptions import (
    DIVIDED_BY_K,
    EUCLIDEAN,
    JUDGED_ON_SAMPLE,
    Misconception,
    is_left_out,
)
from clusterwalk_app.questions.problem import Problem, has_clear_lowest
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.questions.question import Blank, Question, QuestionTable
from clusterwalk_app.questions.squared_paper import scattered
from clusterwalk_app.questions.symbols import added, comes_to
from clusterwalk_app.questions.worksheet import Value, Worksheet, lowest
from clusterwalk_app.runs.name_lists import joined
from clusterwalk_app.runs.run import Run
from clusterwalk_app.runs.settings import RunSettings
from clusterwalk_app.text import Message, _, listed, number
from clusterwalk_app.text.queries import LinkValues

_SAMPLES = 3


@dataclass(frozen=True, eq=False)
class BestSample(Problem):
    slug = "best-sample"
    title = Message("CLARA's best sample")
    summary = Message("Score the medoids that each sample gave, and keep the best.")
    algorithm = ALGORITHM
    misconceptions = (JUDGED_ON_SAMPLE, DIVIDED_BY_K, EUCLIDEAN)
    plans = ((8, 5),)  # objects in all, and in a sample
    data: ProblemData
    k: int
    draws: Sequence[Rows]

    @classmethod
    def attempt(cls, random: Stream, plan: tuple[int, int]) -> Self | None:
        """Draw samples such that the one that looks best on its own objects is not the best."""
        n, size = plan
        problem = cls(scattered(random, n), 2, [draw_rows(random, n, size) for _round in range(_SAMPLES)])
        means, within = [r.mean for r in problem.rounds], [r.sample_mean for r in problem.rounds]
        is_clear = len(set(means)) == _SAMPLES and has_clear_lowest(within)
        return problem if is_clear and means.index(min(means)) != within.index(min(within)) else None

    @classmethod
    def run_settings(cls, link: LinkValues) -> RunSettings:
        """Read the link as PAM does, so that this problem has the same k as PAM's."""
        return RunSettings.parse(PAM, link)

    @classmethod
    def on(cls, data: ProblemData, run: Run, random: Stream) -> Self:
        check_medoid_count(run)
        k = run.options["k"]
        size = min(data.n - 1, max(k + 1, data.n // 2 + 1))
        tries = [
            cls(data, k, [draw_rows(random, data.n, size) for _round in range(_SAMPLES)])
            for _try in range(10)
        ]
        return max(tries, key=lambda problem: len({scored.cost for scored in problem.rounds}))

    @cached_property
    def steps(self) -> list[ClaraStep]:
        data = self.data
        return list(clusterwalk.clara(data.values, self.k, metric=data.metric, p=data.p, draws=self.draws))

    @cached_property
    def rounds(self) -> list[RoundScored]:
        return [step for step in self.steps if isinstance(step, RoundScored)]

    def _question(self, notation: Notation) -> Question:
        data = self.data
        numbers = {str(scored.round): str(scored.round) for scored in self.rounds}
        samples = [
            [str(r.round), ", ".join(data.named(r.rows)), ", ".join(data.named(r.medoids))]
            for r in self.rounds
        ]
        rows: list[list[str | Blank]] = [[n, Blank(f"sum{n}"), Blank(f"mean{n}")] for n in numbers]
        return Question(
            statement=[
                _("CLARA drew these samples, and PAM found the medoids shown for each."),
                _(
                    "CLARA scores each sample's medoids by the mean distance to the nearest medoid. Find "
                    "each score, and say which sample CLARA keeps."
                ),
                data.metric_sentence(),
            ],
            diagram=data.diagram(),
            givens=[data.table(), QuestionTable([_("Sample"), _("Its points"), _("Medoids")], samples)],
            tables=[
                QuestionTable([_("Sample"), _("Sum of distances"), _("Mean distance")], rows),
                QuestionTable([], [[_("The sample that CLARA keeps"), Blank.choice("best", numbers)]]),
            ],
            answer_key=self.answer_key,
        )

    def solution(self) -> dict[str, Value]:
        values: dict[str, Value] = {}
        for scored in self.rounds:
            values |= {f"sum{scored.round}": scored.cost, f"mean{scored.round}": scored.mean}
        return values | {"best": str(max(scored.round for scored in self.rounds if scored.is_best))}

    def _working(self, notation: Notation) -> list[str]:
        n = self.data.n
        lines = [
            _(
                "Each sum has one term for each point, in the order {names}.",
                names=self.data.listed(range(n)),
            )
        ]
        lines += [
            _(
                "Sample {number}: the distances to the nearest medoid are {sum}, and their mean is {mean}.",
                number=scored.round,
                sum=f"{added(scored.assignment.distances.tolist())} {comes_to(scored.cost)}",
                mean=f"{number(scored.cost)}/{n} {comes_to(scored.mean)}",
            )
            for scored in self.rounds
        ]
        best, *tied = lowest({scored.round: scored.mean for scored in self.rounds})
        lines.append(_("Sample {number} has the lowest mean over all the points.", number=best))
        return lines + ([_("Equally right: {moves}.", moves=listed(tied))] if tied else [])

    def rework(self, worksheet: Worksheet, misconception: Misconception | None) -> None:
        means, within = {}, {}
        for scored in self.rounds:
            distances = self.data.under(misconception).distances[scored.medoids].min(axis=0)
            counted = distances[scored.rows] if misconception is JUDGED_ON_SAMPLE else distances
            missed = sum(each for row, each in enumerate(distances) if is_left_out(row, misconception))
            total = worksheet.number(f"sum{scored.round}", counted.sum() - missed)
            mean = total / (self.k if misconception is DIVIDED_BY_K else len(counted))
            means[str(scored.round)] = worksheet.number(f"mean{scored.round}", mean)
            within[str(scored.round)] = scored.sample_mean
        worksheet.choice("best", lowest(within if misconception is JUDGED_ON_SAMPLE else means))

    def explorer_settings(self) -> dict[str, str]:
        draws = ";".join(joined(self.data.named(rows)) for rows in self.draws)
        return {"k": str(self.k), "metric": self.data.metric, "draws": draws}

    def position_of(self, key: str) -> Mapping[str, object]:
        step = self.steps[-1] if key == "best" else self.rounds[int(key[-1]) - 1]
        return {"step": self.steps.index(step), "beat": 0}
