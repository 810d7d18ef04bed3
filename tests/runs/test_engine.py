import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from clusterwalk.fast import changeover
from clusterwalk.hierarchy.cure import merge
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs import job
from clusterwalk_app.runs.cache import Cache
from tests.support.links import TEN_POINTS


def test_identical_requests_share_one_computation():
    cache, made, askers, all_have_asked = Cache(10**6), [], set(), threading.Event()

    class Key:
        def __hash__(self):
            """The cache calls this as soon as a thread asks it for the key."""
            askers.add(threading.get_ident())
            if len(askers) == 8:
                all_have_asked.set()
            return 0

    def make():
        assert all_have_asked.wait(30)
        made.append(b"value")
        return made[-1]

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda key: cache.get(key, make), [Key()] * 8)) == {b"value"}
    assert len(made) == 1


def test_the_cache_is_bounded_in_bytes():
    cache = Cache(250_000)
    for key in range(3):
        cache.put(key, bytes(100_000))
    cache.put("too large", bytes(300_000))
    assert [cache.peek(key) is not None for key in (0, 1, 2, "too large")] == [False, True, True, False]


def test_a_run_depends_on_its_settings_alone(engine):
    shuffled = dict(reversed(TEN_POINTS.items())) | {"step": "3", "utm_source": "mail"}
    assert engine.run("pam", shuffled) is engine.run("pam", TEN_POINTS)
    assert engine.run("pam", {"data": "ten-points"}) is engine.run("pam", TEN_POINTS)


def test_a_run_computes_only_what_is_asked_for(engine, monkeypatch):
    monkeypatch.setattr(job, "SLICE_SECONDS", 0)
    run = engine.run("pam", {"data": "blobs", "k": "4", "seed": "71"}).reach(1)
    assert (len(run.steps), run.done) == (2, False)
    assert run.reach().steps[-1].kind == "finished"


@pytest.mark.parametrize(("limit", "words"), [("RUN_SECONDS", "0 seconds"), ("RUN_MB", "0 MB")])
def test_a_run_past_a_limit_stays_stopped_and_keeps_its_steps(engine, monkeypatch, limit, words):
    monkeypatch.setattr(job, "SLICE_SECONDS", 0)
    run = engine.run("pam", {"data": "blobs", "k": "4", "seed": str(len(limit))}).reach(0)
    monkeypatch.setenv(f"CLUSTERWALK_{limit}", "0")
    for _attempt in range(2):
        with pytest.raises(Refusal, match=words):
            run.reach()
    assert run.reach(0).steps[0].kind == "started"


def test_time_in_plain_python_for_want_of_machine_code_is_not_held_against_a_run(engine, monkeypatch):
    monkeypatch.setattr(merge, "machine_code", None)
    monkeypatch.setattr(changeover, "_fetch_if_worthwhile", lambda kernel, arguments: None)
    before = time.process_time()
    run = engine.finished("cure", {"data": "rings", "n": "333"})
    assert 0 < run.seconds < (time.process_time() - before) / 2
