"""The model against a tight ODE solution and published landmarks."""

from math import exp

import numpy as np
import pytest
from scipy.integrate import solve_ivp

import engine
from engine.kinds import find_kind
from engine.topics.membrane import recording
from engine.topics.membrane.algorithms.hodgkin_huxley import rates
from engine.working import evaluate


def run(**fields):
    return engine.solve({"kind": "hodgkin_huxley", **fields})


def example(name, kind="hodgkin_huxley"):
    return engine.solve(find_kind(kind).examples[name])


def reference_spikes(current, duration, g_na=120, g_k=36):
    def change(_, state):
        v, m, h, n = state
        return [
            current - g_na * m**3 * h * (v - 50) - g_k * n**4 * (v + 77) - 0.3 * (v + 54.387),
            0.1 * (v + 40) / (1 - exp(-(v + 40) / 10)) * (1 - m) - 4 * exp(-(v + 65) / 18) * m,
            0.07 * exp(-(v + 65) / 20) * (1 - h) - h / (1 + exp(-(v + 35) / 10)),
            0.01 * (v + 55) / (1 - exp(-(v + 55) / 10)) * (1 - n) - 0.125 * exp(-(v + 65) / 80) * n,
        ]

    def crossing(_, state):
        return state[0]

    crossing.direction = 1
    rest = [-64.9963793312, 0.052955086813, 0.59599412474, 0.317732399761]
    return solve_ivp(change, (0, duration), rest, "LSODA", rtol=1e-10, atol=1e-10, events=crossing).t_events[
        0
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("current", "duration"), [(2.3, 50), (6.3, 200), (10, 200), (50, 200), (7, 1000)])
def test_spike_times_match_a_tight_solution(current, duration):
    got = run(current=current, duration=duration).answer["spike_times"]
    assert got == pytest.approx(reference_spikes(current, duration).tolist(), abs=0.05)


def test_blockers_scale_the_conductances():
    got = run(current=10, duration=60, sodium_block=20, potassium_block=40).answer["spike_times"]
    assert len(got) > 2 and got == pytest.approx(reference_spikes(10, 60, 96, 21.6).tolist(), abs=0.05)


@pytest.mark.slow
def test_landmarks():
    answer = run(current=10, duration=200).answer
    assert [answer[gate][0] for gate in "mhn"] == pytest.approx([0.05293, 0.59612, 0.31768], abs=2e-4)
    assert np.diff(answer["spike_times"])[-1] == pytest.approx(14.64, abs=0.02)
    assert answer["peak"] == pytest.approx(40.26, abs=0.02)
    assert [len(run(current=i, duration=100).answer["spike_times"]) for i in (2.23, 2.25)] == [0, 1]
    assert [run(current=i, duration=1000).answer["spike_times"][-1] > 950 for i in (6.24, 6.28)] == [
        False,
        True,
    ]


def test_rates_take_their_limits():
    assert rates(-40.0)[0][0] == pytest.approx(1, abs=1e-9)
    assert rates(-55.0)[0][2] == pytest.approx(0.1, abs=1e-9)


def test_with_no_channels_the_membrane_is_a_capacitor():
    v = run(current=10, duration=20, g_na=0, g_k=0, g_leak=0).answer["voltage"]
    assert v[-1] - v[0] == pytest.approx(200)


@pytest.mark.slow
def test_python_and_compiled_code_agree(monkeypatch):
    plain = run(duration=10).answer["voltage"]
    monkeypatch.setattr(recording, "_MAX_PLAIN_STEPS", 0)
    np.testing.assert_allclose(run(duration=10).answer["voltage"], plain, atol=1e-8)


@pytest.mark.parametrize("cell", ["squid", "textbook"])
def test_the_slopes_in_the_working_are_those_of_the_curves(cell):
    trace, step = run(cell=cell, current=30), 70
    slopes = {gate: trace.pick(gate, step).lines[-1] for gate in "mhn"} | {
        "voltage": trace.working(step).lines[-1]
    }
    for name, line in slopes.items():
        before, _, after = trace.answer[name][step - 1 : step + 2]
        assert evaluate(line.expression) == pytest.approx((after - before) / 0.1, rel=0.03)


def test_presets():
    assert len(example("Steady firing").answer["spike_times"]) == 2
    assert len(example("It fires only once").answer["spike_times"]) == 1
    assert example("Sodium blocked (TTX)").answer["peak"] < -55
    assert example("Potassium blocked (TEA)").answer["voltage"][40:].min() > -45
    blocked = example("Too much current").answer
    assert (
        len(blocked["spike_times"]) == 1 and np.ptp(blocked["voltage"][-200:]) < 1 and blocked["h"][-1] < 0.1
    )


@pytest.mark.slow
def test_rate_curve():
    answer = engine.solve({"kind": "firing_rate", "lowest": 2, "highest": 32}).answer
    rate = dict(zip(answer["currents"].tolist(), answer["rates"], strict=True))
    assert [rate[i] for i in (2, 6, 7, 20)] == pytest.approx([0, 0, 58.327, 86.470], abs=0.05)


@pytest.mark.slow
def test_rate_presets():
    for name in ("Rate coding", "Near the threshold"):
        rates = example(name, "firing_rate").answer["rates"]
        assert rates[0] == 0 and rates[rates > 0].min() > 50 and np.all(np.diff(rates) >= 0)
    onset = example("Near the threshold", "firing_rate").answer
    assert onset["currents"][onset["rates"] > 0][0] == 6.3
    assert example("Too much current", "firing_rate").answer["rates"][-1] == 0
    assert example("Fewer potassium channels", "firing_rate").answer["rates"][0] > 0


@pytest.mark.slow
def test_an_oscillation_that_is_too_small_to_count_is_not_called_silence():
    # The squid axon oscillates up to 154 µA/cm², and settles above that.
    trace = engine.solve({"kind": "firing_rate", "lowest": 120, "highest": 300})
    assert "still oscillates" in trace.working(0).sentence
    assert "still oscillates" not in trace.working(30).sentence
