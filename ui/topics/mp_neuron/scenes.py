"""Scenes of McCulloch–Pitts networks that the user wires."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from engine.numbers import Ints
from engine.topics.mp_neuron.challenge import MpChallengeTrace
from engine.topics.mp_neuron.network import MpNetwork, MpNetworkTrace
from engine.topics.mp_neuron.unit import Circuit
from engine.topics.mp_neuron.working import cell_id, row_id
from ui.figures.gaps import gap_rows
from ui.scene import Cell, Each, Row, Scene, Table, colours
from ui.scene.future import from_step, held_back

from .layout import lay_out
from .rojas import RojasDiagram, all_at_once, short_name
from .wiring import tools

_MAX_ROWS = 64
_MAX_COLUMNS = 8
_TOOLS = tools("Click an input, a threshold, a connection or a name.")
_CHALLENGE_TOOLS = tools("Click a threshold or a connection; drag a neuron.")


def signal_flow(trace: MpNetworkTrace, steps: Ints) -> Scene:
    problem, circuit = trace.problem, trace.circuit
    rows, done = np.array([trace.place(step) for step in steps.tolist()]).T
    drawing = RojasDiagram(circuit, lay_out(problem.inputs, problem.units), rows, done - 1, editable=True)
    earlier = [trace.place(step - 1) if step else (-1, 0) for step in steps.tolist()]
    done_before = np.array([count * (last == row) for (last, count), row in zip(earlier, rows, strict=True)])
    drawing.computed = Each(done, done_before)
    names = [unit.name for unit in circuit.units]
    order = {name: index for index, name in enumerate(names)}
    if len(names) > _MAX_COLUMNS:
        names = circuit.outputs[:_MAX_COLUMNS]
    listed = _rows_to_list(circuit, rows)
    body = list[Row]()
    for previous, row in pairwise([-1, *listed]):
        cells = _cells(circuit, names, row)
        for name, cell in zip(names, cells[len(circuit.inputs) :], strict=True):
            # With one row of inputs, the other rows are never worked out, and appear at the end.
            is_known = (steps == trace.steps - 1) | ((rows == row) & (done > order[name]))
            held_back(Each(is_known | (problem.every_row & (rows > row)), [False]), cell)
        body += [*gap_rows(previous, row, "row", len(cells)), Row(cells, id=row_id(row))]
    table = Table(_title(circuit, listed), [*map(short_name, (*circuit.inputs, *names))], body)
    return Scene([drawing.diagram("Rojas diagram", _TOOLS), table], share=0.7, pace=1)


def sketch(problem: MpNetwork) -> Scene:
    drawing = RojasDiagram(
        problem.circuit(), lay_out(problem.inputs, []), np.array([problem.row]), editable=True
    )
    return Scene([drawing.diagram("Rojas diagram", _TOOLS)])


def challenge(trace: MpChallengeTrace, steps: Ints) -> Scene:
    problem, circuit, rows = trace.problem, trace.circuit, np.maximum(steps - 1, 0)
    drawing = RojasDiagram(circuit, lay_out(problem.inputs, problem.units), rows, editable=True)
    drawing.computed = all_at_once(circuit, steps > 0)
    body = []
    for row, goal in enumerate(problem.target.outputs):
        right = circuit.signal[problem.output][row] == goal
        verdict = Cell("✓", colour=colours.GREEN) if right else Cell("✗ wrong", colour=colours.RED)
        cells = _cells(circuit, [problem.output], row)
        from_step(min(row + 1, trace.steps - 1), steps, [cells[-1], verdict])
        body.append(Row([*cells, str(goal), verdict], id=row_id(row)))
    goal_text = problem.target.text if len(problem.target.text) < 90 else "the column below"
    table = Table(
        f"Goal: {goal_text}", [*map(short_name, (*circuit.inputs, problem.output)), "goal", "check"], body
    )
    return Scene([drawing.diagram("Your network", _CHALLENGE_TOOLS), table], share=0.7, pace=1)


def _rows_to_list(circuit: Circuit, visited: Ints) -> list[int]:
    """Of a long table, the rows that the frames visit and the block around the first."""
    first = visited[0] // _MAX_ROWS * _MAX_ROWS
    return np.union1d(visited, np.arange(first, min(circuit.rows, first + _MAX_ROWS))).tolist()


def _title(circuit: Circuit, listed: Sequence[int]) -> str:
    part = "" if len(listed) == circuit.rows else f": {len(listed)} of {circuit.rows:,} rows"
    return f"Truth table{part}"


def _cells(circuit: Circuit, units: Sequence[str], row: int) -> list[str | Cell]:
    cells: list[str | Cell] = [str(bit) for bit in circuit.x[row]]
    for name in units:
        bit = int(circuit.signal[name][row])
        cells.append(Cell(str(bit), id=cell_id(name, row), colour=colours.BLUE if bit else None))
    return cells
