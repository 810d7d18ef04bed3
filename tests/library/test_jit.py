import gc
import subprocess
import sys

from clusterwalk.fast.jit import Kernel
from tests.library import walks


def library_kernels():
    kernels = [each for each in gc.get_objects() if type(each) is Kernel]
    return [each for each in kernels if each.__module__.startswith("clusterwalk.")]


def test_a_lecture_example_does_not_wait_for_numba():
    script = """
import sys
from clusterwalk import clara, clarans, kmeans, pam
for algorithm in (pam, clara, clarans, kmeans):
    steps = list(algorithm(range(10), 2, init="build"))
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_compile_kernels_leaves_nothing_to_compile():
    """A kernel or a signature that it missed would be compiled inside the server, while users wait."""
    script = """
import clusterwalk
from tests.library.test_jit import library_kernels, walks
clusterwalk.compile_kernels()
assert [each.__name__ for each in library_kernels() if each.machine_code is None] == []
signatures = lambda: {each.__name__: len(each.machine_code.signatures) for each in library_kernels()}
before = signatures()
walks.hashes()
assert signatures() == before
assert [name for name, count in before.items() if count > 1] == ["_subtract_in_decimal"]
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=walks.ROOT)
