"""Whatever a student does in a build task, they get a picture and feedback, and never an exception."""

import json

import numpy as np
import pytest

from tests.ui.ideas.test_question_files import NAMES
from tests.ui.visit import every
from ui.ideas.attempt import IdeaAttempt
from ui.ideas.bank import find_spec

TEXTS = ["0", "1", "-1", "2", "0.5", "7", "1e6", "", "x", "1 2 3"]


def possible_edits(header, rng):
    text = str(rng.choice(TEXTS))
    for control in every(header["controls"]):
        event = {"action": "control", "name": control["name"]}
        for row, cells in enumerate(control.get("cells", ())):
            yield event | {"cell": f"{row},{rng.integers(len(cells))}", "text": text}
        if "text" in control:
            yield event | {"cell": "", "text": text}
        if control["type"] in ("choice", "segments"):
            yield from (event | {"value": value} for value, _ in control["options"])
    panel = (header["picture"] or {}).get("panel", {})
    handles = [mark["handle"] for mark in panel.get("marks", ()) if "handle" in mark]
    dots = [mark["handle"] for mark in panel.get("marks", ()) if "handle" in mark and mark["type"] == "Dot"]
    takers = {
        "space": [{"key": None}],
        "mark": handles,
        "connect": dots,
        "type": [handle for handle in handles if "entry" in handle],
        "drag": [handle for handle in handles if handle["drag"]],
    }
    for tool in panel.get("tools", ()):
        for action, some in takers.items():
            if some and tool.get(f"on_{action}"):
                first, second = (some[place]["key"] for place in rng.integers(len(some), size=2))
                x, y = rng.uniform(0, 4, 2).round(1).tolist()
                gesture = {"key": first, "other": second, "x": x, "y": y, "text": text}
                yield {"action": action, "tool": tool["name"], "gesture": gesture}


@pytest.mark.slow
@pytest.mark.parametrize("page", dict.fromkeys(name.partition("/")[0] for name in NAMES))
def test_random_edits(page):
    for name in NAMES:
        if name.startswith(f"{page}/") and find_spec(name).type == "build":
            edit_at_random(IdeaAttempt(name, 0), np.random.default_rng(0))


def edit_at_random(attempt, rng, count=12):
    for _ in range(count):
        edits = list(possible_edits(json.loads(json.dumps(attempt.header())), rng))
        edit = edits[rng.integers(len(edits))] if edits else {"action": "undo"}
        attempt.handle({"id": attempt.id, "do": "edit", "edit": edit})
        assert all(fault.feedback for fault in attempt.question.faults(attempt.bench.problem)), attempt.name
    assert IdeaAttempt.restored(attempt.saved()).bench.problem == attempt.bench.problem
    attempt.finish()
    assert attempt.header()["solution"]["links"]
