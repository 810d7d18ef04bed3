"""When a process goes for machine code, and the child process that compiles it."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import numpy as np
import psutil
import pytest

from clusterwalk.fast import changeover
from clusterwalk.fast.jit import kernel

# It answers each line of its input with the value of that expression.
PROGRAM = """
import sys, time
from clusterwalk import pam
from clusterwalk.fast import background, changeover
from clusterwalk.fast.nearest_kernels import find_nearest

def cost():
    with changeover.eagerly():
        return list(pam([1, 2, 4, 8, 9], 2))[-1].cost

def cost_in_machine_code():
    while find_nearest.machine_code is None:
        cost(), time.sleep(0.2)
    return cost(), len(find_nearest.machine_code.stats.cache_misses)

with background.compiling_in_background(outlive=sys.argv[1] == "True"):
    for line in sys.stdin:
        print(eval(line), flush=True)
"""


def total(values):
    return values[0] + values[-1]


@pytest.fixture
def new_process(monkeypatch):
    """The state of a process that has run nothing yet."""
    fresh = {"_plain_seconds": 0.0, "_has_loaded": False, "_has_compiled": False, "compile_elsewhere": None}
    for name, value in (fresh | {"_missed": {}, "SECONDS_BETWEEN_LOOKS": 0}).items():
        monkeypatch.setattr(changeover, name, value)


def test_a_process_compiles_once_plain_python_has_cost_as_much(new_process, monkeypatch):
    earlier, later = kernel(total), kernel(total)
    monkeypatch.setattr(changeover, "_plain_seconds", changeover.LOAD_AFTER)
    assert earlier(np.arange(4)) == 3
    assert earlier.machine_code is None
    monkeypatch.setattr(changeover, "_plain_seconds", changeover.COMPILE_AFTER)
    assert later(np.arange(4)) == 3
    assert later.machine_code.signatures and earlier.machine_code.signatures


def test_a_huge_call_is_compiled_at_once_unless_another_process_is_compiling(new_process, monkeypatch):
    summed, huge, before = kernel(total), np.ones(2_000_000), changeover.seconds_without_machine_code()
    monkeypatch.setattr(changeover, "compile_elsewhere", lambda module: True)
    assert summed(huge) == 2 and summed.machine_code is None
    monkeypatch.setattr(changeover, "compile_elsewhere", lambda module: False)
    assert summed(huge) == 2 and summed.machine_code.signatures
    lost = changeover.seconds_without_machine_code()
    summed(huge)
    assert before < lost == changeover.seconds_without_machine_code()


def test_the_bare_library_neither_compiles_for_a_modest_run_nor_starts_a_process(tmp_path):
    script = """
import clusterwalk, numpy, psutil
list(clusterwalk.cure(numpy.random.RandomState(0).rand(300, 2), 2))
assert not psutil.Process().children()
"""
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ | {"NUMBA_CACHE_DIR": tmp_path})
    assert not list(tmp_path.iterdir())


class Program:
    def __init__(self, process):
        self.process, self.children = process, []

    def __call__(self, expression):
        print(expression, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline().strip()
        self.children = psutil.Process(self.process.pid).children()
        return answer

    def end(self):
        self.process.stdin.close()
        assert self.process.stdout.read() == ""  # The child must not hold this pipe open.
        assert self.process.wait() == 0

    def kill(self):
        for process in (self.process, *self.children):
            with suppress(psutil.NoSuchProcess):
                process.kill()


@pytest.fixture
def start(tmp_path):
    def start(cache=tmp_path, outlive=False):
        env = os.environ | {"NUMBA_CACHE_DIR": str(cache), "TMPDIR": str(tmp_path)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [sys.executable, "-c", PROGRAM, str(outlive)]
        program = Program(stack.enter_context(subprocess.Popen(command, env=env, **pipes)))
        stack.callback(program.kill)
        return program

    with ExitStack() as stack:
        yield start


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def entries(folder):
    return list(folder.glob("clusterwalk/kernels/[!.]*"))


@pytest.mark.slow
def test_a_program_changes_over_to_its_childs_machine_code_even_where_the_cache_is_read_only(start, tmp_path):
    (tmp_path / "file").write_text("A file is in the way.")
    program = start(tmp_path / "file", outlive=True)
    assert program("cost(), find_nearest.machine_code, background.is_compiling()") == "(4.0, None, True)"
    assert program("cost_in_machine_code()") == "(4.0, 0)"
    program.end()
    assert has_ended(program.children[0])
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.slow
def test_the_child_of_a_command_goes_on_and_a_second_program_starts_none(start, tmp_path):
    first = start(outlive=True)
    first("cost()")
    first.end()
    wait_until(lambda: entries(tmp_path))
    second = start()
    assert second("cost(), background.is_compiling()") == "(4.0, True)"
    assert second.children == []


@pytest.mark.slow
@pytest.mark.parametrize("outlive", [False, True])
def test_a_child_does_not_survive_a_parent_that_is_stopped(start, tmp_path, outlive):
    program = start(outlive=outlive)
    program("cost()")
    (child,) = program.children
    program.process.kill() if outlive else program.end()
    wait_until(lambda: has_ended(child))
    assert entries(tmp_path) == []
