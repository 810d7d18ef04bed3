"""Real servers, each on a free port of this machine."""

import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import uvicorn


@contextmanager
def serving(data_dir, *arguments, env=None, launcher=(), stderr=None):
    """Runs the real command. Yields `url` (with no slash at the end) and `process`."""
    command = [sys.executable, "-m", "clusterwalk_app", "serve", "--no-browser", "--port", "0"]
    process = subprocess.Popen(
        [*launcher, *command, "--data-dir", str(data_dir), *arguments],
        stdout=subprocess.PIPE,
        stderr=stderr,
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
        for pipe in filter(None, [process.stdout, process.stderr]):
            pipe.close()


@contextmanager
def serving_in_this_process(app):
    """Yields the address of an app that the test can patch, for when it needs real connections too."""
    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_config=None, timeout_graceful_shutdown=2))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
