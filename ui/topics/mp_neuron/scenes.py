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
from ui.scene import Cell, Row, Scene, Table, colours

from .layout import lay_out
from .rojas import RojasDiagram, short_name
from .wiring import tools

_MAX_ROWS = 64
_MAX_COLUMNS = 8
_TOOLS = tools("Click an input, a threshold, a connection or a name.")
_CHALLENGE_TOOLS = tools("Click a threshold or a connection; drag a neuron.")


def signal_flow(trace: MpNetworkTrace, steps: Ints) -> Scene:
    problem, circuit = trace.problem, trace.circuit
    rows, done = np.array([trace.place(step) for step in steps.tolist()]).T
    drawing = RojasDiagram(circuit, lay_out(problem.inputs, problem.units), rows, done - 1, editable=True)
    names = [unit.name for unit in circuit.units]
    if len(names) > _MAX_COLUMNS:
        names = circuit.outputs[:_MAX_COLUMNS]
    listed = _rows_to_list(circuit, rows)
    body = list[Row]()
    for previous, row in pairwise([-1, *listed]):
        cells = _cells(circuit, names, row)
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
    body = []
    for row, goal in enumerate(problem.target.outputs):
        right = circuit.signal[problem.output][row] == goal
        verdict = Cell("✓", colour=colours.GREEN) if right else Cell("✗ wrong", colour=colours.RED)
        body.append(Row([*_cells(circuit, [problem.output], row), str(goal), verdict], id=row_id(row)))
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
