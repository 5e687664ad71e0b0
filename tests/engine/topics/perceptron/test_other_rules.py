"""The rules that add ηyx, the dead zone, labels ±1, and problems with one class."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.practice.questions import random_question, set_question
from engine.topics.perceptron.learning_rule import KIND
from tests.test_every_kind import assert_true_working

AND = {"points": [[1, 1], [1, 0], [0, 1], [0, 0]], "labels": [1, -1, -1, -1]}
TENTHS = st.integers(-6, 6).map(lambda tenths: Fraction(tenths, 10))


def solve(**fields):
    return engine.solve({"kind": "perceptron", **fields})


def final(trace):
    return [*trace.answer["final_weights"], trace.answer["final_bias"]]


@pytest.mark.parametrize(("dead_zone", "expected"), [(0.2, [2, 3, -4]), (1.5, [4, 5, -7])])
def test_and_with_a_dead_zone(dead_zone, expected):
    assert final(solve(**AND, coding="bipolar", rule="target", dead_zone=dead_zone)) == expected


@pytest.mark.parametrize("epochs", [1, None])
def test_hebbs_rule_makes_one_pass(epochs):
    points = [[1, 1, 1], [1, 1, 1], [1, -1, -1], [1, -1, -1]]
    trace = solve(points=points, labels=[1, -1, 1, 1], rule="hebb", epochs=epochs)
    assert final(trace) == [2, -2, -2, 2] == [*trace.answer["weights"], trace.answer["bias"]]
    assert trace.summary() == "After 1 epoch: w = (2, −2, −2), b = 2, with 1 of 4 misclassified."


def test_one_sample():
    trace = solve(points=[[3, 4, 4]], labels=[1], weights=[-0.5, -0.8, -0.8], rate=0.1, epochs=1)
    assert (
        final(trace) == [-0.2, -0.4, -0.4, 0.1] == [*trace.answer["last_weights"], trace.answer["last_bias"]]
    )


def test_adaline_without_a_bias():
    fields = {"points": [[1, 2], [2, 0], [2, 2]], "labels": [1, 0, 1], "rate": 0.1, "epochs": 1}
    trace = engine.solve({"kind": "adaline", **fields, "bias_frozen": True})
    assert [*trace.answer["weights"], trace.answer["bias"]] == pytest.approx([0.036, 0.376, 0])
    # The normal equations are 9w₁ + 6w₂ = 1 and 6w₁ + 8w₂ = 4.
    assert trace.answer["least_squares"] == pytest.approx([-4 / 9, 5 / 6, 0])
    assert [line.name for line in trace.working(0).lines] == ["z@0", "e@0", "w1@1", "w2@1"]
    assert "Keep b fixed" in trace.exercise().text and not trace.perceptron.w[:, -1].any()


def test_labels_of_minus_one_choose_their_coding_unless_it_is_given():
    problem = solve(**AND).problem
    assert (problem.labels, problem.coding) == ((1, 0, 0, 0), "bipolar")
    assert solve(**AND, coding="binary").problem.coding == "binary"
    assert engine.solve({"kind": "separability", **AND}).answer["separable"]


@given(
    st.lists(st.tuples(TENTHS, TENTHS, st.sampled_from([1, -1])), min_size=1, max_size=5),
    st.sampled_from(["error", "target", "hebb"]),
    st.sampled_from([None, 0, Fraction(1, 10), Fraction(1, 3), 10**15]),
    st.sampled_from(["bias", "threshold"]),
)
def test_every_rule_matches_fractions_and_its_working_is_true(rows, rule, m, bias_form):
    points, labels = np.array(rows, float)[:, :2].tolist(), [row[2] for row in rows]
    settings = {"rule": rule, "dead_zone": m and float(m), "bias_form": bias_form, "coding": "bipolar"}
    trace = solve(points=points, labels=labels, rate=0.1, epochs=4, **settings)

    def output(w, x):
        z = w @ [*x, 1]
        return 0 if m is not None and -m <= z <= m else 1 if z >= 0 else -1

    w, mistakes, known = np.zeros(3, object), [], {}
    while len(mistakes) < 4 and (rule == "hebb" or 0 not in mistakes):
        mistakes.append(0)
        for *x, y in rows:
            error = y - output(w, x)
            mistakes[-1] += error != 0
            w = w + np.array([*x, 1]) * Fraction(
                {"error": error, "target": y * bool(error), "hebb": y}[rule], 10
            )
    assert (final(trace), trace.answer["mistakes"].tolist()) == (list(map(float, w)), mistakes)
    best = np.array([Fraction(str(value)) for value in (*trace.answer["weights"], trace.answer["bias"])])
    assert trace.answer["misclassified"] == sum(output(best, x) != y for *x, y in rows)
    for step in range(trace.steps):
        assert_true_working(trace.working(step), known, f"step {step}")


@pytest.mark.slow
def test_a_compiled_run_with_a_dead_zone_matches_a_plain_one(monkeypatch):
    fields = {**AND, "rule": "target", "dead_zone": 400}
    compiled = solve(**fields)
    monkeypatch.setattr("engine.topics.perceptron.exact_training.MAX_PLAIN_STEPS", 10**9)
    plain = compiled.history.unit.run(compiled.history.epochs)
    assert compiled.steps > 5000 and compiled.answer["converged"]
    assert np.array_equal(plain.w, compiled.history.w)


def test_a_rule_that_cannot_learn_from_zeros_says_so():
    trace = solve(**AND, coding="binary", rule="target")
    assert trace.summary().endswith("try labels ±1.") and "frozen" not in trace.summary()
    assert "ηyx is zero" in trace.working(1).sentence


def test_a_question_states_the_rule_and_the_dead_zone_and_is_marked():
    problem = KIND.examples["AND with a dead zone"]
    text = set_question(problem).exercise.text
    assert "m = 0.2" in text and "ηyx" in text
    marks = engine.mark(problem, {"z@1": "2", "y@1": "1", "e@1": "-2", "w1@2": "-1"})
    assert [marked.verdict for marked in marks.values()] == ["right", "right", "wrong", "carried"]
    assert (
        "Wrong: e = y − ŷ. Right: in this rule, e is the target y of a misclassified sample."
        in marks["e@1"].notes
    )


def test_the_hebb_example_learns_the_majority():
    trace = engine.solve(KIND.examples["Hebbian learning with three inputs"])
    assert final(trace) == [2, 2, 2, 0] and trace.answer["misclassified"] == 0


@pytest.mark.slow
def test_the_questions_use_every_rule():
    names = ("perceptron", "perceptron/other_rules")
    problems = [random_question(name, 3, seed).problem for name in names for seed in range(30)]
    rules = {(problem.rule, problem.dead_zone is not None) for problem in problems}
    assert rules == {("error", False), ("target", False), ("target", True), ("hebb", False)}
