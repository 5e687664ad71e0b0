"""A preview shows what letting go would give, and an edit's picture comes with the working of nearby steps."""

import json
import random
import zlib
from importlib import import_module

import pytest

from tests.ui.visit import Visit
from ui import previews
from ui.catalogue import TOPICS
from ui.host.load import Load, Run

THE_END = 2**53 - 1
ALL_VIEWS = [(topic.stem, view) for topic in TOPICS for view in import_module(f"pages.{topic.stem}").VIEWS]
MAIN_PAGES = [
    "membrane",
    "mp_neuron",
    "perceptron",
    "activations",
    "backprop",
    "hopfield",
    "lstm",
    "pagerank",
    "time_series",
]


def run_of(visit):
    return json.loads(zlib.decompress(visit.session.respond(visit.address, []).scene))


def preview(visit, **event):
    """The header and the run of the answer."""
    view = visit.header["view"].partition("/")[2]
    request = visit.event("preview", of={"view": view, **event})
    screen = visit.session.respond(visit.address, [request])
    assert screen.header["preview"] == request["number"]
    return screen.header, screen.scene and json.loads(zlib.decompress(screen.scene))


def at_frame(value, frame):
    if isinstance(value, dict) and "$each" in value:
        each = value["$each"]
        return at_frame(each[str(frame) if isinstance(each, dict) else frame], frame)
    if isinstance(value, dict):
        return [(name, at_frame(item, frame)) for name, item in value.items()]
    if isinstance(value, list):
        return [at_frame(item, frame) for item in value]
    return f"{value:.3e}" if isinstance(value, float) else value


def working_at(run, frame):
    working = run["working"][frame]
    return working | {"lines": [(run["templates"][line[0]], *line[1:]) for line in working["lines"]]}


@pytest.mark.parametrize("page", MAIN_PAGES)
def test_a_preview_of_any_slider_is_the_frame_that_letting_go_gives(page):
    rng = random.Random(page)
    visit = Visit(page)
    for name in [spec["name"] for spec in visit.controls if spec["type"] == "slider"]:
        slider = next(spec for spec in visit.controls if spec["name"] == name)
        move = {"name": name, "value": rng.choice(slider["stops"]), "at": rng.choice([0, 3, THE_END])}
        problem, records = visit.problem, dict(visit.records)
        _, shown = preview(visit, action="control", **move)
        assert visit.send("wake").problem == problem and visit.records == records
        whole, frame = run_of(visit.send("control", **move)), shown["frame"]
        assert shown["summary"] == whole["summary"] and shown["frames"] == whole["frames"]
        assert working_at(shown, frame) == working_at(whole, frame)
        assert sum(each is not None for each in shown["working"]) == 1
        assert at_frame(shown["scene"], frame) == at_frame(whole["scene"], frame)


def test_a_dragged_point_is_previewed_with_its_working():
    problem = {
        "kind": "perceptron",
        "points": [[1, 1], [-1, -1]],
        "labels": [1, 0],
        "weights": [1, 2],
        "bias": 0,
    }
    visit = Visit("perceptron", problem)
    panel = run_of(visit)["scene"]["panels"][0]
    key = next(mark["handle"]["key"] for mark in panel["marks"] if mark.get("handle") and mark.get("x") == 1)
    tool = next(tool["name"] for tool in panel["tools"] if tool.get("on_drag"))
    _, shown = preview(visit, action="drag", tool=tool, panel=0, gesture={"key": key, "x": 3, "y": 2}, at=0)
    assert shown["working"][0]["lines"][0][1][-1] == "7"  # z = 1 × 3 + 2 × 2
    assert visit.problem["points"] == [[1, 1], [-1, -1]]


def test_each_drag_is_one_step_of_undo_and_so_is_a_run_of_key_presses():
    visit = Visit("pagerank")
    for value, dragged in [(0.5, True), (0.6, True), (0.7, False), (0.8, False)]:
        visit.send("control", name="damping", value=value, dragged=dragged)
    assert [visit.send("undo").problem["damping"] for _ in range(3)] == [0.6, 0.5, 0.85]


def test_a_refused_value_a_missing_slider_and_a_locked_link_give_no_picture():
    move = {"action": "control", "name": "damping", "value": 0.5, "at": 0}
    assert preview(Visit("pagerank"), **move)[1]
    assert not preview(Visit("pagerank"), **move | {"value": 7})[1]
    assert not preview(Visit("pagerank"), **move | {"name": "gone"})[1]
    assert not preview(Visit("pagerank", controls="locked"), **move)[1]


@pytest.mark.parametrize("limit", ["_MAX_SECONDS", "_MAX_CHARACTERS"])
def test_slow_or_large_work_is_not_previewed(monkeypatch, limit):
    monkeypatch.setattr(previews, limit, -1)
    header, shown = preview(Visit("pagerank"), action="control", name="damping", value=0.5, at=0)
    assert header["is_slow"] and not shown


def test_an_answered_preview_is_not_answered_again():
    visit = Visit("pagerank")
    request = visit.event(
        "preview", of={"view": "ranks", "action": "control", "name": "damping", "value": 0.5, "at": 0}
    )
    first, second = (visit.session.respond(visit.address, [request]).header for _ in range(2))
    assert "preview" in first and second["module"] == "topic"


def test_an_edit_brings_the_working_nearby_and_at_both_ends_and_the_rest_on_request():
    visit = Visit("membrane")
    assert all(run_of(visit)["working"])
    part = run_of(visit.send("control", name="current", value=17, at=THE_END))
    scene, count = visit.header["scene"], len(part["working"])
    worked = [frame for frame, working in enumerate(part["working"]) if working]
    assert visit.header["partial"] and worked == [0, 1, *range(count - 5, count)]
    whole = run_of(visit.send("working"))
    assert not visit.header["partial"] and visit.header["scene"] == scene and all(whole["working"])
    assert all(working_at(part, frame) == working_at(whole, frame) for frame in worked)


@pytest.mark.slow
@pytest.mark.parametrize(("page", "view"), ALL_VIEWS, ids=[f"{page}/{view.name}" for page, view in ALL_VIEWS])
def test_each_view_has_its_main_controls_in_the_player(page, view):
    main = Visit(page, view=view.name).header["main"]
    assert len(view.main) in (1, 2) or not view.controls
    # This view has one or the other, depending on how its widths are set.
    expected = ["sigma"] if (page, view.name) == ("rbf", "xor") else view.main
    assert [spec["name"] for spec in main] == ["example", *expected, "caption"]


@pytest.mark.parametrize(
    "page", ["membrane", "perceptron", "activations", "backprop", "pagerank", "time_series"]
)
def test_a_main_page_opens_with_a_slider_beside_the_picture(page):
    assert "slider" in [spec["type"] for spec in Visit(page).header["main"]]


def test_a_link_may_name_an_example():
    name, example = list(import_module("pages.pagerank").VIEWS[0].engine.examples.items())[2]
    for written in (name, "3"):
        assert Visit("pagerank", example=written).problem == json.loads(example.as_json)
    assert "no example of that name" in Visit("pagerank", example="0").header["link_error"]


def advice_after(edits, draggers):
    """Each run takes 6 ms, and so 10 ms with Streamlit's share. All fall within the two seconds that count."""
    load = Load()
    load.add(Run(0, 60, ""))  # this one is too long ago
    for _ in range(edits):
        load.add(Run(100, 0.006, ""))
    return [load.add(Run(100, 0.006, f"visit {number}")) for number in range(draggers)][-1]


def test_previews_share_the_time_that_edits_leave():
    assert advice_after(edits=0, draggers=1).preview_period < 1 / 50
    assert advice_after(edits=140, draggers=30).preview_period == pytest.approx(30 * 0.01 / (0.9 - 0.7))


def test_previews_stop_before_the_server_is_called_busy():
    full, overfull = advice_after(edits=200, draggers=1), advice_after(edits=500, draggers=1)
    assert full.preview_period >= 10 and not full.is_busy and overfull.is_busy
