"""The kinds of problem, in the order of the course."""

from clusterwalk_app.practice.kinds.assign import Assign
from clusterwalk_app.practice.kinds.best_sample import BestSample
from clusterwalk_app.practice.kinds.cases import Cases
from clusterwalk_app.practice.kinds.next_merge import NextMerge
from clusterwalk_app.practice.kinds.representatives import Representatives
from clusterwalk_app.practice.kinds.swap_row import SwapRow
from clusterwalk_app.practice.kinds.update_q import UpdateQ
from clusterwalk_app.practice.problem import Problem

_IN_ORDER: list[type[Problem]] = [Assign, Cases, SwapRow, BestSample, NextMerge, Representatives, UpdateQ]
KINDS = {kind.slug: kind for kind in _IN_ORDER}
