"""A run is judged by its real work, and can be paused and stopped in the middle of a step."""

import threading

import numpy as np
import pytest

import clusterwalk
from clusterwalk import pauses
from clusterwalk_app.data.dataset import Column, Dataset, RowNumbers
from clusterwalk_app.methods.registry import ALGORITHMS
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs import job
from clusterwalk_app.runs.engine import run_on

RANDOM = np.random.RandomState(0)
WIDE, POINTS = RANDOM.rand(10_000, 500), RANDOM.rand(60, 20)


def run_of(algorithm, values, **settings):
    columns = tuple(Column(f"c{place}", "feature") for place in range(values.shape[1]))
    dataset = Dataset("table", "points", RowNumbers(len(values)), values, columns)
    return run_on(dataset, ALGORITHMS[algorithm], {"k": "3", **settings})


@pytest.fixture
def short_slices(monkeypatch):
    monkeypatch.setattr(job, "SLICE_SECONDS", -1)
    monkeypatch.setattr(pauses, "FIRST_COMPILED_WORK", 1)
    monkeypatch.setattr(pauses, "FIRST_PLAIN_WORK", 1)


def paused_run():
    """Return a run that is within its first step, and the thread that waits there."""
    run, others = run_of("cure", POINTS), set(threading.enumerate())
    run.advance()
    [thread] = (thread for thread in set(threading.enumerate()) - others if thread.name == "job")
    assert run.steps == []
    return run, thread


def test_a_run_that_is_paused_within_a_step_goes_on_to_the_same_steps(short_slices):
    steps, expected = paused_run()[0].finish().steps, list(clusterwalk.cure(POINTS, 3))
    assert [step.kind for step in steps] == [step.kind for step in expected]
    assert steps[-1].labels.tolist() == expected[-1].labels.tolist()


def test_a_paused_run_that_nobody_holds_frees_its_thread(short_slices):
    thread = paused_run()[1]
    thread.join(30)
    assert not thread.is_alive()


@pytest.mark.parametrize("has_threads", [True, False])
def test_the_time_limit_stops_a_run_within_its_first_step(short_slices, monkeypatch, has_threads):
    monkeypatch.setattr(job, "IN_BROWSER", not has_threads)
    monkeypatch.setenv("CLUSTERWALK_RUN_SECONDS", "0")
    run = run_of("cure", POINTS)
    with pytest.raises(Refusal, match="stopped after 0 seconds"):
        run.finish()
    assert run.steps == []


@pytest.mark.parametrize(
    ("algorithm", "settings", "advice"),
    [
        ("cure", {}, "smaller sample size"),
        ("pam", {"metric": "minkowski", "p": "2.7"}, "use CLARA"),
        ("clara", {"samples": "100", "sample_size": "9000"}, "fewer or smaller samples"),
        ("clarans", {"k": "100", "max_neighbors": "all"}, "less patience"),
        ("kmeans", {"metric": "minkowski", "p": "2.7", "init": "build"}, "start at random"),
        ("hierarchical", {"metric": "minkowski", "p": "2.7"}, "simpler distance"),
    ],
)
def test_a_hopeless_run_is_refused_before_it_begins(monkeypatch, algorithm, settings, advice):
    pytest.importorskip("numba")  # Without it, so many objects are past the limits.
    monkeypatch.setenv("CLUSTERWALK_RUN_SECONDS", "10")
    with pytest.raises(Refusal, match=f"would need about .* the limit is 10; .*{advice}"):
        run_of(algorithm, WIDE, **settings)


def test_cure_takes_many_columns_with_a_sample_or_if_they_vary_together(monkeypatch):
    pytest.importorskip("numba")  # Without it, so many objects are past the limits.
    monkeypatch.setenv("CLUSTERWALK_RUN_SECONDS", "10")
    assert run_of("cure", WIDE, sample_size="500").is_large
    assert run_of("cure", WIDE[:, :2] @ WIDE[:2]).is_large


def test_few_objects_in_many_columns_count_as_large():
    assert run_of("pam", WIDE[:900]).is_large
    assert not run_of("pam", WIDE[:900, :4]).is_large


def test_the_page_and_the_api_refuse_a_hopeless_run_alike(client):
    link = "data=blobs&n=3000&k=100&restarts=100&max_neighbors=all&metric=minkowski&p=2.7"
    for path in ("/explore/clarans", "/api/clarans/steps", "/api/clarans/result"):
        response = client.get(f"{path}?{link}")
        assert (response.status_code, "would need about" in response.text) == (422, True)
