"""python -m benchmarks [NAME…] prints every table, or those named. Run it on a quiet machine."""

import importlib
import sys

from benchmarks.timing import report

NAMES = [
    "pam",
    "cure",
    "clara",
    "hierarchical",
    "library",
    "reading",
    "features",
    "exams",
    "slides",
    "browser",
    "large_plots",
    "dragging",
    "overview",
    "startup",
    "site",
    "hall",
    "arrival",
    "bursts",
    "making",
    "stopping",
    "memory",
]

for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}\n", flush=True)
    report(importlib.import_module(f"benchmarks.{name}").measure())
