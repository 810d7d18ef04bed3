"""The frame that stands beside an open question. It holds only the parts that the lesson's author chose."""

import json
from typing import Any

from clusterwalk_app.features.lessons.evaluator import Cue
from clusterwalk_app.frames.frame import to_json
from clusterwalk_app.methods.registry import presenter_for


def question_frame(cue: Cue) -> dict[str, Any]:
    """Return the cue's frame as the player receives it, with the plot and whatever `only` names."""
    kept = cue.only or []
    # A bare plot is drawn as in the quiz, without arrows to the next move. Chosen panels stay as they are.
    # With those it is drawn as under Hide answers, so a dendrogram leaves out the later merges.
    mode = {"ask": "shown"} if kept or "show" in cue.view else {"quiz": "1"}
    rendered = presenter_for(cue.run).rendered(cue.position.step, cue.position.beat, cue.view | mode)
    frame: dict[str, Any] = json.loads(to_json(rendered))
    frame["view"].pop("ask", None)
    panels = [panel for panel in frame["panels"] if panel["id"] in kept]
    for trace in frame["figure"]["data"]:
        trace.get("meta", {}).pop("drag", None)  # Dragging a medoid would show what each swap costs.
    return frame | {
        "heading": "",
        "narration": frame["narration"] if "narration" in kept else "",
        "readouts": "",
        "panels": panels,
        "focus": panels[0]["id"] if panels else "",
    }
