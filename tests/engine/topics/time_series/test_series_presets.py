"""Each example does what its caption says."""

import numpy as np
import pytest

import engine
from engine.kinds import find_kind


def example(kind, name, **changes):
    return engine.solve(find_kind(kind).examples[name].replace(**changes))


def squares(trace):
    return (trace.problem.x - trace.answer["approximation"]) ** 2


def test_paa():
    pulse = squares(example("paa", "A pulse"))
    assert pulse[15:21].sum() > pulse.sum() / 2
    shared = example("paa", "Eight points into three")
    assert "1/3 of point 3 and 1/3 of point 6" in shared.working(1).sentence
    steps = example("paa", "Steps inside segments")
    assert steps.answer["sse"] > 100
    assert engine.solve({"kind": "apca", "series": steps.problem.x, "segments": 4}).answer["sse"] == 0
    assert not example("paa", "A wave that is lost").answer["means"].any()
    assert example("paa", "A wave that is lost", segments=12).answer["means"].all()
    beats = example("paa", "Heartbeats")
    assert beats.answer["means"].max() < beats.problem.x.max() / 2


def test_pla():
    pulse = squares(example("pla", "A pulse"))
    assert pulse[12:24].sum() > pulse.sum() / 2
    assert example("pla", "A pulse", boundaries="adaptive").answer["sse"] < pulse.sum() / 3
    hand = example("pla", "Two lines by hand").answer
    assert abs(np.diff(4.5 * hand["slopes"] + hand["intercepts"])[0]) > 1
    assert example("pla", "Corners missed").answer["sse"] > 10
    assert example("pla", "Corners found").answer["sse"] == 0
    beats = example("pla", "Heartbeats").fit
    assert abs(beats.lines.a[beats.lengths.argsort()[:3]]).min() > 1


def test_apca():
    pulse = example("apca", "A pulse").fit
    assert pulse.lengths[pulse.means.argmax()] <= 2 and pulse.lengths[0] > 10
    assert example("apca", "Eight points, the optimum").answer["sse"] == pytest.approx(3.417, abs=5e-4)
    assert example("apca", "Eight points, by Haar").answer["sse"] == 7
    assert example("apca", "Steps").answer["sse"] == 0
    assert list(example("apca", "A ramp").answer["ends"]) == [6, 12, 18, 24]
    beats = example("apca", "Heartbeats").fit
    assert (beats.means > 6).sum() == 3 and beats.lengths[beats.means > 6].max() < 5


def test_comparison():
    def errors(name):
        return example("series_comparison", name).answer["sse"]

    def adaptive_wins(sse, step):
        return max(sse["optimal APCA"][step], sse["adaptive PLA"][step]) < min(
            sse["PAA"][step], sse["equal PLA"][step]
        )

    assert adaptive_wins(errors("A pulse"), 2)
    assert adaptive_wins(errors("Heartbeats"), -1)
    steps = errors("Steps")
    assert steps["optimal APCA"][0] > steps["optimal APCA"][1] == 0 and np.diff(steps["PAA"]).max() > 0
    lines = errors("Straight lines")
    assert lines["adaptive PLA"][0] > lines["adaptive PLA"][1] == 0
    wave = {name: sse[-1] for name, sse in errors("A smooth wave").items()}
    assert 3 * max(wave["equal PLA"], wave["adaptive PLA"]) < min(wave["PAA"], wave["optimal APCA"])
    assert min(sse[-1] for sse in errors("White noise").values()) > 120 * 7**2
