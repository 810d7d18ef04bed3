import subprocess
import sys

from numba.core import caching

from clusterwalk import clara, clarans, kernels, kmeans, pam
from clusterwalk.jit import Kernel, kernel
from tests.oracles.distances import METRICS, random_case


def test_importing_the_library_does_not_wait_for_numba():
    subprocess.run(
        [sys.executable, "-c", "import sys, clusterwalk; assert 'numba' not in sys.modules"], check=True
    )


def test_a_kernel_runs_where_no_folder_is_writable(monkeypatch):
    def refuse(self):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    double = kernel(lambda x: 2 * x)
    assert double(21) == 42
    assert double.dispatcher.stats.cache_path is None


def test_no_kernel_is_compiled_twice():
    for metric in METRICS:
        for n in (9, 300):
            data, keywords = random_case(0, metric, "spread", n)
            for algorithm in (pam, clara, clarans):
                list(algorithm(data, 2, init="build", **keywords))
    list(kmeans(data, 2))
    counts = [len(each.dispatcher.signatures) for each in vars(kernels).values() if isinstance(each, Kernel)]
    assert max(counts) == 1
