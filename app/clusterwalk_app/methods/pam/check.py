"""PAM's sheets for Check my work. CLARA and CLARANS use them too."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import count

from clusterwalk import PamStep
from clusterwalk.assignment import Assignment
from clusterwalk.partitioning.steps import Finished, Started, Swapped, SwapsEvaluated
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.methods.pam.problems.assign import Assign
from clusterwalk_app.methods.pam.problems.cases import Cases
from clusterwalk_app.methods.pam.problems.swap_row import SwapRow
from clusterwalk_app.methods.pam.problems.with_medoids import WithMedoids
from clusterwalk_app.questions.misconceptions import EUCLIDEAN, WITHIN_CLUSTER, Misconception
from clusterwalk_app.questions.problem_data import ProblemData
from clusterwalk_app.questions.question import Blank, Question, QuestionTable
from clusterwalk_app.questions.simple_causes import one_left_out, other_distances, usual_roundings
from clusterwalk_app.questions.step_sheet import RunData, StepSheet, with_answer_key
from clusterwalk_app.questions.symbols import total_symbol
from clusterwalk_app.questions.worksheet import Worksheet, is_tie, lowest
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, _
from clusterwalk_app.text.markup import rich

COST_FOR_CHANGE = Misconception(
    "cost-for-change",
    Message("The new cost in place of the change"),
    Message(
        "You seem to have written the whole cost after the swap. This table holds the change: the cost "
        "after the swap minus the cost now. Both ways lead to the same swap."
    ),
)
ONE_SWAP = Misconception(
    "one-swap",
    Message("Stopped after one swap"),
    Message("You seem to have stopped after the first swap. PAM goes on until no swap lowers the cost."),
)


def on_own_work(problem: WithMedoids, notation: Notation) -> Question:
    """Return a problem's question, with the simple causes added to its own misconceptions."""
    data, own = problem.data, [each for each in problem.misconceptions if each is not EUCLIDEAN]
    causes = [*own, *other_distances(data), *one_left_out(data, problem.others)]
    return with_answer_key(problem.question(notation), problem.rework, causes, usual_roundings(data))


class SwapTable(SwapRow):
    """The whole table of swap costs, where practice asks for one row."""

    misconceptions = (*SwapRow.misconceptions, COST_FOR_CHANGE)  # type: ignore[assignment]

    def _key_of(self, leaving: int, entering: int) -> str:
        return swap_key(leaving, entering)

    def _cost_before(self, worksheet: Worksheet, misconception: Misconception | None) -> float:
        left_out = misconception.left_out if misconception else None
        return worksheet.number("before", self.data.under(misconception).cost(self.medoids, left_out))

    @cached_property
    def _totals(self) -> dict[tuple[int, int, Misconception | None], float]:
        return {}

    def _total(self, leaving: int, entering: int, misconception: Misconception | None) -> float:
        if misconception is COST_FOR_CHANGE:
            return self.previews[leaving, entering].cost_after
        if (asked := (leaving, entering, misconception)) not in self._totals:
            self._totals[asked] = super()._total(*asked)
        return self._totals[asked]

    def _question(self, notation: Notation) -> Question:
        data, symbol = self.data, total_symbol(notation)
        head = [_("Enters"), *(_("{name} leaves", name=name) for name in data.named(self.medoids))]
        rows: list[list[str | Blank]] = [
            [data.names[row], *(Blank(swap_key(medoid, row), is_change=True) for medoid in self.medoids)]
            for row in self.others
        ]
        move = Blank.choice("move", self._moves())
        return Question(
            statement=[
                _("The medoids are {medoids}.", medoids=data.listed(self.medoids)),
                rich(
                    "For each swap, find how much it would change the cost ({TC}). Then choose PAM's "
                    "next move.",
                    TC=symbol,
                ),
                data.metric_sentence(),
            ],
            diagram=self.diagram(),
            givens=[data.table()],
            tables=[
                QuestionTable([], [[_("The cost now"), Blank("before")]]),
                QuestionTable(head, rows, symbol),
                QuestionTable([], [[_("PAM's next move"), move], [_("The cost after it"), Blank("cost")]]),
            ],
        )


def swap_key(leaving: int, entering: int) -> str:
    return f"tc{leaving}-{entering}"


def _final_medoids(
    data: ProblemData, start: Sequence[int], worksheet: Worksheet, cause: Misconception | None
) -> list[int]:
    """Run PAM as a student would, who may measure otherwise, try too few swaps, or settle a tie otherwise."""
    measured, medoids = data.under(cause), list(start)
    for number in count():
        now, owners = measured.cost(medoids), measured.distances[medoids].argmin(axis=0)
        costs = {
            ",".join(map(str, sorted(swapped))): cost
            for label, leaving in enumerate(medoids)
            for row in range(data.n)
            if row not in medoids and (cause is not WITHIN_CLUSTER or owners[row] == label)
            if (cost := measured.cost(swapped := {*medoids, row} - {leaving})) < now and not is_tie(cost, now)
        }
        if not costs or (cause is ONE_SWAP and number):
            break
        medoids = list(map(int, worksheet.choice(f"swap{number}", lowest(costs)).split(",")))
    return medoids


def _result_question(data: ProblemData, start: Sequence[int], _notation: Notation) -> Question:
    places = range(len(start))

    def rework(worksheet: Worksheet, cause: Misconception | None) -> None:
        final = [str(row) for row in _final_medoids(data, start, worksheet, cause)]
        # The medoids may be given in any order.
        given = {worksheet.choice(f"medoid{place}", final[place:] + final[:place]) for place in places}
        medoids = map(int, given if len(given) == len(final) else final)
        worksheet.number("cost", data.under(cause).cost(medoids, cause.left_out if cause else None))

    rows: list[list[str | Blank]] = [
        [_("Medoid {number}", number=place + 1), Blank.choice(f"medoid{place}", data.options(range(data.n)))]
        for place in places
    ]
    question = Question(
        statement=[
            _(
                "PAM starts from {medoids}, and runs until no swap lowers the cost. Give the final "
                "medoids, in any order, and their cost.",
                medoids=data.listed(start),
            ),
            data.metric_sentence(),
        ],
        diagram=data.diagram(start),
        givens=[data.table()],
        tables=[QuestionTable([], [*rows, [_("Total cost"), Blank("cost")]])],
    )
    causes = [WITHIN_CLUSTER, ONE_SWAP, *other_distances(data), *one_left_out(data, range(data.n))]
    return with_answer_key(question, rework, causes, usual_roundings(data))


def assignment_sheets(objects: Objects, assignment: Assignment) -> list[StepSheet]:
    problem = Assign(RunData.measured_by(assignment.space, objects), assignment)
    return [StepSheet(str(Assign.title), partial(on_own_work, problem))] if problem.others else []


def swap_title(data: ProblemData, leaving: int, entering: int) -> str:
    return _("{entering} replaces {leaving}", entering=data.names[entering], leaving=data.names[leaving])


def search_sheets(objects: Objects, step: PamStep) -> list[StepSheet]:
    """Return the sheets of one of PAM's steps on those objects, which may be one of CLARA's samples."""
    if isinstance(step, Started | Swapped):
        return assignment_sheets(objects, step.assignment)
    if not isinstance(step, SwapsEvaluated) or step.best is None:
        return []
    data = RunData.measured_by(step.assignment.space, objects)
    table = SwapTable(data, step.assignment, step.best, shows_clusters=False)
    sheets = [StepSheet(str(SwapRow.title), partial(on_own_work, table))]
    for leaving in table.medoids:
        for entering in table.others:
            cases = Cases(data, step.assignment, leaving, entering)
            one_swap = StepSheet(swap_title(data, leaving, entering), partial(on_own_work, cases))
            view = {"leaving": data.names[leaving], "entering": data.names[entering]}
            key = swap_key(leaving, entering)
            sheets.append(replace(one_swap, part=key, explains=key, view=view))
    return sheets


def pam_sheets(run: Run[PamStep], index: int) -> list[StepSheet]:
    step = run.steps[index]
    if not isinstance(step, Finished):
        return search_sheets(run.objects, step)
    # PAM is on its own only after the last swap that the student forced.
    start = [run.steps[0], *(each for each in run.steps if isinstance(each, Swapped) and each.forced)][-1]
    data = RunData.measured_by(step.assignment.space, run.objects)
    return [StepSheet(_("Result"), partial(_result_question, data, start.medoids.tolist()))]
