"""Other students' frames while 120 do one thing within five seconds, on a server that has served no page.

180 students step through one link in four languages, a frame a second. Five more each have a run of their
own, so none of their frames comes from the cache.
"""

import asyncio
import json
import random
import sys
import time
from functools import partial
from urllib.parse import urlencode

import numpy as np

from benchmarks.students import Connection, arriving, moments_of, percentile_row, stepping, warm_server
from benchmarks.timing import duration, report
from clusterwalk_app.resources import LESSONS

TOGETHER, ALONE, BURST = 180, 5, 120
LEAD_SECONDS = 3  # The others are already stepping when the burst comes.
SLUGS = sorted(folder.name for folder in LESSONS.iterdir() if folder.name != "glossary")
LANGUAGES = ["en", "pt", "sr", "zh"]


async def _paste(connection, number):
    """Paste 20 points, open them in PAM, and see the first frames."""
    chance = random.Random(number)
    points = "\n".join(f"{chance.uniform(0, 50):.1f},{chance.uniform(0, 50):.1f}" for _ in range(20))
    part = '--b\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n{}\r\n'.format
    form = part("file", '; filename="blob"', points) + part("typed", "", "true") + "--b--\r\n"
    await connection.get("/data")
    preview = await connection.post("/data/preview", form.encode(), "multipart/form-data; boundary=b")
    link = urlencode({"data": json.loads(preview)["entry"]["data"], "k": 3})
    await connection.get(f"/explore/pam?{link}")
    for frame in (await moments_of(connection, "pam", link))[:2]:
        await connection.get(frame)


async def _handout(connection, _number):
    await connection.get("/handout/cure?data=nine-points", keeps_body=False)


async def _lesson(connection, number):
    await connection.get(f"/lessons/{SLUGS[number % len(SLUGS)]}", keeps_body=False)


async def _paste_or_handout(connection, number):
    await (_paste if number % 2 else _handout)(connection, number)


CASES = {
    "paste their own points": _paste,
    "open one handout": _handout,
    "open different lessons": _lesson,
    "paste points or open a handout": _paste_or_handout,
}


async def _visit(server, action, number):
    with Connection(server) as connection:
        await action(connection, number)


async def _burst(server, name, action):
    with Connection(server) as connection:
        shared = await moments_of(connection, "pam", "data=blobs&n=20&k=3&seed=7")
        alone = [
            await moments_of(
                connection, ("pam", "cure")[seed % 2], f"data=blobs&n=20&k=3&data_seed={seed + 1}"
            )
            for seed in range(ALONE)
        ]
    together = [[f"{frame}&lang={LANGUAGES[seat % 4]}" for frame in shared] for seat in range(TOGETHER)]
    async with stepping(server, together) as waits, stepping(server, alone) as uncached:
        await asyncio.sleep(LEAD_SECONDS)
        del waits[:], uncached[:]
        began, before = time.perf_counter(), sum(server.usage.cpu_times()[:2])
        own = await arriving(BURST, partial(_visit, server, action))
        taken, used = time.perf_counter() - began, sum(server.usage.cpu_times()[:2]) - before
    note = (
        f"{len(waits + uncached):,} frames in {taken:.0f} s, with {used:.0f} s of processor time; "
        f"the five alone {duration(np.percentile(uncached, 95))}; "
        f"the {BURST} wait {duration(np.percentile(own, 95))}"
    )
    return percentile_row(f"frames while {BURST} {name}", waits + uncached, 0.1, note)


def measure(word=""):
    for name, action in CASES.items():
        if word in name:
            with warm_server() as server:
                yield asyncio.run(_burst(server, name, action))


if __name__ == "__main__":
    report(measure(*sys.argv[1:]))
