"""Stepping into a playground run: set a weight, change the rate, take an epoch away, time a forward pass."""

import json
from collections.abc import Callable
from functools import partial
from time import perf_counter

import numpy as np
import streamlit as st

from engine import InputError
from engine.learning.training import Training, TrainingTrace, read_item
from engine.learning.training_lines import parameter
from engine.learning.training_setup import WeightEdit
from engine.learning.vectorising import element_by_element, vectorised
from engine.numbers import counted, show
from ui.editors.controls import link_button, subscripted
from ui.editors.matrix import matrix
from ui.figures.learning.playground_curves import mark_epoch
from ui.form import Form
from ui.scene import Changes
from ui.staging import outcome

RATES = (0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
FURTHER = 100
_TIMED_POINTS, _TIMINGS = 250, 3
_DECIMALS = 3


def _trace(form: Form[Training]) -> TrainingTrace | None:
    trace = outcome(form.problem)
    return trace if isinstance(trace, TrainingTrace) else None


def picked_weight(form: Form[Training]) -> None:
    """A box for the weight or bias that was clicked, at the epoch that was on show."""
    trace = _trace(form)
    if form.sheet.picked is None or trace is None:
        return
    item, epoch = form.sheet.picked
    layer, unit, source = read_item(item)

    def write(problem: Training, value: float) -> Changes:
        edit = WeightEdit.checked(epoch=epoch, layer=layer, unit=unit, source=source, value=value)
        return {"edits": problem.with_edit(edit)}

    label = f"Set this {'weight' if source else 'bias'} at epoch {epoch}"
    box = partial(st.number_input, label, step=0.5, format="%.4g")
    form.control("picked", parameter(trace.fit, epoch, layer, unit, source), box, write)


def later_rate(form: Form[Training]) -> None:
    """A new rate from the marked epoch on. At the end of the run it trains further, or nothing would show."""
    if (trace := _trace(form)) is None:
        return
    epoch, rate = trace.marked, form.problem.rate_after(trace.marked)

    def write(problem: Training, new: float) -> Changes:
        further = FURTHER if epoch == problem.epochs else 0
        return {"rate_changes": problem.with_rate(epoch, new), "epochs": problem.epochs + further}

    label = f"Rate after epoch {epoch}, with no reset"
    note = f"At the end of the run this trains {FURTHER} more epochs. Click the loss curve to choose another epoch."
    rates = partial(st.select_slider, label, sorted({rate, *RATES}), format_func=show, help=note)
    form.control("later rate", rate, rates, write)


def _type_layer(form: Form[Training], trace: TrainingTrace, layer: int) -> None:
    """A row for each unit, with its bias first. Only a number that is typed over is set."""
    epoch = trace.marked
    weights, biases, _ = trace.fit.layers(epoch)[layer - 1]
    shown = np.column_stack([biases, weights]).round(_DECIMALS)

    def write(problem: Training, rows: list[list[float]]) -> Changes:
        for unit, source in np.argwhere(shown != rows).tolist():
            value = rows[unit][source]
            edit = WeightEdit.checked(epoch=epoch, layer=layer, unit=unit + 1, source=source, value=value)
            problem = problem.replace(edits=problem.with_edit(edit))
        return {"edits": problem.edits}

    label, columns = f"Layer {layer}, a row for each unit", ["b", *subscripted("w", weights.shape[1])]
    matrix(form, f"layer {layer}", label, lambda _: shown.tolist(), write, columns=columns)


def at_one_epoch(form: Form[Training]) -> None:
    if trace := _trace(form):
        epoch = trace.marked
        form.control("marked", epoch, partial(st.number_input, "Marked epoch", step=1), mark_epoch)
        st.download_button(
            "Save its weights",
            lambda: json.dumps(trace.exported(epoch), indent=1),
            f"weights-epoch-{epoch}.json",
            "application/json",
            on_click="ignore",
            width="stretch",
        )
        try:
            network = trace.as_backprop(epoch)
        except InputError as error:
            st.caption(f"This network is too large to step through: {error.cause}.")
        else:
            note = "With the first 16 training points, one at a time, by plain descent with no penalty or dropout."
            link_button(form, "Open it in backprop", "backprop", network, help=note)
        for layer in range(1, len(trace.fit.sizes)):
            _type_layer(form, trace, layer)


def forget_changes(form: Form[Training]) -> None:
    problem = form.problem
    if problem.edits or problem.rate_changes:
        made = counted(len(problem.edits) + len(problem.rate_changes), "change")
        form.button(f"Forget {made}", lambda _: {"edits": (), "rate_changes": ()})


def _milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(_TIMINGS):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return 1000 * min(times)


def time_forward_pass(trace: TrainingTrace) -> None:
    layers, x = trace.fit.layers(trace.fit.last), trace.fit.training_set()[0][:_TIMED_POINTS]
    slow, quick = (_milliseconds(partial(way, layers, x)) for way in (element_by_element, vectorised))
    loops, matrices, ratio = st.columns(3)
    loops.metric("Element by element", f"{show(slow, 3)} ms")
    matrices.metric("Vectorised", f"{show(quick, 2)} ms")
    ratio.metric("Speed-up", f"{show(slow / quick, 2)} ×")
    products = len(x) * sum(layer.weights.size for layer in layers)
    gap = abs(element_by_element(layers, x) - vectorised(layers, x)).max()
    st.markdown(
        f"Both send {counted(len(x), 'point')} through this network, which takes {products:,} multiplications, and"
        f" their results differ by at most {show(gap, 1)}. The first runs `z += w[i] * a[i]` in Python loops. The"
        " second hands `X @ W.T + b` for a whole layer to compiled code, which uses the processor's vector"
        f" instructions. Each time is the best of {_TIMINGS}, measured just now on the server."
    )
    st.button("Time it again")
