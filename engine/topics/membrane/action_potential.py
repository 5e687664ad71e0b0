"""The textbook spike: one or two pulses of current into a patch of Hodgkin–Huxley membrane."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import Floats, Ints, counted, show
from engine.problem import InputError, Problem
from engine.working import Symbol, Working

from .algorithms.hodgkin_huxley import CELLS
from .phases import Phase, Refractory, clearest_steps, phases, refractoriness
from .recording import CellName, RecordingTrace, TimeGrid, record

ONSET = 1.0

SENTENCES = {
    Phase.REST: "The neuron is polarised: the inside is negative. Nearly all voltage-gated channels are closed.",
    Phase.STIMULUS: "The stimulus, an injected current, charges the membrane and changes the membrane potential V.",
    Phase.DECAY: "V is above the resting potential. Unless it passes the threshold, it decays back again.",
    Phase.DEPOLARISATION: "Voltage-gated sodium channels open. Na⁺ flows in and raises V, which opens more of them.",
    Phase.REPOLARISATION: "Sodium channels inactivate and potassium channels open. K⁺ flows out, so V falls.",
    Phase.HYPERPOLARISATION: "Potassium channels close slowly, so V is below the resting potential.",
}
_REFRACTORY: dict[int, str] = {
    Refractory.NO: "",
    Refractory.ABSOLUTE: " No new action potential can start yet.",
    Refractory.RELATIVE: " To fire again, the neuron needs a stronger stimulus.",
}


class ActionPotential(Problem):
    kind: Literal["action_potential"] = "action_potential"
    current: Annotated[float, Field(ge=-100, le=100)] = 20.0
    width: Annotated[float, Field(ge=0.1, le=100)] = 1.0
    gap: Annotated[float, Field(ge=0, le=100)] = 0.0
    """From the start of the first pulse to the start of a second; 0 for none."""
    second_current: Annotated[float, Field(ge=-100, le=100)] = 20.0
    duration: Annotated[float, Field(ge=2, le=100)] = 20.0
    cell: CellName = "textbook"

    def mean_stimulus(self, starts: Floats, span: float) -> Floats:
        """The mean current over `span` ms from each of `starts`."""
        total = np.zeros(len(starts))
        second = [(ONSET + self.gap, self.second_current)] if self.gap else []
        for onset, current in [(ONSET, self.current), *second]:
            overlap = np.minimum(starts + span, onset + self.width) - np.maximum(starts, onset)
            total += current * (overlap / span).clip(0, 1).round(6)
        return total


@dataclass(frozen=True, eq=False)
class SpikeTrace(RecordingTrace[ActionPotential]):
    stimulus: Floats

    @cached_property
    def phases(self) -> Ints:
        return phases(self.recording, self.stimulus)

    @cached_property
    def refractory(self) -> Ints:
        return refractoriness(self.recording)

    def opening_step(self) -> int:
        t, v, spikes = self.recording.t, self.recording.v, self.recording.spike_times
        return int(t.searchsorted(spikes[0]) if len(spikes) else abs(v - v[0]).argmax())

    def strides(self) -> Mapping[str, Ints]:
        return {"phase": clearest_steps(self.recording.v, self.phases)}

    def _sentence(self, step: int) -> str:
        """At the start or the end of a phase, the channels are not yet, or no longer, as `SENTENCES` has them."""
        recording, phase = self.recording, Phase(self.phases.item(step))
        match phase:
            case Phase.REST if recording.potassium_open[step]:
                return "V is near the resting potential, but potassium channels are still open."
            case Phase.DEPOLARISATION if not recording.sodium_open[step]:
                return "V is past the threshold. Most sodium channels still carry no current, but the first ones open."
            case Phase.REPOLARISATION if not recording.sodium_inactivated[step]:
                return (
                    "Sodium channels are only starting to inactivate, but enough K⁺ now flows out to lower V."
                )
            case Phase.HYPERPOLARISATION if not recording.potassium_open[step]:
                return "Most voltage-gated channels are closed, and V rises slowly to the resting potential."
        return SENTENCES[phase]

    def working(self, step: int) -> Working:
        recording, phase = self.recording, self.phases.item(step)
        g_na = Symbol(f"g_Na@{step}", r"g_\mathrm{Na}", recording.conductances[0].item(step))
        g_k = Symbol(f"g_K@{step}", r"g_\mathrm{K}", recording.conductances[1].item(step))
        name, sentence = Phase(phase).name.lower(), self._sentence(step)
        if phase == Phase.HYPERPOLARISATION:
            sentence += _REFRACTORY[self.refractory.item(step)]
        lines = self.current_lines(step, g_na, g_k, self.stimulus.item(step))
        return Working(f"{self.time_text(step)}: {name}.", sentence, lines)

    def results(self) -> dict[str, Any]:
        v = self.recording.v
        return super().results() | {"rest": float(v[0]), "trough": float(v.min())}

    def summary(self) -> str:
        v, spikes = self.recording.v, len(self.recording.spike_times)
        if not spikes:
            return f"No action potential: the highest membrane potential is {show(v.max(), 3)} mV."
        peak = show(self.recording.peak, 3)
        return f"{counted(spikes, 'action potential')}: V rises to +{peak} mV and falls to {show(v.min(), 3)} mV."


def solve(problem: ActionPotential) -> SpikeTrace:
    if problem.gap and ONSET + problem.gap >= problem.duration:
        raise InputError(
            "gap", f"puts the second pulse past the end of the {show(problem.duration)} ms shown"
        )
    grid = TimeGrid(problem.duration, interval=0.1, every=5)
    current = problem.mean_stimulus(grid.step_times(), grid.dt)
    recording = record(CELLS[problem.cell], problem.cell, grid, current)
    return SpikeTrace(problem, recording, problem.mean_stimulus(recording.t, 1e-6))


KIND = Kind(
    ActionPotential,
    solve,
    [
        Preset(
            "One action potential",
            "Press Stimulate. Then lower the stimulus until the neuron does not fire.",
            {},
        ),
        Preset(
            "Just too weak",
            "V does not reach the threshold of −55 mV, and decays. Now try a stimulus of 16.5.",
            {"current": 16},
        ),
        Preset(
            "All or none",
            "With three times the stimulus, the action potential comes sooner, but has almost the same height.",
            {"current": 60},
        ),
        Preset(
            "Absolute refractory period",
            "The second pulse is five times as strong, but it fails because the sodium channels are inactivated.",
            {"gap": 4, "second_current": 100},
        ),
        Preset(
            "Relative refractory period",
            "10 ms later, the same pulse is too weak. Raise the second pulse to 50, and it is enough.",
            {"gap": 10},
        ),
        Preset(
            "Repeated firing",
            "During a long pulse the neuron fires repeatedly. A stimulus of 60 makes it fire more often.",
            {"current": 35, "width": 30, "duration": 60},
        ),
    ],
)
