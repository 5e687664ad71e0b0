"""Long short-term memory: a cell wired by hand, and one that is trained."""

from typing import Any

from engine.recurrent.notation import numbered
from engine.recurrent.recall_task import MAX_UNITS, train_to_recall
from engine.topics.lstm.algorithm import lstm_step, read_out, unroll
from engine.topics.lstm.cell import Lstm
from engine.topics.lstm.history import GATES
from engine.topics.lstm.probe import LstmProbe
from engine.topics.lstm.recall import LstmRecall
from ui.editors.recurrent import per_unit
from ui.form import Form
from ui.topics.lstm import editor, scenes
from ui.views import View


def cell_controls(form: Form[Lstm]) -> None:
    editor.gate_bias(form, "f", "Forget gate bias")
    editor.gate_bias(form, "i", "Input gate bias")
    editor.sequence(form)
    editor.weights(form)
    editor.forced_gates(form)
    form.fold("Initial state", _starting_state)
    form.fold("Units", _units)


def _starting_state(form: Form[Lstm]) -> None:
    per_unit(form, "c0", "Cell state c₀", numbered("c", form.problem.units))
    per_unit(form, "h0", "Hidden state h₀", numbered("h", form.problem.units))


def _units(form: Form[Lstm]) -> None:
    form.slider(
        "units",
        "Units in the cell",
        1,
        MAX_UNITS,
        value=form.problem.units,
        writer=lambda problem, units: editor.resized(problem, units, problem.width),
        reversible=True,
    )
    _unit_shown(form)


def _unit_shown(form: Form[Any]) -> None:
    if form.problem.units > 1:
        form.slider("unit", "Unit shown", 1, form.problem.units)


def _row(form: Form[Any]) -> None:
    form.text("probe", "Your sequence (a to d)")


def training_controls(form: Form[LstmRecall]) -> None:
    _row(form)
    _network(form)


def _network(form: Form[Any]) -> None:
    form.slider("length", "Sequence length", 6, 60)
    form.slider("units", "Units", 1, MAX_UNITS)
    form.slider("forget_bias", "Initial forget bias", -5, 5, 0.5)
    form.fold("Learning rate, epochs and seed", _schedule)


def _schedule(form: Form[LstmRecall]) -> None:
    form.scale("rate", "Learning rate η", (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0))
    form.slider("epochs", "Epochs", 1, 100)
    form.number("seed", "Seed")


def probe_controls(form: Form[LstmProbe]) -> None:
    _row(form)
    _unit_shown(form)
    editor.forced_gates(form)
    form.fold("The trained network", _network)


VIEWS = [
    View(
        name="cell",
        title="Inside the cell",
        question="How do the three gates control the cell state?",
        kind="lstm",
        scene=scenes.inside_the_cell,
        code=[lstm_step, unroll],
        controls=cell_controls,
        main=["bias f", "bias i"],
        empty={"inputs": [[0]], "gates": {gate: {"weights": [[0, 0]], "biases": [0]} for gate in GATES}},
        separate=dict.fromkeys(("forced", "unit"), "a part of the cell that is wired by hand"),
    ),
    View(
        name="time",
        title="Gates over time",
        question="When does the cell store, keep and output a value?",
        kind="lstm",
        scene=scenes.over_time,
        code=[lstm_step, unroll],
        controls=cell_controls,
        main=["bias f", "bias i"],
    ),
    View(
        name="training",
        title="Learning to remember",
        question="Can an LSTM learn a long-term dependency?",
        kind="lstm_recall",
        scene=scenes.learning,
        code=[lstm_step, unroll, read_out, train_to_recall],
        controls=training_controls,
        main=["forget_bias", "length"],
    ),
    View(
        name="probe",
        title="The trained gates",
        question="How does the trained cell store the capital letter?",
        kind="lstm_probe",
        scene=scenes.probing,
        code=[lstm_step, unroll, read_out],
        controls=probe_controls,
        main=["probe"],
        extra=True,
    ),
]

if __name__ == "__main__":
    from ui.host.shell import run

    run()
