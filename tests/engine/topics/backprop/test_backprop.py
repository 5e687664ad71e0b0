"""The backpropagation kinds against published examples, autodiff by complex step, and paths counted one by one."""

import itertools
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import engine
from engine.kinds import find_kind
from engine.networks.small_network import ACTIVATION_NAMES, LOSSES, read_shape, reshaped
from engine.practice.marking import mark
from engine.practice.questions import set_question
from engine.topics.backprop import lines as mistakes
from engine.working import evaluate
from pages.backprop import VIEWS
from ui.rendering import render

# Matt Mazur, A Step by Step Backpropagation Example (2015).
MAZUR = {
    "kind": "backprop",
    "inputs": [0.05, 0.1],
    "targets": [0.01, 0.99],
    "layers": [
        {"weights": [[0.15, 0.2], [0.25, 0.3]], "biases": [0.35, 0.35], "activation": "sigmoid"},
        {"weights": [[0.4, 0.45], [0.5, 0.55]], "biases": [0.6, 0.6], "activation": "sigmoid"},
    ],
    "loss": "half_squared",
    "rate": 0.5,
}
FROZEN = MAZUR | {"biases_frozen": True}


def example(kind, name, **changes):
    return engine.solve(find_kind(kind).examples[name].replace(**changes))


def one_layer(weights, biases, activation, **fields):
    return {
        "kind": "backprop",
        "layers": [{"weights": weights, "biases": biases, "activation": activation}],
        **fields,
    }


@pytest.mark.parametrize("kind", ["backprop", "backprop_matrices"])
def test_mazur(kind):
    answer = engine.solve(FROZEN | {"kind": kind}).answer
    assert_allclose(answer["activations"][0], [0.593269992, 0.596884378], atol=1e-8)
    found = [
        answer["loss"],
        answer["deltas"][1][0],
        answer["gradients"][1][0][0],
        answer["gradients"][0][0][0],
    ]
    assert_allclose(found, [0.298371109, 0.138498562, 0.082167041, 0.000438568], atol=1e-8)
    first, second = answer["layers"]
    assert_allclose(first["weights"], [[0.149780716, 0.19956143], [0.24975114, 0.29950229]], atol=1e-8)
    assert_allclose(second["weights"], [[0.35891648, 0.408666186], [0.51130127, 0.561370121]], atol=1e-8)
    assert second["biases"] == [0.6, 0.6]
    assert dict(example(kind, "Mazur's example").answer) == dict(answer)
    assert answer["loss_after"] == pytest.approx(0.291027924, abs=2e-7)
    assert engine.solve(MAZUR | {"kind": kind}).answer["loss_after"] == pytest.approx(0.280471446791)


@pytest.mark.slow
def test_mazur_ten_thousand_updates():
    answer = example("backprop_training", "Mazur, 10,000 updates").answer
    assert answer["loss"] == pytest.approx(3.51085e-05, abs=2e-8)
    assert_allclose(answer["outputs"], [[0.015912196, 0.984065734]], atol=3e-6)


def test_training_stops_before_a_weight_passes_the_limit():
    # Each update multiplies w by 1 − 2 × 5.5 = −10, so 2 × 10¹⁵ is reached at the 15th.
    problem = one_layer([[2]], [0], "linear", inputs=[1], targets=[0], rate=5.5, biases_frozen=True)
    answer = engine.solve(problem | {"kind": "backprop_training"}).answer
    assert (answer["diverged_at"], answer["layers"][0]["weights"]) == (15, [[2e14]])


def test_huge_logits_do_not_overflow():
    problem = one_layer(
        [[123], [456], [789]], [0, 0, 0], "softmax", inputs=[1], targets=[1, 0, 0], loss="log"
    )
    assert engine.solve(problem).answer["loss"] == 666
    assert_true_and_drawn(problem)


def test_an_output_thrown_past_1_has_no_log_loss():
    problem = one_layer([[0.5]], [0], "linear", inputs=[1], targets=[1], loss="log", rate=1)
    assert engine.solve(problem).answer["loss_after"] is None
    assert_true_and_drawn(problem)


def test_the_next_update_twice_is_two_updates_of_training():
    trace = example("backprop", "XOR")
    for _ in range(2):
        trace = engine.solve(trace.problem.replace(**trace.next_update()))
    trained = example("backprop_training", "XOR", updates=2).answer["layers"]
    assert json.loads(trace.problem.as_json)["layers"] == trained and trace.problem.inputs == (0, 1)


def test_xor_is_learnt_but_not_from_zero_weights():
    assert np.round(example("backprop_training", "XOR").answer["outputs"]).ravel().tolist() == [1, 0, 1, 0]
    assert not np.any(example("backprop", "All-zero weights").answer["deltas"][0])
    twins = example("backprop_training", "All-zero weights", updates=3000).answer
    first, second = twins["layers"][0]["weights"]
    assert_allclose(first, second)
    assert any(first) and np.round(twins["outputs"]).ravel().tolist() != [1, 0, 1, 0]


def test_log_loss_cures_a_saturated_sigmoid():
    stuck = example("backprop_training", "Saturated sigmoid").answer
    assert stuck["outputs"][0][0] < 0.001
    assert example("backprop_training", "Saturated sigmoid", loss="log").answer["outputs"][0][0] > 0.99


def test_a_dead_relu_never_changes():
    hidden, output = example("backprop_training", "Dead ReLU").answer["layers"]
    assert (hidden["weights"][1], hidden["biases"][1], output["weights"][0][1]) == ([-0.6, -0.4], 0.2, 0.7)
    assert hidden["weights"][0] != [0.5, 0.2]


def test_softmax_and_deep_presets():
    answer = example("backprop", "Softmax output").answer
    assert_allclose(answer["deltas"][-1], np.array(answer["outputs"]) - [0, 1, 0])
    largest = np.abs(example("backprop", "Four layers of six").answer["deltas"]).max(axis=1)
    assert (np.diff(largest) > 0).all()


def test_divergence_is_reported_and_the_last_state_kept():
    answer = example("backprop_training", "Learning rate too large").answer
    assert answer["diverged_at"] == len(answer["losses"]) and np.isfinite(answer["loss"])
    # Each update multiplies the error by 1 − 2η(1² + 2² + 1) = −2.
    assert_allclose(answer["losses"][:3], [2.25, 9, 36])
    assert example("backprop_training", "Learning rate too large", rate=0.05).answer["loss"] < 1e-20


def test_the_check_fails_only_where_it_should():
    presets = find_kind("gradient_check").examples
    failing = [name for name in presets if not example("gradient_check", name).answer["agree"]]
    assert failing == ["ε too large", "ε too small", "ReLU at z = 0"]
    kink = [
        example("gradient_check", failing[2], relu_at_zero=slope, epsilon=1e-7).answer for slope in (0, 1)
    ]
    assert_allclose(kink[0]["estimates"], (kink[0]["gradients"] + kink[1]["gradients"]) / 2, atol=1e-6)


@pytest.mark.parametrize("sizes", [[2, 1], [2, 2, 2], [1, 1, 1, 1, 1], [3, 5, 2, 4], [6] * 5])
def test_costs_against_multiplications_counted_one_by_one(sizes):
    naive = backprop = 0
    for k in range(1, len(sizes)):
        for _ in itertools.product(range(sizes[k]), range(sizes[k - 1])):
            backprop += 1 + (k > 1)  # its gradient, and its term of Wᵀδ
            for path in itertools.product(*map(range, sizes[k + 1 :])):
                naive += len(["δ", *["w", "f′"] * len(path), "a"]) - 1
    problem = find_kind("backprop_cost").examples["Mazur's example"]
    answer = engine.solve(problem.replace(**reshaped(problem, sizes))).answer
    assert dict(answer) == {"naive": naive, "backprop": backprop + sum(sizes[1:-1])}


# Mazur's own figures, with each mistake made by hand.
@pytest.mark.parametrize(
    ("kind", "line", "typed", "cause"),
    [
        ("backprop", "L", "0.5967", mistakes.NO_HALF),
        ("backprop", "dL/dw1[1,1]", "0.000877", mistakes.NO_HALF),
        ("backprop", "new w2[1,1]", "0.3178", mistakes.NO_HALF),
        ("backprop", "new w1[1,1]", "0.149561", mistakes.NO_HALF),
        ("backprop", "z1[1]", "0.3825", mistakes.TRANSPOSED),
        ("backprop", "dL/dw1[1,1]", "0.0004616", mistakes.TRANSPOSED),
        ("backprop", "dL/dw1[1,1]", "0.0003647", mistakes.UPDATED_TOO_EARLY),
        ("backprop_matrices", "new w2", "0.3178 0.3673 0.5226 0.5727", mistakes.NO_HALF),
        ("backprop_matrices", "dL/da1", "0.03826 0.04830", mistakes.TRANSPOSED),
        ("backprop_matrices", "dL/da1", "0.03023 0.03521", mistakes.UPDATED_TOO_EARLY),
    ],
)
def test_a_mistake_is_named_from_one_value(kind, line, typed, cause):
    script = set_question(engine.solve(FROZEN | {"kind": kind}).problem).solution
    marked = mark(script, {line: typed})[line]
    # At η = ½, a doubled gradient and a forgotten rate give the same new weight.
    also = [mistakes.NO_RATE] if line.startswith("new") else []
    assert (marked.verdict, marked.notes) == ("wrong", [cause, *also])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"inputs": [1]}, r"layers\[0\].weights\[0\]: needs 1 \(one per input\)"),
        ({"targets": [1]}, "targets: needs 2"),
        ({"inputs": [float("nan"), 1]}, r"inputs\[0\]: must be a number, not NaN"),
        ({"layers": []}, "layers: needs at least 1"),
        ({"layers": MAZUR["layers"] * 3}, "layers: has more than the limit of 4"),
        ({"layers": [MAZUR["layers"][0] | {"biases": [1]}]}, r"layers\[0\].biases: needs 2"),
        ({"layers": [MAZUR["layers"][0] | {"activation": "softmax"}] * 2}, "output layer only"),
        ({"more_samples": [{"inputs": [1], "targets": [0, 1]}]}, r"more_samples\[0\].inputs: needs 2"),
        ({"loss": "log", "targets": [2, 0]}, "targets: must lie between 0 and 1"),
        (one_layer([[3, 3]], [1], "relu", targets=[1], loss="log"), "loss: .* but one is 1.45"),
    ],
)
def test_bad_input_is_named(changes, message):
    with pytest.raises(engine.InputError, match=message):
        engine.solve(MAZUR | changes)


def test_reshaping_keeps_what_still_has_a_place():
    problem = engine.solve(MAZUR).problem
    grown = problem.replace(**reshaped(problem, read_shape("3, 3 4-1")))
    assert grown.sizes == [3, 3, 4, 1] and grown.inputs[:2] == (0.05, 0.1)
    assert grown.layers[0].weights[1][:2] == (0.25, 0.3) and grown.layers[2].weights[0][:2] == (0.4, 0.45)
    for text in ("", "2", "2-7", "2-0-1", "1-1-1-1-1-1", "two-one", "²-1"):
        with pytest.raises(engine.InputError, match="shape"):
            read_shape(text)


@st.composite
def networks(draw, numbers, hidden, outputs):
    sizes = draw(st.lists(st.integers(1, 6), min_size=2, max_size=5))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    names = [*(draw(st.sampled_from(hidden)) for _ in sizes[2:]), draw(st.sampled_from(outputs))]
    return {
        "inputs": rng.choice(numbers, sizes[0]).tolist(),
        "targets": rng.choice([0, 0.3, 1], sizes[-1]).tolist(),
        "layers": [
            {
                "weights": rng.choice(numbers, (n, m)).tolist(),
                "biases": rng.choice(numbers, n).tolist(),
                "activation": f,
            }
            for (m, n), f in zip(itertools.pairwise(sizes), names, strict=True)
        ],
        "loss": draw(st.sampled_from(list(LOSSES))),
    }


FUNCTIONS = {
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "tanh": np.tanh,
    "linear": lambda z: z,
    "relu": lambda z: z * (z.real > 0),
    "softmax": lambda z: np.exp(z) / np.exp(z).sum(),
}


def complex_loss(problem, k, nudge):
    a, y = np.array(problem["inputs"]), np.array(problem["targets"])
    for place, layer in enumerate(problem["layers"]):
        weights = np.array(layer["weights"]) + (nudge if place == k else 0)
        a = FUNCTIONS[layer["activation"]](weights @ a + layer["biases"])
    if problem["loss"] == "log":
        return -(y @ np.log(a)) - (0 if layer["activation"] == "softmax" else (1 - y) @ np.log(1 - a))
    error = a - y
    squares = error @ error
    return {"squared": squares, "half_squared": squares / 2, "absolute": error @ np.sign(error.real)}[
        problem["loss"]
    ]


@settings(max_examples=30)
@given(networks(np.linspace(-0.93, 0.91, 17), ["sigmoid", "tanh", "linear", "relu"], ["sigmoid", "softmax"]))
@pytest.mark.slow
def test_updates_against_the_complex_step_derivative(problem):
    answer = engine.solve({"kind": "backprop", **problem, "rate": 0.3}).answer
    for k, layer in enumerate(problem["layers"]):
        for index, w in np.ndenumerate(layer["weights"]):
            nudge = np.zeros(np.shape(layer["weights"]), complex)
            nudge[index] = 1e-30j
            expected = w - 0.3 * complex_loss(problem, k, nudge).imag / 1e-30
            assert np.array(answer["layers"][k]["weights"])[index] == pytest.approx(expected, abs=1e-9)


def assert_true_and_drawn(fields):
    for view in VIEWS:
        problem = view.engine.model(
            **fields | {"kind": view.kind} | ({"updates": 5} if view.name == "training" else {})
        )
        assert render(view, problem, None, 4).payload
        try:
            trace = engine.solve(problem)
        except engine.InputError:
            assert problem.loss == "log"
            continue
        json.dumps(dict(trace.answer), default=np.ndarray.tolist, allow_nan=False)
        for line in (line for step in range(trace.steps) for line in trace.working(step).lines):
            assert np.isfinite(line.value).all(), line.name
            assert_allclose(evaluate(line.expression), line.value, rtol=1e-7, atol=1e-9, err_msg=line.name)


@settings(max_examples=12)
@given(networks([-40, -1, 0, 0.5, 1, 30], list(ACTIVATION_NAMES)[:-1], list(ACTIVATION_NAMES)))
@pytest.mark.slow
def test_any_network_has_true_lines_and_draws_in_every_view(problem):
    assert_true_and_drawn(problem)


def test_an_input_of_zero_still_moves_the_bias():
    problem = one_layer([[1]], [0], "linear", inputs=[0], targets=[1], kind="backprop_training", updates=1)
    assert engine.solve(problem).working(1).sentence.endswith("Only the biases change.")
