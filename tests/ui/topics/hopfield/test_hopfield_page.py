"""Exercises entered through the page's controls."""

from fractions import Fraction

import engine
from tests.ui.visit import Visit

# UNSW COMP9444, exercises on Hopfield networks: www.cse.unsw.edu.au/~billw/cs9444/exercises/soln-ex-hopfield.html
MEMORIES = "1 -1 1 -1 1 1\n1 1 1 -1 -1 -1"
WEIGHTS = """0 -0.2 0.2 -0.2 -0.2
-0.2 0 -0.2 0.2 0.2
0.2 -0.2 0 -0.2 -0.2
-0.2 0.2 -0.2 0 0.2
-0.2 0.2 -0.2 0.2 0"""


def typed_weights(text):
    return (
        Visit("hopfield", view="recall").choose("The weights are", "Typed in").type("Weights W", text, "0,0")
    )


def test_two_memories_divided_by_n():
    visit = Visit("hopfield", view="weights").type("Patterns", MEMORIES, "0,0").choose("Weights", "W divided")
    answer = engine.solve(visit.problem).answer
    assert (3 * answer["weights"][:2]).tolist() == [[0, 0, 1, -1, 0, 0], [0, 0, 0, 0, -1, -1]]
    assert answer["stable"] == [True, True]


def test_a_given_matrix_with_three_ties():
    visit = (
        typed_weights(WEIGHTS)
        .type("Initial state", "1 1 1 1 -1", "0,0")
        .choose("When the net input is 0", "h = 0 keeps")
    )
    assert engine.solve(visit.problem).state(2).tolist() == [1, -1, 1, 1, -1]
    fields = engine.solve(visit.choose("Update", "Synchronous").problem).working(0).lines[0].value
    assert fields.tolist() == [0, Fraction(-2, 5), 0, Fraction(-2, 5), 0] and not visit.messages


def test_weights_and_thresholds_follow_the_size_and_the_views():
    visit = typed_weights("0 1\n1 0").type("Thresholds θ", "0.5 -1", "0,0").type("Neurons n", "3")
    assert visit.problem["weights"] == [[0, 1, 0], [1, 0, 0], [0, 0, 0]]
    assert visit.problem["thresholds"] == [0.5, -1, 0]
    before = visit.problem
    assert visit.view("states").problem == before
    assert visit.view("weights").problem["patterns"]
    assert visit.choose("When the net input is 0", "h = 0 keeps").view("recall").problem == before | {
        "at_zero": "keeps"
    }
    visit.view("weights").type("Patterns", MEMORIES, "0,0").view("recall")
    assert visit.problem["weights"] is None and len(visit.problem["patterns"][0]) == 6


def test_switching_back_restores_the_patterns():
    visit = Visit("hopfield", view="recall")
    before = visit.problem
    visit.choose("The weights are", "Typed in")
    assert engine.solve(visit.problem).answer["energies"] == engine.solve(before).answer["energies"]
    assert visit.choose("The weights are", "From patterns").problem == before


def test_a_matrix_that_is_not_square_is_refused():
    assert "must be square" in typed_weights("0 1 2\n1 0 2").messages[0]


def test_the_noise_slider_damages_the_same_pattern_at_every_position():
    visit = Visit("hopfield")
    letter, flipped = visit.problem["patterns"][0], set()
    assert visit.control("Wrong pixels")["value"] == 20
    for count in (0, 10, 50, 60, 100):  # from 50 on, other letters are nearer
        start = visit.use("Wrong pixels", value=count).problem["start"]
        earlier, flipped = flipped, {k for k in range(100) if start[k] != letter[k]}
        assert len(flipped) == count == visit.control("Wrong pixels")["value"] and earlier <= flipped


def test_the_noise_slider_takes_the_pattern_that_a_drawing_is_nearest_to():
    first, second = [1] * 8 + [-1] * 8, [1, -1] * 8
    problem = {"kind": "hopfield_pictures", "patterns": [first, second], "start": [-1, *second[1:]]}
    visit = Visit("hopfield", problem)
    assert visit.control("Wrong pixels")["value"] == 1
    assert visit.use("Wrong pixels", value=0).problem["start"] == second
