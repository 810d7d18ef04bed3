import asyncio
import threading
from types import SimpleNamespace

import pytest

from clusterwalk.pauses import pause_point
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.web import lanes, scheduler
from clusterwalk_app.web.lanes import Lane, Traffic, Urgency, client_has_left
from clusterwalk_app.web.scheduler import Scheduler


def endless():
    while True:
        pause_point()


def test_a_task_stops_when_its_client_leaves_and_one_that_waits_never_begins():
    has_begun, ran = threading.Event(), []

    async def has_left():
        return has_begun.is_set()

    async def leave():
        lane, token = Lane(Traffic(), Urgency.BULK), client_has_left.set(has_left)
        tasks = lane.run(lambda: has_begun.set() or endless()), lane.run(lambda: ran.append("second"))
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        client_has_left.reset(token)
        await lane.run(lambda: ran.append("third"))
        return [outcome.status for outcome in outcomes]

    assert asyncio.run(leave()) == [499, 499]
    assert ran == ["third"]


def test_a_slow_task_stands_aside_for_the_next():
    release = threading.Event()

    async def both():
        lane = Lane(Traffic(), Urgency.FRAMES, spares=1)
        return await asyncio.gather(lane.run(lambda: release.wait(30)), lane.run(release.set))

    assert asyncio.run(both()) == [True, None]


def test_bulk_work_gives_way_to_a_frame(monkeypatch):
    monkeypatch.setattr(lanes, "_MOST_YIELDED_SECONDS", 60)
    is_waiting, order = threading.Event(), []
    clock = SimpleNamespace(perf_counter=lanes.time.perf_counter, sleep=lambda _seconds: is_waiting.set())
    monkeypatch.setattr(lanes, "time", clock)

    async def both():
        traffic = Traffic()
        await asyncio.gather(
            Lane(traffic, Urgency.FRAMES).run(lambda: is_waiting.wait(30) and order.append("frame")),
            Lane(traffic, Urgency.BULK).run(lambda: order.append("bulk")),
        )

    asyncio.run(both())
    assert order == ["frame", "bulk"]


def test_frames_wait_for_no_other_kind_of_work(engine):
    release, runs = (
        threading.Event(),
        [engine.run("pam", {"data": "blobs", "n": n, "k": "2"}) for n in ("12", "2000")],
    )

    async def all_at_once():
        work = Scheduler(engine)
        async with asyncio.TaskGroup() as tasks:
            held = [
                tasks.create_task(run(lambda: release.wait(30))) for run in [work.heavy, work.long_page] * 9
            ]
            frames = [await work.frame(run, lambda: "frame") for run in runs]
            release.set()
        return frames, {task.result() for task in held}

    assert asyncio.run(all_at_once()) == (["frame", "frame"], {True})


def test_a_frame_is_stopped_at_the_time_limit(engine, monkeypatch):
    monkeypatch.setattr(scheduler, "counted_seconds", iter(range(1000)).__next__)
    with pytest.raises(Refusal, match="took more than 60 seconds"):
        asyncio.run(Scheduler(engine).frame(engine.run("pam", {"data": "ten-points"}), endless))


def test_a_class_shares_one_handout(client, monkeypatch):
    address = "/handout/pam?data=blobs&n=8&k=2"
    first = client.get(address).text
    assert client.get(address, headers={"accept-language": "pt"}).text != first
    monkeypatch.setattr("clusterwalk_app.features.export.routes.section", None)
    assert client.get(address).text == first
