"""ADALINE and MADALINE."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.practice.questions import random_question
from engine.topics.perceptron import adaline, madaline

ADALINES, MADALINES = adaline.KIND.examples, madaline.KIND.examples


def test_published_and_table():
    trace = engine.solve(ADALINES["AND with ±1 inputs"])
    published = [[1.6, -0.4, 0.4], [0.5098, 0.8018, -0.3302], [0.363529, 0.499794, -0.77287]]
    np.testing.assert_allclose(trace.w[[1, 4, 15]], published, atol=1e-5)
    np.testing.assert_allclose(trace.answer["least_squares"], [0.5, 0.5, -0.5])
    late = engine.solve(trace.problem.replace(epochs=200)).w[-8:]
    assert (np.linalg.norm(late - [0.5, 0.5, -0.5], axis=1) > 0.1).all()


@pytest.mark.parametrize(("loss", "factor"), [("half_squared", 0.5), ("squared", 1)])
def test_a_step_goes_down_the_gradient_of_the_loss(loss, factor):
    trace = engine.solve(ADALINES["Two clouds"].replace(loss=loss))

    def cost(w):
        return factor * (1 - w @ [2, 3, 1]) ** 2

    slope = [(cost(trace.w[0] + nudge) - cost(trace.w[0] - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(3)]
    np.testing.assert_allclose(trace.w[1] - trace.w[0], -0.02 * np.array(slope), rtol=1e-6)


@pytest.mark.slow
def test_a_small_rate_ends_at_the_normal_equations():
    problem = ADALINES["Two clouds"].replace(rate=0.001, epochs=2000)
    x, t = np.c_[problem.points, np.ones(10)], np.tile([1, -1], 5)
    np.testing.assert_allclose(engine.solve(problem).w[-1], np.linalg.solve(x.T @ x, x.T @ t), atol=3e-3)


def test_the_adaline_examples_do_what_they_say():
    far, high = (
        engine.solve(ADALINES[name]) for name in ("Distant points mislead ADALINE", "Learning rate too high")
    )
    assert (far.answer["misclassified"], far.answer["perceptron_misclassified"]) == (1, 0)
    assert high.answer["diverged"] and np.isfinite(high.w).all() and high.perceptron.converged
    assert not engine.solve(high.problem.replace(rate=adaline.steady_rate(high.problem))).answer["diverged"]
    mixed = engine.solve(ADALINES["Overlapping clouds"])
    assert not mixed.perceptron.converged and abs(mixed.w[-1] - mixed.w[-11]).max() < 0.01


def test_the_perceptron_beside_it_counts_a_tie_exactly():
    # 0.1 + 0.7 − 0.8 is 0, which fires, but is below 0 in floats.
    fields = {"points": [[0.1, 0.7], [0, 0]], "labels": [1, 0], "weights": [1, 1], "bias": -0.8}
    assert engine.solve({"kind": "adaline", **fields}).answer["perceptron_misclassified"] == 0


@pytest.mark.parametrize("problem", [ADALINES["Two clouds"], MADALINES["XOR"]])
def test_too_many_epochs_are_refused(problem):
    many = problem.replace(points=problem.points * 5, labels=problem.labels * 5, epochs=100_000)
    with pytest.raises(engine.InputError, match="epochs: the limit"):
        engine.solve(many)


@pytest.mark.parametrize("label, learners", [(1, [2]), (0, [2, 3])])
def test_a_madaline_question_asks_which_unit_learns_and_does_not_tell(label, learners):
    # At (1, 0) the sums are the first weights: the nearest to firing is unit 2, or units 2 and 3 fire.
    sums = [-3, -1, -2] if label else [-3, 1, 2]
    fields = {"points": [[1, 0], [0, 1]], "labels": [label, 1 - label], "units": [[z, 0, 0] for z in sums]}
    trace = engine.solve({"kind": "madaline", **fields})
    updates = [trace.working(step + 1) for step in range(len(learners))]
    assert [update.lines[0].value for update in updates] == learners
    for update in updates:
        assert "unit" not in update.title
        assert [line.tex for line in update.lines] == ["k", "e", "w'_{k1}", "w'_{k2}", "b'_k"]


def test_madaline_first_update_by_hand():
    # At (1, 1) the sums are 0.55 and 0.45 and the target is −1, so the changes are −0.775 and −0.725.
    trace = engine.solve(MADALINES["XOR"])
    np.testing.assert_allclose(trace.w[3], [[-0.725, -0.575, -0.475], [-0.625, -0.525, -0.575]])


@given(st.integers(1, 4), st.integers(0, 10**6))
def test_madaline_matches_a_version_in_matrices(count, seed):
    rng = np.random.default_rng(seed)
    x, t, w = np.c_[rng.normal(size=(6, 2)), np.ones(6)], np.tile([1, -1], 3), rng.normal(size=(count, 3))
    fields = {
        "points": x[:, :2].tolist(),
        "labels": [1, 0] * 3,
        "units": w.tolist(),
        "rate": 0.1,
        "epochs": 4,
    }
    for i in list(range(6)) * 4:
        z = w @ x[i]
        if np.sign(z.max()) != t[i]:
            learns = z > 0 if t[i] < 0 else abs(z) == abs(z).min()
            w = w + 0.1 * np.outer(learns * (t[i] - z), x[i])
    np.testing.assert_allclose(engine.solve({"kind": "madaline", **fields}).answer["units"], w, atol=1e-12)


def test_the_madaline_examples_do_what_they_say():
    answers = {name: engine.solve(problem).answer for name, problem in MADALINES.items()}
    fired = np.array([[1, 1, 1], [1, -1, 1], [-1, 1, 1], [-1, -1, 1]]) @ answers["XOR"]["units"].T > 0
    assert fired.tolist() == [[False, False], [True, False], [False, True], [False, False]]
    assert answers["XOR with one ADALINE"]["mistakes"].all()
    assert (
        answers["One class inside the other"]["verdict"],
        answers["One class inside the other"]["misclassified"],
    ) == ("converged", 0)
    turn = np.linspace(0, 2 * np.pi, 100)
    far = np.c_[50 * np.cos(turn), 50 * np.sin(turn), np.ones(100)]
    assert (far @ answers["One class inside the other"]["units"].T > 0).any(axis=1).all()
    assert engine.solve(MADALINES["XOR with one ADALINE"].replace(rate=50)).answer["verdict"] == "diverged"


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", [1, 3])
def test_nothing_on_a_madaline_paper_shows_the_output(difficulty):
    papers = {}
    for seed in range(30):
        question = random_question("madaline", difficulty, seed)
        parts, exercise = question.solution.parts, question.exercise
        assert "target y" not in exercise.givens[-1].columns
        y = next(part.line.value for part in parts if part.line.name == "y@0")
        papers.setdefault((exercise.text, *(part.title for part in parts)), set()).add(y)
    assert list(papers.values()) == [{-1, 1}]
