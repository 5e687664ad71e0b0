"""Editing the sequence and the size of an LSTM cell."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import engine
from engine.topics.lstm.cell import KIND
from tests.ui.visit import Visit
from ui.topics.lstm.editor import resized, with_sequence


@pytest.mark.parametrize("stacking", ["h_first", "x_first"])
def test_a_new_input_or_unit_leaves_the_first_unit_as_it_was(stacking):
    problem = KIND.examples["Gomez’s example"].replace(stacking=stacking)
    wider = problem.replace(**with_sequence(problem, "1, 1/2\n2 3\n\n7; 7"))
    larger = wider.replace(**resized(wider, 3, 3))
    assert_allclose(np.array(engine.solve(larger).answer["h"])[:, :1], engine.solve(problem).answer["h"])
    with pytest.raises(engine.InputError, match="lines 1 and 2 must be equally long"):
        with_sequence(problem, "1 2\n3")


def test_a_published_cell_with_two_units():
    """Problem 59 of Deep-ML (github.com/Open-Deep-ML/DML-OpenProblem)."""
    visit = Visit("lstm").press("Start my own").type("Sequence", "(0.1, 0.2) (0.3, 0.4)")
    visit.type("Units in the cell", "2")
    visit.type("Weights and biases", "0.1 0.2 0.3 0.4 0.1\n0.5 0.6 0.7 0.8 0.2\n" * 4, "0,0")
    assert_allclose(engine.solve(visit.problem).answer["h"][-1], [0.16613133, 0.40299449])


def test_a_published_cell_with_one_unit():
    """The notebook of github.com/Yasmeen-Akl/DL-lSTM-."""
    visit = Visit("lstm").press("Start my own").type("Sequence", "1 2 3")
    visit.type("Weights and biases", "0.1 0.5 0\n0.2 0.6 0\n0.3 0.7 0\n0.4 0.8 0", "0,0")
    assert_allclose(engine.solve(visit.problem).answer["h"], [[0.2564], [0.6398], [0.8707]], atol=5e-5)


def test_each_unit_has_a_starting_state_that_survives_a_change_of_size():
    visit = Visit("lstm").type("Cell state c₀", "1.5").type("Units in the cell", "2")
    visit.type("Cell state c₀", "-1", "0,1").type("Hidden state h₀", "0.8 -0.1", "0,0")
    assert (visit.problem["c0"], visit.problem["h0"]) == ([1.5, -1], [0.8, -0.1])
    assert "Cell state c₀: (1.5, −1)" in visit.changed_settings
    assert visit.type("Units in the cell", "3").problem["c0"] == [1.5, -1, 0]
    assert visit.type("Units in the cell", "1").problem["c0"] == 1.5
    assert visit.type("Units in the cell", "2").problem["c0"] == [1.5, -1]
    assert "must be at most 100" in visit.type("Cell state c₀", "101", "0,1").messages[0]


def test_a_bias_slider_sets_only_the_unit_that_is_drawn():
    gates = {gate: {"weights": [[1, 2, 3], [4, 5, 6]]} for gate in "fiao"}
    visit = Visit("lstm", {"kind": "lstm", "inputs": [[1]], "gates": gates, "unit": 2})
    changed = visit.use("Input gate bias", value=-3).problem["gates"]
    assert changed["i"] == {"weights": [[1, 2, 3], [4, 5, 6]], "biases": [0, -3]}
    assert not any(bias for gate in "fao" for bias in changed[gate]["biases"])
