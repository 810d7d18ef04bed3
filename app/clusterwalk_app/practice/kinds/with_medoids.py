"""What PAM's problems share: objects with given medoids."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from clusterwalk.assignment import Assignment, assign
from clusterwalk.chance import Stream, draw_rows
from clusterwalk_app.practice.problem import Problem
from clusterwalk_app.practice.scene import Scene, squared_paper
from clusterwalk_app.runs.name_lists import joined
from clusterwalk_app.runs.run import Run

SIDE = 9


def scattered(random: Stream, n: int) -> Scene:
    """Distinct points of the squared paper."""
    paper = squared_paper(SIDE)
    return Scene.lettered(paper[random.permutation(draw_rows(random, len(paper), n))], "manhattan")


def starting_assignment(scene: Scene, run: Run) -> Assignment:
    return assign(scene.space, run.steps[0].medoids, run.options.get("ties"))


@dataclass(frozen=True, eq=False)
class WithMedoids(Problem):
    algorithm = "pam"
    scene: Scene
    assignment: Assignment

    @classmethod
    def on(cls, scene: Scene, run: Run, random: Stream) -> Self:
        return cls(scene, starting_assignment(scene, run))

    @cached_property
    def medoids(self) -> list[int]:
        return [int(row) for row in self.assignment.medoids]

    @cached_property
    def others(self) -> list[int]:
        return [int(row) for row in np.delete(np.arange(self.scene.n), self.medoids)]

    def settings(self) -> dict[str, str]:
        return {"metric": self.scene.metric, "medoids": joined(self.scene.named(self.medoids))}
