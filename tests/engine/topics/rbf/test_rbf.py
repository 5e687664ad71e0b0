"""RBF networks against published values, scikit-learn and finite differences."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.linear_model import LinearRegression
from sklearn.metrics.pairwise import euclidean_distances, rbf_kernel

import engine
from engine.practice.questions import random_question
from engine.topics.rbf.examples import moons, wave

XOR = {
    "kind": "rbf_features",
    "points": [[0, 0], [0, 1], [1, 0], [1, 1]],
    "labels": [0, 1, 1, 0],
    "centres": [[1, 1], [0, 0]],
    "widths": "shared",
    "sigma": 0.707106781187,
}
CURVE = {"kind": "rbf_regression", "points": wave(7), "centres": [1, 4, 6, 9], "spread": 0.6}


def test_xor_has_the_published_features():
    published = [[0.1353, 1], [0.3678, 0.3678], [0.3678, 0.3678], [1, 0.1353]]
    np.testing.assert_allclose(engine.solve(XOR).answer["phi"], published, atol=1e-4)


def test_xor_has_the_textbook_weights_and_needs_its_bias():
    answer = engine.solve(XOR).answer
    np.testing.assert_allclose([*answer["weights"], answer["bias"]], [-2.5018, -2.5018, 2.8404], atol=1e-3)
    without = engine.solve({**XOR, "bias": False}).answer["outputs"]
    np.testing.assert_allclose(without, [0.456384495601, 0.295761922808, 0.295761922808, 0.456384495601])


def test_an_exact_fit_shows_no_rounding_error():
    trace = engine.solve(XOR)
    assert [line.value for line in trace.working(trace.steps - 1).lines] == [1, 0, 0]


@pytest.mark.parametrize("bias", [True, False])
def test_both_steps_match_scikit_learn(bias):
    data = moons(5, 6)
    answer = engine.solve({"kind": "rbf_classifier", **data, "bias": bias}).answer
    centres = KMeans(6, init=np.array(data["centres"]), n_init=1, tol=0).fit(data["points"]).cluster_centers_
    sigmas = 2 * np.sort(euclidean_distances(centres))[:, 1]
    phi = np.hstack(
        [rbf_kernel(data["points"], [c], 0.5 / s**2) for c, s in zip(centres, sigmas, strict=True)]
    )
    reference = LinearRegression(fit_intercept=bias).fit(phi, data["labels"])
    np.testing.assert_allclose(answer["widths"], sigmas)
    np.testing.assert_allclose(answer["weights"], reference.coef_, rtol=1e-6)
    assert answer["bias"] == pytest.approx(reference.intercept_)
    assert answer["misclassified"] == ((reference.predict(phi) >= 0.5) != data["labels"]).sum()


def test_twin_bumps_share_their_weight():
    twins = {"points": [[0, 4]], "centres": [0, 0], "placement": "fixed", "widths": "shared", "bias": False}
    np.testing.assert_allclose(engine.solve({**CURVE, **twins}).answer["weights"], [2, 2])


def test_an_update_of_everything_follows_finite_differences():
    x, t = np.array(CURVE["points"]).T

    def parameters(epochs):
        answer = engine.solve({**CURVE, "kind": "rbf_descent", "learns": "all", "epochs": epochs}).answer
        return np.r_[answer["weights"], answer["centres"], answer["widths"], answer["bias"]]

    def cost(theta):
        y = sum(w * np.exp(-((x - c) ** 2) / (2 * s * s)) for w, c, s in theta[:-1].reshape(3, 4).T)
        return np.mean((y + theta[-1] - t) ** 2) / 2

    before = parameters(5)
    slopes = [(cost(before + nudge) - cost(before - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(13)]
    np.testing.assert_allclose((before - parameters(6)) / 0.5, slopes, atol=1e-8)


def test_runaway_descent_keeps_its_last_usable_state():
    answer = engine.solve({**CURVE, "kind": "rbf_descent", "rate": 100}).answer
    assert answer["diverged"] and np.isfinite(answer["costs"]).all()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"points": []}, "points: there are none"),
        ({"centres": [1]}, "centres: a single centre"),
        ({"centres": [1, 3, 1], "placement": "fixed"}, "centres: 1 and 3 are at the same place"),
        ({"centres": [900, 901], "placement": "fixed", "bias": False}, "centres: every basis function is 0"),
        ({"widths": "shared", "sigma": 1e-200}, "sigma: gives a width below"),
        ({"kind": "rbf_descent", "points": wave(0, 2000), "epochs": 20_000}, "epochs: would take too long"),
        ({"kind": "rbf_locality", "lesson": [99, 0], "bias": False}, "lesson: every basis function is 0"),
    ],
)
def test_what_cannot_be_solved_is_named(changes, message):
    with pytest.raises(engine.InputError, match=message):
        engine.solve({**CURVE, **changes})


def test_growth_bears_out_its_presets():
    assert engine.solve({"kind": "rbf_growth"}).answer["bumps"][-1] == 9_765_625
    coarse = engine.solve({"kind": "rbf_growth", "per_axis": 2}).answer
    assert (coarse["bumps"][8:], coarse["mlp_weights"][8:]) == ([512, 1024], [551, 601])


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_the_table_of_a_weights_question_is_short_and_gives_its_key(difficulty):
    for seed in range(10):
        question = random_question("rbf_regression/weights", difficulty, seed)
        table = np.array(question.exercise.givens[0].rows)[:, 1:]
        assert (table == table.round(4)).all()
        weights = np.linalg.pinv(table[:, :-1]) @ table[:, -1]
        assert question.solution.parts[-1].line.value == pytest.approx(weights, abs=1e-9)
