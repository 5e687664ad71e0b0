"""Synaptic inputs add up on a Hodgkin–Huxley membrane."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats, counted, show
from engine.problem import Model, Problem
from engine.working import Line, Symbol, Working

from .algorithms.hodgkin_huxley import CELLS, synaptic_conductance
from .phases import spike_spans
from .recording import CURRENT, CellName, Recording, RecordingTrace, TimeGrid, record

GRID = TimeGrid(duration=30, interval=0.2, every=10)
E_EXCITE, E_INHIBIT = 0, -80
TAU = 1.0
MAX_STRENGTH = 1.0


class Input(Model):
    time: Annotated[float, Field(ge=0, le=GRID.duration)]
    strength: Annotated[float, Field(ge=-MAX_STRENGTH, le=MAX_STRENGTH)]
    """The peak conductance in mS/cm²: positive excites and negative inhibits."""


class Summation(Problem):
    kind: Literal["summation"] = "summation"
    inputs: Annotated[tuple[Input, ...], Field(max_length=40)] = ()
    cell: CellName = "textbook"


def conductances(inputs: Sequence[Input], t: Floats) -> Floats:
    """The excitatory and the inhibitory conductance at each time."""
    both = np.zeros((2, len(t)))
    for one in inputs:
        both[int(one.strength < 0)] += synaptic_conductance(t, one.time, abs(one.strength), TAU)
    return both


def response(inputs: Sequence[Input], cell: CellName) -> Recording:
    g_e, g_i = conductances(inputs, GRID.step_times() + GRID.dt / 2)
    return record(CELLS[cell], cell, GRID, g_e * E_EXCITE + g_i * E_INHIBIT, g_e + g_i)


@dataclass(frozen=True, eq=False)
class SummationTrace(RecordingTrace[Summation]):
    g: Floats

    @cached_property
    def alone(self) -> list[Floats]:
        """V if each input were the only one."""
        return [response([one], self.problem.cell).v for one in self.problem.inputs]

    @cached_property
    def spikes(self) -> list[tuple[int, int, int]]:
        return spike_spans(self.recording)

    def opening_step(self) -> int:
        return int(self.g.sum(axis=0).argmax())

    def working(self, step: int) -> Working:
        recording, v = self.recording, self.voltage(step)
        lines = []
        for side, g, reversal in zip("ei", self.g[:, step].tolist(), (E_EXCITE, E_INHIBIT), strict=True):
            conductance = Symbol(f"g_{side}@{step}", f"g_{side}", g)
            flow = conductance * (Symbol(f"E_{side}", f"E_{side}", reversal) - v)
            inward = g * (reversal - v.value)
            lines.append(Line(f"I_{side}@{step}", f"I_{side}", flow, inward, unit=CURRENT))
        ionic = Symbol(f"I_ion@{step}", r"I_\mathrm{ion}", float(recording.ionic[step]))
        charging = self.charging_line(step, lines[0] + lines[1] - ionic, lines[0].value + lines[1].value)
        ages = [recording.t[step] - one.time for one in self.problem.inputs]
        active = [f"input{i}" for i, age in enumerate(ages) if 0 <= age < 2 * TAU]
        return Working(f"{self.time_text(step)}.", self._sentence(step), [*lines, charging], highlight=active)

    def _sentence(self, step: int) -> str:
        recording, (excited, inhibited) = self.recording, self.g[:, step] > 0.01
        for rise, peak, end in self.spikes:
            if rise <= step <= peak:
                return "V has passed the threshold, so the voltage-gated sodium channels open."
            if peak < step and (step < end or np.all(np.diff(recording.v[peak : step + 2]) < 0)):
                return "The action potential is ending: sodium channels inactivate, and K⁺ flows out."
        if excited and inhibited:
            return (
                "The excitatory input moves V towards 0 mV, and the inhibitory input moves it towards −80 mV."
            )
        if excited:
            return "An excitatory synapse is active. Its charge adds to the charge that remains from earlier inputs."
        if inhibited:
            return "An inhibitory synapse is active, and moves V towards −80 mV."
        offset = recording.v[step] - recording.v[0]
        if abs(offset) <= 0.5:
            return "No synapse is active, and V is near the resting potential."
        way = "back towards" if offset * recording.ionic[step] > 0 else "farther from"
        return f"No synapse is active. The channels of the membrane move V {way} the resting potential."

    def summary(self) -> str:
        inputs, spikes = counted(len(self.problem.inputs), "input"), self.recording.spike_times
        if len(spikes):
            fires = "fires" if len(spikes) == 1 else "first fires"
            return f"{inputs}, {counted(len(spikes), 'action potential')}: the neuron {fires} at {spikes[0]:.1f} ms."
        return f"{inputs}, no action potential: the highest membrane potential is {show(self.recording.v.max(), 3)} mV."


def solve(problem: Summation) -> SummationTrace:
    recording = response(problem.inputs, problem.cell)
    return SummationTrace(problem, recording, conductances(problem.inputs, recording.t))


def _inputs(*pairs: tuple[float, float]) -> dict[str, Any]:
    return {"inputs": [{"time": time, "strength": strength} for time, strength in pairs]}


KIND = Kind(
    Summation,
    solve,
    [
        Preset(
            "Close together",
            "One input alone decays. Three inputs that arrive close together add up and reach the threshold.",
            _inputs((2, 0.07), (14, 0.07), (15, 0.07), (16, 0.07)),
        ),
        Preset(
            "Spread out",
            "Each input decays before the next one arrives, so the neuron does not fire. Drag them together.",
            _inputs((2, 0.07), (9, 0.07), (16, 0.07), (23, 0.07)),
        ),
        Preset(
            "Inhibition at the same time",
            "One inhibitory input arrives with the three excitatory inputs, and prevents the action potential.",
            _inputs((14, 0.07), (15, 0.07), (16, 0.07), (15, -0.25)),
        ),
        Preset(
            "Inhibition too early",
            "The inhibitory input has decayed before the excitatory inputs arrive, so the neuron fires.",
            _inputs((14, 0.07), (15, 0.07), (16, 0.07), (4, -0.25)),
        ),
    ],
)
