import asyncio
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest

from clusterwalk_app.server.connections import EventLoop
from tests.support.server import serving

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs ulimit and signals.")
ENDLESS = "/api/clarans/steps?data=blobs&n=1500&k=50&max_neighbors=all&restarts=3"


@pytest.mark.slow
def test_a_room_is_served_with_256_open_files(tmp_path):
    limited = ["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh"]
    with serving(tmp_path, launcher=limited, stderr=subprocess.PIPE) as server, ExitStack() as stack:
        address = ("127.0.0.1", urlsplit(server.url).port)
        sockets = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(100 * 6)]
        # A browser also opens connections in advance, on which it may never send anything.
        speaking = sockets[300:]
        for connection in speaking:
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert {connection.recv(12) for connection in speaking} == {b"HTTP/1.1 200"}
        upload = httpx.post(f"{server.url}/api/datasets", files={"file": b"1,2\n3,4\n"}, timeout=60)
        assert upload.status_code == 201
        server.process.terminate()
        assert server.process.stderr.read() == ""


@pytest.mark.slow
def test_ctrl_c_with_streams_and_an_upload_open_ends_quietly(tmp_path):
    with serving(tmp_path, stderr=subprocess.PIPE) as server, ExitStack() as stack:
        upload = stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(server.url).port)))
        upload.sendall(
            b"POST /api/datasets HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n"
            b"Content-Type: multipart/form-data; boundary=b\r\n\r\n--b"
        )
        for seed in range(3):
            stream = stack.enter_context(
                httpx.stream("GET", f"{server.url}{ENDLESS}&seed={seed}", timeout=120)
            )
            assert stream.status_code == 200
        server.process.send_signal(signal.SIGINT)
        assert server.process.stderr.read() == ""
        assert server.process.wait() == 130


def test_the_server_listens_on_after_a_client_leaves_during_accept():
    """On Windows that makes `accept` fail, and its default event loop then closes the listening socket."""
    failures = [ConnectionResetError(), OSError(64, "The specified network name is no longer available")]

    class Failing(socket.socket):
        def accept(self):
            if failures:
                raise failures.pop()
            return super().accept()

    class Greeter(asyncio.Protocol):
        def connection_made(self, transport):
            transport.write(b"hello")
            transport.close()

    async def visit():
        with Failing(fileno=socket.create_server(("127.0.0.1", 0)).detach()) as listening:
            listener = await asyncio.get_running_loop().create_server(Greeter, sock=listening)
            reader, writer = await asyncio.open_connection(*listening.getsockname())
            greeting = await asyncio.wait_for(reader.read(), 30)
            writer.close()
            listener.close()
        return greeting

    with asyncio.Runner(loop_factory=EventLoop) as runner:
        assert runner.run(visit()) == b"hello"
    assert not failures
