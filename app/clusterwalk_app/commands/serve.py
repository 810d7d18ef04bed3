"""`clusterwalk serve`: the web app."""

import argparse
import errno
import os
import socket
import threading
import webbrowser
from typing import Any

from clusterwalk_app.commands.lesson_options import add_lesson_options, check_lesson_options
from clusterwalk_app.features.presenting.addresses import room_roots
from clusterwalk_app.limits import LIMITS
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.site import Site
from clusterwalk_app.text import Message

_USUAL_PORT = 8000
_PORTS_TO_TRY = 20


def add_command(commands: Any) -> None:
    limits = "\n".join(f"  {limit.name}={limit.default_here:<10} {limit.help}" for limit in LIMITS.values())
    parser = commands.add_parser(
        "serve",
        help="Start the web app and open it in the browser (the default).",
        epilog=f"limits:\n{limits}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 opens the app to the network. Default: 127.0.0.1.")
    add("--port", type=int, help=f"Default: the first free one from {_USUAL_PORT}.")
    add("--workers", type=int, default=1, help="The number of server processes.")
    add("--data-dir", default="", help="Where uploads are kept. Default: your user data folder.")
    add("--no-browser", action="store_true", help="Do not open the browser.")
    add("--public-url", default="", help="The address that users see, behind a reverse proxy.")
    add_lesson_options(parser)
    add("--limit", action="append", default=[], metavar="NAME=VALUE", help="Change one of the limits below.")
    parser.set_defaults(perform=_perform)


def _change_limits(changes: list[str]) -> None:
    for change in changes:
        name, _, value = change.partition("=")
        if name not in LIMITS or not value.isdecimal():
            raise Refusal(Message("“{change}” is not a limit and a whole number; see --help.", change=change))
        os.environ[LIMITS[name].variable] = value


def _listen(host: str, port: int | None) -> socket.socket:
    """A port that was asked for is used or refused; otherwise the first free one is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in [*range(_USUAL_PORT, _USUAL_PORT + _PORTS_TO_TRY), 0] if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family, backlog=2048)
        except (OSError, OverflowError) as error:
            if not (isinstance(error, OSError) and error.errno == errno.EADDRINUSE):
                message = Message(
                    "Cannot listen on {host}: {reason}.", host=host, reason=str(error).rstrip(".")
                )
                raise Refusal(message) from None
        else:
            # Connections inherit this; without it a small answer can wait 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refusal(
        Message("Port {port} is taken; choose another with --port, or leave it out.", port=str(port))
    )


def _perform(options: argparse.Namespace) -> None:
    import uvicorn
    from uvicorn.supervisors import Multiprocess

    _change_limits(options.limit)
    check_lesson_options(options)
    if options.public_url and not options.public_url.startswith(("http://", "https://")):
        raise Refusal(Message("--public-url must begin with http:// or https://."))
    listener = _listen(options.host, options.port)
    port = listener.getsockname()[1]
    site = Site(
        options.host, port, options.public_url, options.data_dir, options.lessons, options.homework_answers
    )
    os.environ.update(site.as_environment())
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(options.host, options.host)
    address = f"http://[{local}]:{port}/" if ":" in local else f"http://{local}:{port}/"
    print(f"clusterwalk is at {address} (Ctrl+C stops it)", flush=True)
    for root in room_roots(site):
        print(f"The room reaches it at {root}", flush=True)
    if not options.no_browser:
        # The socket is listening already, so the browser's request waits for the app.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    config = uvicorn.Config(
        "clusterwalk_app.server.app:create_app",
        factory=True,
        workers=options.workers,
        loop="clusterwalk_app.server.connections:EventLoop",
        http="clusterwalk_app.server.connections:Connection",
        log_level="warning",
        timeout_keep_alive=30,
        timeout_graceful_shutdown=2,
    )
    if options.workers > 1:
        Multiprocess(config, sockets=[listener]).run()
    else:
        uvicorn.Server(config).run([listener])
