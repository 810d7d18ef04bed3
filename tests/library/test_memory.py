import gc
import tracemalloc
from itertools import islice

import numpy as np
import pytest

from clusterwalk import clara, kmeans, pam


@pytest.mark.parametrize(
    ("algorithm", "n", "width", "keywords"),
    [
        (pam, 3000, 2, {}),
        (pam, 600, 20, {}),
        (pam, 600, 3, {"metric": "gower"}),
        (clara, 2000, 20, {"sample_size": 600}),
        (kmeans, 50_000, 2, {}),
        (kmeans, 5000, 30, {}),
    ],
)
def test_working_nbytes_is_what_dropping_a_paused_generator_frees(algorithm, n, width, keywords):
    points = np.random.RandomState(0).rand(n, width)
    list(islice(algorithm(points, 8, **keywords), 4))  # So that compiling is not traced.
    tracemalloc.start()
    try:
        run = algorithm(points, 8, **keywords)
        steps = list(islice(run, 4))
        gc.collect()
        paused, _ = tracemalloc.get_traced_memory()
        del run
        freed = paused - tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert 0.9 * freed <= steps[0].working_nbytes <= 1.5 * freed
    assert not any(step.working_nbytes for step in steps[1:])
