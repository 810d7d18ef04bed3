"""`clusterwalk run`: the walk as text, or the result as JSON."""

import argparse
import json
import sys
from typing import Any

from clusterwalk.step import Step
from clusterwalk_app.commands.progress import finish_with_progress
from clusterwalk_app.commands.run_options import add_run_arguments, run_from
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.depth import DEPTH, Depth
from clusterwalk_app.frames.presenter import Presenter
from clusterwalk_app.methods.registry import clustering_of, presenter_for
from clusterwalk_app.methods.result import result_of
from clusterwalk_app.methods.summary.showing import as_text, summary_of
from clusterwalk_app.text import _

_MOST_STEPS_IN_FULL = 200


def add_command(commands: Any) -> None:
    parser = commands.add_parser("run", help="Print a run, sentence by sentence.")
    add_run_arguments(parser, _add_own)
    parser.set_defaults(perform=_perform)


def _add_own(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="Print only the result, as JSON.")
    parser.add_argument("--depth", choices=DEPTH.options, default="detail", help=str(DEPTH.help))


def _perform(options: argparse.Namespace) -> None:
    presenter = presenter_for(finish_with_progress(run_from(options)))
    for notice in presenter.closing_notices():
        print(notice, file=sys.stderr)
    if options.json:
        print(json.dumps(result_of(presenter.run)))
    else:
        _print_walk(presenter, options.depth)
        print(*as_text(summary_of(presenter.run, clustering_of)), sep="\n")


def _print_walk(presenter: Presenter[Step], depth: Depth) -> None:
    """Print every stop of a short run. Of a long run, print the last stop of evenly spaced steps."""
    context, stops = FrameContext.of(presenter.run.objects, {"depth": depth}), presenter.stops(depth)
    steps, count, heading = list(stops), len(stops), ""
    stride = -(-count // _MOST_STEPS_IN_FULL)
    if stride > 1:
        print(
            _("This run has {count} steps; one in {stride} is printed.", count=count, stride=stride),
            file=sys.stderr,
        )
    for index in sorted({*steps[::stride], steps[-1]}):
        for beat in stops[index] if stride == 1 else stops[index][-1:]:
            frame = presenter.frame(index, beat, context)
            if frame.heading != heading:
                print(f"\n{frame.heading}" if heading else frame.heading)
                heading = frame.heading
            print(f"  {frame.narration.striptags()}")
