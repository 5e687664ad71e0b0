"""The page that shows a deck, on decks and numbers of this test's own."""

import json
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.visit import Visit, token
from ui.session.session import Address

NETWORK = {
    "kind": "backprop",
    "inputs": [3],
    "targets": [1],
    "layers": [{"weights": [[2]], "biases": [0], "activation": "linear"}],
}
WEIGHT = {"field": "layers.0.weights.0.0", "label": "Weight", "low": 0, "high": 4, "step": 0.5}
SIMULATION = {"page": "backprop", "view": "neurons", "problem": NETWORK, "step": 1}
CHOICE = {"text": "Up or down?", "options": [{"text": "Up"}, {"text": "Down", "right": True}]}


def open_deck(*slides, **query):
    return Visit("lesson", deck=token({"format": "neurostep-deck", "version": 1, "slides": slides}), **query)


def run_of(visit):
    return json.loads(zlib.decompress(visit.session.respond(visit.address, []).scene))


def loss_shown(visit):
    (box,) = [mark for mark in run_of(visit)["scene"]["panels"][0]["marks"] if mark.get("id") == "L"]
    return box["label"]["$each"][0] if isinstance(box["label"], dict) else box["label"]


@pytest.mark.parametrize(
    ("number", "place"), [("", 0), ("2", 1), ("3", 2), ("99", 2), ("0", 0), ("-1", 0), ("two", 0), ("²", 0)]
)
def test_a_link_opens_the_nearest_slide(number, place):
    assert open_deck(*({"title": title} for title in "abc"), slide=number).header["title"] == "abc"[place]


def test_a_slide_has_only_the_steps_marks_and_controls_that_it_names():
    parts = {
        "panels": [{"keep": ["L", "y[1]"], "notes": [{"text": "<b>", "at": [1, 2]}]}],
        "controls": ["rate"],
    }
    visit = open_deck({"simulation": SIMULATION | parts | {"last": -3, "sliders": [WEIGHT]}})
    run = run_of(visit)
    (panel,) = run["scene"]["panels"]
    assert run["frames"] == [1, 2, 3]
    assert {mark.get("id") or mark.get("text") for mark in panel["marks"]} == {"L", "y[1]", "<b>", None}
    assert panel["tools"] == []
    assert [control["label"] for control in visit.header["main"]] == ["Weight", "Learning rate η"]


def test_a_control_that_the_slide_leaves_out_cannot_be_used():
    visit = open_deck({"simulation": SIMULATION})
    assert visit.send("control", name="inputs.0", value=1).header["notice"]
    assert loss_shown(visit) == "25"


def test_an_edit_outlasts_other_slides_and_a_restart_until_the_slide_starts_again():
    visit = open_deck({"simulation": SIMULATION | {"sliders": [WEIGHT]}}, {"title": "Next"})
    assert loss_shown(visit) == "25"  # (2 × 3 − 1)²
    visit.send("control", name=WEIGHT["field"], value=1).send("go", to=1).restart()
    assert visit.header["title"] == "Next"
    assert loss_shown(visit.send("go", to=0)) == "4"
    assert loss_shown(visit.send("restart")) == "25"
    assert not visit.header["can_restart"]


def test_a_mistyped_value_stays_in_its_box_beside_the_old_picture():
    visit = open_deck({"simulation": SIMULATION | {"sliders": [WEIGHT]}})
    (slider,) = visit.send("control", name=WEIGHT["field"], text="1..5", cell="").header["main"]
    assert slider["refused"][""]["text"] == "1..5"
    assert loss_shown(visit) == "25"


def test_an_edit_that_was_meant_for_the_last_slide_changes_nothing():
    first = {"simulation": SIMULATION | {"sliders": [WEIGHT]}}
    visit = open_deck(first, {"simulation": first["simulation"] | {"result": True}})
    late = visit.event("control", name=WEIGHT["field"], value=1)
    visit.send("go", to=1).session.respond(visit.address, [late | {"number": next(visit.numbers)}])
    assert loss_shown(visit) == "25"


def test_an_answer_shows_what_follows_and_is_remembered():
    visit = open_deck({"simulation": SIMULATION, "choice": CHOICE | {"then": SIMULATION | {"step": -1}}})
    assert visit.send("choose", option=7).header["choice"]["chosen"] is None
    assert visit.send("choose", option=0).restart().header["choice"]["chosen"] == 0
    assert run_of(visit)["frames"] == [5]
    assert run_of(visit.send("restart"))["frames"] == [1]


def test_the_simulator_opens_the_edited_problem_and_can_lead_back():
    visit = Visit("lesson", topic="backprop", slide="2").send("control", name=WEIGHT["field"], value=3)
    page, query = visit.header["simulator"].split("?")
    parameters = dict(part.split("=") for part in query.split("&"))
    assert (page, parameters["topic"], parameters["slide"]) == ("backprop", "backprop", "2")
    visit.address = Address(page, **parameters)
    assert visit.problem["layers"][0]["weights"] == [[3]]


def test_a_closing_question_keeps_its_numbers_and_its_answer():
    visit = open_deck(
        {"questions": ["backprop/which-way-a-weight-changes", "backprop/five-steps-of-training"]}
    )
    question = visit.header["questions"]["question"]
    visit.send("idea", id=question["id"], do="reveal").send("question", to=1).restart()
    assert visit.header["questions"]["verdicts"] == ["wrong", ""]
    assert visit.send("question", to=0).header["questions"]["question"]["text"] == question["text"]


@pytest.mark.parametrize(
    ("slide", "cause"),
    [
        ({"simulation": SIMULATION | {"page": "../app"}}, "no topic called"),
        ({"simulation": SIMULATION | {"view": "training"}}, "kind backprop_training"),
        ({"simulation": SIMULATION | {"problem": NETWORK | {"rate": -1}}}, "rate"),
        ({"simulation": SIMULATION | {"sliders": [WEIGHT | {"field": "__class__"}]}}, "no number at"),
        ({"simulation": SIMULATION | {"sliders": [WEIGHT | {"step": 1e-9}]}}, "1,000 times"),
        ({"simulation": SIMULATION, "task": "backprop/none"}, "none called"),
        ({"questions": ["backprop/none"]}, "none called"),
        ({"choice": CHOICE | {"options": [{"text": "a"}, {"text": "b"}]}}, "must be right"),
        ({"claims": ["1 + 1"]}, "not a known field"),
    ],
)
def test_a_faulty_deck_says_why(slide, cause):
    assert cause in open_deck(slide).header["link_error"]


@pytest.mark.parametrize("query", [{"topic": "none"}, {"deck": "abc"}, {"deck": token(NETWORK)}])
def test_a_faulty_link_offers_the_lessons(query):
    header = Visit("lesson", **query).send("go", to=1).header
    assert header["link_error"] and len(header["topics"]) == 22


STEPS = st.none() | st.integers(-20, 20)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(step=STEPS, first=STEPS, last=STEPS, predict=st.booleans(), panel=st.integers(0, 2))
def test_any_steps_and_panels_give_a_picture_within_the_run(step, first, last, predict, panel):
    parts = {"step": step, "first": first, "last": last, "predict": predict, "panels": [{"panel": panel}]}
    run = run_of(open_deck({"simulation": SIMULATION | parts}))
    assert run["scene"]["panels"]
    assert run["frames"] == list(range(run["frames"][0], run["frames"][-1] + 1))
    assert run["frames"][0] >= 0 and run["frames"][-1] <= 5


def test_what_a_browser_stored_in_version_1_opens():
    visit = open_deck({"simulation": SIMULATION | {"sliders": [WEIGHT]}, "choice": CHOICE}, {"title": "Next"})
    stored = json.loads((Path(__file__).parents[2] / "version-1-reading.json").read_text("utf-8"))
    visit.records = stored
    assert visit.restart().header["title"] == "Next"
    assert visit.send("go", to=0).header["choice"]["chosen"] == 1
    assert loss_shown(visit) == "4"
