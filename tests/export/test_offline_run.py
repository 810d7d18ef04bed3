import json

import pytest

from clusterwalk_app.features.export.clicks import figure_clicks
from clusterwalk_app.features.export.offline_run import Budget, OfflineRun
from clusterwalk_app.features.export.selection import key_steps
from clusterwalk_app.frames.frame import to_json
from clusterwalk_app.methods.registry import ALGORITHMS, presenter_for
from tests.support.frames import every_frame

pytestmark = pytest.mark.slow

WALK_ONLY = Budget(beats=1_500, steps=300, near=0, far=0, megabytes=10)


def content_of(run, budget, moments=()):
    return OfflineRun(run, moments, budget).finish().content()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_walk_is_included_as_the_server_draws_it(engine, algorithm):
    run = engine.finished(algorithm, {})
    offline = OfflineRun(run, budget=WALK_ONLY).finish()
    content = offline.content()
    assert offline.notice == ""
    detailed = [frame for frame in content["frames"] if frame["depth"] == "detail"]
    for kept, live in zip(detailed, every_frame(run), strict=True):
        assert kept["narration"] == live["narration"]
        panels = [json.loads(content["parts"][part]) for part in kept["panels"]]
        assert [panel["html"] for panel in panels] == [panel["html"] for panel in live["panels"]]
        layout, *traces = (json.loads(content["parts"][part]) for part in kept["figure"])
        assert {"data": traces, "layout": layout} == json.loads(to_json(live["figure"]))


@pytest.mark.parametrize("depth", ["overview", "steps"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_stop_of_the_shallower_depths_is_included(engine, algorithm, depth):
    run = engine.finished(algorithm, {})
    presenter = presenter_for(run)
    frames = [frame for frame in content_of(run, WALK_ONLY)["frames"] if frame["depth"] == depth]
    assert [(frame["step"], frame["beat"], frame["narration"]) for frame in frames] == [
        (step, beat, presenter.rendered(step, beat, {"depth": depth})["narration"])
        for step, beats in presenter.stops(depth).items()
        for beat in beats
    ]


def test_a_thinned_overview_takes_as_long_as_the_whole_one(engine):
    run = engine.finished("cure", {"data": "thousand", "n": "150", "k": "3"})
    presenter = presenter_for(run)
    steps = content_of(run, Budget(50, steps=20, near=0, far=0, megabytes=10))["steps"]
    whole = [
        presenter.timeline_entry(i).weight * len(beats) for i, beats in presenter.stops("overview").items()
    ]
    assert len(steps) < 30
    assert sum(step["weight"] * len(step["stops"]["overview"]) for step in steps) == pytest.approx(sum(whole))


@pytest.mark.parametrize("n", [12, 45])  # a table of buttons, and a heat map
def test_every_swap_of_every_iteration_is_one_click_away(engine, n):
    run = engine.finished("pam", {"data": "thousand", "n": str(n), "k": "2", "init": "build"})
    frames = content_of(run, Budget(1_500, 300, near=2_000, far=0, megabytes=40))["frames"]
    offline = {
        (f["step"], f["view"]["leaving"], f["view"]["entering"]) for f in frames if "leaving" in f["view"]
    }
    assert offline == {
        (index, run.objects.name(leaving), run.objects.name(entering))
        for index, step in enumerate(run.steps)
        if step.kind == "swaps_evaluated"
        for leaving in step.medoids
        for entering in set(range(n)) - set(step.medoids)
    }


def test_a_long_run_keeps_the_last_sentence_of_each_step_and_says_so(engine):
    run = engine.finished("pam", {})
    offline = OfflineRun(run, budget=Budget(beats=10, steps=300, near=0, far=0, megabytes=10)).finish()
    last = [presenter_for(run).rendered(step, None, {})["narration"] for step in range(len(run.steps))]
    assert [frame["narration"] for frame in offline.content()["frames"][-len(last) + 1 :]] == last[1:]
    assert [step["stops"]["detail"] for step in offline.content()["steps"]][1:] == [
        [presenter_for(run).timeline_entry(step).beats - 1] for step in range(1, len(last))
    ]
    assert "coarse steps" in offline.notice


def test_a_longer_run_keeps_its_ends_and_the_moments_asked_for(engine):
    run = engine.finished("cure", {"data": "thousand", "n": "150", "k": "3"})
    offline = OfflineRun(
        run, [{"step": "77", "beat": "1"}], Budget(50, steps=20, near=0, far=0, megabytes=10)
    )
    places = {(frame["step"], frame["beat"]) for frame in offline.finish().content()["frames"]}
    assert {(0, 0), (77, 1), (len(run.steps) - 1, 0)} <= places
    assert f"of the {len(run.steps)}" in offline.notice


def test_thinning_keeps_within_its_count(engine):
    presenter = presenter_for(engine.finished("cure", {"data": "thousand", "n": "150", "k": "3"}))
    for most in (12, 30, 64, len(presenter.steps) - 1):
        steps = key_steps(presenter, most)
        assert len(steps) == most
        assert (steps[0], steps[-1]) == (0, len(presenter.steps) - 1)


def test_a_click_on_a_point_carries_its_name_as_typed():
    trace = {"meta": {"go": "entering={name}&row={row}"}, "customdata": [4], "hovertext": ["a&amp;b=&lt;"]}
    frame = {"figure": {"data": [trace]}, "panels": []}
    assert list(figure_clicks(frame)) == [{"entering": "a&b=<", "row": "4"}]
