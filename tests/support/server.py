"""The real command, serving on a free port of this machine."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx


@contextmanager
def serving(data_dir, *arguments, env=None):
    """Yields `url` (with no slash at the end) and `process`."""
    command = [sys.executable, "-m", "clusterwalk_app", "serve", "--no-browser", "--port", "0"]
    process = subprocess.Popen(
        [*command, "--data-dir", str(data_dir), *arguments],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | (env or {}),
    )
    try:
        url = re.search(r"(http://\S+)/", process.stdout.readline())[1]
        httpx.get(f"{url}/healthz", timeout=120).raise_for_status()
        yield SimpleNamespace(url=url, process=process)
    finally:
        process.terminate()
        process.wait(30)
        process.stdout.close()
