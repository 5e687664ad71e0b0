"""The learning rate slider always sets the rate at which training starts."""

import engine
from tests.ui.visit import Visit


def first_epoch(visit):
    return engine.solve(visit.problem).working(1).sentence


def test_after_a_later_rate_from_epoch_0():
    visit = Visit("playground", {"kind": "training", "data": "circle", "epochs": 3, "marked": 0})
    assert "with learning rate 0.3." in first_epoch(visit.use("Learning rate after epoch 0", value=0.3))
    assert visit.control("Learning rate")["value"] == 0.3
    assert "with learning rate 0.01." in first_epoch(visit.use("Learning rate", value=0.01))


def test_in_a_saved_problem_that_changes_the_rate_at_epoch_0():
    changes = [{"epoch": 0, "rate": 0.3}, {"epoch": 2, "rate": 1}]
    visit = Visit("playground", {"kind": "training", "data": "circle", "epochs": 3, "rate_changes": changes})
    assert visit.control("Learning rate")["value"] == 0.3
    assert "with learning rate 0.01." in first_epoch(visit.use("Learning rate", value=0.01))
    assert visit.problem["rate_changes"] == changes[1:]


def test_a_rate_beyond_the_slider_can_be_typed():
    visit = Visit("playground", {"kind": "training", "data": "circle", "epochs": 3})
    assert visit.type("Learning rate", "20").problem["rate"] == 20
