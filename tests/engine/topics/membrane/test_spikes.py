"""The textbook spike, summation, the anatomy tour and the axon."""

from itertools import groupby

import numpy as np
import pytest

import engine
from engine.kinds import find_kind
from engine.topics.membrane.phases import Phase, Refractory
from ui.topics.membrane.section import cross_section


def example(kind, name, **changes):
    return engine.solve(find_kind(kind).examples[name].replace(**changes))


def spike(**fields):
    return engine.solve({"kind": "action_potential", **fields})


def count(trace):
    return len(trace.answer["spike_times"])


@pytest.mark.parametrize(("cell", "rest", "threshold"), [("textbook", -70, -55), ("squid", -65, -59)])
def test_rest_and_threshold(cell, rest, threshold):
    low, high = 0, 60
    for _ in range(10):
        middle = (low + high) / 2
        low, high = (low, middle) if count(spike(cell=cell, current=middle)) else (middle, high)
    trace = spike(cell=cell, current=high)
    assert trace.answer["rest"] == pytest.approx(rest, abs=0.05)
    assert trace.answer["voltage"][20] == pytest.approx(threshold, abs=0.8)  # as the pulse ends
    assert trace.recording.cell.threshold == threshold


def test_phases_come_in_the_textbook_order():
    names = [Phase(phase).name.lower() for phase, _ in groupby(spike().phases)]
    assert names == ["rest", "stimulus", "depolarisation", "repolarisation", "hyperpolarisation", "rest"]
    assert Phase.DEPOLARISATION not in spike(current=16).phases


def test_the_refractory_periods_do_what_their_names_say():
    first = spike()
    absolute, relative = (
        first.recording.t[first.refractory == kind] for kind in (Refractory.ABSOLUTE, Refractory.RELATIVE)
    )
    assert all(count(spike(gap=t - 1, second_current=100)) == 1 for t in absolute[5::8])
    assert all(count(spike(gap=t - 1, duration=30)) == 1 for t in relative[::20])
    assert count(spike(gap=relative[len(relative) // 2] - 1, second_current=100)) == 2
    assert count(spike(gap=22, duration=30)) == 2


def test_spike_presets():
    def preset(name, **changes):
        return example("action_potential", name, **changes)

    usual, strong = preset("One action potential").answer, preset("All or none").answer
    assert 0 < strong["peak"] - usual["peak"] < 4 and strong["spike_times"] < usual["spike_times"]
    assert preset("Just too weak").answer["peak"] < -55 and count(preset("Just too weak", current=16.5)) == 1
    assert count(preset("Absolute refractory period")) == count(preset("Relative refractory period")) == 1
    assert count(preset("Relative refractory period", second_current=50)) == 2
    assert 2 < count(preset("Repeated firing")) < count(preset("Repeated firing", current=60))


def test_summation_presets():
    fired = {name: count(example("summation", name)) for name in find_kind("summation").examples}
    assert fired == {
        "Close together": 1,
        "Spread out": 0,
        "Inhibition at the same time": 0,
        "Inhibition too early": 1,
    }


def test_tiny_inputs_add_linearly():
    inputs = [{"time": 2, "strength": 0.001}, {"time": 3.3, "strength": -0.002}]
    both, first, second = (
        engine.solve({"kind": "summation", "inputs": some}).answer["voltage"]
        for some in (inputs, inputs[:1], inputs[1:])
    )
    assert first.max() - first[0] > 0.05 and second.min() < second[0]
    np.testing.assert_allclose(both, first + second - both[0], atol=1e-3)


def test_anatomy_presets():
    fires, weak, inhibited = (engine.solve(p).answer for p in find_kind("neuron_anatomy").examples.values())
    assert fires["fires"] and not weak["fires"] and not inhibited["fires"]
    assert inhibited["farthest"] < -70 < weak["farthest"] < -55


def test_the_giant_axon_has_the_speed_that_hodgkin_and_huxley_computed():
    giant, myelinated = example("axon", "The squid's giant axon").answer["speeds"]
    assert giant == pytest.approx(18.8, abs=0.15) and myelinated > giant


@pytest.mark.slow
@pytest.mark.parametrize("name", ["A thin and a thick axon", "Both myelinated"])
def test_speed_grows_as_the_root_of_the_diameter_or_with_myelin_in_proportion(name):
    slow, fast = example("axon", name).answer["speeds"]
    assert fast / slow == pytest.approx(2, rel=0.01)


def test_the_front_is_where_the_working_says():
    trace = example("axon", "With and without myelin")
    step = trace.opening_step()
    lines = {line.name: line.value for line in trace.working(step).lines}
    for axon in trace.axons:
        assert axon.x[axon.v[step] > 0].max() == pytest.approx(lines[f"x {axon.name}@{step}"], abs=0.1)
    assert lines["speed B"] > 5 * lines["speed A"]


@pytest.mark.slow
def test_damaged_myelin_blocks_or_slows():
    damaged = example("axon", "Damaged myelin")
    assert damaged.answer["speeds"][0] is None and damaged.axons[0].v[:, -1].max() < -55
    slow, healthy = example(
        "axon", "Damaged myelin", fibres=[{"diameter": 6, "myelin": m} for m in (10, 100)]
    ).answer["speeds"]
    assert slow < healthy / 3


def test_summation_sentences_follow_the_voltage():
    trace = example("summation", "Close together")
    v, said = trace.recording.v, [trace.working(step).sentence for step in range(trace.steps)]
    falling = range(v.argmax() + 1, v.argmin())
    assert len(falling) > 5 and all("potential is ending" in said[step] for step in falling)

    # V overshoots rest on its way down from a weak input.
    trace = engine.solve({"kind": "summation", "inputs": [{"time": 0, "strength": 0.08}]})
    v = trace.recording.v
    away = next(step for step in range(trace.steps) if v[step] < v[0] - 0.5)
    assert v[away + 1] < v[away] and "farther from the resting" in trace.working(away).sentence


@pytest.mark.parametrize(("potassium_block", "current"), [(100, 20), (100, 50), (0, 200)])
def test_charging_past_zero_without_sodium_channels_is_not_a_spike(potassium_block, current):
    fields = {"sodium_block": 100, "potassium_block": potassium_block, "current": current}
    trace = engine.solve({"kind": "hodgkin_huxley", **fields})
    assert trace.answer["peak"] > 0 and count(trace) == 0
    assert trace.summary().startswith("No action potential")


def channel_labels(trace):
    """What the cross-section writes under the gated Na⁺ and K⁺ channels, at every step."""
    marks = cross_section(trace.recording, np.arange(trace.steps)).marks
    names = [getattr(mark, "id", None) for mark in marks]
    return (marks[names.index(f"{current} name") + 1].text.values for current in ("I_Na", "I_K"))


@pytest.mark.parametrize("name", find_kind("action_potential").examples)
def test_no_sentence_contradicts_the_channels_in_the_picture(name):
    trace = example("action_potential", name)
    for step, (sodium, potassium) in enumerate(zip(*channel_labels(trace), strict=True)):
        sentence = trace.working(step).sentence
        if "Na⁺ rushes in" in sentence:
            assert sodium in ("open", "inactivating"), step
        if "Na⁺ channels inactivate" in sentence:
            assert sodium.startswith("inactivat") and potassium == "open", step
        if "slow to shut" in sentence or "still open" in sentence:
            assert potassium == "open", step
        if "channels are shut" in sentence:
            assert potassium == "closed" and sodium != "open", step


def test_moving_by_phase_stops_where_the_picture_shows_the_phase():
    trace = spike()
    sodium, potassium = channel_labels(trace)
    _, _, rising, falling, lowest, _ = trace.strides()["phase"]
    assert sodium[rising] == "open" and sodium[falling].startswith("inactivat")
    assert potassium[falling] == potassium[lowest] == "open"
