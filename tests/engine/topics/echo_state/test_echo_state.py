"""Echo state networks against independent calculations, and each preset's claim on fresh seeds."""

import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.kinds import find_kind
from engine.topics.echo_state.algorithm import ridge_regression, ridge_sums, squared_correlation
from engine.topics.echo_state.examples import forecast_presets, mackey_glass
from engine.working import evaluate
from pages.echo_state import VIEWS
from ui.rendering import render

# The presets were chosen on seeds 0 to 9. Seed 0 is the one that the page shows.
SEEDS = (0, *range(7400, 7410))
HAND = {
    "kind": "echo_by_hand",
    "series": [1, 2, -1],
    "weights": [[0, 0.5], [-0.5, 0]],
    "input_weights": [1, -1],
}


def over_seeds(kind, preset):
    return [engine.solve(find_kind(kind).examples[preset].replace(seed=seed)) for seed in SEEDS]


def states_by_loops(net, inputs):
    h, rows = [0.0] * len(net.u), []
    for x in inputs:
        sums = [sum(w * old for w, old in zip(row, h, strict=True)) for row in net.w] + net.u * x + net.b
        h = [old + net.leak * (math.tanh(z) - old) for old, z in zip(h, sums, strict=True)]
        rows.append(h)
    return np.array(rows)


def test_both_forms_of_ridge_regression_solve_the_normal_equations():
    rng = np.random.default_rng(0)
    H, y = rng.normal(size=(12, 3)), rng.normal(size=12)
    *_, (G, p) = ridge_sums(H, y, 0.5)
    assert np.allclose(G, H.T @ H + 0.5 * np.eye(3)) and np.allclose(p, H.T @ y)
    with_bias = np.c_[H, np.ones(12)]
    for penalty, (v, c) in zip((0, 2), ridge_regression(H, y, (0, 2)), strict=True):
        G = with_bias.T @ with_bias + penalty * np.diag([1, 1, 1, 0])
        assert [*v, c] == pytest.approx(np.linalg.solve(G, with_bias.T @ y))


def test_squared_correlation_ignores_sign_and_is_zero_for_a_constant():
    x, y = np.array([[1.0] * 3, [2] * 3, [3] * 3]), np.array([[6.0, 1, 7], [4, 3, 7], [2, 2, 7]])
    assert squared_correlation(x, y) == pytest.approx([1, 0.25, 0])


def test_a_linear_reservoir_worked_on_paper():
    # G = [[4.25, −4.75], [−4.75, 8.25]] with determinant 12.5, and p = (0.5, 0.5).
    answer = engine.solve({**HAND, "activation": "linear", "ridge": 1}).answer
    assert answer["states"].tolist() == [[1, -1], [1.5, -2.5], [-2.25, 0.25]]
    assert answer["readout"] == pytest.approx([0.52, 0.36])
    assert answer["forecast"] == pytest.approx(-1.08)


def test_the_leak_rate_is_the_share_of_the_new_value():
    first = 0.25 * math.tanh(1)
    states = engine.solve({**HAND, "leak": 0.25}).answer["states"]
    assert states[:2, 0] == pytest.approx([first, 0.75 * first + 0.25 * math.tanh(2 - 0.5 * first)])


def test_the_hand_presets():
    two, leaky, fibonacci, shrunk = (
        engine.solve(p).answer for p in find_kind("echo_by_hand").examples.values()
    )
    assert abs(two["states"][1] - two["states"][3]).min() > 0.1
    assert leaky["states"][0] == pytest.approx(two["states"][0] / 4)
    assert fibonacci["readout"] == pytest.approx([1, 1]) and fibonacci["forecast"] == pytest.approx(8)
    assert (abs(shrunk["readout"]) < 0.9).all() and shrunk["forecast"] < 7


def test_the_reservoir_has_the_radius_asked_for():
    trace = engine.solve({"kind": "echo_property", "radius": 1.3, "leak": 0.4, "size": 20})
    w = trace.reservoir.w
    assert abs(np.linalg.eigvals(w)).max() == pytest.approx(1.3)
    assert trace.answer["leaky_radius"] == pytest.approx(
        abs(np.linalg.eigvals(0.6 * np.eye(20) + 0.4 * w)).max()
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "forgets"),
    [
        ("Radius 0.9", True),
        ("Radius 1.8, weak input", False),
        ("Radius 1.8, strong input", True),
        ("Radius 3, very strong input", True),
    ],
)
def test_which_reservoirs_forget(preset, forgets):
    for trace in over_seeds("echo_property", preset):
        assert (trace.answer["forgotten_at"] is not None) == forgets
        assert forgets or trace.gaps[-1] > 0.1 * trace.gaps[0]


@pytest.mark.slow
def test_radius_three_needs_its_input_and_a_leak_slows_forgetting():
    for trace in over_seeds("echo_property", "Radius 3, very strong input"):
        assert engine.solve(trace.problem.replace(input_scale=0.1)).answer["forgotten_at"] is None
    for slow in over_seeds("echo_property", "A low leak rate"):
        assert slow.gaps[-1] > 100 * engine.solve(slow.problem.replace(leak=1)).gaps[-1]


@pytest.mark.slow
def test_memory_against_scikit_learn():
    from sklearn.linear_model import Ridge

    trace = engine.solve({"kind": "echo_memory", "size": 5, "leak": 0.7, "delays": 4, "input_scale": 1})
    x = trace.problem.noise(2200)
    h = states_by_loops(trace.problem.reservoir(), x)
    for k, score in enumerate(trace.answer["memory"], 1):
        recalled = Ridge(1e-8).fit(h[200:1200], x[200 - k : 1200 - k]).predict(h[1200:])
        assert score == pytest.approx(np.corrcoef(recalled, x[1200 - k : -k])[0, 1] ** 2)


@pytest.mark.slow
def test_the_memory_presets():
    usual, short, wild, driven, ten = (
        np.array([trace.memory for trace in over_seeds("echo_memory", name)])
        for name in find_kind("echo_memory").examples
    )
    assert usual[:, :5].min() > 0.95 and usual[:, -1].max() < 0.1
    assert ((short > 0.5).sum(axis=1) < 0.75 * (usual > 0.5).sum(axis=1)).all()
    assert (wild.sum(axis=1) < usual.sum(axis=1)).all()
    assert (driven.sum(axis=1) < usual.sum(axis=1) / 2).all()
    assert ten.sum(axis=1).max() < 10


@pytest.mark.slow
def test_a_forecast_against_scikit_learn():
    from sklearn.linear_model import Ridge

    x = mackey_glass(1)[:200]
    fields = {"series": x, "size": 8, "leak": 0.6, "horizon": 3, "ridge": 0.01}
    trace = engine.solve({"kind": "echo_forecast", **fields})
    mean, spread = x[:160].mean(), x[:160].std()
    h = states_by_loops(trace.problem.reservoir(), (x - mean) / spread)
    expected = Ridge(0.01).fit(h[32:157], x[35:160]).predict(h[159:197])
    assert trace.answer["times"].tolist() == list(range(163, 201))
    assert trace.answer["forecasts"]["reservoir"] == pytest.approx(expected)
    assert trace.answer["rmse"]["reservoir"] == pytest.approx(np.sqrt(np.mean((expected - x[162:]) ** 2)))
    assert trace.answer["rmse"]["last_value"] == pytest.approx(np.sqrt(np.mean((x[159:197] - x[162:]) ** 2)))


@pytest.mark.slow
@pytest.mark.parametrize("known", [400, 430])
def test_no_forecast_depends_on_anything_after_it_was_made(known):
    problem = find_kind("echo_forecast").examples["No noise"]
    honest = engine.solve(problem).answer
    altered = engine.solve(
        problem.replace(series=np.r_[problem.x[:known], 50 + 9 * problem.x[known:]])
    ).answer
    made = known - 399
    assert (honest["readout"] == altered["readout"]).all()
    for method, forecasts in honest["forecasts"].items():
        assert (forecasts[:made] == altered["forecasts"][method][:made]).all()
        assert forecasts[made] != altered["forecasts"][method][made]


@cache
def forecasts(name):
    """Each seed draws its own series and networks."""
    presets = [preset for seed in SEEDS for preset in forecast_presets(seed) if preset.name == name]
    return [engine.solve({"kind": "echo_forecast", **preset.fields}) for preset in presets]


def rmse(name, method="reservoir"):
    return np.array([trace.answer["rmse"][method] for trace in forecasts(name)])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "factor"), [("A chaotic series", 3), ("No noise", 20)])
def test_both_networks_beat_the_last_value(name, factor):
    for method in ("reservoir", "time_delay"):
        assert (factor * rmse(name, method) < rmse(name, "last_value")).all()


@pytest.mark.slow
def test_a_short_window_loses_to_the_reservoir():
    assert (10 * rmse("A window too short") < rmse("A window too short", "time_delay")).all()


@pytest.mark.slow
def test_a_large_radius_forecasts_well_only_when_driven():
    assert (rmse("Radius 1.8, weak input") > 10 * rmse("No noise")).all()
    assert (2 * rmse("Radius 1.8, strong input") < rmse("Radius 1.8, strong input", "last_value")).all()


@pytest.mark.slow
def test_ridge_trades_training_error_for_held_out_error():
    for loose, held in zip(
        forecasts("Noise, very small penalty"), forecasts("Noise, larger penalty"), strict=True
    ):
        assert loose.answer["rmse"]["reservoir"] > 3 * loose.training_rmse
        assert held.answer["rmse"]["reservoir"] < loose.answer["rmse"]["reservoir"]
        assert held.training_rmse > loose.training_rmse and held.v @ held.v < loose.v @ loose.v
        assert held.ridge_curve[20] == pytest.approx([held.training_rmse, held.answer["rmse"]["reservoir"]])


@pytest.mark.slow
def test_series_that_defeat_a_network():
    best = np.minimum(rmse("A random walk"), rmse("A random walk", "time_delay"))
    wins = rmse("A random walk", "last_value") < best
    assert wins[0] and wins.mean() > 0.7
    for trace in forecasts("A trend"):
        assert np.mean(trace.forecasts["time_delay"] - trace.actual) < 0
    assert (rmse("A trend", "time_delay") > rmse("A trend", "last_value")).all()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"kind": "echo_forecast", "series": [1, 2, 3]}, "series: gives 0 training pairs"),
        ({"kind": "echo_forecast", "series": [0.1] * 80 + [5] * 20}, "series: is constant"),
        ({"kind": "echo_forecast", "series": range(100), "horizon": 21}, "horizon: must be at most 20"),
        ({"kind": "echo_forecast", "series": range(10_001), "size": 300}, "series: .* at most 10,000"),
        ({"kind": "echo_memory", "input_scale": 0}, "input_scale: must be at least"),
        ({**HAND, "series": [1, 2], "ridge": 0}, "ridge: is too small"),
        ({**HAND, "weights": [[1, 2], [3]]}, r"weights\[1\]: needs 2"),
        ({**HAND, "input_weights": [1]}, "input_weights: needs 2"),
    ],
)
def test_bad_input_is_named(fields, message):
    with pytest.raises(engine.InputError, match=message):
        engine.solve(fields)


def among(**options):
    return st.fixed_dictionaries({name: st.sampled_from(values) for name, values in options.items()})


RESERVOIR = {"size": [3, 30], "radius": [0, 1, 5], "leak": [0.01, 1], "input_scale": [0, 1e-4, 100]}
RESERVOIR["bias_scale"] = [0, 100]
WAVE = np.sin(np.arange(40.0)).tolist()
SERIES = [WAVE, [1e15 * x for x in WAVE], [1e-90 * x for x in WAVE] + [1e15] * 9, WAVE + [0] * 60]
EXTREMES = st.one_of(
    among(kind=["echo_property"], length=[1, 30], **RESERVOIR),
    among(kind=["echo_memory"], delays=[1, 9], **RESERVOIR),
    among(
        kind=["echo_forecast"], series=SERIES, ridge=[1e-10, 1e4], horizon=[1, 8], window=[1, 9], **RESERVOIR
    ),
    among(
        kind=["echo_by_hand"],
        series=[[0, 0], [1, 2], [1000, -1000] * 6],
        weights=[[[0]], [[-1000]]],
        input_weights=[[0], [1e-200], [1000]],
        activation=["tanh", "linear"],
        ridge=[0, 1e6],
    ),
)


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=120, deadline=None)
@given(EXTREMES)
def test_extremes_are_refused_or_drawn_with_true_working(fields):
    try:
        trace = engine.solve(fields)
    except engine.InputError:
        return
    for step in {0, min(1, trace.steps - 1), trace.opening_step(), trace.steps - 1}:
        for line in trace.working(step).lines:
            assert np.isfinite(line.value).all()
            np.testing.assert_allclose(evaluate(line.expression), line.value, rtol=1e-6, atol=1e-9)
    for view in VIEWS:
        if view.kind == fields["kind"]:
            render(view, trace.problem, None, 4)
