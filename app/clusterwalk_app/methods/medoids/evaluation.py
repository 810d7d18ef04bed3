"""The frames of one iteration's table of swap costs."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from clusterwalk.partitioning.steps import Swap, SwapsEvaluated
from clusterwalk_app.frames.frame import Frame, Panel
from clusterwalk_app.methods.medoids.medoid_view import MedoidView
from clusterwalk_app.methods.medoids.swap_pictures import can_be_pictured, swap_pictures
from clusterwalk_app.methods.medoids.swap_table import SwapCell, filling_beats, pace, swap_table
from clusterwalk_app.methods.medoids.swap_view import SwapView
from clusterwalk_app.methods.medoids.wording import no_swap_possible
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message, _, signed
from clusterwalk_app.text.markup import nrich, rich, sentences

# Takes an iteration and a swap (leaving, entering), and returns the query of the run that makes that swap.
ForkQuery = Callable[[int, int, int], str]


def evaluation_beats(n: int, step: SwapsEvaluated) -> int:
    """Count the beats of an iteration: an introduction, the filling of the table, and the verdict."""
    return filling_beats(n, len(step.medoids)) + 2 if step.best else 1


def asked_cell(medoid_view: MedoidView) -> SwapCell | None:
    """Return the swap that the viewer has opened, if any."""
    context = medoid_view.context
    if "leaving" not in context.view or "entering" not in context.view:
        return None
    leaving, entering = (context.objects.row(context.view[key], key) for key in ("leaving", "entering"))
    if leaving not in medoid_view.slots or entering in medoid_view.slots:
        raise Refusal(Message("In a swap, a medoid leaves and a point that is not a medoid enters."))
    return leaving, entering


def _introduction(medoid_view: MedoidView, step: SwapsEvaluated) -> Markup:
    k, others = len(step.medoids), len(medoid_view.others)
    return rich(
        'A <dfn data-term="swap">swap</dfn> replaces a medoid with another point. '
        "We try all {k} × {others} = <b>{swaps}</b> swaps. "
        'The change in cost that each makes is its <dfn data-term="swap-cost">swap cost</dfn>, <b>{TC}</b>.',
        k=k,
        others=others,
        swaps=k * others,
        TC=medoid_view.context.notation.total,
    )


def _verdict(medoid_view: MedoidView, step: SwapsEvaluated, best: Swap) -> Markup:
    context = medoid_view.context
    swap = " → ".join(context.names([best.leaving, best.entering]))
    lowest = rich(
        'The lowest <dfn data-term="swap-cost">swap cost</dfn> is <b>{TC} = {total}</b>.',
        TC=context.notation.total,
        total=signed(best.cost),
    )
    if not step.improves:
        choice = rich("That is not below 0, so <b>no swap lowers the cost</b> of {cost}.", cost=step.cost)
    elif step.tied_best > 1:
        choice = nrich(
            "There is a tie between {n} swap, so we take the first one: <b>{swap}</b>.",
            "There is a tie between {n} swaps, so we take the first one: <b>{swap}</b>.",
            step.tied_best,
            swap=swap,
        )
    else:
        choice = rich(
            "So the best swap is <b>{swap}</b>. It lowers the cost from {before} to {after}.",
            swap=swap,
            before=step.cost,
            after=SwapView(medoid_view, best.leaving, best.entering).preview.cost_after,
        )
    return sentences(lowest, choice)


def _progress(medoid_view: MedoidView, step: SwapsEvaluated, beat: int) -> tuple[int, SwapCell | None]:
    """Return how many cells are filled at a beat before the verdict, and the cell that it explains."""
    others = medoid_view.others
    if beat == 0:
        return 0, None
    if pace(medoid_view.context.n, len(step.medoids)) == "cell":
        row, column = divmod(beat - 1, len(others))
        return beat, (int(step.medoids[row]), int(others[column]))
    return beat * len(others), (int(step.medoids[beat - 1]), int(np.nanargmin(step.swap_costs[beat - 1])))


def evaluation_frame(
    medoid_view: MedoidView, step: SwapsEvaluated, beat: int, fork: ForkQuery | None
) -> Frame:
    heading = _("Iteration {iteration} · try each swap", iteration=step.iteration)
    if not step.best:
        return Frame(heading, no_swap_possible(), medoid_view.plot, line=3)
    best, asked = (int(step.best.leaving), int(step.best.entering)), asked_cell(medoid_view)
    deciding = beat == evaluation_beats(medoid_view.context.n, step) - 1
    filled, cell = (
        (len(step.medoids) * len(medoid_view.others), best)
        if deciding
        else _progress(medoid_view, step, beat)
    )
    focus = asked or cell

    context = medoid_view.context
    side_by_side = context.view.get("show") == "swaps" and can_be_pictured(medoid_view)

    def panels(second: Callable[[], Panel]) -> list[Panel]:
        table = swap_table(medoid_view, step, filled, focus, best if deciding and step.improves else None)
        if side_by_side:
            return [table, swap_pictures(medoid_view, focus)]
        return [table, second()] if asked or context.depth == "detail" else [table]

    spoken_of = "swaps" if side_by_side else "sum" if asked else "swap-costs"

    if not focus:
        return Frame(
            heading,
            _introduction(medoid_view, step),
            medoid_view.plot,
            lambda: panels(medoid_view.distance_table),
            focus=spoken_of,
            line=2,
        )
    swap = SwapView(medoid_view, *focus)
    instead = fork(step.iteration, *focus) if fork and not (focus == best and step.improves) else ""
    is_verdict = deciding and not asked
    if is_verdict:
        heading = _("Iteration {iteration} · swap or stop?", iteration=step.iteration)
        sentence = _verdict(medoid_view, step, step.best)
    else:
        sentence = swap.sentence()
        if not asked and pace(medoid_view.context.n, len(step.medoids)) == "row":
            heading = _(
                "Iteration {iteration} · the best swap for medoid {medoid}",
                iteration=step.iteration,
                medoid=medoid_view.context.name(focus[0]),
            )
    return Frame(
        heading,
        sentence,
        swap.plot,
        lambda: panels(lambda: swap.panel(instead)),
        focus=spoken_of,
        line=3 if is_verdict else 2,
    )
