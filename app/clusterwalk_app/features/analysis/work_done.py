"""The textbook's count of each algorithm's work. It is not what our kernels do, which is much less."""

from dataclasses import dataclass, replace
from itertools import cycle
from math import ceil, log10
from typing import Any

import numpy as np

from clusterwalk_app.features.analysis.analysis import Analysis, Report, report
from clusterwalk_app.features.analysis.subject import Subject
from clusterwalk_app.frames.charts import Figure, axis, chart
from clusterwalk_app.frames.palette import MUTED, cluster_colour
from clusterwalk_app.frames.viewport import plot_text
from clusterwalk_app.methods.clara import settings as clara
from clusterwalk_app.methods.method import WorkCount, Workload
from clusterwalk_app.methods.registry import METHODS
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.runs.settings import RunSettings
from clusterwalk_app.runs.shared_parameters import K
from clusterwalk_app.text import Message, _, number
from clusterwalk_app.text.queries import LinkValues

SAMPLES = replace(
    clara.SAMPLES, name="clara_samples", label=Message("CLARA's samples"), default="", applies=None
)
SAMPLE_SIZE = replace(clara.SAMPLE_SIZE, name="clara_size", label=Message("sample size"), applies=None)
_LARGEST_POWER = 6
_DASHES = ("solid", "dot", "dash", "dashdot")


@dataclass(frozen=True)
class Count:
    """One of the textbook's counts, for the present k and samples."""

    work: WorkCount
    load: Workload
    dash: str

    @property
    def written(self) -> str:
        return self.work.with_numbers(self.load)

    def at(self, n: int) -> int:
        return self.work.count(self.load._replace(n=n))


def _own_samples(settings: RunSettings) -> tuple[int, int | None]:
    """Return the number and the size of the run's samples. A run without any gets CLARA's defaults."""
    if clara.SAMPLES not in settings.algorithm.parameters:
        return clara.SAMPLES.read({}), None
    settings = clara.with_random_samples(settings)
    return settings[clara.SAMPLES], settings.get(clara.SAMPLE_SIZE)


class WorkDone(Analysis):
    name = "work"

    def __init__(self, engine: Engine, given: LinkValues) -> None:
        settings = Subject.of(given).parse()
        samples, size = _own_samples(settings)
        self.n, self.k = engine.objects(settings).n, settings[K]
        self.samples = SAMPLES.read_if_given(given) or samples
        self.given_size = SAMPLE_SIZE.read_if_given(given) or size
        self.size = self.given_size or clara.default_sample_size(self.k)
        if self.k > min(self.n, self.size):
            message = Message(
                "k is {k}, which is more than the {n} points to choose from; lower it.",
                k=self.k,
                n=min(self.n, self.size),
            )
            raise Refusal(message, field="k")

    def _counts(self) -> list[Count]:
        load = Workload(self.n, self.k, self.samples, self.size)
        works = [work for method in METHODS.values() for work in method.work_counts]
        return [Count(work, load, dash) for work, dash in zip(works, cycle(_DASHES))]

    def _sizes(self) -> list[int]:
        powers = range(1, max(_LARGEST_POWER, ceil(log10(self.n))) + 1)
        return sorted({self.n, *(10**power for power in powers if 10**power > self.k)})

    def facts(self) -> dict[str, Any]:
        counts = self._counts()
        return {
            "n": self.n,
            "k": self.k,
            "samples": self.samples,
            "sample_size": self.size,
            "counts": [{"n": n} | {count.work.name: count.at(n) for count in counts} for n in self._sizes()],
        }

    def report(self) -> Report:
        counts = self._counts()
        figures = {"growth": self._chart(counts)}
        return report("work", figures, work=self, counts=counts, sizes=self._sizes())

    def _chart(self, counts: list[Count]) -> Figure:
        sizes = self._sizes()
        spread = np.geomspace(sizes[0], sizes[-1], 60).round().astype(int).tolist()
        ns = sorted(
            n
            for n in {*spread, *sizes, self.size, self.size + 1}
            if max(self.k + 1, sizes[0]) <= n <= sizes[-1]
        )
        lines = [
            {
                "type": "scatter",
                "mode": "lines",
                "x": ns,
                "y": [count.at(n) or None for n in ns],
                "line": {"color": cluster_colour(slot), "width": 3, "dash": count.dash},
                "hoverinfo": "text",
                "hovertext": [
                    f"{plot_text(str(count.work.label))}<br>n = {number(n)}: {number(count.at(n))}"
                    for n in ns
                ],
            }
            for slot, count in enumerate(counts)
        ]
        here = {"type": "line", "x0": self.n, "x1": self.n, "yref": "paper", "y0": 0, "y1": 1}
        label = {"text": plot_text(_("this data")), "textposition": "end", "textangle": 0, "yanchor": "top"}
        label["xanchor"] = "right" if self.n > 10**4 else "left"
        powers = {"type": "log", "exponentformat": "power", "minexponent": 0}
        return chart(
            lines,
            xaxis=axis(_("points, n"), dtick=1, **powers),
            yaxis=axis(_("terms, by the textbook"), dtick=2, automargin=True, **powers),
            shapes=[here | {"line": {"color": MUTED, "width": 1.5}, "label": label}],
            margin={"l": 52, "r": 20, "t": 6, "b": 46},
        )
