"""What PAM's problems share: objects with given medoids."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from clusterwalk import PamStep
from clusterwalk.assignment import Assignment, assign
from clusterwalk.partitioning.fast.swap_costs import SwapCosts
from clusterwalk.partitioning.steps import Swap
from clusterwalk_app.methods.medoids.problems import check_medoid_count
from clusterwalk_app.methods.pam.settings import ALGORITHM
from clusterwalk_app.questions.diagram import Diagram
from clusterwalk_app.questions.problem import Problem
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.runs.name_lists import joined
from clusterwalk_app.runs.run import Run


def lowest_swap(assignment: Assignment) -> tuple[Swap, int]:
    """Return the swap with the lowest cost, and the number of swaps that tie for it."""
    best, tied = SwapCosts(assignment.space, assignment.medoids).lowest(assignment)
    assert best is not None
    return best, tied


def starting_assignment(data: ProblemData, run: Run[PamStep]) -> Assignment:
    """Assign an instructor's objects to the medoids that their run starts from."""
    check_medoid_count(run)
    return assign(data.space, run.steps[0].medoids, run.options.get("ties"))


@dataclass(frozen=True, eq=False)
class WithMedoids(Problem):
    algorithm = ALGORITHM
    data: ProblemData
    assignment: Assignment
    # The clusters are hidden on an instructor's data, where they are the answer to the first problem.
    shows_clusters: bool = field(default=True, kw_only=True)

    @cached_property
    def medoids(self) -> list[int]:
        return [int(row) for row in self.assignment.medoids]

    @cached_property
    def others(self) -> list[int]:
        return [int(row) for row in np.delete(np.arange(self.data.n), self.medoids)]

    def diagram(self, entering: int | None = None) -> Diagram | None:
        points = self.data.values
        spokes = zip(points, points[self.assignment.nearest], strict=True)
        return self.data.diagram(
            self.medoids, entering=entering, spokes=spokes if self.shows_clusters else ()
        )

    def explorer_settings(self) -> dict[str, str]:
        return {"metric": self.data.metric, "medoids": joined(self.data.named(self.medoids))}
