import numpy as np
import pytest

import engine
from engine.topics.hopfield.letters import ALPHABET, letter
from engine.topics.hopfield.pictures import KIND, half_masked, letter_patterns, resized, with_noise


@pytest.mark.parametrize(
    ("name", "pattern", "wrong"),
    [("Noisy letter", 0, 20), ("Half a letter", 2, 10), ("1,024 neurons", 0, 307)],
)
def test_a_damaged_letter_comes_back_in_one_sweep_downhill(name, pattern, wrong):
    problem = KIND.examples[name]
    trace, x = engine.solve(problem), problem.patterns[pattern]
    assert np.not_equal(problem.start, x).sum() == wrong
    assert tuple(trace.state(problem.neurons)) == x == tuple(trace.answer["final"])
    assert (np.diff(trace.answer["energies"])[trace.changes - 1] < 0).all()


def test_the_failures_fail_as_they_claim():
    names = ("Inverted memory", "Spurious mixture", "Two-cycle", "Too many patterns")
    inverse, mixture, cycle, overload = (engine.solve(KIND.examples[name]) for name in names)
    assert inverse.answer["final"] == [-value for value in letter("A", 10, 10)]
    assert mixture.answer["final"] == np.median(mixture.problem.patterns, axis=0).tolist()
    assert (cycle.state(1) == -cycle.state(0)).all() and cycle.answer["overlaps"] == [0]
    assert not any(overload.answer["stable"]) and overload.problem.start == letter("E", 10, 10)
    verdicts = [trace.answer["verdict"] for trace in (inverse, mixture, cycle, overload)]
    assert verdicts == ["inverted", "spurious", "cycle", "spurious"]


@pytest.mark.parametrize("side", [5, 6, 7, 8, 10, 32])
def test_letters_can_be_told_apart(side):
    assert len({letter(name, side, side) for name in ALPHABET}) == 26


def test_damage():
    assert with_noise([1] * 50, 0.1).count(-1) == 5
    assert half_masked([1] * 6, (2, 3)) == half_masked([1] * 6, (1, 6)) == [1, 1, 1, -1, -1, -1]


def test_resizing_redraws_letters_and_scales_the_rest():
    own = [1] * 50 + [-1] * 50
    problem = KIND.model(patterns=[letter("T", 10, 10), own], start=own)
    larger = problem.replace(**resized(problem, 32))
    assert larger.letters() == ["T", None]
    assert larger.patterns[1] == larger.start == (1,) * 512 + (-1,) * 512


@pytest.mark.parametrize("text", ["", "A1", "é", "A" * 27])
def test_only_letters_are_accepted(text):
    with pytest.raises(engine.InputError, match="letters: type 1 to 26"):
        letter_patterns(text, (10, 10))
