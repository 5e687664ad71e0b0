import pytest

import engine
from tests.ui.visit import Visit

POINTS = {"points": [[0, 0], [0.1, 2], [3, 1], [4.3, 1]], "labels": [0, 0, 1, 1]}


@pytest.mark.parametrize(
    ("fields", "tool"),
    [
        ({"kind": "perceptron"}, "Class 0"),
        ({"kind": "perceptron", "coding": "bipolar"}, "Class −1"),
        ({"kind": "adaline"}, "Class −1"),
    ],
)
def test_a_tool_is_named_by_the_target_that_the_working_uses(fields, tool):
    visit = Visit("perceptron", POINTS | fields).draw(tool, "space", x=-1, y=-1)
    assert visit.problem["labels"] == [0, 0, 1, 1, 0]


def test_moving_a_class_changes_the_verdict_and_moving_it_back_restores_it():
    visit = Visit("perceptron", POINTS | {"kind": "separability"})
    start = visit.control("Horizontal position")["value"]
    assert not engine.solve(visit.use("Horizontal position", value=0).problem).answer["separable"]
    assert visit.use("Horizontal position", value=start).problem["points"] == POINTS["points"]
