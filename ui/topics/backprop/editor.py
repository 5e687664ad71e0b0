"""Controls for a small dense network: its shape, activations, weights and samples."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.networks.small_network import ACTIVATION_NAMES, SmallNetwork, read_shape, reshaped, sample_fields
from ui.editors.controls import subscripted
from ui.editors.matrix import Rows, matrix
from ui.form import Form
from ui.scene import Changes
from ui.scene.tools import write


def shape(form: Form[Any]) -> None:
    form.text(
        "shape",
        "Layer sizes, inputs first",
        value="-".join(map(str, form.problem.sizes)),
        writer=lambda problem, text: reshaped(problem, read_shape(text)),
        replaces=True,
        reversible=True,
        help="2-3-1 means 2 inputs, 3 hidden neurons and 1 output. The limit is 4 layers of 6 neurons.",
    )


def activations(form: Form[Any]) -> None:
    depth = len(form.problem.layers)
    for k in range(1, depth + 1):
        options = {name: text for name, text in ACTIVATION_NAMES.items() if name != "softmax" or k == depth}
        form.choice(f"layers.{k - 1}.activation", f"Layer {k}{' (output)' if k == depth else ''}", options)


def weights(form: Form[Any]) -> None:
    _layer_grids(form, "layers", "Layer", _layer_rows, _write_layer)


def momentum(form: Form[Any]) -> None:
    form.number("momentum", "Momentum μ")
    if form.problem.momentum:
        _layer_grids(form, "previous_changes", "Previous changes in layer", _change_rows, _write_changes)


def _layer_grids(
    form: Form[Any], field: str, label: str, reader: Callable[..., Rows], writer: Callable[..., Changes]
) -> None:
    sizes = form.problem.sizes
    for k in range(len(sizes) - 1):
        matrix(
            form,
            f"{field}.{k}",
            f"{label} {k + 1}",
            partial(reader, k),
            partial(writer, k),
            rows=[f"to {j + 1}" for j in range(sizes[k + 1])],
            columns=[*subscripted("a" if k else "x", sizes[k]), "b"],
        )


def samples(form: Form[Any]) -> None:
    sizes = form.problem.sizes
    matrix(
        form,
        "samples",
        "Samples",
        lambda problem: [[*sample.inputs, *sample.targets] for sample in problem.samples],
        lambda problem, rows: sample_fields(rows, problem.sizes[0]),
        columns=[*subscripted("x", sizes[0]), *subscripted("y", sizes[-1])],
        grow_rows=True,
        fields=("inputs", "targets", "more_samples"),
    )


def _layer_rows(k: int, problem: SmallNetwork) -> Rows:
    layer = problem.layers[k]
    return [[*row, bias] for row, bias in zip(layer.weights, layer.biases, strict=True)]


def _write_layer(k: int, problem: SmallNetwork, rows: Rows) -> Changes:
    layer = problem.layers[k].replace(weights=[row[:-1] for row in rows], biases=[row[-1] for row in rows])
    return write(problem, ["layers", k], layer)


def _change_rows(k: int, problem: SmallNetwork) -> Rows:
    return list(problem.change_tables[k].tolist())


def _write_changes(k: int, problem: SmallNetwork, rows: Rows) -> Changes:
    tables = [table.tolist() for table in problem.change_tables]
    return {"previous_changes": [*tables[:k], rows, *tables[k + 1 :]]}
