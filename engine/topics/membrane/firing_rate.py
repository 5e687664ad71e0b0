"""The rate-against-current curve: one Hodgkin–Huxley run for each current, and  f = 1000 / (interval in ms)."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice, repeat
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats, counted, show
from engine.problem import InputError
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .algorithms.cable import Cable, simulate_compartments
from .algorithms.hodgkin_huxley import C, firing_rate
from .hodgkin_huxley import Membrane
from .recording import CURRENT, RESTING_STATES, Recording, TimeGrid, cached_gate_table

GRID = TimeGrid(duration=200, interval=0.05, every=4)
_CURRENTS = 31
_MIN_OSCILLATION = 10  # mV

Current = Annotated[float, Field(ge=-100, le=1000)]


class FiringRate(Membrane):
    kind: Literal["firing_rate"] = "firing_rate"
    lowest: Current = 0.0
    highest: Current = 30.0


@dataclass(frozen=True, eq=False)
class FiringRateTrace(Trace[FiringRate]):
    currents: Floats
    rates: Floats
    spikes: list[Floats]
    voltages: Floats

    @property
    def steps(self) -> int:
        return len(self.currents)

    def opening_step(self) -> int:
        return int(np.argmax(self.rates > 0))

    def working(self, step: int) -> Working:
        spikes, title = self.spikes[step], f"{show(self.currents[step])} {CURRENT}."
        if not self.rates[step]:
            sentence = f"The firing stops after {counted(len(spikes), 'action potential')}"
            if not len(spikes):
                sentence = "The neuron does not fire"
            late = self.voltages[step][-len(self.voltages[step]) // 10 :]
            if late.max() < 0 and np.ptp(late) > _MIN_OSCILLATION:
                sentence += ". V still oscillates, but stays below 0 mV"
            rate = Line(f"f@{step}", "f", 0, 0, unit="Hz")
            return Working(title, f"{sentence}, so the firing rate is 0.", [rate])
        before = Symbol(f"previous spike@{step}", r"t_\mathrm{previous}", float(spikes[-2]))
        last = Symbol(f"last spike@{step}", r"t_\mathrm{last}", float(spikes[-1]))
        period = Line(
            f"T@{step}", "T", last - before, last.value - before.value, highlight=["period"], unit="ms"
        )
        rate = Line(f"f@{step}", "f", 1000 / period, float(self.rates[step]), highlight=["rate"], unit="Hz")
        sentence = (
            f"There are {len(spikes)} action potentials in {GRID.duration} ms. The time between the last "
            "two gives the firing rate."
        )
        return Working(title, sentence, [period, rate])

    def results(self) -> Mapping[str, Any]:
        return {"currents": self.currents, "rates": self.rates}

    def summary(self) -> str:
        firing = np.flatnonzero(self.rates)
        if not len(firing):
            return "None of these currents makes the neuron fire repeatedly."
        first, last = (f"{show(self.rates[i], 3)} Hz at {show(self.currents[i])}" for i in firing[[0, -1]])
        return f"Among these currents, the firing rate goes from {first} to {last} {CURRENT}."


def _record_all(problem: FiringRate, currents: Floats) -> list[Recording]:
    """One patch for each current. They are simulated together, as compartments that are not joined."""
    cell, t = problem.blocked_cell(), GRID.sample_times()
    patches = Cable(cell, np.full(len(currents), C), axial=np.zeros(len(currents)))
    table = cached_gate_table(cell.shift, GRID.dt)
    rest = RESTING_STATES[problem.cell]
    states = simulate_compartments(patches, rest, table, repeat(currents), GRID.dt, lambda g, b: b / g)
    v, before, after = map(np.array, zip(*islice(states, 0, len(t) * GRID.every, GRID.every), strict=True))
    gates = (before + after) / 2
    return [Recording(cell, t, v[:, patch], *gates[:, :, patch].T) for patch in range(len(currents))]


def solve(problem: FiringRate) -> FiringRateTrace:
    if problem.highest - problem.lowest < 0.01:
        raise InputError("highest", f"must be at least 0.01 above the lowest current, {show(problem.lowest)}")
    currents = np.linspace(problem.lowest, problem.highest, _CURRENTS).round(9)
    recordings = _record_all(problem, currents)
    spikes = [recording.spike_times for recording in recordings]
    rates = np.array([firing_rate(times, GRID.duration) for times in spikes])
    return FiringRateTrace(problem, currents, rates, spikes, np.array([each.v for each in recordings]))


KIND = Kind(
    FiringRate,
    solve,
    [
        Preset(
            "Rate coding",
            "A weak input gives no firing. Above a threshold, a stronger input gives more action "
            "potentials per second.",
            {},
        ),
        Preset(
            "Near the threshold",
            "Below about 6.2 µA/cm², the firing stops after a short time. Above it, the rate is at once about 50 Hz.",
            {"lowest": 5, "highest": 8},
        ),
        Preset(
            "Too much current",
            "The action potentials become smaller as the current grows. When they stay below 0 mV, they "
            "are not counted.",
            {"highest": 180},
        ),
        Preset(
            "Fewer potassium channels",
            "With half of the potassium channels blocked, the neuron fires without any input current.",
            {"potassium_block": 50},
        ),
    ],
)
