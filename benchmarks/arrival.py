"""300 students open one link within five seconds, each with an empty cache and six connections."""

import asyncio
import time
from contextlib import ExitStack

from benchmarks.students import CONNECTIONS, Connection, arriving, files_named_in, percentile_row, warm_server
from benchmarks.timing import report

STUDENTS, RUN = 300, "data=ten-points"
# What the page's script asks for once it has loaded.
FOR_THE_PLAYER = [f"/api/pam/steps?{RUN}", *(f"/api/pam/frame?{RUN}&step=0&beat={beat}" for beat in (0, 1))]
CASES = [
    ("the explorer", f"/explore/pam?{RUN}", ()),
    ("a lesson", "/lessons/pam-ten-points", ()),
    (
        "the explorer, with 256 open files",
        f"/explore/pam?{RUN}",
        ("sh", "-c", 'ulimit -n 256 && exec "$@"', "sh"),
    ),
]


async def _arrive(server, name, path):
    requests = 0

    async def fetch(connection, waiting):
        nonlocal requests
        for address in waiting:
            requests += 1
            await connection.get(address, keeps_body=False)

    async def visit(_number):
        connections = [stack.enter_context(Connection(server)) for _ in range(CONNECTIONS)]
        for addresses in (files_named_in(await connections[0].get(path), path), FOR_THE_PLAYER):
            waiting = iter(addresses)
            await asyncio.gather(*(fetch(connection, waiting) for connection in connections))

    before, own_before = sum(server.usage.cpu_times()[:2]), time.process_time()
    with ExitStack() as stack:  # Every connection stays open to the end, as a browser's does.
        waits = await arriving(STUDENTS, visit)
    used, own = sum(server.usage.cpu_times()[:2]) - before, time.process_time() - own_before
    note = (
        f"{1 + requests // STUDENTS} requests each; processor time: server {used:.1f} s, clients {own:.1f} s"
    )
    return percentile_row(f"{name}, up to the first frames", waits, 1.5, note)


def measure():
    for name, path, launcher in CASES:
        with warm_server(launcher=launcher) as server:
            yield asyncio.run(_arrive(server, name, path))


if __name__ == "__main__":
    report(measure())
