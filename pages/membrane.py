"""The biological neuron."""

from typing import Any

from engine import InputError
from engine.topics.membrane.action_potential import ONSET, ActionPotential
from engine.topics.membrane.algorithms import cable, hodgkin_huxley, potentials
from engine.topics.membrane.axon import NAMES, Axon
from engine.topics.membrane.firing_rate import FiringRate
from engine.topics.membrane.hodgkin_huxley import HodgkinHuxley
from engine.topics.membrane.neuron_anatomy import CONNECTIONS, ROLES, NeuronAnatomy
from engine.topics.membrane.pump_failure import PumpFailure
from engine.topics.membrane.resting_potential import IONS, LABELS, RestingPotential, ion_fields
from engine.topics.membrane.summation import Summation
from ui.editors.matrix import matrix
from ui.form import Form
from ui.scene import Changes
from ui.topics.membrane import anatomy, axon, ions, model, spike
from ui.views import View

DIAMETERS = (0.5, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 25, 100, 476)
LAST_INPUT = 26  # ms; this leaves time to show the response
PERMEABILITIES = (0, 0.01, 0.02, 0.04, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20)
PATCH_CODE = [hodgkin_huxley.gate_table, hodgkin_huxley.simulate_patch]
SYNAPSE_CODE = [hodgkin_huxley.synaptic_conductance, *PATCH_CODE]


def spike_controls(form: Form[ActionPotential]) -> None:
    def gap(problem: ActionPotential, value: float) -> dict[str, Any]:
        return {"gap": value, "duration": min(max(problem.duration, ONSET + value + 6), 100)}

    form.slider("current", "Stimulus (µA/cm²)", 0, 60, 0.5)
    form.button("Stimulate", lambda _: {}, plays=True)
    form.scale("width", "Pulse length (ms)", (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 50))
    form.slider("gap", "Second pulse after (ms; 0 for none)", 0, 25, 0.5, writer=gap)
    if form.problem.gap:
        form.slider("second_current", "Second pulse (µA/cm²)", 0, 100, 1)
    form.scale("duration", "Time shown (ms)", (10, 20, 30, 50, 75, 100))


def anatomy_controls(form: Form[NeuronAnatomy]) -> None:
    form.choice("role", "Class of neuron", {name: name for name in ROLES})
    form.choice("connection", "Synaptic connection", {name: name for name in CONNECTIONS})
    form.choice("transmitter", "Neurotransmitter", {name: name for name in ("excitatory", "inhibitory")})
    form.slider("synapses", "Active synapses", 1, 20)


def _spaced(problem: Summation, interval: float) -> Changes:
    """The inputs keep their order, and the first keeps its time unless the last would be too late."""
    inputs = sorted(problem.inputs, key=lambda one: one.time)
    if len(inputs) < 2:
        raise InputError("inputs", "add at least two first")
    start = min(inputs[0].time, max(0, LAST_INPUT - interval * (len(inputs) - 1)))
    times = [min(round(start + place * interval, 6), LAST_INPUT) for place in range(len(inputs))]
    return {"inputs": [one.replace(time=time) for one, time in zip(inputs, times, strict=True)]}


def summation_controls(form: Form[Summation]) -> None:
    times = [one.time for one in form.problem.inputs]
    mean = round((max(times) - min(times)) / (len(times) - 1), 2) if len(times) > 1 else 0
    form.slider(
        "spacing", "Mean time between inputs (ms)", 0, 8, 0.25, value=mean, writer=_spaced, fields=["inputs"]
    )
    matrix(
        form,
        "inputs",
        "Inputs (a negative strength is inhibitory)",
        lambda problem: [[one.time, one.strength] for one in problem.inputs],
        lambda _, rows: {"inputs": [{"time": time, "strength": strength} for time, strength in rows]},
        columns=["time (ms)", "strength"],
        grow_rows=True,
    )
    form.button("Remove all inputs", lambda _: {"inputs": []}, replaces=True)


def resting_controls(form: Form[RestingPotential]) -> None:
    matrix(
        form,
        "ions",
        "Concentrations (mM) and permeability",
        lambda problem: [[ion.inside, ion.outside, ion.permeability] for ion in problem.ions],
        lambda _, rows: ion_fields(*rows),
        rows=LABELS,
        columns=["inside", "outside", "P"],
        fields=list(IONS),
    )
    form.scale("sodium.permeability", "Permeability to Na⁺", PERMEABILITIES)
    form.slider("celsius", "Temperature (°C)", 0, 50)


def pump_controls(form: Form[PumpFailure]) -> None:
    form.slider("block", "Pumps blocked (%)", 0, 100, 5)
    form.number("stops_at", "Blocked from (min)", 5)
    form.number("stops_for", "Blocked for (min)", 5)
    form.scale("diameter", "Cell diameter (µm)", (2, 5, 10, 20, 50, 100, 500))
    form.scale("duration", "Time shown (min)", (30, 60, 120, 240, 480, 1440))


def channel_controls(form: Form[Any]) -> None:
    def conductances(form: Form[Any]) -> None:
        for field, name in (("g_na", "Sodium"), ("g_k", "Potassium"), ("g_leak", "Leak")):
            form.number(field, f"{name} (mS/cm²)", 0.1 if field == "g_leak" else 1)

    form.slider("sodium_block", "Na⁺ channels blocked (%)", 0, 100, 5)
    form.slider("potassium_block", "K⁺ channels blocked (%)", 0, 100, 5)
    form.fold("Conductances", conductances)


def model_controls(form: Form[HodgkinHuxley]) -> None:
    form.slider("current", "Current (µA/cm²)", 0, 40, 0.5)
    form.scale("duration", "Duration (ms)", (10, 25, 50, 100, 200, 500, 1000))
    channel_controls(form)


def rate_controls(form: Form[FiringRate]) -> None:
    form.number("lowest", "Lowest current (µA/cm²)", 1)
    form.scale("highest", "Highest current (µA/cm²)", (10, 15, 30, 60, 90, 120, 150, 180))
    channel_controls(form)


def axon_controls(form: Form[Axon]) -> None:
    for place, name in enumerate(NAMES):
        form.scale(f"fibres.{place}.diameter", f"Diameter of {name} (µm)", DIAMETERS)
        form.slider(f"fibres.{place}.myelin", f"Myelin of {name} (%)", 0, 100, 2)
    form.slider("length", "Length (mm)", 1, 30)


VIEWS = [
    View(
        name="spike",
        title="Action potential",
        question="What happens in the membrane when a neuron fires?",
        kind="action_potential",
        scene=spike.spike,
        code=PATCH_CODE,
        controls=spike_controls,
        main=["current", "Stimulate"],
        separate={"current": "the height of a short pulse", "duration": "the time around one pulse"},
        even_frames=True,
    ),
    View(
        name="anatomy",
        title="Parts of a neuron",
        question="How does a signal pass through a neuron?",
        kind="neuron_anatomy",
        scene=anatomy.anatomy,
        code=SYNAPSE_CODE,
        controls=anatomy_controls,
        main=["synapses", "transmitter"],
    ),
    View(
        name="summation",
        title="Summation",
        question="When do inputs add up to an action potential?",
        kind="summation",
        scene=spike.summation,
        code=SYNAPSE_CODE,
        controls=summation_controls,
        main=["spacing"],
        even_frames=True,
    ),
    View(
        name="rest",
        title="Goldman's equation",
        question="How do the ions set the resting potential?",
        kind="resting_potential",
        scene=ions.resting,
        code=[potentials.thermal_voltage, potentials.nernst, potentials.goldman],
        controls=resting_controls,
        main=["sodium.permeability"],
        extra=True,
    ),
    View(
        name="pump",
        title="Pump failure",
        question="What happens if the sodium–potassium pump stops?",
        kind="pump_failure",
        scene=ions.run_down,
        code=[potentials.sodium_change],
        controls=pump_controls,
        main=["block"],
        extra=True,
        separate={"duration": "a time in minutes"},
        even_frames=True,
    ),
    View(
        name="model",
        title="Hodgkin–Huxley",
        question="How do the gates of the channels produce an action potential?",
        kind="hodgkin_huxley",
        scene=model.gates_and_currents,
        code=PATCH_CODE,
        controls=model_controls,
        main=["current"],
        extra=True,
        even_frames=True,
    ),
    View(
        name="rate",
        title="Firing rate",
        question="How does a neuron signal a stronger input?",
        kind="firing_rate",
        scene=model.rate_curve,
        code=[hodgkin_huxley.firing_rate, cable.simulate_compartments],
        controls=rate_controls,
        main=["highest"],
    ),
    View(
        name="axon",
        title="Axon",
        question="What makes an action potential travel faster?",
        kind="axon",
        scene=axon.race,
        code=[cable.build_axon, cable.simulate_compartments],
        controls=axon_controls,
        main=["fibres.0.diameter", "fibres.0.myelin"],
        even_frames=True,
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
