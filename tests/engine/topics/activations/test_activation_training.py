"""Claims that need training, on seeds that played no part in choosing the presets."""

import numpy as np
import pytest
from scipy.optimize import lsq_linear

import engine
from engine.topics.activations.target_curve import CURVES
from tests.engine.topics.activations.test_activations import SEEDS, example


@pytest.mark.parametrize("seed", SEEDS)
def test_a_high_rate_kills_most_relus_and_a_gentle_one_fewer(seed):
    fast = example("dying_relu", "A high learning rate", seed=seed).answer
    gentle = example("dying_relu", "A low learning rate", seed=seed).answer
    assert fast["dead"][0] == 0 and fast["dead"][-1] > max(6, gentle["dead"][-1])
    assert not fast["diverged"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dead_relu_never_moves_but_a_silent_leaky_unit_does(seed):
    trace = example("dying_relu", "A high learning rate", seed=seed)
    silent, leaky_silent = trace.relu.active[:-1] == 0, trace.other.active[:-1] == 0
    assert silent.any() and not np.diff(trace.relu.b, axis=0)[silent].any()
    assert (np.diff(trace.relu.dead, axis=0) >= 0).all()
    first = leaky_silent.any(axis=1).argmax()  # later it may rest at a minimum
    assert leaky_silent.any() and np.diff(trace.other.b, axis=0)[first, leaky_silent[first]].all()


@pytest.mark.parametrize("seed", SEEDS)
def test_relus_dead_from_the_start_learn_only_the_mean(seed):
    answer = example("dying_relu", "Dead from the start", seed=seed).answer
    assert set(answer["dead"]) == {12}
    assert answer["loss"] == pytest.approx(np.var(CURVES["Exponential"]))
    assert answer["rival_loss"] < answer["loss"] / 2


@pytest.mark.parametrize("seed", SEEDS)
def test_prelu_learns_the_least_squares_slope(seed):
    random = np.random.default_rng(seed)
    z, alpha = random.uniform(-3, 3, 60), random.uniform(-1, 1)
    t = np.where(z > 0, z, alpha * z) + random.normal(0, 0.1, 60)
    answer = engine.solve({"kind": "prelu_learning", "points": np.c_[z, t].tolist(), "updates": 200}).answer
    assert answer["alpha"] == pytest.approx(np.linalg.lstsq(z[z < 0, np.newaxis], t[z < 0])[0][0], abs=1e-5)
    assert answer["alpha"] == pytest.approx(alpha, abs=0.05)


def test_prelu_presets_do_what_they_say():
    alphas = example("prelu_learning", "Learning |z|").alphas
    assert alphas[1] == pytest.approx(0.25 - 0.05 * 7) and alphas[-1] == pytest.approx(-1, abs=0.001)
    assert example("prelu_learning", "Noisy samples").answer["alpha"] == pytest.approx(0.7, abs=0.02)
    assert set(example("prelu_learning", "Nothing below 0").alphas) == {0.25}
    offsets = example("prelu_learning", "Learning rate too high").alphas + 1
    assert (offsets[1:] / offsets[:-1] < -1).all()


@pytest.mark.parametrize(
    ("kind", "preset"), [("prelu_learning", "Learning rate too high"), ("dying_relu", "A low learning rate")]
)
def test_divergence_is_reported(kind, preset):
    trace = example(kind, preset, rate=100, updates=500)
    assert trace.answer["diverged"] and "diverged at update" in trace.summary()


def least_convex_error(t):
    """Of any convex curve: a line plus hinges with weights of at least 0."""
    x = np.linspace(-2, 2, len(t))
    basis = np.c_[np.ones_like(x), x, (x[:, np.newaxis] - x[1:-1]).clip(0)]
    fit = lsq_linear(basis, t, ([-np.inf] * 2 + [0] * (len(t) - 2), np.inf), method="bvls")
    return np.mean(fit.fun**2)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_maxout_unit_fits_only_convex_curves_and_two_fit_others(seed):
    bowl = example("maxout_fit", "One unit, a convex curve", seed=seed).answer["loss"]
    assert bowl < 0.01 * np.var(CURVES["Bowl"])
    assert bowl < example("maxout_fit", "One unit, a convex curve", seed=seed, pieces=3).answer["loss"]
    one = example("maxout_fit", "One unit, a wave", seed=seed).answer
    assert np.diff(one["fit"], 2).min() > -1e-12
    assert one["loss"] >= least_convex_error(CURVES["Wave"]) - 1e-9 > 0.3
    for name in ("Two units, a wave", "Two units, a hill"):
        two = example("maxout_fit", name, seed=seed)
        assert np.mean((two.answer["fit"] - two.problem.y) ** 2) < 0.01 * two.problem.y.var()


@pytest.mark.parametrize("seed", SEEDS)
def test_two_maxout_units_fit_a_random_curve(seed):
    random, x = np.random.default_rng(seed), np.linspace(-2, 2, 41)
    t = random.normal(size=3) @ np.sin(np.outer([1, 2, 3], x) + random.uniform(0, 6, (3, 1)))
    fields = {"curve": (t / t.std()).tolist(), "units": 2, "pieces": 12, "updates": 3000, "seed": seed}
    assert engine.solve({"kind": "maxout_fit", **fields}).answer["loss"] < 0.05
