"""Networks that are given by their weights and thresholds."""

from fractions import Fraction

import numpy as np
import pytest

import engine
from engine.practice.marking import mark
from engine.practice.questions import set_question
from pages.hopfield import VIEWS
from tests.test_every_kind import assert_true_working
from ui.rendering import render

FOUR = {
    "weights": [[0, 3, 3, 0], [3, 0, 3, -3], [3, 3, 0, -1], [0, -3, -1, 0]],
    "thresholds": [0.5, 1.5, -0.5, 0.5],
    "start": [1, 1, -1, 1],
}


def solve(**fields):
    return engine.solve({"kind": "hopfield", **fields})


def test_weights_and_thresholds():
    answer = solve(**FOUR, update="asynchronous", order=[0, 1, 2, 3]).answer
    assert answer["final"] == [-1, -1, -1, 1] and answer["verdict"] == "stable"
    assert answer["energies"][0] == 8 and answer["energies"][-1] == -14


@pytest.mark.parametrize(("at_zero", "state"), [("fires", 1), ("silent", -1)])
def test_a_tie_of_tenths_is_exact(at_zero, state):
    weights = [[0, 0.1, 0.2], [0.1, 0, 0], [0.2, 0, 0]]
    trace = solve(weights=weights, thresholds=[0.3, 0, 0], start=[1, 1, 1], at_zero=at_zero)
    assert [line.value for line in trace.working(1).lines[:2]] == [0, state]


@pytest.mark.parametrize(("update", "period"), [("synchronous", 4), ("asynchronous", 2)])
def test_asymmetric_weights_end_in_a_cycle(update, period):
    trace = solve(weights=[[0, 1], [-1, 0]], start=[1, 1], update=update)
    assert (trace.answer["verdict"], trace.answer["period"]) == ("cycle", period)
    assert "not symmetric" in trace.summary()


def test_a_very_long_cycle_is_refused():
    """A ring of 64 neurons that inverts once repeats after 128 updates."""
    ring = np.roll(np.eye(64), 1, axis=0)
    ring[0] *= -1
    with pytest.raises(engine.InputError, match="weights: no state repeats within 100 updates"):
        solve(weights=ring.tolist(), start=[1] * 64, update="synchronous")


@pytest.mark.slow
@pytest.mark.parametrize("update", ["asynchronous", "synchronous"])
@pytest.mark.parametrize("seed", range(12))
def test_any_matrix_follows_the_definitions(seed, update):
    rng, n, off = np.random.default_rng(seed), (2, 4, 6, 10)[seed % 4], -(seed % 2)
    denominator = (10, 3, 10**20)[seed % 3]
    whole = rng.integers(-3, 4, (n, n))
    W = (whole + whole.T if seed < 4 else whole).astype(object) * Fraction(1, denominator)
    theta, s = rng.integers(-2, 3, n).astype(object) * Fraction(1, denominator), rng.choice([1, off], n)
    numbers = {"weights": W.astype(float).tolist(), "thresholds": theta.astype(float).tolist()}
    trace = solve(**numbers, start=s.tolist(), update=update, states="bipolar" if off else "binary")
    known = {}
    for step in range(trace.steps):
        if step:
            chosen = slice(None) if update == "synchronous" else (step - 1) % n
            s[chosen] = np.where(W @ s >= theta, 1, off)[chosen]
        assert (trace.state(step) == s).all() and trace.energy(step) == -(s @ W @ s) / 2 + theta @ s
        assert_true_working(trace.working(step), known, step)
    for view in VIEWS[2:4]:
        assert render(view, trace.problem, None, 4).payload


@pytest.mark.parametrize("n", [4, 12])
def test_thresholds_can_make_a_stored_pattern_unstable(n):
    trace = solve(patterns=[[1] * n] * 3, thresholds=[n] + [0] * (n - 1))
    assert trace.answer["final"] == [-1] + [1] * (n - 1) and trace.answer["stable"] == [False] * 3
    assert render(VIEWS[2], trace.problem, None, 4).payload


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"weights": [[0, 1], [1]]}, r"weights\[1\]: needs 2"),
        ({"weights": None}, "patterns: is missing"),
        ({"patterns": [[1, 1, 1, 1]]}, "either weights or patterns"),
        ({"thresholds": [1]}, "thresholds: needs 4"),
        ({"start": []}, "start: needs 4"),
    ],
)
def test_bad_input_is_named(changes, message):
    with pytest.raises(engine.InputError, match=message):
        solve(**FOUR | changes)


def test_the_question_gives_the_thresholds_and_notices_when_they_are_left_out():
    question = set_question(solve(**FOUR, update="synchronous").problem)
    assert question.exercise.givens[1].rows == [FOUR["thresholds"]]
    assert (
        "Wrong: the threshold is left out. Right: subtract θ from the weighted sum."
        in mark(question.solution, {"h@0": "0 -3 5 -2"})["h@0"].notes
    )
