import json
import subprocess
import sys

from tests.library import walks

SCRIPT = """
import runpy, sys, threading
sys.modules["numba"] = sys.modules["llvmlite"] = threading.Thread.start = None
from clusterwalk.fast import cores, jit
assert not jit.HAS_COMPILER
cores.WORTH_A_THREAD = 0
runpy.run_module("tests.library.walks", run_name="__main__")
"""


def test_without_numba_and_threads_every_algorithm_gives_the_same_bits_and_no_warning():
    command = [sys.executable, "-W", "error", "-c", SCRIPT]
    plain = subprocess.check_output(command, cwd=walks.ROOT)
    assert json.loads(plain) == walks.hashes()
