"""Controls for a playground run: set a weight, change the rate, export an epoch, time a forward pass."""

import json
from collections.abc import Callable
from functools import partial
from time import perf_counter

import numpy as np

from engine.numbers import Floats, counted, show
from engine.topics.playground.algorithm import element_by_element, vectorised
from engine.topics.playground.setup import WeightEdit
from engine.topics.playground.training import PlaygroundTrace, Training, read_item
from ui.editors.controls import subscripted
from ui.editors.matrix import matrix
from ui.form import Form
from ui.scene import Changes

from .curves import mark_epoch

RATES = (0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
MORE_EPOCHS = 100
_TIMED_POINTS, _TIMINGS = 250, 3
_DECIMALS = 3


def _biases_and_weights(trace: PlaygroundTrace, epoch: int, layer: int) -> Floats:
    """A row for each unit, with its bias first."""
    weights, biases, _ = trace.fit.layers(epoch)[layer - 1]
    return np.column_stack([biases, weights])


def picked_weight(form: Form[Training]) -> None:
    """A box for the weight or bias that was clicked, at the epoch that was on show."""
    if form.picked is None or (trace := form.trace) is None:
        return
    item, epoch = form.picked
    layer, unit, source = read_item(item)

    def write(problem: Training, value: float) -> Changes:
        edit = WeightEdit.checked(epoch=epoch, layer=layer, unit=unit, source=source, value=value)
        return {"edits": problem.with_edit(edit)}

    label = f"Set this {'weight' if source else 'bias'} at epoch {epoch}"
    value = float(f"{_biases_and_weights(trace, epoch, layer)[unit - 1, source]:.4g}")
    form.number("picked", label, 0.5, value=value, writer=write)


def first_rate(form: Form[Training]) -> None:
    """A saved problem may hold a change of rate at epoch 0, which would override this slider."""

    def write(problem: Training, new: float) -> Changes:
        return {"rate": new, "rate_changes": [change for change in problem.rate_changes if change.epoch]}

    label, problem = "Learning rate η", form.problem
    if problem.rate_after(0) == problem.rate:
        form.scale("rate", label, RATES, writer=write)
    else:
        form.scale("rate", label, RATES, writer=write, value=problem.rate_after(0), fields=("rate",))


def later_rate(form: Form[Training]) -> None:
    """A new rate from the marked epoch on. At the end of the run it trains further, or nothing would show."""
    if (trace := form.trace) is None:
        return
    epoch, rate = trace.marked, form.problem.rate_after(trace.marked)

    def write(problem: Training, new: float) -> Changes:
        further = MORE_EPOCHS if epoch == problem.epochs else 0
        changes: Changes = (
            {"rate_changes": problem.with_rate(epoch, new)} if epoch else {"rate": new, "rate_changes": ()}
        )
        return {**changes, "epochs": problem.epochs + further}

    label = f"Learning rate after epoch {epoch}"
    form.scale("later rate", label, RATES, value=rate, writer=write, fields=("rate_changes",))


def _type_layer(form: Form[Training], trace: PlaygroundTrace, layer: int) -> None:
    """Only a number that is typed over is set."""
    epoch = trace.marked
    shown = _biases_and_weights(trace, epoch, layer).round(_DECIMALS)

    def write(problem: Training, rows: list[list[float]]) -> Changes:
        for unit, source in np.argwhere(shown != rows).tolist():
            value = rows[unit][source]
            edit = WeightEdit.checked(epoch=epoch, layer=layer, unit=unit + 1, source=source, value=value)
            problem = problem.replace(edits=problem.with_edit(edit))
        return {"edits": problem.edits}

    label, columns = f"Layer {layer}, a row for each neuron", ["b", *subscripted("w", shown.shape[1] - 1)]
    matrix(form, f"layer {layer}", label, lambda _: shown.tolist(), write, columns=columns, fields=("edits",))


def at_one_epoch(form: Form[Training]) -> None:
    if trace := form.trace:
        epoch = trace.marked
        form.number("marked epoch", "Marked epoch", value=epoch, writer=mark_epoch)
        name = f"weights-epoch-{epoch}.json"
        form.download("Save its weights", name, lambda: json.dumps(trace.exported(epoch), indent=1))
        note = "With the first 16 training points, one at a time, by plain gradient descent with no penalty or dropout."
        form.link("Open it in Backpropagation", "backprop", lambda: trace.as_backprop(epoch), note)
        for layer in range(1, len(trace.fit.sizes)):
            _type_layer(form, trace, layer)


def forget_changes(form: Form[Training]) -> None:
    problem = form.problem
    if problem.edits or problem.rate_changes:
        made = counted(len(problem.edits) + len(problem.rate_changes), "change")
        form.button(f"Remove {made}", lambda _: {"edits": (), "rate_changes": ()})


def _milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(_TIMINGS):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return 1000 * min(times)


def time_forward_pass(form: Form[Training]) -> None:
    trace = form.trace
    layers, x = trace.fit.layers(trace.fit.last), trace.fit.data(on_test=False)[0][:_TIMED_POINTS]
    slow, quick = (_milliseconds(partial(way, layers, x)) for way in (element_by_element, vectorised))
    form.note(
        f"Element by element: {show(slow, 3)} ms. Vectorised: {show(quick, 2)} ms. Speed-up: {show(slow / quick, 2)} ×."
    )
    products = len(x) * sum(layer.weights.size for layer in layers)
    gap = abs(element_by_element(layers, x) - vectorised(layers, x)).max()
    form.note(
        f"Both send {counted(len(x), 'point')} through this network, which takes {products:,} multiplications, and"
        f" their results differ by at most {show(gap, 1)}. The first runs z += w[i] * a[i] in Python loops. The"
        " second passes X @ W.T + b for a whole layer to compiled code, which uses the processor's vector"
        f" instructions. Each time is the best of {_TIMINGS}, measured just now on the server."
    )
    form.action("Time it again", lambda: None, edits=False)
