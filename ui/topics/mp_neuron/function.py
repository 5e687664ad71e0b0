"""Scenes that start from a Boolean function, whose outputs the user flips by clicking."""

from collections.abc import Iterator
from math import comb
from typing import Any

import numpy as np

from engine.numbers import Ints
from engine.topics.mp_neuron.algorithm import input_rows, row_pairs
from engine.topics.mp_neuron.boolean_function import BooleanFunction
from engine.topics.mp_neuron.single_unit import MpSingleUnitTrace
from engine.topics.mp_neuron.synthesis import MpSynthesisTrace
from engine.topics.mp_neuron.working import row_id
from ui.scene import (
    Box,
    Changes,
    Diagram,
    Dot,
    Each,
    Edge,
    Gesture,
    Handle,
    Key,
    Mark,
    Scene,
    Text,
    Tool,
    colours,
)

from .layout import lay_out
from .rojas import RojasDiagram, all_at_once, short_name

_HEIGHT = 340
_CUBE_WIDTH, _LEVELS_WIDTH = 400, 590
_CUBE_AXES: dict[int, list[complex]] = {1: [240], 2: [220, -220j], 3: [210, -190j, 100 - 75j]}


def _flip(problem: BooleanFunction, gesture: Gesture) -> Changes:
    outputs = list(problem.outputs)
    outputs[gesture.key] ^= 1
    return {"expression": "", "outputs": outputs}


def synthesis(trace: MpSynthesisTrace, steps: Ints) -> Scene:
    circuit, rows = trace.circuit, np.array([trace.row(step) for step in steps.tolist()])
    drawing = RojasDiagram(circuit, lay_out(circuit.inputs, circuit.units), rows, steps, building=True)
    drawing.computed = all_at_once(circuit, steps >= len(circuit.units))
    table = _truth_table(trace.problem, steps - len(circuit.units), None)
    return Scene([drawing.diagram("Rojas diagram"), table], share=0.62, pace=0.8)


def single_unit(trace: MpSingleUnitTrace, steps: Ints) -> Scene:
    steps = np.minimum(steps, trace.steps - 2)  # the verdict keeps the picture of the step before it
    circuit, checked = trace.circuit, steps - trace.first_check
    drawing = RojasDiagram(
        circuit,
        lay_out(circuit.inputs, circuit.units, 290),
        np.maximum(checked, 0),
        signals_shown=checked >= 0,
        wired_inputs=steps + 1,
        theta_shown=checked >= -1,
        computed=all_at_once(circuit, checked >= 0),
    )
    panels = [_cube(trace, steps), drawing.diagram("The best neuron")]
    if len(circuit.inputs) not in _CUBE_AXES:
        return Scene(panels, share=0.62, pace=0.8)
    table = _truth_table(trace.problem, checked, trace.wrong_row)
    return Scene([*panels, table], arrange="row", share=0.38, pace=0.8)


def _heading(problem: BooleanFunction) -> str:
    return f"f = {problem.formula}" if len(problem.formula) < 70 else "The function f"


def _output_style(problem: BooleanFunction, row: int) -> dict[str, Any]:
    on = problem.outputs[row]
    return {
        "fill": colours.BLUE if on else colours.PANEL,
        "colour": colours.BLUE if on else colours.MUTED,
        "label": str(on),
        "label_colour": colours.PAPER if on else colours.INK,
        "bold": True,
        "width": 1.5,
        "handle": Handle(row),
        "tip": f"Output for {row:0{len(problem.inputs)}b}",
    }


def _truth_table(problem: BooleanFunction, checked: Ints, wrong_row: int | None) -> Diagram:
    """`checked` is the last row to have been checked, in each frame."""
    x, count = input_rows(len(problem.inputs)), len(problem.inputs)
    blocks = 1 if count < 4 else 2
    per_block = len(x) // blocks
    column = max(46 if blocks == 1 else 24, 8 * max(len(short_name(name)) for name in problem.inputs) + 4)
    pitch, block_width = min(44, (_HEIGHT - 30) / per_block), column * count + 76
    size = 18 if blocks == 1 else 15
    marks: list[Mark] = []
    for block in range(blocks):
        left = 6 + block * (block_width + 10)
        across, button = [left + column * (index + 0.5) for index in range(count)], left + column * count + 10
        for middle, name in zip([*across, button + 19], [*map(short_name, problem.inputs), "f"], strict=True):
            marks.append(Text(middle, 12, name, bold=True, size=size))
        for place in range(per_block):
            row, top = block * per_block + place, 28 + place * pitch
            middle, gap, style = top + pitch / 2, pitch / 8, _output_style(problem, row)
            band = left, top + 2 * gap, column * count, pitch - 4 * gap
            verdict, colour = ("✗", colours.RED) if row == wrong_row else ("✓", colours.GREEN)
            marks += [
                Box(*band, id=row_id(row), radius=4, fill=colours.PAPER),
                *(Text(at, middle, str(bit), size=size) for at, bit in zip(across, x[row], strict=True)),
                Box(button, top + gap / 2, 38, pitch - gap, id=f"f:{row}", radius=6, size=size, **style),
                Text(button + 53, middle, verdict, colour=colour, size=size, shown=Each(checked >= row)),
            ]
    tool = Tool("Flip", "Click a value of f to change it.", on_mark=_flip)
    return Diagram(_heading(problem), blocks * (block_width + 10), _HEIGHT, marks, tools=[tool])


def _corners(count: int, width: int) -> Iterator[complex]:
    """A cube up to three inputs. Beyond, a level for each number of inputs that are on."""
    x, centre = input_rows(count), complex(width / 2, _HEIGHT / 2 - 8)
    if count in _CUBE_AXES:
        yield from centre + (x - 0.5) @ _CUBE_AXES[count]
        return
    levels = x.sum(axis=1).tolist()
    for row, level in enumerate(levels):
        across = (levels[:row].count(level) + 0.5) / comb(count, level) - 0.5
        yield centre + complex(across * width, (0.5 - level / count) * (_HEIGHT - 58))


def _cube(trace: MpSingleUnitTrace, steps: Ints) -> Diagram:
    problem, count = trace.problem, len(trace.problem.inputs)
    marks: list[Mark] = []
    for index in range(count):
        for off, on in row_pairs(count, index):
            ends, change = (row_id(off), row_id(on)), problem.outputs[on] - problem.outputs[off]
            colour = {1: colours.GREEN, -1: colours.ORANGE, 0: colours.MUTED}[change]
            marks += [
                Edge(*ends, colour=colours.FAINT, width=1.5, shown=Each(steps != index, [True])),
                Edge(
                    *ends,
                    colour=colour,
                    width=4 if change else 2,
                    head="arrow",
                    shown=Each(steps == index, [False]),
                ),
            ]
    radius, size = {4: (16, 16), 5: (13, 15)}.get(count, (18, 17))
    width = _CUBE_WIDTH if count in _CUBE_AXES else _LEVELS_WIDTH
    for row, corner in enumerate(_corners(count, width)):
        style = {"caption": f"{row:0{count}b}", "size": size, **_output_style(problem, row)}
        marks.append(Dot(corner.real, corner.imag, radius, id=row_id(row), **style))
    title = "f on every row" if count in _CUBE_AXES else _heading(problem)
    legend = [Key("raises f", colours.GREEN), Key("lowers f", colours.ORANGE)]
    tool = Tool("Flip", "An edge changes one input. Click a corner to change f.", on_mark=_flip)
    return Diagram(title, width, _HEIGHT, marks, legend=legend, tools=[tool])
