"""The perceptron rule, against published tables and a plain version in fractions."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.topics.perceptron.algorithms.perceptron import ERROR_RULE, pocket, train
from engine.topics.perceptron.learning_rule import KIND
from engine.working import evaluate

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]
TENTHS = st.integers(-12, 12).map(lambda tenths: Fraction(tenths, 10))


def solve(points, labels, **fields):
    return engine.solve({"kind": "perceptron", "points": points, "labels": labels, **fields})


def by_hand(points, labels, w, rate, epochs, strict=False, low=0, frozen=False):
    """Each step's sum, and (w, b) after it."""
    rows = []
    for _ in range(epochs):
        clean = True
        for point, label in zip(points, labels, strict=True):
            z = sum(a * b for a, b in zip(w, [*point, 1], strict=True))
            error = (1 if label else low) - (1 if z > 0 or (z == 0 and not strict) else low)
            w = [a + rate * error * b for a, b in zip(w, [*point, 0 if frozen else 1], strict=True)]
            rows.append((z, w))
            clean &= error == 0
        if clean:
            break
    return rows


def test_cornell_or_table():
    trace = solve(CORNERS, [0, 1, 1, 1], rate=0.5, bias_form="threshold")
    published = [[0, 0, 0.5], [0, 0.5, 0], [0, 0.5, 0], [0, 0.5, 0], [0, 0.5, 0.5], [0, 0.5, 0.5]]
    assert [trace.row(step).new for step in range(6)] == published
    assert [trace.answer[name] for name in ("weights", "bias", "epochs")] == [[0.5, 0.5], -0.5, 4]
    strict = solve(CORNERS, [0, 1, 1, 1], rate=0.5, at_zero="silent").answer
    assert (strict["weights"], strict["bias"]) == ([0.5, 0.5], 0)


def test_the_algorithm_alone_gives_the_cornell_table_in_fractions():
    x, w = np.array([[*corner, 1] for corner in CORNERS], object), np.zeros(3, object)
    weights, steps, epochs = train.plain(
        x, [0, 1, 1, 1], w, [Fraction(1, 2)] * 3, ERROR_RULE, 0, True, None, 10, 100
    )
    assert weights[1:4].tolist() == [[0, 0, -0.5], [0, 0.5, 0], [0, 0.5, -0.5]]
    assert (steps[:3].tolist(), weights[-1].tolist(), epochs) == ([0, 1, 4], [0.5, 0.5, -0.5], 4)


def test_training_stops_before_an_epoch_whose_updates_might_not_fit():
    # With equal points in opposite classes, every step after the first is a mistake.
    _, steps, epochs = train.plain(
        np.ones((2, 2)), [1, 0], np.zeros(2), [1, 1], ERROR_RULE, 0, True, None, 100, 6
    )
    assert (steps.tolist(), epochs) == ([1, 2, 3, 4, 5], 3)


def test_the_pocket_keeps_the_first_of_the_best_weights():
    x, weights = np.c_[CORNERS, np.ones(4)], np.array([[0, 0, 1], [1, 0, -1], [1, 1, -2], [2, 2, -3]])
    assert pocket(weights, x, np.array([0, 0, 0, 1]), True) == 2
    assert pocket(weights, x, np.array([0, 0, 0, 1]), False) == 3


@pytest.mark.slow
def test_a_compiled_run_matches_fractions():
    trace = solve(CORNERS, [0, 1, 1, 0], rate=0.3, weights=[0.7, -0.1], epochs=1300)
    expected = by_hand(CORNERS, [0, 1, 1, 0], [Fraction(7, 10), Fraction(-1, 10), 0], Fraction(3, 10), 1300)
    assert [trace.row(step).new for step in range(0, 5200, 7)] == [w for _, w in expected[::7]]


def test_negnevitsky_and_table_which_floats_get_wrong():
    trace = engine.solve(KIND.examples["AND with a fixed threshold"])
    by_epoch = [[float(w) for w in trace.row(step).new[:2]] for step in range(3, trace.steps, 4)]
    assert by_epoch == [[0.3, 0], [0.2, 0], [0.2, 0.1], [0.1, 0.1], [0.1, 0.1]]
    assert sum(trace.row(step).z == 0 for step in range(trace.steps)) > 2


@given(
    st.lists(st.tuples(TENTHS, TENTHS), min_size=2, max_size=6),
    st.lists(TENTHS, min_size=3, max_size=3),
    st.sampled_from([Fraction(1, 10), Fraction(1, 3), Fraction(1)]),
    st.tuples(st.booleans(), st.booleans(), st.booleans()),
    st.sampled_from([1, 10**14, Fraction(1, 10**200)]),
)
def test_every_step_matches_fractions_at_any_scale(points, start, rate, switches, scale):
    strict, bipolar, frozen = switches
    points, labels = (
        [[value * scale for value in point] for point in points],
        [0, 1, 1, 0, 1, 0][: len(points)],
    )
    trace = solve(
        np.array(points, float).tolist(),
        labels,
        weights=[float(value) for value in start[:2]],
        bias=float(start[2]),
        rate=float(rate),
        epochs=6,
        at_zero="silent" if strict else "fires",
        coding="bipolar" if bipolar else "binary",
        bias_frozen=frozen,
    )
    rows = [trace.row(step) for step in range(trace.steps)]
    assert [(row.z, row.new) for row in rows] == by_hand(
        points, labels, start, rate, 6, strict, -bipolar, frozen
    )


def test_overlapping_flowers_are_proved_inseparable_and_the_best_weights_kept():
    # Made-up petals in the ranges of versicolor and virginica.
    points = [
        [4.0, 1.2],
        [4.4, 1.4],
        [4.7, 1.3],
        [5.1, 1.6],
        [4.8, 1.8],
        [4.6, 1.7],
        [5.0, 1.5],
        [5.6, 2.1],
        [6, 2.3],
    ]
    labels = [0, 0, 0, 0, 0, 1, 1, 1, 1]
    trace = solve(points, labels, epochs=60)
    exact = [[Fraction(str(value)) for value in point] for point in points]

    def wrong(w):
        return sum((w[0] * x + w[1] * y + w[2] >= 0) != t for (x, y), t in zip(exact, labels, strict=True))

    visited = [wrong(w) for _, w in by_hand(exact, labels, [0, 0, 0], 1, 60)]
    best = [Fraction(str(value)) for value in (*trace.answer["weights"], trace.answer["bias"])]
    assert trace.answer["separable"] is False
    assert wrong(best) == trace.answer["misclassified"] == min(visited) < visited[-1]


def test_an_epoch_limit_is_not_mistaken_for_inseparability():
    trace = engine.solve(KIND.examples["Narrow margin"].replace(epochs=2))
    assert (trace.answer["separable"], trace.answer["converged"], trace.steps) == (True, False, 16)


def test_a_cycle_is_dated_by_its_first_repeat_however_long_the_run():
    # From zero, XOR's epochs end on (−1, 0, −1), (−1, 0, 0) and (−1, 0, 0).
    assert "repeat after 3 epochs" in solve(CORNERS, [0, 1, 1, 0], epochs=50).summary()


@pytest.mark.slow
def test_the_largest_table_is_learnt_and_a_larger_one_refused():
    x = np.random.default_rng(0).integers(-500, 500, (100_000, 2))
    labels = x[:, 0] > x[:, 1]
    x[labels, 0] += 20
    answer = solve(x.tolist(), labels.astype(int).tolist()).answer
    assert ((x @ answer["weights"] + answer["bias"] >= 0) == labels).all()
    with pytest.raises(engine.InputError, match=r"points: .* 100,000"):
        solve([[0, 0]] * 100_001, [0] * 100_001)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"points": [], "labels": []}, "points: there are none"),
        ({"labels": [1, 0, -1, 1]}, "labels: .* both 0 and −1"),
        ({"dead_zone": 0.2}, "coding: a dead zone needs labels ±1"),
        ({"dead_zone": -1, "coding": "bipolar"}, "dead_zone: must be at least 0"),
        ({"points": [[0, 0], [0, 1], [1], [1, 1]]}, r"points\[2\]: needs 2"),
        ({"weights": [1, 2, 3]}, "weights: needs 2"),
        ({"bias": float("nan")}, "bias: must be a number"),
        ({"points": [[1e-300] * 20, [1e15] * 20], "labels": [0, 1]}, "points: exact arithmetic would need"),
    ],
)
def test_bad_input_names_its_field(fields, message):
    with pytest.raises(engine.InputError, match=message):
        solve(**{"points": CORNERS, "labels": [0, 1, 1, 1], **fields})


def test_mistakes_give_what_a_student_would_get():
    lines = solve([[2, 3], [0, 0]], [1, 0], weights=[1, -2], bias=1, rate=0.5).working(0).lines
    mistakes = [[evaluate(mistake) for mistake in line.mistakes.values()] for line in lines]
    assert mistakes == [[-4, 0], [], [4], [3, 1.5], [1, -1.5], [2]]


def test_the_examples_do_what_they_say():
    traces = {name: engine.solve(problem) for name, problem in KIND.examples.items()}
    assert traces["AND"].answer["bias"] < 0 and traces["OR"].row(0).z == 0
    assert "weights repeat" in traces["XOR"].summary()
    assert traces["Narrow margin"].answer["converged"] and traces["Narrow margin"].answer["epochs"] > 10


def test_a_mistake_at_the_origin_is_said_to_move_only_the_bias():
    assert solve(CORNERS, [0, 1, 1, 1]).working(0).sentence.endswith("only b changes.")


def test_shuffling_is_suggested_when_sorted_rows_give_no_useful_line():
    points = [[5 + i / 10, 3] for i in range(12)]
    assert solve(points * 2, [0] * 12 + [1] * 12).summary().endswith("try shuffling them.")
    assert (
        solve(np.repeat(points, 2, axis=0).tolist(), [0, 1] * 12)
        .summary()
        .endswith("12 of 24 misclassified.")
    )


def test_an_epoch_limit_gives_the_last_weights():
    # By hand, from zero at rate 1: (0, 0) fires wrongly, so b = −1; (1, 1) then stays silent, so w = (1, 1), b = 0.
    fields = {"points": [[0, 0], [0, 1], [1, 0], [1, 1]], "labels": [0, 0, 0, 1], "epochs": 1}
    trace = engine.solve({"kind": "perceptron", **fields})
    assert trace.summary().startswith("After 1 epoch: w = (1, 1), b = 0, with 3 of 4 misclassified.")
    assert (trace.answer["last_weights"], trace.answer["last_bias"]) == ([1, 1], 0)
    assert (trace.answer["weights"], trace.answer["bias"]) == ([0, 0], -1)
