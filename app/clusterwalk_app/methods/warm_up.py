"""Gets a server's machine code and templates ready before anybody needs them, without making anybody wait."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from clusterwalk import compile_kernels
from clusterwalk.fast.background import compiling_in_background
from clusterwalk_app.methods.registry import ALGORITHMS, presenter_for
from clusterwalk_app.runs.engine import Engine


def _warm_up() -> None:
    compile_kernels()  # This loads what is on the disk. Anything else is left to the child process.
    engine = Engine(ALGORITHMS)
    for name in ALGORITHMS:
        # Rendering one step of each kind compiles the templates. So few points are quick in plain Python too.
        run = engine.finished(name, {"data": "blobs", "n": "40", "k": "3", "sample_size": "20"})
        presenter = presenter_for(run)
        for index in {step.kind: index for index, step in enumerate(run.steps)}.values():
            for beat in range(presenter.timeline_entry(index).beats):
                presenter.rendered(index, beat, {})


@contextmanager
def warming_up() -> Iterator[None]:
    """Warm up in the background. Any compiling ends with this block."""
    with compiling_in_background():
        threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
        yield
