"""The wiring tools, and the scenes at the extremes of size."""

import json
import zlib
from contextlib import suppress
from itertools import combinations
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InputError
from engine.kinds import find_kind, validate
from pages.mp_neuron import VIEWS
from ui.rendering import render
from ui.scene import Gesture
from ui.topics.mp_neuron.wiring import tools, with_inputs, with_new_unit

TOOLS = {tool.name: tool for tool in tools("")}
XOR = find_kind("mp_network").examples["XOR"]


def use(problem, tool, action, **gesture):
    return problem.replace(**getattr(TOOLS[tool], f"on_{action}")(problem, Gesture(**gesture)))


def wires(problem):
    return {unit.name: (" ".join(unit.excite), " ".join(unit.inhibit)) for unit in problem.units}


def diagrams(problem):
    view = next(view for view in VIEWS if view.kind == problem.kind)
    panels = json.loads(zlib.decompress(render(view, problem, None, 4).payload))["scene"]["panels"]
    return [panel for panel in panels if panel["type"] == "Diagram"]


def assert_on_the_sheet(problem):
    assert diagrams(problem)
    for panel in diagrams(problem):
        for dot in (mark for mark in panel["marks"] if mark["type"] == "Dot"):
            assert dot["r"] <= dot["x"] <= panel["width"] - dot["r"]
            assert dot["r"] <= dot["y"] <= panel["height"] - dot["r"]


def test_units_added_by_the_button_cover_no_other():
    problem = XOR
    for _ in range(6):
        problem = problem.replace(**with_new_unit(problem))
    dots = [mark for mark in diagrams(problem)[0]["marks"] if mark["type"] == "Dot"]
    assert len(dots) == 11
    assert all(dist((a["x"], a["y"]), (b["x"], b["y"])) > a["r"] + b["r"] for a, b in combinations(dots, 2))
    assert_on_the_sheet(problem)


def test_wires_are_doubled_replaced_flipped_and_erased():
    ends = {"key": ["input", "x1"], "other": ["unit", "h1"]}
    doubled = use(XOR, "Excite", "connect", **ends)
    assert wires(doubled)["h1"] == ("x1 x1", "x2")
    assert wires(use(doubled, "Inhibit", "connect", **ends))["h1"] == ("", "x2 x1")
    wire = ["wire", "h1", "excite", "x1"]
    assert wires(use(doubled, "Set", "mark", key=wire))["h1"] == ("x1", "x2 x1")
    assert wires(use(doubled, "Erase", "mark", key=wire))["h1"] == ("x1", "x2")


def test_renaming_and_erasing_reach_the_wires():
    renamed = use(XOR, "Set", "type", key=["name", "x1"], text="rain")
    assert (renamed.inputs, wires(renamed)["h2"]) == (("rain", "x2"), ("x2", "rain"))
    erased = use(XOR, "Erase", "mark", key=["input", "x1"])
    assert (erased.values, wires(erased)["h1"]) == ((0,), ("", "x2"))
    assert XOR.replace(**with_inputs(XOR, 3)).values == (1, 0, 0)
    assert wires(XOR.replace(**with_inputs(XOR, 1)))["h1"] == ("x1", "")


@pytest.mark.slow
@given(st.data(), st.sampled_from([XOR, find_kind("mp_challenge").examples["Parity"]]))
def test_any_gestures_leave_a_drawing(data, problem):
    for _ in range(6):
        marks = [mark for mark in diagrams(problem)[0]["marks"] if "handle" in mark]
        mark = data.draw(st.sampled_from(marks))
        other = data.draw(st.sampled_from([mark for mark in marks if mark["type"] == "Dot"]))
        actions = [
            ("Neuron", "space"),
            ("Erase", "mark"),
            ("Set", "type" if "entry" in mark["handle"] else "mark"),
        ]
        actions += [("Excite", "connect"), ("Inhibit", "connect")] * (mark["type"] == "Dot")
        actions += [("Set", "drag")] * bool(mark["handle"]["drag"])
        x, y = (data.draw(st.sampled_from([0, 100, 320])) for _ in "xy")
        text = data.draw(st.sampled_from(["", "2", "-1/3", "1e9", "y", "<b>#\\"]))
        keys = {"key": mark["handle"]["key"], "other": other["handle"]["key"]}
        with suppress(InputError):
            problem = use(problem, *data.draw(st.sampled_from(actions)), x=x, y=y, text=text, **keys)
        assert_on_the_sheet(problem)


INPUTS = [f"x{i}" for i in range(12)]
WIDE = [{"name": f"h{i}", "threshold": 3, "excite": INPUTS[i % 6 :][:6]} for i in range(64)]
DEEP = [{"name": f"h{i}", "threshold": 0, "inhibit": [f"h{i - 1}" if i else "x0"]} for i in range(64)]


@pytest.mark.parametrize(
    "problem",
    [
        {"kind": "mp_network", "inputs": INPUTS, "units": WIDE, "every_row": True},
        {"kind": "mp_network", "inputs": INPUTS, "units": DEEP},
        {"kind": "mp_challenge", "inputs": INPUTS[:5], "units": DEEP, "goal": "x0", "output": "h63"},
        *(
            {"kind": kind, "outputs": outputs}
            for kind in ("mp_synthesis", "mp_single_unit")
            for outputs in ([0, 0], [1, 1], [0] * 32, [1] * 32, [0] + [1] * 31)
        ),
    ],
)
def test_the_smallest_and_largest_problems_draw(problem):
    assert_on_the_sheet(validate(problem))
