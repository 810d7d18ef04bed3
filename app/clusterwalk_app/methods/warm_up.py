"""Gets a server's machine code and templates ready before anybody needs them, without making anybody wait."""

import gc
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from clusterwalk import compile_kernels
from clusterwalk.fast.background import compiling_in_background, is_compiling
from clusterwalk.fast.jit import HAS_COMPILER
from clusterwalk_app.methods.registry import ALGORITHMS, presenter_for
from clusterwalk_app.runs.engine import Engine


def runs_as_plain_python() -> bool:
    """Load the machine code that is on the disk, and say if any is missing. A child process compiles that."""
    compile_kernels()
    return is_compiling() or not HAS_COMPILER


def _warm_up() -> None:
    if runs_as_plain_python():
        while is_compiling():  # Plain Python needs this process's time for users' runs.
            time.sleep(1)
        compile_kernels()
    engine = Engine(ALGORITHMS)
    for name in ALGORITHMS:
        # Rendering one step of each kind compiles the templates.
        run = engine.finished(name, {"data": "blobs", "n": "40", "k": "3", "sample_size": "20"})
        presenter = presenter_for(run)
        for index in {step.kind: index for index, step in enumerate(run.steps)}.values():
            for beat in range(presenter.timeline_entry(index).beats):
                presenter.rendered(index, beat, {})
    # A full collection stops every thread. It is several times shorter without all that is loaded by now.
    gc.freeze()


@contextmanager
def warming_up() -> Iterator[None]:
    """Warm up in the background. Any compiling ends with this block."""
    with compiling_in_background():
        threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
        yield
