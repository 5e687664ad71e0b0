"""Editing an LSTM: its sequence, its weights and the gates that are forced."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from engine import InputError
from engine.numbers import Floats, typed
from engine.topics.lstm.cell import MAX_INPUTS, Lstm
from engine.topics.lstm.history import GATES, MAX_TIMES
from engine.typed_numbers import read_rows
from ui.editors.matrix import matrix
from ui.editors.recurrent import for_units
from ui.form import Form
from ui.scene import Changes, Gesture, Tool, colours


def _with_forced(problem: Any, gate: str, times: Iterable[int], value: int | None) -> Changes:
    forced = {(force.gate, force.time): force.value for force in problem.forced}
    forced |= {(gate, time): value for time in times}
    return {"forced": [{"gate": g, "time": t, "value": v} for (g, t), v in forced.items() if v is not None]}


def _paint(value: int | None, problem: Any, gesture: Gesture) -> Changes:
    return _with_forced(problem, gesture.key, [int(column) + 1 for _, column in gesture.points], value)


def _cycle(problem: Lstm, gesture: Gesture) -> Changes:
    gate, time = gesture.key
    now = next((force.value for force in problem.forced if (force.gate, force.time) == (gate, time)), None)
    return _with_forced(problem, gate, [time], {None: 0, 0: 1, 1: None}[now])


FORCE_BY_CLICK = Tool(
    "Force", "Click a gate to force it to 0, then to 1, then to release it.", on_mark=_cycle
)
INSPECT = Tool("Inspect", "Click a square to see its working.")
BRUSHES = (
    Tool("Force 0", "Click or drag along f, i, a or o.", colour=colours.RED, on_stroke=partial(_paint, 0)),
    Tool("Force 1", "Click or drag along f, i, a or o.", colour=colours.RED, on_stroke=partial(_paint, 1)),
    Tool("Release", "Click or drag over forced squares.", on_stroke=partial(_paint, None)),
)


def _times(problem: Any) -> int:
    return len(problem.inputs if isinstance(problem, Lstm) else problem.probe)


def forced_gates(form: Form[Any]) -> None:
    def write(problem: Any, text: str) -> Changes:
        forced = []
        for entry in re.sub(r"\s*=\s*", "=", text).replace(",", " ").split():
            if not (match := re.fullmatch(r"([fiao])([0-9]{1,3})=([01])", entry.lower())):
                raise InputError(
                    "Forced gates", f"“{entry[:30]}” should be a gate, a time and 0 or 1, as in f3=0"
                )
            if not 1 <= int(match[2]) <= (times := _times(problem)):
                raise InputError("Forced gates", f"in “{entry}” the time must be from 1 to {times}")
            forced.append({"gate": match[1], "time": int(match[2]), "value": int(match[3])})
        return {"forced": forced}

    text = ", ".join(f"{force.gate}{force.time}={force.value}" for force in form.problem.forced)
    control = form.text("forced", "Forced gates, as in o2=1", value=text, writer=write)
    control.setting = text and f"Forced gates: {len(form.problem.forced)}"


def sequence(form: Form[Lstm]) -> None:
    lines = ["  ".join(map(typed, values)) for values in zip(*form.problem.inputs, strict=True)]
    label = "Sequence: time runs from left to right, with a line for each input"
    text, height = "\n".join(lines), min(max(len(lines), 2), 6)
    form.text("inputs", label, value=text, writer=with_sequence, lines=height, reversible=True)


def with_sequence(problem: Lstm, text: str) -> Changes:
    """A new line is a new input, whose weights start at 0. On one line, (1, 2) (3, 4) is a vector for each time."""
    rows = read_rows(text, "Sequence", ask_about_commas=True)
    if not rows:
        raise InputError("Sequence", "needs at least one number")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            cause = f"lines 1 and {number} must be equally long, not {len(rows[0])} and {len(row)}"
            raise InputError("Sequence", cause)
    if "\n" not in text.strip() and len(rows) > 1 and ";" not in text:
        rows = [list(values) for values in zip(*rows, strict=True)]
    times = len(rows[0])
    if len(rows) > MAX_INPUTS or times > MAX_TIMES:
        raise InputError("Sequence", f"the limit is {MAX_INPUTS} inputs and {MAX_TIMES} time steps")
    forced = [force for force in problem.forced if force.time <= times]
    inputs = list(zip(*rows, strict=True))
    return {"inputs": inputs, "forced": forced, **resized(problem, problem.units, len(rows))}


def resized(problem: Lstm, units: int, width: int) -> Changes:
    """Gates of another size, keeping the weights that still have a place."""
    old = problem.table.reshape(len(GATES), problem.units, -1)
    sizes = [(problem.units, units), (problem.width, width)]
    (first, new_first), (second, new_second) = sizes if problem.stacking == "h_first" else sizes[::-1]
    columns = [*range(min(first, new_first)), -1]
    shared = min(second, new_second)
    source, target = ([*columns, *range(start, start + shared)] for start in (first, new_first))
    new, rows = np.zeros((len(GATES), units, units + width + 1)), min(units, problem.units)
    new[:, :rows, target] = old[:, :rows, source]
    start = {"h0": for_units(problem.h0, units), "c0": for_units(problem.c0, units)}
    return {**_gates(new.reshape(len(GATES) * units, -1)), **start, "unit": min(problem.unit, units)}


def _gates(table: Floats) -> Changes:
    blocks = zip(GATES, np.split(table, len(GATES)), strict=True)
    return {
        "gates": {
            gate: {"weights": rows[:, :-1].tolist(), "biases": rows[:, -1].tolist()} for gate, rows in blocks
        }
    }


def gate_bias(form: Form[Lstm], gate: str, label: str) -> None:
    """The bias of the unit that is drawn."""
    row = GATES.index(gate) * form.problem.units + form.problem.unit - 1

    def write(problem: Lstm, bias: float) -> Changes:
        table = problem.table
        table[row, -1] = bias
        return _gates(table)

    bias = float(form.problem.table[row, -1])
    form.slider(f"bias {gate}", label, -10, 10, 0.5, value=bias, writer=write, fields=["gates"])


def weights(form: Form[Lstm]) -> None:
    matrix(
        form,
        "gates",
        "Weights and biases",
        lambda problem: problem.table.tolist(),
        lambda _, rows: _gates(np.array(rows)),
        rows=form.problem.row_names,
        columns=form.problem.column_names,
    )
