import threading

import anyio
import httpx

from clusterwalk_app.methods.registry import ALGORITHMS
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.server.app import create_app
from clusterwalk_app.site import Site
from clusterwalk_app.web import scheduler as scheduler_module
from clusterwalk_app.web.scheduler import Scheduler
from tests.support.server import serving_in_this_process


def large(engine, seed):
    return engine.run("kmeans", {"data": "blobs", "n": "50000", "k": "3", "seed": str(seed)})


def test_light_work_does_not_wait_for_heavy_work(engine):
    release, order = threading.Event(), []

    async def both():
        scheduler = Scheduler(engine)
        async with anyio.create_task_group() as tasks:
            for _ in range(50):
                tasks.start_soon(scheduler.heavy, lambda: release.wait(30) and order.append("heavy"))
            await anyio.wait_all_tasks_blocked()
            await scheduler.light(lambda: order.append("light"))
            release.set()

    anyio.run(both)
    assert order == ["light"] + ["heavy"] * 50


def test_a_large_run_waits_while_an_earlier_one_holds_the_memory(tmp_path, monkeypatch):
    monkeypatch.setenv("CLUSTERWALK_CACHE_MB", "1")
    engine = Engine(ALGORITHMS, tmp_path)
    first, second = large(engine, 1), large(engine, 2)
    assert large(engine, 1) is first  # too large for the cache, but shared while it is in use

    async def in_turn():
        scheduler = Scheduler(engine)
        with scheduler.admitted(first), scheduler.admitted(second):
            await scheduler.advance(second)
            assert second.steps == []
            while not first.done:
                await scheduler.advance(first)
            await scheduler.advance(second)

    anyio.run(in_turn)
    assert second.steps


def test_a_bulky_job_clears_the_cache_and_waits_for_the_runs_in_progress(tmp_path, monkeypatch):
    monkeypatch.setenv("CLUSTERWALK_WORKER_MB", "1")
    engine, order = Engine(ALGORITHMS, tmp_path), []
    engine.cache.put("large", bytes(10_000_000))
    engine.cache.put("small", b"a frame")

    async def until_the_job_has_to_wait():
        waiting = threading.Event()
        monkeypatch.setattr(scheduler_module, "pause_point", waiting.set)
        assert await anyio.to_thread.run_sync(waiting.wait, 30)

    async def in_turn():
        scheduler = Scheduler(engine)
        async with anyio.create_task_group() as tasks:
            with scheduler.admitted(large(engine, 1)):
                tasks.start_soon(scheduler.heavy, lambda: order.append("bulky"), 10**9)
                await until_the_job_has_to_wait()
                assert engine.cache.peek("large") is None
                await scheduler.heavy(lambda: order.append("other"))
                await until_the_job_has_to_wait()
                order.append("run")

    anyio.run(in_turn)
    assert order == ["other", "run", "bulky"]
    assert engine.cache.peek("small") == b"a frame"


def test_an_endless_run_shows_its_start_and_holds_a_place_until_its_stream_is_closed(tmp_path, monkeypatch):
    monkeypatch.setenv("CLUSTERWALK_HEAVY_JOBS", "1")
    monkeypatch.setattr("clusterwalk_app.runs.job.SLICE_SECONDS", 0)
    app, stream_has_ended = create_app(Site(data_dir=str(tmp_path))), threading.Event()
    settings, other = {"data": "blobs", "n": "2000", "k": "3"}, "/api/pam/frame?data=blobs&n=2000&k=2"
    endless = app.state.scheduler.engine.run("pam", settings).reach(0)
    monkeypatch.setattr(endless, "advance", lambda: None)

    async def watched(scope, receive, send):
        await app(scope, receive, send)
        if scope["path"].endswith("/steps"):
            stream_has_ended.set()

    with serving_in_this_process(watched) as url, httpx.Client(base_url=url, timeout=120) as client:
        with client.stream("GET", "/api/pam/steps", params=settings) as stream:
            lines = stream.iter_lines()
            assert '"started"' in next(lines)
            for start in ("/explore/pam", "/api/pam/frame"):
                assert client.get(start, params=settings).status_code == 200
            assert client.get(other).status_code == 503
            assert client.get("/api/pam/frame?data=ten-points").status_code == 200
        assert stream_has_ended.wait(30)
        assert not endless.done
        assert client.get(other).status_code == 200
