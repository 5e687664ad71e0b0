"""Editing a simple recurrent network, whose weights are single numbers or matrices."""

import re
from functools import partial
from typing import Any

from engine.numbers import typed
from engine.recurrent.notation import numbered
from engine.topics.rnn.elman_jordan import MAX_SIZE, ElmanJordan
from engine.topics.rnn.simple_network import WEIGHTS
from engine.typed_numbers import read_numbers, read_rows
from ui.editors.controls import numerals, resized
from ui.editors.matrix import Rows, matrix
from ui.editors.recurrent import for_units, per_unit
from ui.form import Form
from ui.scene import Changes, Rich

from .unrolled import WEIGHT_LABELS

_SIZES = ("Size of each input", "Hidden units", "Outputs")


def single_weights(form: Form[Any]) -> None:
    matrix(
        form,
        "weights",
        "Weights and biases",
        lambda problem: [[value.item() for value in problem.arrays().values()]],
        lambda _, rows: dict(zip(WEIGHTS, rows[0], strict=True)),
        columns=[Rich(label) for label in WEIGHT_LABELS.values()],
        fields=list(WEIGHTS),
    )


def hidden_weight(form: Form[Any]) -> None:
    """A slider for Wₕ, or for its first entry if it is a matrix."""

    def write(problem: Any, value: float) -> Changes:
        rows = problem.arrays()["w_h"].tolist()
        rows[0][0] = value
        return {"w_h": _stored(rows)}

    if isinstance(form.problem.w_h, float):
        form.slider("w_h", "Hidden weight Wₕ", -2, 2, 0.05)
    else:
        form.slider("w_h", "First entry of Wₕ", -2, 2, 0.05, value=form.problem.w_h[0][0], writer=write)


def activations(form: Form[Any]) -> None:
    outputs = form.problem.sizes[2]
    hidden = {"tanh": "tanh", "sigmoid": "σ", "relu": "ReLU", "linear": "None"}
    form.choice("hidden", "Hidden activation", hidden)
    form.choice(
        "output",
        "Output activation",
        {"sigmoid": "σ", "linear": "None"} | ({"softmax": "Softmax"} if outputs > 1 else {}),
    )


def _stored(rows: Rows) -> float | Rows:
    """A matrix of 1 by 1 is a number, which the other views can use too."""
    return rows if len(rows) * len(rows[0]) > 1 else rows[0][0]


def _with_sizes(problem: ElmanJordan, sizes: Any, network: str = "") -> Changes:
    """The weights that still have a place stay, and new ones are 0."""
    (width, units, outputs), w = sizes, problem.arrays()
    fed = outputs if (network or problem.networks[0].lower()) == "jordan" else units
    shapes = {"w_i": (units, width), "w_h": (units, fed), "w_o": (outputs, units)}
    lengths = {"b": units, "b_o": outputs, "h0": fed}
    return {
        "inputs": [x if width > 1 else x[0] for x in resized(problem.x.tolist(), len(problem.inputs), width)],
        "output": "sigmoid" if (problem.output, outputs) == ("softmax", 1) else problem.output,
        **{name: _stored(resized(w[name].tolist(), *shape)) for name, shape in shapes.items()},
        **{name: for_units(getattr(problem, name), length) for name, length in lengths.items()},
    }


def _with_inputs(problem: ElmanJordan, rows: Rows) -> Changes:
    width = min(len(rows[0]), MAX_SIZE)
    inputs = [x if len(x) > 1 else x[0] for x in rows]
    return {**_with_sizes(problem, (width, *problem.sizes[1:])), "inputs": inputs}


def weights_for_inputs(problem: ElmanJordan, values: Changes) -> Changes:
    """Single numbers that follow from another view need only the first column of Wᵢ."""
    if problem.sizes[0] == 1 or "inputs" not in values or "w_i" in values:
        return {}
    return {"w_i": _stored(problem.arrays()["w_i"][:, :1].tolist())}


def _with_typed_inputs(problem: ElmanJordan, text: str) -> Changes:
    """(1, 2) (3, 4) is a vector for each time."""
    if re.search(r"[\])][,;\s]*[\[(]", text) and (rows := read_rows(text, "inputs")):
        return _with_inputs(problem, rows)
    return {"inputs": read_numbers(text, "inputs")}


def _inputs(form: Form[ElmanJordan]) -> None:
    x, label = form.problem.x, "Inputs, up to 5"
    if x.shape[1] == 1:
        text, hint = " ".join(map(typed, x[:, 0].tolist())), "For vectors, type (1, 0) (2, 3)."
        form.text("inputs", label, value=text, writer=_with_typed_inputs, help=hint)
    else:
        rows, columns = [f"t = {t + 1}" for t in range(len(x))], numbered("x", x.shape[1])
        shape: dict[str, Any] = {"rows": rows, "columns": columns, "grow_rows": True, "any_size": True}
        matrix(form, "vectors", label, lambda p: p.x.tolist(), _with_inputs, fields=["inputs"], **shape)


def _matrices(form: Form[ElmanJordan]) -> None:
    def weights(name: str, label: str, rows: list[str], columns: list[str]) -> None:
        def write(_: ElmanJordan, values: Rows) -> Changes:
            return {name: _stored(values)}

        shape: dict[str, Any] = {"rows": rows, "columns": columns, "fields": [name]}
        matrix(form, f"{name} matrix", label, lambda p: p.arrays()[name].tolist(), write, **shape)

    x, a, y = map(numbered, "xay", form.problem.sizes)
    weights("w_i", "Input weights Wᵢ", a, x)
    weights("w_h", "Hidden weights Wₕ", a, form.problem.fed_back)
    per_unit(form, "b", "Hidden biases b", a)
    weights("w_o", "Output weights Wₒ", y, a)
    per_unit(form, "b_o", "Output biases bₒ", y)


def _network_and_sizes(form: Form[ElmanJordan]) -> None:
    def with_network(problem: ElmanJordan, network: str) -> Changes:
        return {
            "network": network,
            **({} if network == "both" else _with_sizes(problem, problem.sizes, network)),
        }

    networks = {"both": "Both", "elman": "Elman", "jordan": "Jordan"}
    form.choice("network", "Network", networks, writer=with_network, reversible=True)
    size = partial(form.choice, value=list(form.problem.sizes), writer=_with_sizes, reversible=True)
    for part, label in enumerate(_SIZES):
        size(f"sizes.{part}", label, numerals(range(1, MAX_SIZE + 1)), part=part)


def _starting_state(form: Form[ElmanJordan]) -> None:
    start = " and ".join({"Elman": "a₀", "Jordan": "y₀"}[tag] for tag in form.problem.networks)
    per_unit(form, "h0", f"Initial {start}", form.problem.fed_back)


def elman_jordan_controls(form: Form[ElmanJordan]) -> None:
    form.fold("Network and sizes", _network_and_sizes)  # above the grids, so that it stays put as they grow
    hidden_weight(form)
    _inputs(form)
    (single_weights if form.problem.is_scalar else _matrices)(form)
    activations(form)
    form.fold("Initial state", _starting_state)
