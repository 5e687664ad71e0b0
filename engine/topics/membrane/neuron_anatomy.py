"""The path of a signal through the parts of a neuron. Whether it fires is decided by the summation model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.kinds import Kind, Preset
from engine.numbers import counted, show
from engine.problem import Problem
from engine.trace import Trace
from engine.working import Line, Symbol, Working

from .algorithms.hodgkin_huxley import CELLS
from .summation import E_EXCITE, E_INHIBIT, Input, response

PARTS = ("synapse", "dendrite", "soma", "axon hillock", "axon", "terminals")
PART_TITLES = {part: part.capitalize() for part in PARTS} | {"terminals": "Axon terminals"}
CONNECTIONS = {
    "axodendritic": "an axon terminal connects to a dendrite",
    "axosomatic": "an axon terminal connects to the soma",
    "axoaxonal": "an axon terminal connects to the axon",
    "dendrodendritic": "a dendrite connects to a dendrite",
}
ROLES = {
    "sensory": "A sensory neuron carries signals from a receptor to the central nervous system.",
    "relay": "A relay neuron connects sensory neurons with motor neurons.",
    "motor": "A motor neuron carries signals from the central nervous system to a muscle.",
}
_ONE_SYNAPSE = 0.04


class NeuronAnatomy(Problem):
    kind: Literal["neuron_anatomy"] = "neuron_anatomy"
    role: Literal["sensory", "relay", "motor"] = "motor"
    connection: Literal["axodendritic", "axosomatic", "axoaxonal", "dendrodendritic"] = "axodendritic"
    transmitter: Literal["excitatory", "inhibitory"] = "excitatory"
    synapses: Annotated[int, Field(ge=1, le=20)] = 6
    """How many are active at once."""

    @property
    def excites(self) -> bool:
        return self.transmitter == "excitatory"


@dataclass(frozen=True, eq=False)
class AnatomyTrace(Trace[NeuronAnatomy]):
    rest: float
    farthest: float
    """The V farthest from rest."""
    fires: bool

    @property
    def steps(self) -> int:
        return len(PARTS)

    def working(self, step: int) -> Working:
        part, sentence = PARTS[step], self._sentences()[step]
        lines = [line] if (line := self._lines().get(part)) else []
        return Working(f"{PART_TITLES[part]}.", sentence, lines, highlight=[part])

    def _lines(self) -> dict[str, Line]:
        count, threshold = self.problem.synapses, CELLS["textbook"].threshold
        one, rest = Symbol("g of one", "g_1", _ONE_SYNAPSE), Symbol("rest", r"V_\mathrm{rest}", self.rest)
        e = Symbol("E", "E", E_EXCITE if self.problem.excites else E_INHIBIT)
        current = Line("I of one", "I_1", one * (e - rest), one.value * (e.value - self.rest), unit="µA/cm²")
        total = Line("g", "g", Symbol("synapses", "N", count) * one, count * one.value, unit="mS/cm²")
        needed = Symbol("threshold", r"\theta", threshold) - rest
        rise = Line("rise needed", r"\Delta V_\mathrm{needed}", needed, threshold - self.rest, unit="mV")
        return {"synapse": current, "soma": total, "axon hillock": rise}

    def _sentences(self) -> list[str]:
        problem = self.problem
        effect = "raises" if problem.excites else "lowers"
        dendrite = "Dendrites collect signals from other neurons and carry them towards the soma."
        if problem.connection in ("axosomatic", "axoaxonal"):
            dendrite += " This synapse is not on a dendrite."
        if self.fires:
            outcome = [
                "The axon hillock controls the firing. V reaches the threshold, so an action potential starts.",
                "The axon transmits the action potential. A larger diameter and myelin both make it faster.",
                f"The axon terminals release a neurotransmitter. {ROLES[problem.role]}",
            ]
        else:
            outcome = [
                f"The axon hillock controls the firing. V changes by {show(self.farthest - self.rest, 3)} "
                "mV and does not reach the threshold.",
                "There is no action potential, so the axon transmits nothing.",
                f"The axon terminals release no neurotransmitter. {ROLES[problem.role]}",
            ]
        return [
            f"Here {CONNECTIONS[problem.connection]}. An {problem.transmitter} neurotransmitter {effect} "
            "the membrane potential V.",
            dendrite,
            "The soma, or cell body, contains the DNA. It adds up the incoming signals.",
            *outcome,
        ]

    def results(self) -> Mapping[str, Any]:
        return {"fires": self.fires, "farthest": self.farthest}

    def summary(self) -> str:
        active = counted(self.problem.synapses, f"{self.problem.transmitter} synapse")
        return f"With {active} active, the neuron {'fires' if self.fires else 'does not fire'}."


def solve(problem: NeuronAnatomy) -> AnatomyTrace:
    strength = problem.synapses * _ONE_SYNAPSE * (1 if problem.excites else -1)
    recording = response([Input(time=0, strength=strength)], "textbook")
    farthest = recording.v[abs(recording.v - recording.v[0]).argmax()]
    return AnatomyTrace(problem, float(recording.v[0]), float(farthest), len(recording.spike_times) > 0)


KIND = Kind(
    NeuronAnatomy,
    solve,
    [
        Preset("A motor neuron fires", "Follow the signal from the synapse to the axon terminals.", {}),
        Preset(
            "Too few inputs",
            "The sum of the inputs is below the threshold at the axon hillock, so the neuron does not fire.",
            {"synapses": 2},
        ),
        Preset(
            "Inhibition on the soma",
            "An inhibitory neurotransmitter lowers the membrane potential, away from the threshold.",
            {"role": "relay", "connection": "axosomatic", "transmitter": "inhibitory"},
        ),
    ],
)
