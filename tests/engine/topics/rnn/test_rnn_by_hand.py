"""Hand-sized recurrent networks, against plain loops, finite differences and published numbers."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.kinds import find_kind
from engine.practice.questions import random_question
from engine.topics.rnn.algorithms.layers import output, stack
from engine.working import evaluate
from pages.rnn import VIEWS
from ui.rendering import render

NAMES = ("w_i", "w_h", "b", "w_o", "b_o")
FUNCTIONS = {"tanh": math.tanh, "sigmoid": lambda z: 1 / (1 + math.exp(-z)), "linear": lambda z: z}
tenths = st.integers(-15, 15).map(lambda n: n / 10)
weights = st.fixed_dictionaries(dict.fromkeys(NAMES, tenths))
sequences = st.lists(tenths, min_size=1, max_size=5)


def example(kind, name, **changes):
    return engine.solve(find_kind(kind).examples[name].replace(**changes)).answer


def outputs(copies, inputs, hidden="tanh", output="sigmoid", jordan=False):
    h, y, ys = 0, 0, []
    for w, x in zip(copies, inputs, strict=True):
        h = FUNCTIONS[hidden](w["w_i"] * x + w["w_h"] * (y if jordan else h) + w["b"])
        ys.append(y := FUNCTIONS[output](w["w_o"] * h + w["b_o"]))
    return np.array(ys)


@settings(max_examples=25)
@given(weights, sequences)
def test_elman_and_jordan(w, inputs):
    answer = engine.solve({"kind": "elman_jordan", "inputs": inputs, **w}).answer
    for name in ("elman", "jordan"):
        assert answer[name]["y"] == pytest.approx(outputs([w] * len(inputs), inputs, jordan=name == "jordan"))


@settings(max_examples=25)
@given(weights, sequences, st.sampled_from(["tanh", "sigmoid"]), st.booleans(), st.booleans())
def test_each_copy_against_finite_differences(w, inputs, hidden, last, mean):
    targets, n = inputs[::-1], len(inputs)
    options = {
        "scored": "last" if last else "every",
        "over_time": "mean" if mean else "sum",
        "hidden": hidden,
    }
    answer = engine.solve({"kind": "bptt", "inputs": inputs, "targets": targets, **w, **options}).answer

    def loss(name, times, nudge):
        copies = [w | {name: w[name] + nudge * (t in times)} for t in range(n)]
        errors = ((outputs(copies, inputs, hidden) - targets) ** 2)[-1 if last else 0 :]
        return errors.mean() if mean else errors.sum()

    for name in NAMES:
        *each, whole = (
            (loss(name, ts, 1e-6) - loss(name, ts, -1e-6)) / 2e-6
            for ts in [*([t] for t in range(n)), range(n)]
        )
        assert answer["copies"][name] == pytest.approx(each, abs=1e-6)
        assert answer["gradients"][name] == pytest.approx(whole, abs=1e-6)


def test_a_gru_of_two_units():
    rows, h = np.random.default_rng(1).normal(size=(6, 4)), np.zeros(2)
    for x in (1, -2, 0.5):
        r, u = np.split(1 / (1 + np.exp(-rows[:4] @ [*h, x, 1])), 2)
        h = u * h + (1 - u) * np.tanh(rows[4:] @ [*(r * h), x, 1])
    answer = engine.solve({"kind": "rnn_cell", "inputs": [1, -2, 0.5], "rows": rows.tolist()}).answer
    assert answer["h"][-1] == pytest.approx(h)


def test_a_layer_on_top_of_a_bidirectional_one():
    both_ways, top = np.array([[0.5, 1, 0], [2, -1, 0.1]]), np.array([0, 1, -1, 0])
    first, second = stack([both_ways, [top]], np.array([[1.0], [2.0]]))
    left, right = math.tanh(1), math.tanh(-1.9)
    expected = np.array([[left, math.tanh(2 * right - 0.9)], [math.tanh(0.5 * left + 2), right]])
    assert first == pytest.approx(expected)
    assert second[:, 0] == pytest.approx(np.tanh(expected[:, 0] - expected[:, 1]))
    assert output(np.array([math.log(3), 0]), [1]) == pytest.approx(0.75)


def test_published_powers_and_the_misprint():
    assert example("gradient_through_time", "w = 1.1")["lengths"][100] == pytest.approx(13780.61, abs=0.005)
    assert example("gradient_through_time", "w = 0.9")["lengths"][100] == pytest.approx(0.0000266, abs=5e-8)


def test_vanishing_examples():
    def lengths(name):
        return example("gradient_through_time", name)["lengths"]

    assert example("gradient_through_time", "Gradient clipping")["clipped"] == pytest.approx(
        np.minimum(1.1 ** np.arange(101), 5)
    )
    assert example("gradient_through_time", "Gradient clipping", weights=[[0.9]])["clipped"][
        -1
    ] == pytest.approx(0.9**100)
    assert np.divide(*lengths("Small weights, large eigenvalue")[:-3:-1]) == pytest.approx(1.2)
    assert lengths("A rotation") == pytest.approx(2**0.5)
    assert lengths("Grows, then vanishes").max() > 4 * 2**0.5 and lengths("Grows, then vanishes")[-1] < 0.01
    assert lengths("The derivative of the sigmoid")[-1] == pytest.approx(0.75**50)


def test_elman_and_jordan_examples():
    elman, jordan = example("elman_jordan", "One input, then zeros").values()
    assert elman["h"][0] == jordan["h"][0] and abs(elman["h"][1] - jordan["h"][1]) > 0.05
    assert [net["y"] for net in example("elman_jordan", "A running total").values()] == [[2, 3, -1, 2]] * 2
    elman, jordan = example("elman_jordan", "An output weight of 0").values()
    assert min(elman["h"]) > 0.5 and jordan["h"][1:] == [0, 0, 0]
    assert all(
        net["y"][0] == net["y"][2] == net["y"][3] for net in example("elman_jordan", "No feedback").values()
    )


def test_cell_examples():
    def h(name, **changes):
        return np.array(example("rnn_cell", name, **changes)["h"])[:, 0]

    assert h("GRU: store, then keep")[-1] > 0.9 * h("GRU: store, then keep")[0] > 0.8
    assert h("GRU: reset")[2] < 0 < h("GRU: reset", rows=[[0, 0, 9], [0, 0, -3], [3, 1, 0]])[2]
    for name, alpha in (("Leaky: slow", 0.9), ("Leaky: fast", 0.2)):
        assert h(name) == pytest.approx((1 - alpha) * math.tanh(2) * alpha ** np.arange(5))
    assert h("Deep unit: parity") == pytest.approx([1, 1, 0, 1, 1], abs=0.05)
    turns = np.sign(example("rnn_cell", "Elman: two units")["h"]).tolist()
    assert turns == [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]]


def test_bptt_examples():
    for name, factor in (("A vanishing gradient", 0.5), ("An exploding gradient", 2)):
        delta = np.array(example("bptt", name)["copies"]["b"])
        assert delta[:-1] / delta[1:] == pytest.approx(factor)
    assert (
        example("bptt", "An exploding gradient")["loss_after"]
        > 100 * example("bptt", "An exploding gradient")["loss"]
    )
    assert abs(example("bptt", "A saturated tanh")["copies"]["b"][0]) < 1e-6


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Many to many", [[1], [1, 2], [1, 2, 3], [1, 2, 3, 4]]),
        ("Deep (stacked) network", [[1], [1, 2], [1, 2, 3], [1, 2, 3, 4]]),
        ("Many to one", [[1, 2, 3, 4]]),
        ("One to many", [[1]] * 4),
        ("One to one", [[1]]),
        ("Machine translation", [[1, 2, 3, 4]] * 4),
        ("Bidirectional", [[1, 2, 3, 4]] * 4),
    ],
)
def test_an_output_moves_with_just_the_inputs_that_it_depends_on(name, expected):
    x, before = np.array([1, -1, 0.5, 1]), example("rnn_shapes", name)
    moved = [
        np.array(example("rnn_shapes", name, inputs=(x + d).tolist())["outputs"]) != before["outputs"]
        for d in np.eye(4)
    ]
    assert (
        before["depends_on"]
        == expected
        == [(np.flatnonzero(row) + 1).tolist() for row in np.transpose(moved)]
    )


EXTREMES = [
    *({"kind": "rnn_shapes", "shape": shape, "inputs": [100] * n, "layers": 3, "both_ways": True}
      for shape in ("one_to_one", "many_to_one", "many_to_many", "encoder_decoder") for n in (1, 5)),
    *({"kind": kind, "inputs": [100] * n, "hidden": f, "output": g, **dict.fromkeys(NAMES, w), **more}
      for n, f, g, w in ((1, "relu", "sigmoid", -100), (5, "linear", "linear", 100), (5, "sigmoid", "sigmoid", 0))
      for kind, more in (("elman_jordan", {}), ("bptt", {"targets": [1] * n, "rate": 10}))),
    {"kind": "rnn_cell", "inputs": [100], "rows": [[-100] * 4] * 6},
    {"kind": "rnn_cell", "cell": "leaky", "inputs": [1, 2], "rows": [[1] * 4] * 2},
    {"kind": "rnn_cell", "cell": "deep", "inputs": [1, 2], "rows": [[1] * 3, [1] * 2]},
    *({"kind": "gradient_through_time", "weights": [[w] * n] * n, "steps": steps, "clip": 1}
      for w, n, steps in ((10, 3, 200), (0, 1, 1), (1e-9, 2, 200), (-10, 1, 200))),
]  # fmt: skip


@pytest.mark.parametrize("fields", EXTREMES)
def test_extremes_are_drawn_and_true(fields):
    trace = engine.solve(fields)
    assert render(next(view for view in VIEWS if view.kind == fields["kind"]), trace.problem, None, 4).payload
    for line in (line for step in range(trace.steps) for line in trace.working(step).lines):
        assert np.isfinite(line.value).all() and evaluate(line.expression) == pytest.approx(line.value)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"kind": "bptt", "inputs": [1, 2], "targets": [1]}, "targets: needs 2"),
        ({"kind": "rnn_cell", "inputs": [1], "rows": [[1, 2, 3]]}, "rows: needs 3"),
        ({"kind": "gradient_through_time", "weights": [[1, 2]]}, r"weights\[0\]: needs 1"),
        ({"kind": "name_tagger", "sentences": ["?!"]}, r"sentences\[0\]: needs 1 to 10 words"),
        ({"kind": "memory_race", "lengths": [58, 59, 60], "units": 16, "epochs": 100}, "epochs: would take"),
    ],
)
def test_bad_input_is_named(fields, message):
    with pytest.raises(engine.InputError, match=message):
        engine.solve(fields)


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_no_question_has_a_state_of_zero_that_hides_the_feedback(difficulty):
    for seed in range(8):
        cell, pair, bptt = (
            random_question(kind, difficulty, seed).solution.trace
            for kind in ("rnn_cell", "elman_jordan", "bptt")
        )
        assert all(each.values["h"].all() for each in (cell.history, *pair.histories, bptt.history))


@pytest.mark.parametrize("matrix", [[[0.3, 0.9], [-0.1, -0.3]], [[5, -3, 2], [15, -9, 6], [10, -6, 4]]])
def test_a_matrix_whose_square_is_zero_has_a_radius_of_exactly_zero(matrix):
    halved = (np.array(matrix) / 2).tolist()
    trace = engine.solve({"kind": "gradient_through_time", "weights": halved})
    assert trace.answer["spectral_radius"] == 0


def test_a_radius_of_one_does_not_promise_that_this_gradient_lasts():
    trace = engine.solve({"kind": "gradient_through_time", "weights": [[1, 0], [-0.5, 0.5]], "steps": 10})
    assert trace.answer["gradients"][-1].tolist() == [0.5**10] * 2
    assert "no gradient grows exponentially, and some gradients do not vanish" in trace.summary()


def test_a_radius_just_above_one_is_not_shown_as_one():
    trace = engine.solve({"kind": "gradient_through_time", "weights": [[1.000012]]})
    assert "is 1.000012, above 1" in trace.summary()


def test_a_gate_that_is_nearly_open_is_not_said_to_keep_everything():
    trace = engine.solve({"kind": "rnn_cell", "inputs": [1], "rows": [[0, 0, 0], [0, 0, 12], [0, 1, 0]]})
    assert "over 99.9% of the previous state plus under 0.1% of the candidate" in trace.working(3).sentence
