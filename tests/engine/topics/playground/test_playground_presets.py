"""Each preset's claim, on its own seed and on seeds that played no part in choosing it."""

import numpy as np
import pytest

import engine
from engine.topics.playground import curve_fitting, training
from pages.playground import VIEWS
from ui.rendering import render

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("seed", [0, 9601, 9602, 9603, 9604])]


def run(name, seed, **changes):
    problem, seeds = training.KIND.examples[name], {"seed": seed, "data_seed": seed}
    pinned = problem.pinned and problem.pinned.replace(**seeds)
    return engine.solve(problem.replace(**seeds, pinned=pinned, **changes))


def curve(name, seed, **changes):
    return engine.solve(curve_fitting.KIND.examples[name].replace(seed=seed, **changes))


@pytest.mark.parametrize(
    "name", ["A curved boundary", "A deep network", "Three classes", "A useful input feature"]
)
def test_the_classes_are_learnt(name, seed):
    answer = run(name, seed).answer
    assert answer["train_accuracy"] >= 0.95 and answer["test_accuracy"] >= 0.95


def test_xor_needs_the_product(seed):
    assert run("A useful input feature", seed, inputs=["x1", "x2"]).answer["train_accuracy"] < 0.8


def test_the_surface_is_learnt(seed):
    trace = run("Regression", seed)
    assert trace.answer["test_loss"] < 0.2 * trace.fit.labels.var()


def test_two_units_underfit_and_four_do_not(seed):
    two, four = run("Underfitting", seed).answer, run("Underfitting", seed, hidden=[4]).answer
    assert min(two["train_loss"], two["test_loss"]) > 0.25 and four["train_loss"] < 0.12


def test_overfitting(seed):
    trace = run("Overfitting", seed)
    train, test = trace.answer["train_losses"], trace.answer["test_losses"]
    assert test[0] > test.min() and test[-1] > 1.5 * test.min() and train[-1] < train[test.argmin()] / 2
    assert "overfits" in trace.summary()


def test_l2_visibly_helps(seed):
    trace = run("L2 regularisation", seed)
    assert trace.fit.test.loss[-1] < trace.pinned.test.loss[-1]
    assert trace.fit.square_sums[-1] < trace.pinned.square_sums[-1] / 4


def test_dropout_trades_training_loss_for_test_loss(seed):
    trace = run("Dropout", seed)
    assert trace.fit.test.loss[-1] < trace.pinned.test.loss[-1]
    assert trace.fit.training.loss[-1] > trace.pinned.training.loss[-1]
    assert trace.fit.test.accuracy[-1] > trace.pinned.test.accuracy[-1]


def test_l1_keeps_the_product(seed):
    sizes = abs(np.array(run("L1 regularisation", seed).answer["layers"][0]["weights"])).max(axis=0)
    assert sizes.argmax() == 4 and (sizes < 0.05).sum() >= 5


@pytest.mark.parametrize("name", ["Shallow and deep networks", "Adam and plain gradient descent"])
def test_the_pinned_run_is_beaten(name, seed):
    trace = run(name, seed)
    assert trace.fit.training.loss[-1] < trace.pinned.training.loss[-1] / 3
    assert trace.fit.test.accuracy[-1] > trace.pinned.test.accuracy[-1]
    if name == "Shallow and deep networks":
        assert (trace.fit.net.size, trace.pinned.net.size) == (177, 33)


def test_divergence_and_its_cure(seed):
    assert run("Divergence", seed).answer["diverged"]
    assert run("Divergence", seed, rate=0.01).answer["train_loss"] < 0.01


def test_enough_units_fit_the_curve(seed):
    assert curve("Waves", seed).answer["widest_gap"] < 0.1
    assert curve("Too few neurons", seed).answer["widest_gap"] > 0.5
    bump = curve("One peak from two neurons", seed)
    rises = bump.pieces(-1)[:, -1] - bump.pieces(-1)[:, 0]
    assert bump.answer["widest_gap"] < 0.1 and rises.prod() < 0


def test_relus_make_corners_and_linear_units_a_line(seed):
    bends = abs(np.diff(curve("ReLU neurons", seed).answer["fitted"], 2)) > 1e-9
    assert 4 <= bends.sum() <= 2 * 12  # a corner between two samples shows at both
    np.testing.assert_allclose(np.diff(curve("Linear activation", seed).answer["fitted"], 2), 0, atol=1e-12)


def test_the_loss_is_that_of_the_curve_shown(seed):
    trace = curve("Waves", seed, epochs=5)
    assert trace.answer["loss"] == pytest.approx(
        np.mean((trace.answer["fitted"] - trace.problem.heights) ** 2)
    )


@pytest.mark.parametrize(("heights", "units", "rate"), [([0, 0], 1, 0.01), ([1000, -1000] * 100, 40, 1e15)])
def test_extreme_curves_draw(heights, units, rate, seed):
    problem = curve_fitting.CurveFitting(
        heights=heights, units=units, rate=rate, epochs=seed % 5, activation="elu"
    )
    assert render(VIEWS[2], problem, None, 4).payload
