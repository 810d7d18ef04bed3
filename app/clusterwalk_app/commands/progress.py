"""Tells the user of a command how far a long run has come, on standard error."""

import sys
import time

from clusterwalk.fast.background import is_compiling
from clusterwalk_app.runs.algorithm import StepT
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, _

# A run that needs less processor time than this says nothing.
QUIET_SECONDS = 1.0
# A terminal shows one line that is rewritten. A log gets a new line each time, and so gets fewer.
_SECONDS_BETWEEN_REWRITES, _SECONDS_BETWEEN_LINES = 0.2, 3.0
_FIRST_START = Message(
    "Large runs are slower for about a minute after the first start, while the algorithms are compiled."
)


def finish_with_progress(run: Run[StepT]) -> Run[StepT]:
    is_terminal, line = sys.stderr.isatty(), ""
    next_report = time.process_time() + QUIET_SECONDS
    try:
        while not run.done:
            if time.process_time() >= next_report:
                if not line and is_compiling():
                    print(_FIRST_START, file=sys.stderr)
                line = f"{_('Steps computed:')} {len(run.steps)}"
                print(line, end="\r" if is_terminal else "\n", file=sys.stderr, flush=True)
                wait = _SECONDS_BETWEEN_REWRITES if is_terminal else _SECONDS_BETWEEN_LINES
                next_report = time.process_time() + wait
            run.advance()
    finally:
        if is_terminal and line:
            print(" " * 2 * len(line), end="\r", file=sys.stderr)  # A Chinese character is two columns wide.
    return run
