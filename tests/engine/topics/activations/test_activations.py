"""The curves, their properties, softmax, and what depth does."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

import engine
from engine.kinds import find_kind
from engine.practice.questions import set_question
from engine.topics.activations.curves import ActivationCurves
from engine.topics.activations.shapes import TITLES, properties
from engine.topics.activations.vanishing_gradient import VanishingGradient, network
from engine.topics.backprop.algorithm import forward

SEEDS = [2000, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2001, 2020))]
Z = np.linspace(-3.95, 3.95, 38)
FORMULAS = {
    "heaviside": lambda z: np.heaviside(z, 1),
    "sign": np.sign,
    "linear": lambda z: z,
    "sigmoid": lambda z: special.expit(1.5 * z),
    "bipolar_sigmoid": lambda z: np.tanh(0.75 * z),
    "tanh": lambda z: np.tanh(1.5 * z),
    "relu": lambda z: z.clip(0),
    "leaky_relu": lambda z: np.maximum(0.1 * z, z),
    "prelu": lambda z: np.maximum(0.25 * z, z),
    "elu": lambda z: np.where(z > 0, z, np.expm1(z)),
    "maxout": lambda z: np.max([-0.5 * z - 1, 0.25 * z, 1.5 * z - 2], axis=0),
    "softmax": lambda z: special.expit(z - math.log(1 + math.e)),
    "rescaled_sigmoid": lambda z: np.tanh(1.5 * z),
}


def example(kind, name, **changes):
    return engine.solve(find_kind(kind).examples[name].replace(**changes))


@pytest.mark.parametrize("name", TITLES)
def test_curve_and_slope_match_the_formula(name):
    a, slope = ActivationCurves(beta=1.5).curve(name, Z)
    f = FORMULAS[name]
    assert a == pytest.approx(f(Z))
    assert slope == pytest.approx((f(Z + 1e-6) - f(Z - 1e-6)) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("alpha", [0, 0.3, 1, 2])
@pytest.mark.parametrize("name", [name for name in TITLES if name != "maxout"])
def test_the_table_says_what_the_curve_does(name, alpha):
    problem = ActivationCurves(leaky_relu_alpha=alpha, prelu_alpha=alpha, elu_alpha=alpha)
    said = properties(name, problem.alpha(name))
    ends, far = problem.curve(name, np.array([-1e6, 1e6]))
    stated = [float(end.replace("−", "-").replace("∞", "inf")) for end in said.range[1:-1].split(",")]
    assert np.where(abs(ends) > 1e4, np.copysign(np.inf, ends), ends) == pytest.approx(stated)
    outputs = problem.curve(name, np.r_[-Z, Z])[0]
    both_signs = outputs.min() < 0 < outputs.max()
    assert said.zero_centred == (
        "no" if not both_signs else "yes" if abs(outputs.mean()) < 1e-12 else "partly"
    )
    assert (
        said.saturates == {(0, 0): "never", (1, 0): "below 0", (1, 1): "both sides"}[tuple(abs(far) < 1e-9)]
    )
    joins = np.ptp(problem.curve(name, np.array([-1e-9, 1e-9])), axis=1).max() < 1e-6
    assert said.smooth.startswith("yes") == joins


@given(st.floats(-50, 50), st.floats(0.01, 100))
def test_tanh_is_a_rescaled_sigmoid(z, beta):
    trace = example("activation_curves", "Tanh is a rescaled sigmoid", z=z, beta=beta)
    assert trace.answer["value"] == pytest.approx(math.tanh(beta * z), abs=1e-12)


@pytest.mark.parametrize(
    ("fields", "value", "slope"),
    [
        ({"function": "heaviside"}, 1, 0),
        ({"function": "heaviside", "at_zero": "strict"}, 0, 0),
        ({"function": "sign", "at_zero": "strict"}, -1, 0),
        ({"function": "relu"}, 0, 0),
        ({"function": "relu", "relu_at_zero": 1}, 0, 1),
        ({"function": "elu", "elu_alpha": 2}, 0, 2),
    ],
)
def test_conventions_decide_at_zero_where_there_is_no_tangent(fields, value, slope):
    trace = engine.solve({"kind": "activation_curves", "z": 0, **fields})
    assert dict(trace.answer) == {"value": value, "derivative": slope}
    assert "no derivative" in trace.working(trace.opening_step()).sentence


def test_curve_presets_do_what_they_say():
    assert example("activation_curves", "Sigmoid, tanh and ReLU").derivative["sigmoid"].max() == 0.25
    assert example("activation_curves", "Leaky ReLU with α above 1").answer["value"] == -2
    steep = example("activation_curves", "Steep curves become steps")
    away = abs(steep.z) >= 0.5
    assert steep.a["sigmoid"][away] == pytest.approx(np.heaviside(steep.z[away], 1), abs=0.01)
    assert steep.a["tanh"][away] == pytest.approx(np.sign(steep.z[away]), abs=0.01)
    relu = example("activation_curves", "Maxout", pieces=[(0, 0), (1, 0)])
    assert relu.a["maxout"] == pytest.approx(relu.z.clip(0))


def test_huge_logits_do_not_overflow():
    answer = engine.solve({"kind": "softmax", "logits": [123, 456, 789], "target": 0}).answer
    assert answer["loss"] == pytest.approx(666, abs=1e-9)
    assert answer["probabilities"] == pytest.approx([0, 0, 1], abs=1e-9)


@given(st.lists(st.floats(-1e3, 1e3), min_size=2, max_size=20), st.floats(0.1, 10), st.booleans())
def test_softmax_matches_scipy(logits, temperature, shift):
    fields = {"logits": logits, "target": 1, "temperature": temperature, "shift": shift, "base": "2"}
    answer, z = engine.solve({"kind": "softmax", **fields}).answer, np.array(logits)

    def loss(z):
        return -special.log_softmax(z / temperature)[1] / math.log(2)

    assert answer["probabilities"] == pytest.approx(special.softmax(z / temperature), abs=1e-9)
    assert answer["loss"] == pytest.approx(loss(z), abs=1e-9)
    slopes = [(loss(z + nudge) - loss(z - nudge)) / 2e-5 for nudge in 1e-5 * np.eye(len(z))]
    assert answer["gradient"] == pytest.approx(slopes, abs=1e-5)


@given(st.floats(-100, 100), st.floats(-100, 100))
def test_two_classes_are_a_sigmoid_of_the_difference(first, second):
    trace = example("softmax", "Two classes are a sigmoid", logits=[first, second])
    assert trace.answer["probabilities"][0] == pytest.approx(special.expit(first - second))
    assert trace.lead == pytest.approx(first - second, abs=1e-12)


def test_softmax_presets_do_what_they_say():
    first, second, _ = example("softmax", "Three classes").p
    assert first / second == pytest.approx(math.e)
    assert example("softmax", "A low temperature").p[0] > 0.99
    assert example("softmax", "Confident and wrong").gradient[0] == pytest.approx(-1, abs=0.01)


def test_a_target_past_the_last_class_is_refused():
    with pytest.raises(engine.InputError, match=r"target: .* at most 1"):
        engine.solve({"kind": "softmax", "logits": [1, 2], "target": 2})


@pytest.mark.parametrize("seed", SEEDS)
def test_linear_layers_collapse_and_others_do_not(seed):
    blocks = np.random.default_rng(seed).normal(size=(2 + seed % 4, 2, 3))
    layers = [{"weights": block[:, :2].tolist(), "biases": block[:, 2].tolist()} for block in blocks]
    product = np.linalg.multi_dot([np.r_[block, [[0, 0, 1]]] for block in blocks[::-1]])
    problem = {"kind": "linear_collapse", "layers": layers}
    answer = engine.solve(problem).answer
    assert np.c_[answer["weights"], answer["biases"]] == pytest.approx(product[:2])
    assert answer["output"] == pytest.approx(product[:2].sum(axis=1)) and answer["gap"] == 0
    assert engine.solve(problem | {"activation": "tanh"}).answer["gap"] > 0.01


def test_collapse_presets_do_what_they_say():
    assert np.linalg.matrix_rank(example("linear_collapse", "A bottleneck").answer["weights"]) == 1
    for name, bends in [
        ("Three linear layers", False),
        ("The same with tanh", True),
        ("The same with ReLU", True),
    ]:
        lines = example("linear_collapse", name).stacked[-1, :, 1:].reshape(2, -1, 25)
        assert any(np.linalg.matrix_rank(np.diff(line), 1e-9) == 2 for line in lines.swapaxes(0, 1)) == bends


@pytest.mark.parametrize("name", ["sigmoid", "tanh", "relu", "elu"])
def test_gradient_at_the_input_matches_finite_differences(name):
    problem = VanishingGradient(function=name, depth=4, width=6, seed=1000)
    layers, x = network(problem, name)
    slopes = [
        (forward(layers, x + nudge)[1][-1].sum() - forward(layers, x - nudge)[1][-1].sum()) / 2e-6
        for nudge in 1e-6 * np.eye(6)
    ]
    assert engine.solve(problem).answer["sizes"][name][0] == pytest.approx(
        np.mean(np.square(slopes)) ** 0.5, 1e-5
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_gradients_vanish_and_explode(seed):
    usual, small, large = (
        {
            name: sizes[0]
            for name, sizes in example("vanishing_gradient", preset, seed=seed).answer["sizes"].items()
        }
        for preset in ("Twelve layers", "Small weights", "Large weights")
    )
    assert 0.2 < usual["sigmoid"] ** (1 / 12) < 0.27
    assert min(usual["tanh"], usual["relu"]) > 2000 * usual["sigmoid"]
    assert small["relu"] < 1e-4 and large["relu"] > 1e6 and large["sigmoid"] < 1e-3


def test_nine_tenths_a_hundred_times():
    sizes = example("vanishing_gradient", "0.9, a hundred times").answer["sizes"]["linear"]
    assert sizes[0] == pytest.approx(0.0000266, abs=5e-8)


def test_the_summary_claims_no_derivative_at_a_corner():
    corner = engine.solve({"kind": "activation_curves", "function": "relu", "z": 0})
    assert "no derivative there, and 0 is used by convention" in corner.summary()
    assert (
        "derivative is 1" in engine.solve({"kind": "activation_curves", "function": "elu", "z": 0}).summary()
    )


def test_a_maxout_question_asks_for_each_line_the_output_and_the_derivative():
    lines = [[2, -1], [-1, -3], [1, 0.5]]
    problem = engine.solve(
        {"kind": "activation_curves", "function": "maxout", "pieces": lines, "z": -1}
    ).problem
    assert [part.line.value for part in set_question(problem).solution.parts] == [-3, -2, -0.5, -0.5, 1]
