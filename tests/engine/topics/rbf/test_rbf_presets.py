"""Each preset's claim: on the preset itself, and on fresh data and starting weights."""

import numpy as np
import pytest

import engine
from engine.kinds import find_kind
from engine.topics.rbf.examples import moons, ring, true_wave, wave

FRESH_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(7100, 7110)]
pytestmark = pytest.mark.parametrize("seed", [None, *FRESH_SEEDS])


def solved(kind, name, seed, data=lambda seed: {"points": wave(seed)}):
    problem = find_kind(kind).examples[name]
    return engine.solve(problem if seed is None else problem.replace(**data(seed)))


def with_mlp(seed):
    return {"points": wave(seed), "seed": seed}


def test_curves(seed):
    good, wide, narrow, few = (
        solved("rbf_regression", name, seed)
        for name in ("A wave", "Twice the distance", "Too narrow", "Too few basis functions")
    )
    assert np.sign(good.answer["weights"]).tolist() == [1, -1, 1, -1] and good.answer["cost"] < 0.05
    assert wide.answer["weights"].min() < -10 and wide.answer["weights"].max() > 10
    assert abs(wide.answer["outputs"]).max() < 2
    assert ((narrow.answer["phi"] > 0.05).sum(axis=0) <= 1).mean() >= 0.75
    assert solved("rbf_regression", "A poor start", seed).answer["cost"] > 2 * good.answer["cost"]
    assert few.answer["cost"] > 3 * good.answer["cost"]


def test_a_bump_on_every_point_fits_the_noise(seed):
    def data(seed):
        points = wave(seed, noise=0.3)
        return {"points": points, "centres": [x for x, _ in points]}

    trace = solved("rbf_regression", "A centre on every point", seed, data)
    x, t = np.array(trace.problem.points).T
    np.testing.assert_allclose(trace.answer["outputs"], t, atol=1e-9)
    assert abs(trace.answer["outputs"] - true_wave(x)).max() > 0.2


def test_classes(seed):
    def run(name, shape, centres):
        return solved("rbf_classifier", name, seed, lambda seed: shape(seed, centres))

    assert run("Two moons", moons, 8).answer["misclassified"] <= 6  # of 60
    assert run("One class inside the other", ring, 6).answer["misclassified"] == 0
    assert run("Too few basis functions", moons, 2).answer["misclassified"] > 6
    assert (run("Too narrow", moons, 8).answer["phi"].max(axis=1) < 0.05).mean() > 0.5


def test_features(seed):
    xor, unbiased, bad = (
        solved("rbf_features", name, None).answer
        for name in ("XOR", "XOR without a bias", "Badly placed centres")
    )
    assert xor["misclassified"] == 0 and xor["phi"][1].tolist() == xor["phi"][2].tolist()
    assert unbiased["outputs"].max() < 0.5
    assert bad["phi"][:2].tolist() == bad["phi"][2:].tolist()
    island = solved(
        "rbf_features", "One class inside the other", seed, lambda seed: {"points": ring(seed, 2)["points"]}
    )
    assert island.answer["misclassified"] == 0


def test_descent(seed):
    weights, everything, wide, fast = (
        solved("rbf_descent", name, seed).answer
        for name in (
            "Weights only",
            "Centres and widths too",
            "Wide basis functions learn slowly",
            "Learning rate too high",
        )
    )
    assert weights["two_step_cost"] <= weights["costs"][-1] < weights["two_step_cost"] + 0.01
    assert everything["costs"][-1] < everything["two_step_cost"] / 2
    halfway = (wide["costs"][0] + wide["two_step_cost"]) / 2
    assert wide["costs"][0] > wide["costs"][-1] > halfway
    assert fast["costs"][1] < fast["costs"][0]
    assert (np.diff(fast["costs"][-10:]) > 0).all() and fast["costs"][-1] > fast["costs"][0]


@pytest.mark.slow
def test_races(seed):
    quick, long = (solved("rbf_race", name, seed, with_mlp).answer for name in ("A wave", "Long training"))
    assert quick["rbf_costs"][-1] < quick["mlp_costs"][-1] / 1.5
    assert long["mlp_costs"][-1] < long["two_step_cost"]
    line = solved("rbf_race", "A straight line", seed, lambda seed: {"seed": seed}).answer
    assert line["mlp_costs"][-1] < line["rbf_costs"][-1]


@pytest.mark.slow
def test_locality(seed):
    local, biased, wide = (
        solved("rbf_locality", name, seed, with_mlp).answer
        for name in ("One new point", "A bias is not local", "Wide basis functions are not local")
    )
    assert local["mlp_far_change"] > 3 * local["rbf_far_change"]
    assert min(biased["rbf_far_change"], wide["rbf_far_change"]) > 5 * local["rbf_far_change"]
