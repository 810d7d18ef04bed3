"""Accepts connections within the number of files that the process may have open.

A browser holds six connections, so a room can want more than the system allows. When the server is crowded,
it closes each connection after its answer. When it is full, newcomers wait in the system's queue, and silent
connections are closed to make room for them.
"""

import asyncio
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_WANTED_FILES = 10_240  # the most that macOS gives a process that asks
_FILES_ON_WINDOWS = 512  # the most sockets that its `select` can watch
_OTHER_FILES = 64  # for the store, lessons, uploads and child processes
_CROWDED_SHARE = 0.5
_SILENT_SECONDS = 1
_RETRY_SECONDS = 0.01
_SECONDS_TO_FINISH = 0.3


def _most_open_files() -> int:
    """Raise the process's limit as far as is useful and allowed, and return it."""
    if sys.platform == "win32":
        return _FILES_ON_WINDOWS
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (_WANTED_FILES if limit == resource.RLIM_INFINITY else limit for limit in limits)
    if soft < (wanted := min(hard, _WANTED_FILES)):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, limits[1]))
            return wanted
    return soft


class Connection(HttpToolsProtocol):
    """Uvicorn's `shutdown` closes a connection at once if it is idle, and otherwise after its answer."""

    listener: "Listener"
    heard_at: float

    def data_received(self, data: bytes) -> None:
        self.heard_at = time.monotonic()
        super().data_received(data)

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        if self.listener.is_crowded:
            self.shutdown()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.listener.connections.discard(self)


class Listener:
    """Stands in for asyncio's server, which accepts until the files run out and then logs each failure."""

    def __init__(self, new_connection: Callable[[], Connection], listening: socket.socket) -> None:
        self.connections: set[Connection] = set()
        self._new_connection, self._socket = new_connection, listening
        self._most = max(_most_open_files() - _OTHER_FILES, 8)
        self._loop = asyncio.get_running_loop()
        self._opening: set[asyncio.Task[None]] = set()
        listening.setblocking(False)
        self._next_try: asyncio.Handle = self._loop.call_soon(self._listen)

    @property
    def is_crowded(self) -> bool:
        return len(self.connections) > _CROWDED_SHARE * self._most

    def _listen(self) -> None:
        self._loop.add_reader(self._socket, self._accept)

    def _accept(self) -> None:
        while len(self.connections) < self._most:
            try:
                accepted, _address = self._socket.accept()
            except BlockingIOError:
                return
            except ConnectionError:  # The client left while it was waiting.
                continue
            except OSError:  # The system has no file or memory to spare just now.
                break
            connection = self._new_connection()
            connection.listener, connection.heard_at = self, time.monotonic()
            self.connections.add(connection)
            opening = self._loop.create_task(self._open(connection, accepted))
            self._opening.add(opening)
            opening.add_done_callback(self._opening.discard)
        self._loop.remove_reader(self._socket)
        self._next_try = self._loop.call_later(_RETRY_SECONDS, self._listen)
        for connection in self._opened():
            if time.monotonic() - connection.heard_at > _SILENT_SECONDS:
                connection.shutdown()

    async def _open(self, connection: Connection, accepted: socket.socket) -> None:
        try:
            await self._loop.connect_accepted_socket(lambda: connection, accepted)
        except OSError:
            accepted.close()
            self.connections.discard(connection)

    def _opened(self) -> list[Connection]:
        return [connection for connection in self.connections if connection.transport]

    def close(self) -> None:
        """Stop accepting, and soon drop every connection. Its work then ends as it does for a closed tab."""
        self._next_try.cancel()
        self._loop.remove_reader(self._socket)
        self._loop.call_later(_SECONDS_TO_FINISH, self._drop_all)

    def _drop_all(self) -> None:
        for connection in self._opened():
            connection.transport.abort()

    async def wait_closed(self) -> None:
        """Uvicorn has already waited for the connections when it calls this."""


class EventLoop(asyncio.SelectorEventLoop):
    """Windows gets this loop too. Its own stops listening for good if a client leaves during `accept`."""

    async def create_server(self, protocol_factory: Any, *_address: Any, **options: Any) -> Any:
        return Listener(protocol_factory, options["sock"])
