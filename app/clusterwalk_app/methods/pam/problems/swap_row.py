"""Fill in one row of the table of swap costs, then swap or stop."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

import clusterwalk
from clusterwalk.assignment import SwapPreview, assign
from clusterwalk.partitioning.steps import Swap
from clusterwalk.randomness import Stream, draw_rows
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.methods.pam.problems.with_medoids import WithMedoids, lowest_swap, starting_assignment
from clusterwalk_app.questions.misconceptions import (
    EUCLIDEAN,
    LEAVING_LEFT_OUT,
    SECOND_FORGOTTEN,
    SIGN_REVERSED,
    WITHIN_CLUSTER,
    Misconception,
)
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.questions.question import Blank, Question, QuestionTable
from clusterwalk_app.questions.squared_paper import scattered
from clusterwalk_app.questions.symbols import added, comes_to, total_symbol
from clusterwalk_app.questions.worksheet import Value, Worksheet, is_tie, lowest
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, _, listed, signed
from clusterwalk_app.text.markup import rich

STOP = "stop"
_OBJECTS = 6


@dataclass(frozen=True, eq=False)
class SwapRow(WithMedoids):
    """The student fills in the row of swap costs that holds the best swap."""

    slug = "swap-row"
    title = Message("Swap or stop")
    summary = Message("Fill in a row of the table of swap costs, and make PAM's next move.")
    misconceptions = (LEAVING_LEFT_OUT, SECOND_FORGOTTEN, SIGN_REVERSED, EUCLIDEAN, WITHIN_CLUSTER)
    plans = ("across", "across", "within", STOP)  # where the entering object lies, if one enters
    has_notation = True
    best: Swap

    @classmethod
    def attempt(cls, random: Stream, plan: str) -> Self | None:
        data = scattered(random, _OBJECTS)
        medoids = draw_rows(random, data.n, 2)
        if plan == STOP:
            *_steps, last = clusterwalk.pam(data.values, 2, metric=data.metric, medoids=medoids)
            medoids = last.medoids
        assignment = assign(data.space, medoids)
        if assignment.tied.any() or np.bincount(assignment.labels).min() < 2:
            return None
        best, tied = lowest_swap(assignment)
        place = "within" if assignment.nearest[best.entering] == best.leaving else "across"
        if plan != (STOP if best.cost > 0 else place) or best.cost == 0 or (tied > 1 and plan != STOP):
            return None
        problem = cls(data, assignment, best)
        has_case_1 = any(1 in problem.previews[best.leaving, row].cases for row in problem.others)
        return problem if has_case_1 else None

    @classmethod
    def on(cls, data: ProblemData, run: Run, random: Stream) -> Self:
        assignment = starting_assignment(data, run)
        return cls(data, assignment, lowest_swap(assignment)[0], shows_clusters=False)

    @cached_property
    def previews(self) -> dict[tuple[int, int], SwapPreview]:
        return {(m, row): self.assignment.preview(m, row) for m in self.medoids for row in self.others}

    def _moves(self) -> dict[str, str]:
        names = self.data.names
        return {
            f"{leaving}-{entering}": _(
                "{entering} replaces {leaving}", entering=names[entering], leaving=names[leaving]
            )
            for leaving, entering in self.previews
        } | {STOP: _("Stop")}

    def _question(self, notation: Notation) -> Question:
        data, symbol = self.data, total_symbol(notation)

        def cell(leaving: int, entering: int) -> str | Blank:
            if leaving == self.best.leaving:
                return Blank(f"tc{entering}", is_change=True)
            return signed(self.previews[leaving, entering].total)

        head = [_("Enters"), *(_("{name} leaves", name=name) for name in data.named(self.medoids))]
        columns = [[data.names[row], *(cell(medoid, row) for medoid in self.medoids)] for row in self.others]
        table = QuestionTable(head, columns, symbol)
        if len(self.others) <= _OBJECTS:
            head = [_("Leaves"), *(_("{name} enters", name=name) for name in data.named(self.others))]
            rows = [[data.names[m], *(cell(m, row) for row in self.others)] for m in self.medoids]
            table = QuestionTable(head, rows, symbol)
        return Question(
            statement=[
                _("The medoids are {medoids}.", medoids=data.listed(self.medoids)),
                _("The cost is {sum}.", sum=self.assignment.cost) if self.shows_clusters else "",
                rich(
                    "For each point that could replace {leaving}, find how much the swap would change "
                    "the cost ({TC}). Then choose PAM's next move from the whole table. PAM makes the "
                    "swap that lowers the cost most, or stops if none lowers it.",
                    TC=symbol,
                    leaving=data.names[self.best.leaving],
                ),
                data.metric_sentence(),
            ],
            diagram=self.diagram(),
            givens=[data.table()],
            tables=[
                table,
                QuestionTable(
                    [],
                    [
                        [_("PAM's next move"), Blank.choice("move", self._moves())],
                        [_("The cost after it"), Blank("cost")],
                    ],
                ),
            ],
            answer_key=self.answer_key,
        )

    def solution(self) -> dict[str, Value]:
        leaving, entering, change = self.best
        values: dict[str, Value] = {f"tc{row}": self.previews[leaving, row].total for row in self.others}
        if change >= 0:
            return values | {"move": STOP, "cost": self.assignment.cost}
        return values | {"move": f"{leaving}-{entering}", "cost": self.previews[leaving, entering].cost_after}

    def _working(self, notation: Notation) -> list[str]:
        data, symbol, moves, leaving = self.data, total_symbol(notation), self._moves(), self.best.leaving
        lines = [
            _(
                "Each sum has one term for each point, in the order {names}.",
                names=data.listed(range(data.n)),
            )
        ]
        for row in self.others:
            preview = self.previews[leaving, row]
            total = f"{added(preview.changes.tolist())} {comes_to(preview.total)}"
            lines.append(f"{moves[f'{leaving}-{row}']}: " + symbol + f" = {total}")
        values = {"TC": symbol, "lowest": signed(self.best.cost), "cost": self.solution()["cost"]}
        if self.best.cost >= 0:
            return [
                *lines,
                rich(
                    "The lowest {TC} is {lowest}. It is not negative, so no swap lowers the cost. PAM "
                    "stops with a cost of {cost}.",
                    **values,
                ),
            ]
        tied = [
            moves[f"{m}-{row}"] for m, row in lowest({swap: p.total for swap, p in self.previews.items()})
        ]
        lines.append(
            rich(
                "The lowest {TC} is {lowest}, so {move}, and the cost becomes {cost}.", move=tied[0], **values
            )
        )
        return lines + ([_("Equally right: {moves}.", moves=listed(tied[1:]))] if tied[1:] else [])

    def _key_of(self, leaving: int, entering: int) -> str | None:
        """Return the key of a swap's blank, or None if the sheet gives its cost."""
        return f"tc{entering}" if leaving == self.best.leaving else None

    def _cost_before(self, worksheet: Worksheet, misconception: Misconception | None) -> float:
        return self.assignment.cost

    def _total(self, leaving: int, entering: int, misconception: Misconception | None) -> float:
        preview, measured = self.previews[leaving, entering], self.data.under(misconception)
        if measured is not self.data:
            before = measured.cost(self.medoids)
            after = measured.cost({*self.medoids, entering} - {leaving})
            return 0.0 if is_tie(after, before) else after - before
        if misconception and misconception.left_out is not None:
            return float(preview.total - preview.changes[misconception.left_out])
        if misconception is LEAVING_LEFT_OUT:
            return float(preview.total - preview.changes[leaving])
        if misconception is SECOND_FORGOTTEN:
            detours = self.data.distances[entering] - preview.after
            return float(preview.total + detours[preview.cases == 1].sum())
        return -preview.total if misconception is SIGN_REVERSED else preview.total

    def rework(self, worksheet: Worksheet, misconception: Misconception | None) -> None:
        before, changes, tried = self._cost_before(worksheet, misconception), {STOP: 0.0}, {}
        for (leaving, entering), preview in self.previews.items():
            move, change = f"{leaving}-{entering}", preview.total
            is_skipped = misconception is WITHIN_CLUSTER and int(self.assignment.nearest[entering]) != leaving
            if key := self._key_of(leaving, entering):
                total = self._total(leaving, entering, misconception)
                change = worksheet.number(key, total, *[None] * is_skipped)
            changes[move] = change
            if change < 0 and not is_skipped:
                tried[move] = change
        move = worksheet.choice("move", lowest(tried) if tried else [STOP])
        worksheet.number("cost", before + changes[move])

    def position_of(self, key: str) -> Mapping[str, object]:
        if not key.startswith("tc"):
            return {"step": 1, "beat": "last"}
        leaving, entering = self.data.named([self.best.leaving, int(key.removeprefix("tc"))])
        return {"step": 1, "beat": "last", "leaving": leaving, "entering": entering}
