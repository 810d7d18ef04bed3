"""Everything that differs by platform: an installed app, one with no compiler, and Python in a browser.

In a browser (Pyodide) there is one thread, no child process, and no psutil or numba.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from clusterwalk.pauses import pause_point

if TYPE_CHECKING:
    from anyio import CapacityLimiter
    from starlette.datastructures import FormData
    from starlette.requests import Request

Value = TypeVar("Value")
_WATCH_SECONDS = 0.02

IN_BROWSER = sys.platform == "emscripten"
# A static site's pages that are made in advance must match those that its browser makes.
STATIC_SITE_VARIABLE = "CLUSTERWALK_STATIC_SITE"
IS_STATIC_SITE = IN_BROWSER or STATIC_SITE_VARIABLE in os.environ


async def in_thread(task: Callable[[], Value], limiter: "CapacityLimiter | None" = None) -> Value:
    """Run the task in a thread. In a browser it runs in place, once other requests have had a turn."""
    import anyio  # Only the web app needs it, and the commands start sooner without it.

    if not IN_BROWSER:
        return await anyio.to_thread.run_sync(task, limiter=limiter)
    async with limiter or nullcontext():
        await anyio.sleep(0)
        return task()


async def form_with_file(request: "Request", max_part_size: int) -> "FormData":
    """Parse a form with at most one file. Starlette would write a large one to disk, from a thread."""
    from starlette.exceptions import HTTPException
    from starlette.formparsers import MultiPartException, MultiPartParser

    if not (IN_BROWSER and request.headers.get("content-type", "").startswith("multipart/form-data")):
        return await request.form(max_files=1, max_part_size=max_part_size)
    parser = MultiPartParser(request.headers, request.stream(), max_files=1, max_part_size=max_part_size)
    parser.spool_max_size = sys.maxsize
    try:
        return await parser.parse()
    except MultiPartException as error:
        raise HTTPException(400, error.message) from None


def thread_seconds() -> float:
    """Read a clock of the processor time that this thread has used. A browser has only the time passed."""
    return time.perf_counter() if IN_BROWSER else time.thread_time()


def process_bytes() -> int:
    """Return the memory that this process takes. It is 0 in a browser, which never gives memory back."""
    if IN_BROWSER:
        return 0
    import psutil

    return psutil.Process().memory_info().rss


def in_child_process(
    script: str, request: dict[str, Any], content: bytes, seconds: int, memory: int
) -> bytes | None:
    """Return what the script's `answer(request, content)` returns, or None if it fails or passes a limit.

    `script` names a module. Run as a program, it takes the request as JSON in its argument and the content
    on standard input, and writes the answer to standard output. In a browser it is called in place.
    """
    if IN_BROWSER:
        answer: Callable[[dict[str, Any], bytes], bytes] = import_module(script).answer
        try:
            return answer(request, content)
        except BaseException:  # A panic in a Rust library is not an Exception.
            return None
    path = Path(__file__).parent.parent.joinpath(*script.split(".")).with_suffix(".py")
    # -P keeps the script's neighbours from shadowing the standard library's modules.
    command = [sys.executable, "-P", str(path), json.dumps(request)]
    return _watched_output(command, content, seconds, memory)


def _watched_output(command: list[str], content: bytes, seconds: int, memory: int) -> bytes | None:
    """Run a program, and end it if it passes a limit. Only on Linux can it limit its own memory."""
    import psutil

    deadline, pipe = time.monotonic() + seconds, subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child,
        ThreadPoolExecutor(1) as reader,
    ):
        # On Windows, a virtual environment's Python starts the real one as its own child.
        family = [psutil.Process(child.pid)]
        outputs = reader.submit(child.communicate, content)
        try:
            while not wait([outputs], _WATCH_SECONDS).done:
                pause_point()
                with suppress(psutil.Error):
                    family[1:] = family[0].children() if sys.platform == "win32" else []
                    if time.monotonic() > deadline or max(one.memory_info().rss for one in family) > memory:
                        return None
        finally:
            for process in () if outputs.done() else family:
                with suppress(psutil.Error):
                    process.kill()
        return None if child.returncode else outputs.result()[0]
